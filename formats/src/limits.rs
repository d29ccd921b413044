//! The largest input that the readers accept. A file of one puzzle a line may be of any size.

/// Bytes in one line, or in a file that is not read line by line.
pub const TEXT_BYTES: usize = 16 << 20;
/// Characters that a compressed link may expand to.
pub const DECOMPRESSED_CHARS: usize = 4 << 20;
