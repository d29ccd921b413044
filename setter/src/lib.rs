//! Generating, minimising and diagnosing puzzles of gridpuzzle.
