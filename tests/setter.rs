//! The setter's subcommands, end to end, and the project's own puzzles.

mod common;

use common::{CLASHING, EMPTY, SOLUTION, UNIQUE, blank, command, endless, finish, pipe, read_some, run, send_signal};
use serde_json::{Value, json};

/// It has two solutions, which swap 3 and 4.
const TWO: &str = "Sudoku::1234 ..12 2143 ..21";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[track_caller]
fn record(input: &str, line: &str, status: i32) -> Value {
    let result = pipe(input, &words(&format!("{line} --format json")));
    assert_eq!(result.status, Some(status), "{result:?}");
    result.records().remove(0)
}

fn texts(parts: &Value) -> Vec<&str> {
    parts.as_array().unwrap().iter().map(|part| part["text"].as_str().unwrap()).collect()
}

#[test]
fn a_count_is_exact_or_marked_as_a_lower_bound() {
    let count = |input: &str, line, status| {
        let record = record(input, line, status);
        (record["count"].as_u64().unwrap(), record["complete"] == true)
    };
    assert_eq!(count(&blank("latinsquare", 4), "count -p 2", 0), (576, true));
    assert_eq!(count(CLASHING, "count", 1), (0, true));
    assert_eq!(count(EMPTY, "count --max-solutions 1000", 0), (1000, false));
    assert!(matches!(count(EMPTY, "count --timeout 0.05", 3), (1.., false)));
    assert_eq!(pipe(EMPTY, &words("count --cap 7 --format line")).stdout, ">=7\n");
}

#[test]
fn the_empty_sudoku_is_estimated_within_its_error() {
    let estimate = record(EMPTY, "count --estimate --samples 1000", 0);
    let [figure, error] = ["estimate", "relative_error"].map(|key| estimate[key].as_f64().unwrap());
    assert!(error < 0.1 && (figure / 6.671e21 - 1.0).abs() < 4.0 * error, "{estimate}");
}

#[test]
fn candidates_come_without_listing_the_solutions() {
    let cells = ["r1c1", "r1c2", "r1c3", "r1c4", "r1c5", "r1c6", "r1c7"];
    let grid =
        json!({ "family": "sudoku", "givens": vec![[0; 9]; 9], "rules": [{ "type": "thermometer", "cells": cells }] });
    let values = &record(&grid.to_string(), "candidates", 0)["candidates"]["values"];
    assert_eq!((&values[0][0], &values[0][6]), (&json!([1, 2, 3]), &json!([7, 8, 9])));
    assert_eq!(pipe(TWO, &words("candidates --format line")).stdout, "1 2 3 4 34 34 1 2 2 1 4 3 34 34 2 1\n");
    assert_eq!(record(CLASHING, "candidates", 1)["outcome"], "unsatisfiable");
}

#[test]
fn a_diagnosis_names_the_clash_or_the_cure() {
    assert_eq!(texts(&record(CLASHING, "diagnose", 1)["clash"]), ["given 8 at r1c1", "given 8 at r1c2"]);
    let several = record(TWO, "diagnose", 0);
    assert_eq!((several["differences"].as_array().unwrap().len(), texts(&several["fixes"]).len()), (4, 8));
    assert!(pipe(UNIQUE, &["diagnose"]).stdout.contains("nothing is wrong"));
}

#[test]
fn any_valid_answer_passes_and_a_broken_rule_is_named() {
    for answer in ["1234341221434321", "1234431221433421"] {
        assert_eq!(record(TWO, &format!("check --answer {answer}"), 0)["verdict"], "correct");
    }
    assert_eq!(record(TWO, "check --answer ....3...........", 0)["verdict"], "completable");
    assert_eq!(record(TWO, "check --answer ....3........4..", 1)["verdict"], "dead-end");
    let wrong = record(TWO, "check --answer ....3.......3...", 1);
    assert_eq!(
        (&wrong["violations"][0]["rule"], &wrong["violations"][0]["cells"]),
        (&json!("column"), &json!(["r2c1", "r4c1"]))
    );
    pipe(TWO, &["check"]).assert_refused("no answer");
}

