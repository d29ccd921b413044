//! The compressed payload of a link.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridpuzzle_fuzz::with_prefix("https://sudokupad.app/fpuz", data));
