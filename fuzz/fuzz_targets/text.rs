//! Any text with any options: lines, CSV, drawn grids, class-prefixed text, `.sudoku` and Coloured Sudoku.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridpuzzle_fuzz::with_options(data));
