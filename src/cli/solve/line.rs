//! `--format line`: the solutions, then the outcome unless there is just the one solution that was hoped for.

use super::{View, is_settled};
use crate::cli::plumbing::Out;
use crate::commands::{Solved, solution_line};
use crate::{Grid, Report, Solution, Solver};
use std::ops::ControlFlow;

pub struct Line<'a> {
    pub grid: &'a Grid,
}

impl View for Line<'_> {
    fn solution(&self, number: u64, solution: &Solution, out: &mut Out) {
        let separator = if number > 1 { " " } else { "" };
        write!(out, "{separator}{}", solution_line(self.grid, solution.values()));
    }

    fn end(&self, solved: &Solved, out: &mut Out) {
        end(&solved.report, out);
    }
}

/// The same line for a plain 9x9 Sudoku, with no allocation.
pub fn solve_classic(solver: &Solver, givens: &[u8; 81], out: &mut Out) -> Report {
    let mut is_first = true;
    let report = solver.for_each_classic(givens, |digits| {
        if !std::mem::take(&mut is_first) {
            out.bytes(b" ");
        }
        out.bytes(&digits.map(|digit| b'0' + digit));
        ControlFlow::Continue(())
    });
    end(&report, out);
    report
}

fn end(report: &Report, out: &mut Out) {
    if !is_settled(report.outcome) {
        write!(out, "{}{}", if report.count > 0 { " " } else { "" }, report.outcome.name());
    }
    out.bytes(b"\n");
}
