//! `gridpuzzle corpus`, end to end.
#![cfg(target_os = "linux")]

mod common;

use common::*;
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use std::process::Child;

const VERSION_1: &str = include_str!("fixtures/report-v1.json");

/// A working folder with a corpus in `c/`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(&format!("c/{name}"), text));
        folder
    }

    fn mixed() -> Self {
        let unknown_rule = r#"{"family":"sudoku","givens":[[0]],"rules":[{"type":"teleport","cells":[]}]}"#;
        Self::with(&[
            ("a/lines.txt", &[UNIQUE, EMPTY, "12345", CLASHING].join("\n")),
            ("a/unknown.json", unknown_rule),
            ("b.jsonl", &[blank("latinsquare", 1), blank("numbrix", 2)].concat()),
            ("README.md", "Notes"),
            (".git/HEAD", "ref"),
        ])
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn start_after(&self, shell: &str, args: &str) -> Child {
        let args: Vec<_> = ["corpus"].into_iter().chain(args.split(' ')).collect();
        command_after(shell, &args).current_dir(&self.0).spawn().unwrap()
    }

    fn run(&self, args: &str) -> Run {
        finish(self.start_after(":", args), "")
    }

    fn cases(&self, report: &str) -> Vec<Value> {
        serde_json::from_value(serde_json::from_str::<Value>(&self.read(report)).unwrap()["cases"].take()).unwrap()
    }

    fn verdicts(&self, report: &str) -> Vec<String> {
        let verdict =
            |case: &Value| format!("{} {} {}", case["file"], case["number"], case["outcome"]).replace('"', "");
        self.cases(report).iter().map(verdict).collect()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

#[test]
fn every_case_gets_a_verdict_and_every_family_a_summary() {
    let folder = Folder::mixed();
    let run = folder.run("c --output r.json -p 2");
    run.assert_refused("a/lines.txt:3:");
    let expected = [
        "a/lines.txt 1 unique",
        "a/lines.txt 2 multiple",
        "a/lines.txt 3 error",
        "a/lines.txt 4 unsatisfiable",
        "a/unknown.json 1 unsupported",
        "b.jsonl 1 unique",
        "b.jsonl 2 multiple",
    ];
    assert_eq!(folder.verdicts("r.json"), expected);
    assert!(folder.cases("r.json")[0]["guesses"].as_u64() > Some(0));
    let row = run.stdout.lines().find(|line| line.starts_with("sudoku")).unwrap();
    assert_eq!(row.split_whitespace().take(8).collect::<Vec<_>>(), ["sudoku", "3", "1", "1", "1", "0", "0", "0"]);
    assert_eq!(folder.names(), ["c", "r.json"]);
}

#[test]
fn a_family_can_be_picked() {
    let summary = Folder::mixed().run("c/b.jsonl --family numbrix --format json").records().remove(0);
    assert_eq!(summary["families"]["numbrix"]["outcomes"], json!({ "multiple": 1 }));
    assert_eq!(summary["all"]["cases"], 1);
}

#[test]
fn a_pipe_a_string_or_an_example_is_a_corpus_too() {
    let cases = |args: &[&str]| {
        let run = pipe(&many_lines(7), &[&["corpus", "--format", "json", "-o", "never"], args].concat());
        run.records()[0]["all"]["cases"].clone()
    };
    assert_eq!([cases(&[]), cases(&["/dev/stdin"]), cases(&["-s", UNIQUE]), cases(&["-e", "kakuro"])], [7, 7, 1, 1]);
    run(&["corpus", "/dev/null"]).assert_refused("device");
}

#[test]
fn only_a_terminal_gets_a_progress_bar() {
    let folder = Folder::with(&[("a.txt", &many_lines(3)), ("b.json", &endless())]);
    let args = "c --case-timeout 0.5";
    assert_eq!(folder.run(args).stderr, "timed-out: b.json:1\n");
    // script(1) gives the command a terminal.
    let in_terminal = "export TERM=xterm; exec script -qec \"stty cols 80 rows 24; '$0' $*\" /dev/null";
    let run = finish(folder.start_after(in_terminal, args), "");
    assert!(run.stdout.contains("% 3 cases"), "{run:?}");
}

#[test]
fn shards_are_disjoint_and_merge_into_the_whole() {
    let folder = Folder::mixed();
    folder.write("c/many.txt", &many_lines(101));
    folder.run("c --output whole.json");
    for index in 0..4 {
        // Neither another spelling of the folder nor the reports that pile up in it may matter.
        let root = if index % 2 == 0 { "c".into() } else { folder.path("c/a/..").display().to_string() };
        folder.run(&format!("{root} --shard-index {index} --shard-count 4 --output c/{index}.json"));
    }
    let sizes = [0, 1, 2, 3].map(|index| folder.cases(&format!("c/{index}.json")).len());
    assert!(sizes.iter().sum::<usize>() == 108 && sizes.iter().all(|&size| size >= 25), "{sizes:?}");
    assert_eq!(folder.run("merge c/3.json c/0.json c/1.json c/2.json c/0.json --output merged.json").stderr, "");
    assert_eq!(folder.verdicts("merged.json"), folder.verdicts("whole.json"));
    assert!(folder.run("merge c/0.json c/2.json").stderr.contains("missing: [1, 3]"));
    folder.run("merge c/0.json whole.json").assert_refused("shard counts");
    folder.run("c --shard-index 4 --shard-count 4").assert_refused("below 4");
}

#[test]
fn a_report_of_version_1_opens_and_its_shard_and_fingerprints_still_hold() {
    let folder = Folder::mixed();
    folder.write("old.json", VERSION_1);
    folder.write("new.json", VERSION_1);
    let run = folder.run("c --shard-index 1 --shard-count 2 --output new.json --resume");
    assert!(run.stderr.contains("kept from the earlier run"), "{run:?}");
    let without_wording = |report| {
        let mut cases = folder.cases(report);
        cases.iter_mut().for_each(|case| _ = (case["message"].take(), case["work"].take()));
        cases
    };
    assert_eq!(without_wording("new.json"), without_wording("old.json"));
}

#[test]
fn compare_lists_changed_verdicts_and_slower_cases() {
    let folder = Folder::with(&[("p.txt", &many_lines(5))]);
    folder.run("c --output old.json");
    assert_eq!(folder.run("compare old.json old.json").status, Some(0));
    let mut report: Value = serde_json::from_str(&folder.read("old.json")).unwrap();
    report["cases"][0]["outcome"] = json!("unsatisfiable");
    report["cases"][1]["seconds"] = json!(500.0);
    report["cases"][2]["fingerprint"] = json!("0");
    report["cases"][3]["work"] = json!(1_000_000);
    report["cases"][4]["number"] = json!(6);
    report["added_by_a_later_release"] = json!([1]);
    folder.write("new.json", &serde_json::to_string_pretty(&report).unwrap());
    let run = folder.run("compare old.json new.json --format json");
    let kinds: Vec<_> = run.records().iter().map(|record| record["difference"].clone()).collect();
    assert_eq!(
        (run.status, json!(kinds)),
        (Some(1), json!(["changed", "slower", "edited", "grew", "removed", "added"]))
    );
    folder.run("merge old.json new.json").assert_refused("disagree on p.txt:1");
}

#[test]
fn a_damaged_or_later_report_is_refused() {
    let folder = Folder::mixed();
    for (text, cause) in [
        (&VERSION_1[..VERSION_1.len() / 2], "not a whole corpus report"),
        (&VERSION_1.replace(r#""version":1"#, r#""version":2"#), "format version is 2"),
        (&VERSION_1.replace("b.jsonl", "0.jsonl"), "not in order"),
        ("{}", "not a corpus report"),
    ] {
        folder.write("r.json", text);
        folder.run("compare r.json r.json").assert_refused(cause);
        folder.run("c --output r.json --resume").assert_refused(cause);
        assert_eq!(folder.read("r.json"), text);
    }
}

#[test]
fn no_finished_case_is_lost_to_a_signal() {
    for signal in ["KILL", "INT"] {
        // The quick cases finish behind one that never does.
        let folder = Folder::with(&[("a.json", &endless()), ("b.txt", &many_lines(500))]);
        let mut child = folder.start_after(":", "c --output r.json -p 2");
        wait_until(&mut child, |_| folder.read("r.json.journal").matches("}\n").count() == 502);
        folder.run("c --output r.json").assert_refused("another run");
        send_signal(&child, signal);
        assert_eq!(finish(child, "").status, None);

        let journal = folder.read("r.json.journal");
        folder.write("r.json.journal", &format!("{journal}{{\"file\":\"a.js"));
        folder.run("c --output r.json").assert_refused("--resume");
        let run = folder.run("c --output r.json --resume --case-timeout 0.05");
        assert!(run.stderr.contains("500 cases were kept"), "{run:?}");
        let cases = folder.cases("r.json");
        let first_journalled: Value = serde_json::from_str(journal.lines().nth(2).unwrap()).unwrap();
        assert_eq!((cases.len(), &cases[0]["outcome"], &cases[1]), (501, &json!("timed-out"), &first_journalled));
        assert_eq!(folder.names(), ["c", "r.json"]);
    }
}

#[test]
fn resuming_runs_what_was_edited_or_now_has_more_time() {
    let folder = Folder::with(&[("a.json", &endless()), ("b.txt", &[UNIQUE, UNIQUE].join("\n"))]);
    folder.run("c --output r.json --case-timeout 0.05");
    folder.write("c/b.txt", &[UNIQUE, CLASHING].join("\n"));
    let longer = folder.cases("r.json")[0]["seconds"].as_f64().unwrap() + 0.05;
    let run = folder.run(&format!("c --output r.json --resume --case-timeout {longer}"));
    assert!(run.stderr.contains("1 cases were kept"), "{run:?}");
    assert_eq!(folder.verdicts("r.json"), ["a.json 1 timed-out", "b.txt 1 unique", "b.txt 2 unsatisfiable"]);
}

#[test]
fn a_full_disk_stops_the_run_and_leaves_the_earlier_report_whole() {
    let folder = Folder::with(&[("a.txt", &many_lines(2_000))]);
    folder.write("r.json", VERSION_1);
    for blocks in [0, 100] {
        let full_disk = format!("trap '' XFSZ; ulimit -f {blocks}");
        finish(folder.start_after(&full_disk, "c --output r.json"), "").assert_refused("cannot write r.json");
        assert_eq!(folder.read("r.json"), VERSION_1);
    }
    assert!(folder.run("c --output r.json --resume").stderr.contains("kept from the earlier run"));
    assert_eq!(folder.cases("r.json").len(), 2_000);
}

#[test]
fn a_bad_path_is_reported_before_any_case_runs() {
    let folder = Folder::with(&[("a.json", &endless())]);
    folder.run("c --case-timeout 999 --output nowhere/r.json").assert_refused("cannot write nowhere/r.json");
    folder.run("c --case-timeout 999 --output c").assert_refused("not a regular file");
    folder.run("c nowhere --case-timeout 999").assert_refused("cannot read nowhere");
}

#[test]
fn a_case_that_needs_too_much_memory_affects_no_other() {
    let folder = Folder::with(&[("p.jsonl", &[blank("kenken", 1), blank("hidato", 50), blank("kenken", 2)].concat())]);
    folder.run("c --case-memory 4 --output r.json").assert_refused("p.jsonl:2: it needs more memory");
    assert_eq!(folder.verdicts("r.json"), ["p.jsonl 1 unique", "p.jsonl 2 error", "p.jsonl 3 multiple"]);
}

#[test]
fn a_corpus_larger_than_the_memory_allowed_goes_through() {
    let folder = Folder::with(&[("a.txt", &format!("{SOLUTION}\n").repeat(200_000))]);
    let run = finish(folder.start_after("ulimit -d 16000", "c --output r.json --format json"), "");
    assert_eq!(run.records()[0]["all"]["outcomes"], json!({ "unique": 200_000 }), "{}", run.stderr);
}

#[cfg(unix)]
#[test]
fn a_report_escapes_what_could_steer_a_terminal() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a\u{9b}\u{202e}é.txt"), UNIQUE).unwrap();
    let summary = run_in(&folder, &["corpus", ".", "--output", "report.json", "--format", "json"]).stdout;
    let report = std::fs::read_to_string(folder.path().join("report.json")).unwrap();
    for text in [summary, report] {
        assert!(text.contains(r"a\u009b\u202eé.txt") && text.replace('é', "").is_ascii(), "{text}");
    }
}
