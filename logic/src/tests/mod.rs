mod behaviour;
mod puzzles;
mod soundness;
