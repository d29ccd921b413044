//! `--format json`: one object a puzzle. Streamed solutions come first in it, and the other keys after them.

use super::View;
use crate::cli::plumbing::Out;
use crate::commands::{Request, Solved, json};
use crate::{Solution, solution_json};

pub struct Json<'a> {
    pub request: &'a Request<'a>,
    pub is_streamed: bool,
}

impl View for Json<'_> {
    fn begin(&self, out: &mut Out) {
        if self.is_streamed {
            out.bytes(br#"{"solutions":["#);
        }
    }

    fn solution(&self, number: u64, solution: &Solution, out: &mut Out) {
        if self.is_streamed {
            out.bytes(if number > 1 { b"," } else { b"" });
            out.json(&solution_json(self.request.grid(), solution));
        }
    }

    fn end(&self, solved: &Solved, out: &mut Out) {
        let record = self.request.record(solved);
        match self.is_streamed {
            true => writeln!(out, "],{}", &json::to_string(&record)[1..]),
            false => out.json_line(&record),
        }
    }
}
