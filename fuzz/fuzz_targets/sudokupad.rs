//! SudokuPad's JSON, plain or shortened, after a 4x4 grid.

#![no_main]

const START: &str = "{ce:[[,,,],[,,,],[,,,],[,,,]],";

libfuzzer_sys::fuzz_target!(|data: &str| gridpuzzle_fuzz::as_sudokupad_link(&format!("{START}{data}")));
