mod behaviour;
mod genres;
mod looks;
mod pencil;
mod puzzles;
mod soundness;
mod stated;
