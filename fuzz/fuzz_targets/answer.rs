//! A player's answer: the puzzle on the first line, and the answer after it.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    let Some((puzzle, answer)) = text.split_once('\n') else { return };
    for grid in gridpuzzle_formats::read_str(puzzle, &Default::default()).unwrap_or_default() {
        if let Ok(values) = gridpuzzle_formats::read_answer(&grid, answer) {
            assert_eq!(values.len(), grid.keys().len());
        }
    }
});
