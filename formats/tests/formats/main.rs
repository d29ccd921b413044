//! The readers and writers, through the public interface.

mod apps;
mod classic;
mod custom;
mod documented;
mod drawn;
mod families;
mod genres;
mod iss;
mod layers;
mod limits;
mod links;
mod native;
mod pasted;
mod pencil;
mod publishing;
mod round_trip;
mod rules_text;
mod saved;
mod sites;
mod sudokumaker;
mod sudokupad;
mod support;
mod writers;
