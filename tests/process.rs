//! The binary among other processes: pipes, signals and limits.
#![cfg(target_os = "linux")]

mod common;

use common::*;
use std::io::{BufRead, BufReader, Write};

/// Caps the heap at 64 MB and the processor time at a minute.
const CAPS: &str = "ulimit -d 65536; ulimit -t 60";

#[test]
fn an_open_pipe_gets_each_answer_before_the_next_question() {
    for (threads, question, answer) in
        [("1", UNIQUE, SOLUTION), ("3", UNIQUE, SOLUTION), ("1", &blank("kenken", 1), "1")]
    {
        let mut child = command(&["--format", "line", "-p", threads]).spawn().unwrap();
        let (mut questions, answers) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let question = format!("{}\n", question.trim_end());
        let conversation = std::thread::spawn(move || {
            let mut answers = BufReader::new(answers).lines();
            [(); 3]
                .map(|()| questions.write_all(question.as_bytes()).map(|()| answers.next().unwrap().unwrap()).unwrap())
        });
        assert_eq!(finish(child, "").status, Some(0));
        assert_eq!(conversation.join().unwrap(), [answer; 3]);
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_stream_quietly() {
    for (input, format) in [(EMPTY, "line"), (EMPTY, "text"), (&blank("latinsquare", 8), "json")] {
        let mut child = command(&["-s", input, "--max-solutions", "-1", "--format", format]).spawn().unwrap();
        read_some(&mut child, 10);
        child.stdout = None;
        let run = finish(child, "");
        assert_eq!((run.status, &*run.stderr), (Some(0), ""));
    }
}

#[test]
fn a_full_disk_is_reported() {
    for args in [&["-e", "t"][..], &["convert", "-e", "t"], &["man"], &["--help"]] {
        finish(command_after("exec >/dev/full", args).spawn().unwrap(), "").assert_refused("No space left");
    }
}

#[test]
fn ctrl_c_keeps_what_was_finished_and_dies_of_the_signal() {
    // The search is running, or the command is waiting for input.
    for (threads, rest) in [("1", endless()), ("2", endless().repeat(3)), ("1", String::new())] {
        let mut child = command(&["--format", "line", "-p", threads]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all((blank("kenken", 1) + &rest).as_bytes()).unwrap();
        assert_eq!(read_some(&mut child, 2), b"1\n");
        send_signal(&child, "INT");
        let run = finish(child, "");
        assert_eq!(run.status, None);
        assert!(["", "timed-out\n"].contains(&&*run.stdout), "{run:?}");
    }
}

#[test]
fn ctrl_c_keeps_the_finished_pictures() {
    for (args, end) in [("--format svg", "</svg>"), ("--format html", "</html>"), ("explain --format html", "</html>")]
    {
        // The search is running, or the command is waiting for input.
        for rest in [endless(), String::new()] {
            let mut child = command(&args.split(' ').collect::<Vec<_>>()).spawn().unwrap();
            let mut stdin = child.stdin.take().unwrap();
            let finished = blank("kenken", 1).replace('{', r#"{"name":"Finished","#);
            // The error for the second puzzle shows that the first is done.
            stdin.write_all((finished + "{}\n" + &rest).as_bytes()).unwrap();
            read_error_line(&mut child);
            send_signal(&child, "INT");
            let run = finish(child, "");
            assert!(run.status.is_none() && run.stdout.contains("Finished"), "{args}: {run:?}");
            assert!(run.stdout.trim_end().ends_with(end) && run.stdout.matches(end).count() == 1, "{args}");
        }
    }
}

#[test]
fn the_timeout_covers_drawing_the_candidates() {
    let puzzle = run(&["generate", "--size", "16", "--seed", "1", "--format", "json"]).stdout;
    // Output that nobody reads blocks once the pipe is full, so the time runs out while the steps are printed.
    let mut child = command(&["explain", "-s", &puzzle, "--detail", "3", "--timeout", "1"]).spawn().unwrap();
    read_some(&mut child, 1);
    std::thread::sleep(std::time::Duration::from_millis(1_100));
    let run = finish(child, "");
    assert!(run.status == Some(3) && run.stderr.contains("drawings of the candidates were left out"), "{}", run.stderr);
}

#[test]
fn a_stream_larger_than_the_memory_allowed_goes_through() {
    let lines = format!("{SOLUTION}\n").repeat(300_000);
    let child = command_after("ulimit -d 12288", &["convert", "--format", "line"]).spawn().unwrap();
    assert!(finish(child, &lines).stdout == lines);
}

#[test]
fn input_past_a_limit_is_refused_within_the_caps() {
    let nested = |depth| {
        format!("{}{{\"type\":\"diagonal\"}}{}", r#"{"type":"any-of","rules":["#.repeat(depth), "]}".repeat(depth))
    };
    let with_rules = |rules: String| format!(r#"{{"family":"sudoku","givens":[[0]],"rules":[{rules}]}}"#);
    let cases = [
        blank("sudoku", 101),
        blank("hidato", 51),
        with_rules(nested(20)),
        with_rules(nested(100_000)),
        blank("sudoku", 64).replace('{', &format!(r#"{{"rules":[{}],"#, [r#"{"type":"miracle"}"#; 20_000].join(","))),
        "(solve 99999999 99999999 1 2 3)".into(),
        "99999x99999t0:a".into(),
        "https://puzz.link/p?slither/4000000000/4000000000/a".into(),
        "1".repeat(17 << 20),
    ];
    for input in cases {
        let run = finish(command_after(CAPS, &[]).spawn().unwrap(), &input);
        run.assert_refused("<stdin>:");
    }
}

#[test]
fn an_endless_file_is_refused_within_the_caps() {
    finish(command_after(CAPS, &["/dev/zero"]).spawn().unwrap(), "").assert_refused("/dev/zero");
}

#[test]
fn huge_targets_and_cages_neither_overflow_nor_build_tables() {
    let cells: Vec<_> = (0..256).map(|at| format!("r{}c{}", at / 16 + 1, at % 16 + 1)).collect();
    for (kind, target) in [("product", u64::MAX), ("sum", u64::MAX), ("any-operation", 1 << 63), ("cage", 2_176)] {
        let mut puzzle: serde_json::Value = serde_json::from_str(&blank("kenken", 16)).unwrap();
        puzzle["rules"] = serde_json::json!([{ "type": kind, "target": target, "cells": cells }]);
        let run = finish(command_after(CAPS, &["--timeout", "1"]).spawn().unwrap(), &puzzle.to_string());
        assert!(matches!(run.status, Some(1 | 3)), "{kind}: {run:?}");
    }
}

#[test]
fn the_largest_grids_keep_to_the_timeout_and_the_stack() {
    let slitherlink = serde_json::json!({ "family": "slitherlink", "clues": vec![vec![(); 200]; 200] }).to_string();
    for puzzle in [blank("sudoku", 64), blank("hidato", 50), blank("pandiagonallatinsquare", 61), slitherlink] {
        let caps = "ulimit -d 2000000; ulimit -t 20; ulimit -s 1024";
        let run = finish(command_after(caps, &["--timeout", "0.3", "--format", "line"]).spawn().unwrap(), &puzzle);
        assert!(matches!(run.status, Some(0 | 3)), "{puzzle:.40}: {:?} {}", run.status, run.stderr);
    }
}

#[test]
fn the_timeout_holds_while_a_model_is_built() {
    // Each cell of an index rule needs 63 tables of 64 by 64: nearly two million tables in all.
    let cells: Vec<_> = (0..4_096).map(|at| format!("r{}c{}", at / 64 + 1, at % 64 + 1)).collect();
    let mut puzzle: serde_json::Value = serde_json::from_str(&blank("sudoku", 64)).unwrap();
    puzzle["rules"] = vec![serde_json::json!({ "type": "row-index", "cells": cells }); 7].into();
    for args in searching_commands() {
        let child = command_after("ulimit -t 5", &args).args(["--timeout", "0.05"]).spawn().unwrap();
        let run = finish(child, &puzzle.to_string());
        assert_eq!(run.status, Some(3), "{args:?}: {}", run.stderr);
    }
}

/// Each command that searches, with its input.
fn searching_commands() -> impl Iterator<Item = Vec<&'static str>> {
    let commands = ["solve", "solve -v", "solve --format svg", "explain", "hint", "rate", "count", "count --estimate"];
    let more = ["candidates", "diagnose", "minimise"];
    commands.into_iter().chain(more).map(|command| command.split(' ').collect())
}

#[test]
fn every_command_keeps_to_its_timeout() {
    for args in searching_commands() {
        let child = command_after("ulimit -t 10", &args).args(["--timeout", "0.1"]).spawn().unwrap();
        let run = finish(child, &endless());
        let may_finish = args == ["hint"] || args.contains(&"--estimate");
        assert!(
            run.status == Some(3) || may_finish && run.status == Some(0),
            "{args:?}: {:?} {}",
            run.status,
            run.stderr
        );
    }
}

#[test]
fn every_command_stops_at_ctrl_c() {
    let mut children: Vec<_> = searching_commands().map(|args| command(&args).spawn().unwrap()).collect();
    // The pipes stay open, so that only the signal can end the commands.
    let mut pipes: Vec<_> = children.iter_mut().map(|child| child.stdin.take().unwrap()).collect();
    for (child, stdin) in children.iter_mut().zip(&mut pipes) {
        stdin.write_all(endless().as_bytes()).unwrap();
        let threads = format!("/proc/{}/task", child.id());
        wait_until(child, |_| std::fs::read_dir(&threads).unwrap().count() > 1);
        send_signal(child, "INT");
    }
    for child in children {
        assert_eq!(finish(child, "").status, None);
    }
}
