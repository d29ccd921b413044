//! The solve command, end to end.

mod common;

use common::*;
use serde_json::json;

const COLOURED: &str = "2 2\nr g\n2r *#\n*# *#\n";

#[test]
fn every_way_in_gives_the_same_solution() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("p.txt"), UNIQUE).unwrap();
    let dashes = format!("Sudoku::{UNIQUE}");
    for args in
        [&["p.txt"][..], &["-f", "p.txt"], &["--str", UNIQUE], &["-s", &dashes], &["-e", "t"], &["-"], &["solve"], &[]]
    {
        let child = command(args).args(["--format", "line"]).current_dir(&folder).spawn().unwrap();
        let run = finish(child, UNIQUE);
        assert_eq!((run.status, run.stdout.trim_end(), &*run.stderr), (Some(0), SOLUTION, ""), "{args:?}");
    }
}

#[test]
fn json_has_the_documented_keys() {
    let run = run(&["-s", "1.\n..", "--class_", "LatinSquare", "--format", "json"]);
    let mut record = run.records().remove(0);
    assert!(record["seconds"].take().as_f64().unwrap() > 0.0);
    let solutions = json!([{ "values": [[1, 2], [2, 1]] }]);
    let expected = json!({"family": "latinsquare", "outcome": "unique", "solutions": solutions, "complete": true, "seconds": null});
    assert_eq!(record, expected);
}

#[test]
fn the_highest_status_wins() {
    let status = |lines: &[&str]| pipe(&lines.join("\n"), &["--timeout", "0.2", "--max-solutions", "2"]).status;
    assert_eq!(status(&[UNIQUE, EMPTY]), Some(0));
    assert_eq!(status(&[CLASHING, UNIQUE]), Some(1));
    assert_eq!(status(&[UNIQUE, &UNIQUE[1..], CLASHING]), Some(2));
    assert_eq!(status(&[&endless(), "{}", &blank("sudoku", 4)]), Some(3));
}

#[test]
fn solutions_stop_at_a_hundred_unless_told() {
    let solve = |limit: &[&str]| {
        let run = pipe(&blank("sudoku", 4), &[&["--format", "json"], limit].concat());
        let record = run.records().remove(0);
        (
            record["solutions"].as_array().unwrap().len(),
            record["outcome"].clone(),
            run.stderr.contains("stopped at 100"),
        )
    };
    assert_eq!(solve(&[]), (100, json!("multiple"), true));
    assert_eq!(solve(&["--max-solutions", "1"]), (1, json!("solved"), false));
    assert_eq!(solve(&["--max-solutions", "100"]), (100, json!("multiple"), false));
    assert_eq!(solve(&["--max-solutions", "-1"]), (288, json!("multiple"), false));
}

#[test]
fn a_bad_line_keeps_its_place_and_the_rest_are_solved() {
    let input = [UNIQUE, &UNIQUE[1..], CLASHING, UNIQUE].join("\n");
    let run = pipe(&input, &["--format", "line"]);
    assert_eq!(run.stdout, format!("{SOLUTION}\nerror\nunsatisfiable\n{SOLUTION}\n"));
    run.assert_refused("<stdin>:2:");
    let records = pipe(&input, &["--format", "json"]).records();
    assert!(records.len() == 4 && records[1]["message"].as_str().unwrap().starts_with("<stdin>:2:"));
}

#[test]
fn an_unknown_rule_is_unsupported() {
    let puzzle = r#"{"family":"latinsquare","givens":[[0]],"rules":[{"type":"teleport","cells":[]}]}"#;
    let run = run(&["-s", puzzle, "--format", "json"]);
    run.assert_refused("teleport");
    assert_eq!(run.records()[0]["outcome"], "unsupported");
}

#[test]
fn a_timeout_is_never_a_verdict_and_holds_for_each_puzzle() {
    let run = pipe(&[endless(), blank("latinsquare", 1)].concat(), &["--timeout", "0.2", "--format", "line"]);
    assert_eq!((run.status, &*run.stdout), (Some(3), "timed-out\n1\n"));
}

