//! Human solving techniques, hints and ratings of gridpuzzle.
