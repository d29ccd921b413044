//! The classic 9x9 Sudoku kernel.