#[test]
fn output_does_not_depend_on_the_threads() {
    let mixed = [blank("sudoku", 4), blank("latinsquare", 5), blank("sudoku", 6), blank("numbrix", 3)].concat();
    let lines = [many_lines(3_000), "oops\n".into(), many_lines(2_000)].concat();
    let lone = blank("latinsquare", 5);
    for (input, limit) in [(&*lines, "3"), (&mixed, "7"), (&mixed, "20000"), (&lone, "-1"), (&lone, "5"), (EMPTY, "9")]
    {
        let solve = |threads| pipe(input, &["--format", "line", "--max-solutions", limit, "-p", threads]);
        let one = solve("1");
        assert_eq!(one.stdout.lines().count(), input.lines().count());
        for several in ["2", "5"].map(solve) {
            assert!(one.stdout == several.stdout, "{limit} solutions of {input:.60}");
            assert_eq!((one.status, &one.stderr), (several.status, &several.stderr));
        }
    }
}

#[test]
fn a_plain_line_gives_what_the_same_puzzle_gives_as_json() {
    let lines = [many_lines(200), EMPTY.into()].concat();
    let solve = |input: &str| pipe(input, &["--format", "line", "--max-solutions", "5"]).stdout;
    assert_eq!(solve(&lines), solve(&pipe(&lines, &["convert"]).stdout));
}

#[test]
fn coloured_sudoku_answers_in_its_own_format() {
    assert_eq!(pipe(COLOURED, &[]).stdout, "Result:\n2r 1g\n1g 2r\n");
    let run = pipe(&COLOURED.replace("2r", "1r"), &[]);
    assert_eq!((run.status, &*run.stdout), (Some(1), "Result:\nUnsolvable problem.\n"));
}

#[test]
fn colour_is_off_in_a_pipe_unless_asked_for() {
    for (mode, is_coloured) in [("auto", false), ("No", false), ("Colorama", false), ("Rich", false), ("always", true)]
    {
        let run = run(&["-e", "t", "-o", mode]);
        assert!(run.stdout.ends_with("The solution is unique.\n"));
        assert_eq!(run.stdout.contains('\x1b'), is_coloured, "{mode}");
    }
}

#[test]
fn titles_and_file_names_cannot_steer_the_terminal() {
    let puzzle = r#"{"name":"a\u001b[2J\u009b","author":"\u202eb","family":"latinsquare","givens":[[0]]}"#;
    for args in [&["-s", puzzle][..], &["convert", "-s", puzzle, "--format", "text"], &["a\x1b[2J"]] {
        let run = run(args);
        let printed = run.stdout + &run.stderr;
        assert!(printed.contains("[2J") && !printed.contains(['\x1b', '\u{9b}', '\u{202e}']), "{printed:?}");
    }
}

#[test]
fn bad_usage_names_its_cause() {
    run(&["missing.txt"]).assert_refused("cannot read missing.txt");
    run(&[UNIQUE]).assert_refused("--str");
    run(&["covert"]).assert_refused("did you mean `gridpuzzle convert`");
    run(&["-p", "2", "convert"]).assert_refused("before any option");
    run(&["."]).assert_refused("corpus");
    run(&[]).assert_refused("<stdin>");
    run(&["-e", "t", "-s", UNIQUE]).assert_refused("cannot be used with");
    run(&["-e", "t", "--class", "chess"]).assert_refused("killersudoku");
    for (option, value) in [("--timeout", "nan"), ("--timeout", "-1"), ("--max-solutions", "0"), ("--processes", "-1")]
    {
        run(&["-e", "t", option, value]).assert_refused(option);
    }
    assert_eq!(run(&["-e", "t", "--timeout", "1e300", "-p", "99999999"]).status, Some(0));
}

