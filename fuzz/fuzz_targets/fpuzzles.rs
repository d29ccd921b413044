//! f-puzzles JSON, after a 2x2 grid.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridpuzzle_fuzz::with_prefix(r#"{"size":2,"grid":[[{},{}],[{},{"#, data));
