//! Batch runs and benchmarks of gridpuzzle.
