//! Input past a limit is refused, in bounded memory.

use crate::support::*;
use gridpuzzle_formats::limits::{DECOMPRESSED_CHARS, TEXT_BYTES};
use gridpuzzle_formats::{ReadOptions, Reader};
use std::io::{self, Read};

/// Checks the refusal, and that it took at most so many MiB.
#[track_caller]
fn refused_within(source: impl Read + Send, words: &str, mebibytes: u64) {
    let mut reader = Reader::new(source, "in", &ReadOptions::default());
    let mut error = None;
    let memory = allocation_counter::measure(|| error = reader.find_map(Result::err));
    let message = error.expect(words).to_string();
    assert!(message.contains(words), "{message} lacks {words}");
    assert!(memory.bytes_max <= mebibytes << 20, "{message} took {} bytes", memory.bytes_max);
}

#[test]
fn endless_input_is_refused() {
    let cap = 4 * (TEXT_BYTES >> 20) as u64;
    refused_within(io::repeat(b'1'), "longer than the limit", cap);
    let batch = format!("{PUZZLE}\n");
    refused_within(batch.as_bytes().chain(io::repeat(b'1')), "in:2:1: the line is longer than the limit", cap);
}

#[test]
fn a_huge_size_allocates_nothing_for_it() {
    for text in [
        "99999x99999:a",
        "9999999t0:a",
        "18446744073x99:a",
        "https://puzz.link/p?slither/999999/999999/g",
        "(solve 4 999999999 \"R\" 1 2 :)",
        "(solve Hidato topological 99999 1 1)",
        "(solve-tatham 99999 \"0,\")",
        "999 999\nr\n1r",
        ".Shape~999x999",
        r#"{"size":999999,"grid":[]}"#,
    ] {
        refused_within(text.as_bytes(), "limit", 1);
    }
    refused_within("9:_65535_65535z65535,a1".as_bytes(), "wall list", 1);
    refused_within(format!("Sudoku::{}", ".".repeat(101 * 101)).as_bytes(), "limit of 100", 1);
    refused_within(format!("Sudoku::{}", ".".repeat(1 << 20)).as_bytes(), "limit", 16);
}

#[test]
fn numbers_never_overflow() {
    refused(
        r#"{"givens":[[0]],"rules":[{"type":"product","target":18446744073709551616,"cells":["r1c1"]}]}"#,
        "whole number",
    );
    refused(r#"{"givens":[[65537]]}"#, "a smaller number");
    refused("KenKen::a:a*18446744073709551616", "expected");
}

#[test]
fn deep_nesting_is_refused() {
    let nots = format!(
        r#"{{"givens":[[0]],"rules":[{}{{}}{}]}}"#,
        r#"{"type":"not","rule":"#.repeat(9_999),
        "}".repeat(9_999)
    );
    refused_within(nots.as_bytes(), "nested", 8);
    refused_within(".Or".repeat(9_999).as_bytes(), "nested", 8);
    refused_within(format!("{{\"givens\":{}", "[".repeat(99_999)).as_bytes(), "ends too early", 8);
}

#[test]
fn input_that_multiplies_itself_is_refused() {
    let bomb = lz_str::compress_to_base64(vec![u16::from(b' '); DECOMPRESSED_CHARS + 9_999]);
    refused_within(format!("https://f-puzzles.com/?load={bomb}").as_bytes(), "expands past the limit", 32);
    let copies = format!("{}{}", ".Replicate~__________".repeat(8), ".End".repeat(8));
    refused_within(copies.as_bytes(), "past the limit", 8);
}

#[test]
fn a_refusal_states_its_limit() {
    refused(".AntiKing".repeat(200_001), "limit of 200000");
    refused(format!(".Thermo{}", "~R1C1".repeat(1_025)), "limit of 1024 arguments");
    refused(format!(".PairX~C{}", "~R1C1".repeat(41)), "limit of 40 cells");
    refused(format!("{}{}", ".Replicate~__________".repeat(8), ".End".repeat(8)), "limit of 2000000 rules and cells");
    refused(serde_json::json!({"family": "kakuro", "givens": vec![vec![0; 202]; 202]}).to_string(), "limit of 200x200");
    refused("64 1\nr\n1r", "limit of 63 colours");
    let names: Vec<_> = (0..64).map(|number| format!("c{number}")).collect();
    let puzzle = serde_json::json!({"family": "colouredsudoku", "givens": [[0]], "colours": names});
    refused(puzzle.to_string(), "limit of 63 colours");
}

/// Found by fuzzing: a prime number of framed rows has no boxes to measure from.
#[test]
fn five_framed_rows_are_refused() {
    refused("| 1   |     |\n".repeat(5), "expected");
}
