//! `--format text`: each solution drawn, then the verdict in words.

use super::{View, is_settled};
use crate::cli::plumbing::{Job, Out};
use crate::commands::Solved;
use crate::{Grid, Outcome, Report, Solution};

pub struct Text<'a> {
    pub job: &'a Job<'a>,
    pub grid: &'a Grid,
}

impl View for Text<'_> {
    fn begin(&self, out: &mut Out) {
        self.job.heading(out);
    }

    fn solution(&self, number: u64, solution: &Solution, out: &mut Out) {
        if number > 1 {
            writeln!(out, "Solution {number}:");
        }
        let draw = if self.job.session.colour { Grid::format_solution_coloured } else { Grid::format_solution };
        writeln!(out, "{}", draw(self.grid, solution));
    }

    fn end(&self, Solved { report, .. }: &Solved, out: &mut Out) {
        writeln!(out, "{}", verdict(report));
    }
}

/// Coloured Sudoku's own answer format, and nothing else on standard output.
pub struct Coloured<'a> {
    pub job: &'a Job<'a>,
    pub grid: &'a Grid,
}

impl View for Coloured<'_> {
    fn solution(&self, _: u64, solution: &Solution, out: &mut Out) {
        writeln!(out, "Result:\n{}", self.grid.format_solution(solution));
    }

    fn end(&self, Solved { report, .. }: &Solved, out: &mut Out) {
        if report.outcome == Outcome::Unsatisfiable {
            writeln!(out, "Result:\nUnsolvable problem.");
        } else if !is_settled(report.outcome) {
            self.job.note("note", verdict(report), out);
        }
    }
}

pub fn verdict(report: &Report) -> String {
    match (report.outcome, report.count) {
        (Outcome::Unique, _) => "The solution is unique.".into(),
        (Outcome::Unsatisfiable, _) => "There is no solution.".into(),
        (Outcome::Solved, _) => "Solved. Stopped at one solution, so uniqueness is unknown.".into(),
        (Outcome::TimedOut, 0) => "Timed out with no solution found; there may still be one.".into(),
        (Outcome::TimedOut, 1) => "Timed out after one solution; there may be more.".into(),
        (Outcome::TimedOut, count) => format!("Timed out after {count} solutions; there may be more."),
        (_, count) if report.complete => format!("Multiple solutions: exactly {count}."),
        (_, count) => format!("Multiple solutions: stopped at {count}; there may be more."),
    }
}
