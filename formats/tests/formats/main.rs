//! The readers and writers, through the public interface.

mod classic;
mod documented;
mod families;
mod iss;
mod limits;
mod links;
mod native;
mod round_trip;
mod saved;
mod support;
