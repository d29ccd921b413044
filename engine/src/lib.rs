//! The finite-domain constraint engine of gridpuzzle.
