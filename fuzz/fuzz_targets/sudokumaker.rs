//! SudokuMaker's JSON, after a 2x2 grid.

#![no_main]

const START: &str = r#"{"formatVersion":"1.5.0","puzzle":{"cells":[{},{},{},{"#;

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridpuzzle_fuzz::with_prefix(START, data));
