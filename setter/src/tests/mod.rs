//! Seeded property tests. The tools are held against brute force, and the generator against the solver and the rater.

mod brute;
mod described;
mod generation;
mod tools;
