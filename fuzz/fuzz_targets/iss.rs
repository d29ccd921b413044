//! Interactive Sudoku Solver strings.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridpuzzle_fuzz::with_prefix(".Shape~4x4", data));