#[test]
fn pairs_are_scored_in_order() {
    let wrong = SOLUTION.replacen("12", "21", 1);
    let scored =
        pipe(&format!("puzzle,solution\n{UNIQUE},{SOLUTION}\n{UNIQUE},{wrong}\n"), &words("check --format json -p 2"));
    assert_eq!(scored.records().iter().map(|record| record["correct"] == true).collect::<Vec<_>>(), [true, false]);
    assert!(scored.status == Some(1) && scored.stderr.contains("1 of 2"), "{scored:?}");

    let file = tempfile::NamedTempFile::new().unwrap();
    let (three, printed) = (format!("{UNIQUE}\n").repeat(3), pipe(UNIQUE, &[]).stdout);
    for answers in [format!("solution\n{SOLUTION}\n \n# two more\n{SOLUTION}\n{SOLUTION}"), [&*printed; 3].join("\n")] {
        std::fs::write(&file, &answers).unwrap();
        let scored = pipe(&three, &["check", "--format", "line", "--answers", file.path().to_str().unwrap()]);
        assert_eq!(scored.stdout, "correct\n".repeat(3), "{answers}");
    }
    std::fs::write(&file, format!("\u{feff}{wrong}\r\n{SOLUTION}\r\n")).unwrap();
    let scored = pipe(
        &format!("{UNIQUE}\n{UNIQUE}\n"),
        &["check", "--format", "json", "--answers", file.path().to_str().unwrap()],
    );
    assert_eq!(scored.records().iter().map(|record| record["correct"] == true).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn an_empty_line_is_an_empty_answer_or_a_reason_to_refuse() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let check = |answers: &str| {
        std::fs::write(&file, answers.replace('S', SOLUTION)).unwrap();
        let puzzles = format!("{UNIQUE}\n").repeat(3);
        pipe(&puzzles, &["check", "--format", "line", "--answers", file.path().to_str().unwrap()])
    };
    for (answers, verdicts) in [
        ("S\n\nS\n", "correct completable correct"),
        ("answer\r\n\r\nS\r\nS\r\n\r\n", "completable correct correct"),
        ("S\nS\n\n", "correct correct completable"),
        ("S\n\n?\n", "correct completable error"),
        ("\n\n\n", "completable completable completable"),
        ("S\n\nS\n\nS\n\n", "correct correct correct"),
    ] {
        assert_eq!(check(answers).stdout.lines().collect::<Vec<_>>(), words(verdicts), "{answers:?}");
    }
    for answers in ["S\n\n\nS\n", "\nS\n", "S\n\nS\nS\nS\n", "S\nno answer\nS\n"] {
        let refused = check(answers);
        refused.assert_refused("there are 3 puzzles");
        assert_eq!(refused.stdout, "", "{answers:?}");
    }
}

#[test]
fn a_minimised_puzzle_is_unique_and_has_nothing_to_spare() {
    for example in ["futoshiki", "kenken", "hidato", "slitherlink", "towers"] {
        let smaller = record("", &format!("minimise -e {example}"), 0)["puzzle"].to_string();
        let again = record(&smaller, "minimise", 0);
        assert_eq!((&again["outcome"], &again["redundant"]), (&json!("unique"), &json!([])), "{example}");
    }
    assert!(pipe(SOLUTION, &words("minimise --format line")).stdout.matches('.').count() > 45);
    assert!(pipe(TWO, &["minimise"]).stdout.contains("Nothing was removed"));
}

#[test]
fn every_tool_stops_at_its_timeout() {
    let blanks = format!("check --answer {}", ["."; 80].join(","));
    for tool in ["count", "candidates", "diagnose", "minimise", &blanks] {
        let record = record(&endless(), &format!("{tool} --timeout 0.1"), 3);
        assert!(record["outcome"] == "timed-out" || record["verdict"] == "timed-out", "{record}");
    }
    assert_eq!(run(&words("generate --size 25 --difficulty extreme --timeout 0.05")).status, Some(3));
}

#[test]
fn generated_puzzles_read_back_with_their_extras() {
    for family in words("sudoku killer kenken futoshiki latin hidato numbrix kakuro slitherlink") {
        let line =
            format!("generate --family {family} --size 6 --count 3 --seed 5 --solution --rating --steps --format json");
        let made = run(&words(&line));
        assert_eq!(made.stdout, run(&words(&format!("{line} -p 3"))).stdout);
        let (solved, rated) =
            (pipe(&made.stdout, &words("--format json")), pipe(&made.stdout, &words("rate --format json")));
        assert_eq!((made.records().len(), solved.records().len()), (3, 3));
        for ((puzzle, solved), rated) in made.records().iter().zip(solved.records()).zip(rated.records()) {
            assert_eq!((&solved["solutions"], &rated["rating"]), (&json!([puzzle["solution"]]), &puzzle["rating"]));
            assert!(puzzle["steps"][0]["technique"].is_string());
        }
    }
}

#[test]
fn a_layout_gets_givens() {
    let layout = json!({ "family": "sudoku", "givens": vec![[0; 6]; 6], "rules": [{ "type": "anti-knight" }] });
    let puzzle = record(&layout.to_string(), "generate - --seed 1", 0);
    assert_eq!((&puzzle["rules"], &record(&puzzle.to_string(), "count", 0)["count"]), (&layout["rules"], &json!(1)));
}

#[test]
fn sheets_have_each_puzzle_and_each_answer() {
    let page = run(&words("generate --count 3 --seed 1 --format html")).stdout;
    assert_eq!((page.matches("<html").count(), page.matches("<svg").count()), (1, 6));
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    run(&words("generate --size 30")).assert_refused("4 to 25");
    run(&words("generate --family hidato --technique fish")).assert_refused("does not apply");
    run(&words("generate --family latin --size 2 --count 9")).assert_refused("only 4 different");
    run(&words("generate --difficulty 5-3")).assert_refused("rising range");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_whole_puzzles() {
    let mut child = command(&words("generate --count 1000000000 --seed 1 --format line")).spawn().unwrap();
    read_some(&mut child, 82);
    send_signal(&child, "INT");
    let stopped = finish(child, "");
    assert!(stopped.status.is_none() && stopped.stdout.len().is_multiple_of(82));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_sheets_that_were_made() {
    let mut child = command(&words("generate --difficulty expert --count 10000 --format html")).spawn().unwrap();
    // The seed is noted with the first puzzle.
    common::read_error_line(&mut child);
    send_signal(&child, "INT");
    let stopped = finish(child, "");
    assert!(stopped.status.is_none() && stopped.stdout.contains("<svg"), "{stopped:?}");
    assert!(stopped.stdout.trim_end().ends_with("</html>"));
}

#[test]
fn the_corpus_puzzles_have_just_their_stored_answers() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/puzzles");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = files.filter(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
    let lines: String = files.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let stored: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let solved = pipe(&lines, &words("--format json")).records();
    assert!(stored.len() > 100 && solved.len() == stored.len());
    for (puzzle, solved) in stored.iter().zip(solved) {
        assert_eq!(
            (&solved["outcome"], &solved["solutions"]),
            (&json!("unique"), &json!([puzzle["solution"]])),
            "{puzzle}"
        );
    }
    assert_eq!(pipe(&lines, &words("check --format line")).stdout, "correct\n".repeat(stored.len()));
}
