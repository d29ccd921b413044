//! The puzzle readers and writers of gridpuzzle.
