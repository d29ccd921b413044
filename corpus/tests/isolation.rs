//! Workers that misbehave, played by shell scripts.
#![cfg(unix)]

use gridpuzzle_corpus::{Case, Error, Plan, Shard, Verdict, find_files, run};
use gridpuzzle_families::Cancel;
use std::sync::Mutex;
use std::time::Duration;

static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Panics on a puzzle that starts with 1, and hangs on one that starts with 2.
const MOODY: &str = r#"
echo ready
while read puzzle; do case $puzzle in
    1*) echo "thread 'main' panicked: oops" >&2; exit 101;;
    2*) exec sleep 600;;
    *) echo '{"outcome":"unique","seconds":0.5,"guesses":0,"conflicts":0}';;
esac; done"#;

fn run_with(script: &str, first_digits: &str, processes: usize) -> Result<Vec<Case>, Error> {
    let folder = tempfile::tempdir().unwrap();
    let lines: String = first_digits.chars().map(|digit| format!("{digit}{}\n", ".".repeat(80))).collect();
    std::fs::write(folder.path().join("puzzles.txt"), lines).unwrap();
    let plan = Plan {
        files: find_files(&[folder.path().into()])?,
        reading: Default::default(),
        families: Vec::new(),
        shard: Shard { index: 0, count: 1 },
        worker: ["sh", "-c", script].map(Into::into).into(),
        processes,
        case_timeout: Duration::from_millis(500),
        output: None,
        resume: false,
        annotate: |_| None,
        warn: |warning| WARNINGS.lock().unwrap().push(warning.to_owned()),
    };
    let mut cases = Vec::new();
    run(&plan, &Cancel::new(), |case, _| cases.push(case.clone())).map(|_| cases)
}

#[test]
fn a_panic_or_a_hang_costs_only_its_own_case() {
    use Verdict::*;
    for processes in [1, 3] {
        let cases = run_with(MOODY, "9119299", processes).unwrap();
        let verdicts: Vec<_> = cases.iter().map(|case| case.finding.outcome).collect();
        assert_eq!(verdicts, [Unique, Error, Error, Unique, TimedOut, Unique, Unique]);
        assert!(cases[1].finding.message.as_ref().unwrap().contains("panicked: oops"));
    }
}

#[test]
fn a_worker_that_cannot_start_stops_the_run() {
    let error = run_with("echo no such module >&2", "99", 1).unwrap_err().to_string();
    assert!(error.starts_with("cannot start a worker") && error.ends_with("no such module"), "{error}");
}

#[test]
fn workers_with_no_memory_cap_go_on_and_are_reported_once() {
    let cases = run_with(&format!("echo uncapped: Invalid argument{MOODY}"), "919", 2).unwrap();
    let verdicts: Vec<_> = cases.iter().map(|case| case.finding.outcome).collect();
    assert_eq!(verdicts, [Verdict::Unique, Verdict::Error, Verdict::Unique]);
    let expected = "memory is uncapped, as --case-memory cannot be applied: Invalid argument";
    assert_eq!(*WARNINGS.lock().unwrap(), [expected]);
}
