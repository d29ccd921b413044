//! Runs the binary as a user would.
#![allow(dead_code, reason = "each test file uses a different part")]

use serde_json::Value;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Arto Inkala's puzzle of 2012.
pub const UNIQUE: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const SOLUTION: &str = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
pub const CLASHING: &str = "88.........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const EMPTY: &str = ".................................................................................";

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Standard output as JSON lines.
    pub fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.status == Some(2) && self.stderr.contains(cause), "expected a refusal with {cause:?}: {self:?}");
    }
}

pub fn command(args: &[&str]) -> Command {
    piped(env!("CARGO_BIN_EXE_gridpuzzle"), args)
}

/// The binary, after some shell commands such as `ulimit`.
pub fn command_after(shell: &str, args: &[&str]) -> Command {
    let script = format!("{shell}; exec \"$0\" \"$@\"");
    piped("sh", &[&["-c", &script, env!("CARGO_BIN_EXE_gridpuzzle")], args].concat())
}

fn piped(program: &str, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(args: &[&str]) -> Run {
    pipe("", args)
}

pub fn run_in(folder: impl AsRef<Path>, args: &[&str]) -> Run {
    finish(command(args).current_dir(folder).spawn().unwrap(), "")
}

/// Runs with this on standard input.
pub fn pipe(input: &str, args: &[&str]) -> Run {
    finish(command(args).spawn().unwrap(), input)
}

/// Feeds a child its input, if that is still open, and waits for it to end.
pub fn finish(mut child: Child, input: &str) -> Run {
    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    std::thread::scope(|scope| {
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        let (stdout, stderr) = (scope.spawn(|| drain(stdout)), scope.spawn(|| drain(stderr)));
        wait_until(&mut child, |child| child.try_wait().unwrap().is_some());
        Run { status: child.wait().unwrap().code(), stdout: stdout.join().unwrap(), stderr: stderr.join().unwrap() }
    })
}

fn drain(pipe: Option<impl Read>) -> String {
    pipe.map(|pipe| std::io::read_to_string(pipe).unwrap()).unwrap_or_default()
}

/// Polls the condition. If it never holds, kills the child and fails.
pub fn wait_until(child: &mut Child, mut condition: impl FnMut(&mut Child) -> bool) {
    let started = Instant::now();
    while !condition(child) {
        if started.elapsed() > PATIENCE {
            child.kill().unwrap();
            panic!("gridpuzzle hangs");
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// The next bytes of a running child's output.
pub fn read_some(child: &mut Child, length: usize) -> Vec<u8> {
    let (mut stdout, mut bytes) = (child.stdout.take().unwrap(), vec![0; length]);
    std::thread::scope(|scope| {
        let reading = scope.spawn(|| stdout.read_exact(&mut bytes).unwrap());
        wait_until(child, |_| reading.is_finished());
    });
    child.stdout = Some(stdout);
    bytes
}

/// Waits for a running child's next line on standard error.
pub fn read_error_line(child: &mut Child) {
    let mut stderr = child.stderr.take().unwrap();
    std::thread::scope(|scope| {
        let reading = scope.spawn(|| {
            let mut byte = [0];
            while byte != *b"\n" {
                stderr.read_exact(&mut byte).unwrap();
            }
        });
        wait_until(child, |_| reading.is_finished());
    });
    child.stderr = Some(stderr);
}

pub fn send_signal(child: &Child, name: &str) {
    assert!(piped("sh", &["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

/// Different quick 9x9 puzzles, one a line: [`SOLUTION`] with up to 45 cells blanked. Some have several solutions.
pub fn many_lines(count: u64) -> String {
    let line = |seed: u64| {
        let mut cells = SOLUTION.as_bytes().to_vec();
        let mut state = seed;
        for _ in 0..45 {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            cells[(state >> 33) as usize % 81] = b'.';
        }
        String::from_utf8(cells).unwrap() + "\n"
    };
    (0..count).map(line).collect()
}

/// An empty grid as a line of JSON.
pub fn blank(family: &str, side: usize) -> String {
    serde_json::json!({ "family": family, "givens": vec![vec![0; side]; side] }).to_string() + "\n"
}

/// A puzzle that no search finishes: the table of the cyclic group of even order has no transversal, a fact of parity
/// that takes exponentially many steps to find. Each country is a row of the table, and its colour is a column.
pub fn endless() -> String {
    const ORDER: usize = 40;
    let cell = |index: usize| format!("r1c{}", index + 1);
    let mut rules = Vec::new();
    for part in [0..ORDER, ORDER..2 * ORDER] {
        rules.push(serde_json::json!({ "type": "all-different", "cells": part.map(cell).collect::<Vec<_>>() }));
    }
    for row in 0..ORDER {
        let shifted =
            |target| serde_json::json!({ "type": "sum", "target": target, "cells": [cell(row), cell(ORDER + row)] });
        rules.push(serde_json::json!({ "type": "any-of", "rules": [shifted(row + 2), shifted(row + 2 + ORDER)] }));
    }
    let (givens, digits) = ([vec![0; 2 * ORDER]], (1..=ORDER).collect::<Vec<_>>());
    serde_json::json!({ "family": "map", "givens": givens, "digits": digits, "rules": rules }).to_string() + "\n"
}
