mod behaviour;
mod genres;
mod puzzles;
mod soundness;
mod stated;
