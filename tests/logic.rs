//! `explain`, `hint`, `rate` and `-v`, as a user runs them.

mod common;

use common::{CLASHING, EMPTY, SOLUTION, UNIQUE, many_lines, pipe, run};
use serde_json::{Value, json};

fn record(args: &[&str]) -> Value {
    run(&[args, &["--format", "json"]].concat()).records().remove(0)
}

fn techniques(record: &Value) -> Vec<&str> {
    record["steps"].as_array().unwrap().iter().map(|step| step["technique"].as_str().unwrap()).collect()
}

#[test]
fn the_placements_of_an_explanation_make_the_solution() {
    let explained = record(&["explain", "--example", "t"]);
    assert_eq!((&explained["outcome"], &explained["guesses"]), (&json!("unique"), &json!(0)));
    let mut cells = UNIQUE.as_bytes().to_vec();
    for placed in explained["steps"].as_array().unwrap().iter().flat_map(|step| step["placements"].as_array().unwrap())
    {
        let name = placed["cell"].as_str().unwrap().as_bytes();
        cells[usize::from((name[1] - b'1') * 9 + name[3] - b'1')] = b'0' + placed["value"].as_u64().unwrap() as u8;
    }
    assert_eq!(cells, SOLUTION.as_bytes());
    assert_eq!(explained["rating"], record(&["rate", "--example", "t"])["rating"]);
}

#[test]
fn every_example_is_explained_without_a_guess() {
    for name in gridpuzzle::example_names() {
        let text = run(&["explain", "--example", name]).stdout;
        assert!(text.contains(" steps, 0 guesses. Rating "), "{name}: {text}");
    }
}

#[test]
fn no_solution_and_several_are_said_to_be_so() {
    let none = run(&["explain", "--str", CLASHING]);
    assert!(none.status == Some(1) && none.stdout.contains("no solution") && none.stdout.contains("contradiction"));
    let several = run(&["explain", "--str", EMPTY]);
    assert!(
        several.status == Some(0) && several.stdout.contains("several solutions") && several.stdout.contains(". guess")
    );
    let rated = pipe(&[SOLUTION, CLASHING, EMPTY].join("\n"), &["rate", "--format", "line"]);
    assert_eq!((rated.status, &*rated.stdout), (Some(1), "0.0 easy none\nunsatisfiable\nmultiple\n"));
}

#[test]
fn profiles_and_switches_choose_the_techniques() {
    let rules_only = record(&["explain", "-e", "t", "--profile", "rules-only", "--disable", "naked-single"]);
    assert!(techniques(&rules_only).iter().all(|name| ["hidden-single", "guess"].contains(name)));
    assert!(rules_only["guesses"].as_u64() > Some(0));
    run(&["explain", "-e", "t", "--disable", "medusa"]).assert_refused("expected one of hidden-single");
}

#[test]
fn a_solve_shows_steps_when_asked() {
    let [plain, steps, detailed] =
        [&[][..], &["-v"], &["-d", "3"]].map(|flags| run(&[&["-e", "s"], flags].concat()).stdout);
    assert!(!plain.contains("-single") && steps.contains("   1. ") && steps.contains("unique"));
    assert!(!steps.contains("-+-") && detailed.contains("-+-"));
    assert_eq!(record(&["-e", "s", "-v"])["steps"], record(&["explain", "-e", "s"])["steps"]);
    run(&["-e", "s", "-v", "--format", "line"]).assert_refused("-v and --detail need");
}

#[test]
fn a_hint_checks_the_position_first() {
    let wrong = record(&["hint", "--str", UNIQUE, "--position", &format!("82{}", &UNIQUE[2..])]);
    assert_eq!((&wrong["mistakes"][0]["cell"], &wrong["steps"]), (&json!("r1c2"), &json!([])));
    let nearly = record(&["hint", "--str", UNIQUE, "--position", &format!("8.{}", &SOLUTION[2..])]);
    assert_eq!(nearly["steps"][0]["placements"], json!([{ "cell": "r1c2", "value": 1 }]));
}

#[test]
fn a_hint_reads_the_pencil_marks_of_a_hodoku_line() {
    let hint = |removed: &str| {
        record(&["hint", "--str", &format!(":0003:1:{UNIQUE}:{removed}:::"), "--technique", "naked-single", "--all"])
    };
    assert_eq!(hint("")["steps"], json!([]));
    assert_eq!(hint("212 412 612")["steps"][0]["placements"], json!([{ "cell": "r1c2", "value": 1 }]));
    assert_eq!(hint("112")["mistakes"][0]["kind"], "missing-candidate");
}

#[test]
fn a_hint_goes_on_from_the_eliminations_of_earlier_steps() {
    let steps = record(&["hint", "-e", "kakuro", "--to-placement"])["steps"].as_array().unwrap().clone();
    let (last, earlier) = steps.split_last().unwrap();
    let conclusions = earlier.iter().map(|step| step["reason"].as_str().unwrap().split_once(", so ").unwrap().1);
    let eliminated = conclusions.map(|text| text.trim_end_matches('.')).collect::<Vec<_>>().join(", ");
    assert_eq!(record(&["hint", "-e", "kakuro", "--eliminated", &eliminated])["steps"], json!([last]));
    for (text, cause) in [("r1c1<>7", "a cell of the puzzle"), ("r2c4<>10", "could hold"), ("5", "such as r1c2<>5")] {
        run(&["hint", "-e", "kakuro", "--eliminated", text]).assert_refused(cause);
    }
}

