//! Chains over the strong and weak links of a position.

mod alternating;
mod forcing;
mod graph;
mod wording;

pub(crate) use alternating::{Style, alternating, two_links};
pub(crate) use forcing::forcing;
pub(crate) use graph::{Graph, gives_links};
