//! No command gives an unqualified verdict on a puzzle whose rules were not all read.

mod common;

use common::{Run, endless, pipe};
use serde_json::{Value, json};

const UNREAD: &str = "Digits on a blue line count stars";
const INFERRED: &str = "a grey line, as a thermometer";
const COMMANDS: [&str; 12] = [
    "solve",
    "solve --max-solutions 1",
    "solve --max-solutions -1",
    "count",
    "count --estimate",
    "candidates",
    "explain",
    "hint",
    "rate",
    "diagnose",
    "minimise",
    "check --answer 1221",
];

/// A Latin square of side 2, which has one solution if `corner` is 1 and two if it is 0.
fn puzzle(corner: u8, stored: Option<[[u8; 2]; 2]>) -> String {
    let givens = [[corner, 0], [0, 0]];
    let mut puzzle = json!({ "family": "latinsquare", "givens": givens, "unread": [UNREAD], "inferred": [INFERRED] });
    if let Some(values) = stored {
        puzzle["solution"] = json!({ "values": values });
    }
    puzzle.to_string()
}

fn confirmed() -> String {
    puzzle(1, Some([[1, 2], [2, 1]]))
}

/// Each with the cause of its refusal.
fn unconfirmed() -> [(String, &'static str); 4] {
    [
        (puzzle(0, Some([[1, 2], [2, 1]])), "more than one solution"),
        (puzzle(1, Some([[1, 2], [1, 2]])), "breaks a rule as read: column 1 repeats 1"),
        (puzzle(1, Some([[0, 1], [0, 0]])), "is not a solution"),
        (puzzle(1, Some([[1, 7], [7, 1]])), "does not fit"),
    ]
}

fn run(input: &str, line: &str) -> Run {
    pipe(input, &line.split(' ').collect::<Vec<_>>())
}

/// The command's record, which must list the doubts.
#[track_caller]
fn record(input: &str, command: &str) -> (Run, Value) {
    let result = run(input, &format!("{command} --format json"));
    let record = result.records().remove(0);
    assert_eq!([&record["unread"], &record["inferred"]], [&json!([UNREAD]), &json!([INFERRED])], "{command}");
    (result, record)
}

#[test]
fn a_stored_solution_that_is_the_only_one_confirms_the_reading() {
    for command in COMMANDS {
        let (result, record) = record(&confirmed(), command);
        assert!(result.status == Some(0) && result.stderr.is_empty(), "{command}: {result:?}");
        assert!(record.get("outcome").is_none_or(|outcome| outcome == "unique"), "{command}: {record}");
    }
    let text = run(&confirmed(), "solve").stdout;
    assert!(text.contains(&format!("Inferred: {INFERRED}\nNot read: {UNREAD}\n")), "{text}");
    assert!(text.ends_with("The solution is unique.\n"), "{text}");
}

#[test]
fn any_other_stored_solution_makes_the_puzzle_unsupported() {
    for (input, cause) in unconfirmed() {
        for command in COMMANDS {
            let (result, record) = record(&input, command);
            assert_eq!(record["outcome"], "unsupported", "{command}");
            [cause, UNREAD, "--as-read"].iter().for_each(|words| result.assert_refused(words));
        }
        assert_eq!(run(&input, "solve --format line").stdout, "unsupported\n");
        for command in ["solve --format svg", "explain --format html"] {
            let result = run(&input, command);
            assert!(result.status == Some(2) && result.stdout.is_empty(), "{command}: {result:?}");
        }
    }
}

#[test]
fn otherwise_the_verdict_is_said_to_hold_for_the_rules_as_read() {
    let [(several, _), ..] = unconfirmed();
    for (input, flag) in [(puzzle(0, None), ""), (several, " --as-read")] {
        for command in COMMANDS.map(|command| format!("{command}{flag}")) {
            let (result, record) = record(&input, &command);
            let warning = format!("the result holds for the rules as read (not read: {UNREAD})");
            assert!(result.status == Some(0) && result.stderr.contains(&warning), "{command}: {result:?}");
            assert_eq!(record["warnings"], json!([warning]), "{command}");
            assert!(run(&input, &command).stdout.ends_with("This holds for the rules as read.\n"), "{command}");
        }
        assert_eq!(record(&input, &format!("solve{flag}")).1["outcome"], "multiple");
        for command in ["solve --format svg", "explain --format html"] {
            assert!(run(&input, &format!("{command}{flag}")).stdout.contains("Note: the result holds"), "{command}");
        }
    }
}

#[test]
fn a_timeout_neither_confirms_nor_refuses() {
    let mut input: Value = serde_json::from_str(&endless()).unwrap();
    let mut partial = vec![0; 80];
    partial[0] = 1;
    input["solution"] = json!({ "values": [partial] });
    input["unread"] = json!([UNREAD]);
    input["inferred"] = json!([INFERRED]);
    for command in ["solve", "count", "rate", "diagnose"] {
        let (result, record) = record(&input.to_string(), &format!("{command} --timeout 0.1"));
        assert!(result.status == Some(3) && record["outcome"] == "timed-out", "{command}: {record}");
    }
}

#[test]
fn a_corpus_follows_the_same_rules() {
    let folder = tempfile::tempdir().unwrap();
    let [(several, _), ..] = unconfirmed();
    std::fs::write(folder.path().join("a.jsonl"), [confirmed(), several, puzzle(0, None)].join("\n")).unwrap();
    let cases = |flags: &[&str]| {
        let result = common::run_in(&folder, &[&["corpus", "a.jsonl", "--output", "r.json"], flags].concat());
        assert!(result.stderr.contains("warning: a.jsonl:3: the result holds for the rules as read"), "{result:?}");
        let report: Value = serde_json::from_slice(&std::fs::read(folder.path().join("r.json")).unwrap()).unwrap();
        let cases = report["cases"].as_array().unwrap();
        assert!(cases.iter().all(|case| case["unread"] == json!([UNREAD])));
        json!(cases.iter().map(|case| &case["outcome"]).collect::<Vec<_>>())
    };
    assert_eq!(cases(&[]), json!(["unique", "unsupported", "multiple"]));
    assert_eq!(cases(&["--as-read", "--resume"]), json!(["unique", "multiple", "multiple"]));
}

#[test]
fn a_layout_and_a_drawing_warn_of_what_they_leave_out() {
    for command in ["generate - --seed 1", "convert --format text", "convert --format svg"] {
        let result = run(&puzzle(0, None), command);
        assert!(result.status == Some(0) && result.stderr.contains(UNREAD), "{command}: {result:?}");
    }
}

#[test]
fn flags_finish_a_reading() {
    let solved = pipe(&puzzle(1, None), &["--ignore", "blue line", "--format", "json"]).records().remove(0);
    assert_eq!((solved.get("unread"), &solved["inferred"][1]), (None, &json!(format!("{UNREAD}: ignored"))));
    let counted = pipe(&".".repeat(16), &["count", "--read-as", "Anti-knight rules apply", "--format", "json"]);
    assert_eq!(counted.records()[0]["count"], 24);
    pipe(&".".repeat(16), &["--read-as", "The lines are snakes"]).assert_refused("was not understood");
}