#[test]
fn convert_keeps_the_puzzle_or_refuses() {
    for format in ["json", "pzl", "clp", "line", "fpuzzles", "sudokupad", "puzzlink"] {
        let converted = run(&["convert", "-e", "t", "--format", format]).stdout;
        assert_eq!(pipe(&converted, &["convert", "--format", "line"]).stdout.trim_end(), UNIQUE, "{format}");
    }
    pipe(&many_lines(2), &["convert", "--format", "clp"]).assert_refused("holds one puzzle");
    let refused = run(&["convert", "-e", "m", "--format", "line"]);
    refused.assert_refused("miracle");
    assert_eq!(refused.stdout, "");
}

#[test]
fn every_example_is_unique_and_every_family_has_one() {
    for name in gridpuzzle::example_names() {
        assert_eq!(run(&["-e", name, "--format", "json"]).records()[0]["outcome"], "unique", "{name}");
    }
    for family in gridpuzzle::Family::all() {
        assert_eq!(gridpuzzle::example(family.name()).map(|grid| grid.family()), Some(family));
    }
}

#[test]
fn the_command_describes_itself() {
    assert_eq!(run(&["--version"]).stdout, concat!("gridpuzzle ", env!("CARGO_PKG_VERSION"), "\n"));
    let help = run(&["--help"]).stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.starts_with("  help"));
    let commands = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    for command in commands.chain(["", "corpus merge", "corpus compare"]) {
        let args: Vec<_> = command.split_whitespace().chain(["--help"]).collect();
        assert!(run(&args).stdout.contains("Examples:\n  gridpuzzle "), "{command}");
    }
    assert!(run(&["completions", "bash"]).stdout.contains("--max-solutions"));
    assert!(run(&["man"]).stdout.contains(".TH gridpuzzle 1"));
    let folder = tempfile::tempdir().unwrap();
    run_in(&folder, &["man", "--output", "man1"]);
    assert!(folder.path().join("man1/gridpuzzle-convert.1").exists());
}

#[test]
#[cfg(unix)]
fn a_module_goes_to_python_or_gets_advice() {
    let with = |python| finish(command(&["-m", "mine"]).env("GRIDPUZZLE_PYTHON", python).spawn().unwrap(), "");
    assert_eq!(with("echo").stdout, "-m gridpuzzle -m mine\n");
    with("false").assert_refused("pip install");
}

#[test]
fn json_escapes_what_could_steer_a_terminal() {
    let name = "a\u{9b}2J\u{85}\u{202e}\u{2066}\u{200f}é";
    let puzzle = serde_json::json!({ "name": name, "family": "latinsquare", "givens": [[1]] }).to_string();
    let commands = ["solve", "solve --max-solutions -1", "convert", "count", "rate", "minimise", "generate -"];
    for command in commands {
        let args: Vec<_> = command.split(' ').chain(["--format", "json"]).collect();
        let printed = pipe(&puzzle, &args);
        assert!(printed.stdout.contains(r"a\u009b2J\u0085\u202e\u2066\u200fé"), "{command}: {printed:?}");
        assert!(printed.stdout.replace('é', "").is_ascii(), "{command}: {printed:?}");
        assert_eq!(printed.records()[0]["name"], name);
    }
}

#[test]
fn a_stored_solution_that_breaks_a_rule_gets_a_warning() {
    let puzzle = r#"{"family":"latinsquare","givens":[[1,0],[0,0]],"solution":{"values":[[1,2],[1,2]]}}"#;
    let solved = pipe(puzzle, &["--format", "json"]);
    let warning = "the stored solution breaks a rule: column 1 repeats 1 at r1c1 r2c1";
    assert_eq!(solved.records()[0]["outcome"], "unique");
    assert_eq!(solved.records()[0]["warnings"], serde_json::json!([warning]));
    assert!(solved.status == Some(0) && solved.stderr.contains(warning), "{solved:?}");
    assert_eq!(pipe(puzzle, &["check"]).stderr, "");
    assert_eq!(pipe(&puzzle.replace("[1,2]]", "[2,1]]"), &[]).stderr, "");
}
