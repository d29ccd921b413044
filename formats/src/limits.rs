//! The largest input that the readers accept. A file of one puzzle a line may be of any size.

/// Bytes in one line, or in a file that is not read line by line.
pub const TEXT_BYTES: usize = 16 << 20;
/// Characters that a compressed link may expand to.
pub const DECOMPRESSED_CHARS: usize = 4 << 20;
/// Depth of the lists and objects in a shortened SudokuPad puzzle.
pub const PAYLOAD_NESTING: usize = 32;
/// Lines, shapes and cages that are drawn on one puzzle.
pub const DRAWINGS: usize = 10_000;
/// Bytes of a rules text that is read. A longer one is unread as a whole.
pub const RULES_TEXT_BYTES: usize = 20_000;