#[test]
fn colours_go_by_their_names() {
    let text = run(&["explain", "-e", "colouredsudoku", "-d", "2"]).stdout;
    assert!(text.contains(".colour<>r") && text.contains("/[r]") && !text.contains(".colour<>1"), "{text}");
}

#[test]
fn shading_and_links_are_told_in_their_own_words() {
    let text = |name| run(&["explain", "-e", name, "-d", "3"]).stdout;
    assert!(text("hitori").contains("Shaded cells do not share a side, and r") && text("hitori").contains("[#]"));
    assert!(text("nurikabe").contains(" is complete, so r"));
    assert!(text("masyu").contains(", so a line joins r") && text("masyu").contains("---"));
}

#[test]
fn a_hint_goes_on_from_the_shading_or_the_links_of_earlier_steps() {
    for name in ["hitori", "masyu", "nurikabe"] {
        let steps = record(&["explain", "-e", name])["steps"].take();
        let placed = steps[0]["placements"].as_array().unwrap().iter();
        let other_value =
            |placed: &Value| format!("{}<>{}", placed["cell"].as_str().unwrap(), u8::from(placed["value"] == 0));
        let eliminated = placed.map(other_value).collect::<Vec<_>>().join(", ");
        assert_eq!(record(&["hint", "-e", name, "--eliminated", &eliminated])["steps"][0], steps[1], "{name}");
    }
}

#[test]
fn a_custom_puzzle_keeps_its_numbers_and_one_too_large_is_refused() {
    use gridpuzzle::Cell;
    use gridpuzzle::model::{Lattice, Puzzle, sum};
    let puzzle = |rows, values| {
        let lattice = Lattice::numbers(rows, 2, values);
        let mut puzzle = Puzzle::new("Pair", &lattice);
        let top = [0, 1].map(|column| lattice.number(Cell::new(0, column)));
        puzzle.say("The top row adds up to -5").that(sum(top, -5..=-5));
        gridpuzzle::write(&puzzle.build().unwrap(), gridpuzzle::Target::Json).unwrap()
    };
    let hint = record(&["hint", "--str", &puzzle(1, -3..=-2), "--eliminated", "r1c1<>-3"]);
    assert_eq!(hint["steps"][0]["placements"], json!([{ "cell": "r1c2", "value": -3 }]), "{hint}");
    for command in ["explain", "hint", "rate"] {
        let refused = run(&[command, "--str", &puzzle(200, -30_000..=30_000), "--format", "json"]).records().remove(0);
        assert_eq!(refused["outcome"], "unsupported");
        assert!(refused.to_string().contains("steps are limited to 8388608"), "{refused}");
    }
}

/// Each example on the page is a command, then a part of what it prints, cut short by `...` if it is long.
#[test]
fn the_page_of_techniques_is_true() {
    let sections = include_str!("../docs/techniques.md").split("\n### `").skip(1);
    let mut missing: Vec<_> = gridpuzzle::Technique::all().map(gridpuzzle::Technique::name).collect();
    for (name, section) in sections.map(|section| section.split_once('`').unwrap()) {
        for example in section.split("```console\n$ gridpuzzle ").skip(1) {
            let (command, shown) = example.split_once("```").unwrap().0.split_once('\n').unwrap();
            let printed = run(&command.split(' ').map(|word| word.trim_matches('\'')).collect::<Vec<_>>()).stdout;
            let shown = shown.trim_end_matches("        ...\n");
            assert!(shown.contains(&format!(". {name} (")), "the example of {name} shows another technique");
            assert!(printed.contains(shown), "the example of {name} is no longer printed by: {command}");
            missing.retain(|&other| other != name);
        }
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn ratings_and_figures_do_not_depend_on_threads() {
    let lines = many_lines(60);
    let rate = |threads| pipe(&lines, &["rate", "--format", "json", "-p", threads]).stdout;
    assert_eq!(rate("1"), rate("3"));
    let totals = pipe(&lines, &["explain", "--stats", "--format", "json", "-p", "3"]).records().remove(0);
    let placed: u64 =
        totals["techniques"].as_array().unwrap().iter().map(|row| row["placements"].as_u64().unwrap()).sum();
    assert_eq!((&totals["puzzles"], placed), (&json!(60), lines.matches('.').count() as u64));
}

#[test]
fn a_timeout_is_reported() {
    for command in ["explain", "hint", "rate"] {
        let timed = pipe(&common::endless(), &[command, "--timeout", "0.05", "--format", "json"]);
        assert_eq!((timed.status, &timed.records()[0]["outcome"]), (Some(3), &json!("timed-out")));
    }
}
