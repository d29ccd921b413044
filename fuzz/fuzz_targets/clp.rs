//! CSP-Rules forms.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridpuzzle_fuzz::with_prefix("(solve", data));
