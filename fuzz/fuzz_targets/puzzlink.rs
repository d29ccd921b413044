//! puzz.link queries.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridpuzzle_fuzz::with_prefix("https://puzz.link/p?", data));
