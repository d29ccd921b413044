//! The process that solves cases, so that a panic, a hang or a lack of memory costs only that process.
//!
//! It writes [`READY`], after an [`UNCAPPED`] line if need be, then answers each line of its input with a [`Finding`].
//! A line is 81 digits, or a puzzle as JSON, which a tab and an annotation may follow.

use crate::{Finding, Verdict};
use gridpuzzle_families::{Grid, Solver};
use gridpuzzle_formats::{ReadOptions, read_str};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::time::{Duration, Instant};

pub const READY: &str = "ready";
/// Begins the line that says why the worker's memory has no cap.
pub const UNCAPPED: &str = "uncapped: ";

/// Solves the cases on standard input, and ends the process when that closes. Each that is not a plain 9x9 line
/// goes to `solve_grid`, with its [annotation](crate::Plan::annotate).
pub fn serve(
    timeout: Duration,
    memory_bytes: u64,
    solve_grid: impl Fn(&Grid, Option<&str>) -> Finding,
) -> io::Result<()> {
    let (sender, puzzles) = mpsc::channel();
    // The input closes when the runner dies, and a thread of its own sees that even in the middle of a search.
    std::thread::Builder::new().stack_size(256 << 10).spawn(move || {
        let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        std::process::exit(0);
    })?;
    let solver = Solver::new().max_solutions(Some(2)).timeout(Some(timeout));
    let mut stdout = io::stdout().lock();
    // macOS may refuse the cap. The cases can be solved without it.
    if let Err(error) = limit_memory(memory_bytes) {
        writeln!(stdout, "{UNCAPPED}{error}")?;
    }
    writeln!(stdout, "{READY}")?;
    for puzzle in puzzles {
        let mut answer = serde_json::to_vec(&solve(&solver, &solve_grid, &puzzle))?;
        answer.push(b'\n');
        stdout.write_all(&answer)?;
    }
    Ok(())
}

fn solve(solver: &Solver, solve_grid: impl Fn(&Grid, Option<&str>) -> Finding, puzzle: &str) -> Finding {
    if let Ok(text) = <[u8; 81]>::try_from(puzzle.as_bytes())
        && text.iter().all(u8::is_ascii_digit)
    {
        let started = Instant::now();
        let report = solver.for_each_classic(&text.map(|digit| digit - b'0'), |_| ControlFlow::Continue(()));
        return Finding::of(&report, started.elapsed());
    }
    let mut parts = puzzle.splitn(2, '\t');
    match read_str(parts.next().unwrap_or_default(), &ReadOptions::default()).as_deref() {
        Ok([grid]) => solve_grid(grid, parts.next()),
        Ok(_) => Finding::failed(Verdict::Error, Duration::ZERO, "the worker expected one puzzle"),
        Err(error) => Finding::failed(Verdict::Error, Duration::ZERO, error),
    }
}

#[cfg(unix)]
fn limit_memory(bytes: u64) -> io::Result<()> {
    use rlimit::Resource;
    // A case that dies for lack of memory aborts, and should leave no core file.
    let _ = Resource::CORE.set(0, 0);
    let (soft, hard) = Resource::DATA.get()?;
    Resource::DATA.set(bytes.min(soft), hard)
}

#[cfg(not(unix))]
fn limit_memory(_: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
