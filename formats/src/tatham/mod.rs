//! Game IDs of Simon Tatham's Portable Puzzle Collection.

mod encodings;

pub(crate) use encodings::{loopy, require_size, unequal};
