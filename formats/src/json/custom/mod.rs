//! A puzzle of the user's own, `"family":"custom"`: its lattice, its variables and its statements.

mod constraints;
mod names;
mod read;
mod write;

pub(super) use constraints::automaton;
pub(super) use read::read;
pub(super) use write::fields;

use gridpuzzle_families::Layer;

/// The layers that an author can choose, as `answer` names them.
const LAYERS: [(&str, Layer); 4] =
    [("numbers", Layer::Numbers), ("shading", Layer::Shading), ("edges", Layer::Edges), ("links", Layer::Links)];

/// The graph of the lattice's line.
const LINE: &str = "line";

/// Stands for each cell in turn, in the literal of a graph of cells.
const EACH_CELL: &str = "*";
