//! What a player is shown beside the clues. It changes no verdict, but a conversion keeps it.

use crate::drawing::Drawing;
use gridpuzzle_families::Cell;
use serde_json::Value as Json;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Presentation {
    /// The rules in the setter's words.
    pub(crate) rules_text: Option<String>,
    pub(crate) fog: Option<Fog>,
    /// The drawings of an f-puzzles puzzle that belong to no rule, each with the key of its list.
    pub(crate) drawings: Vec<(&'static str, Json)>,
    /// The drawings of a SudokuPad or SudokuMaker puzzle that were given no meaning.
    pub(crate) unread_drawings: Vec<Drawing>,
    /// The colours of its cells, each with its key.
    pub(crate) cell_colours: Vec<(Cell, String, Json)>,
    /// What its player reads on solving it.
    pub(crate) success_message: Option<String>,
}

/// Fog of war, which hides the clues until correct digits clear it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fog {
    /// The cells that are clear from the start.
    pub(crate) lit: BTreeSet<Cell>,
    /// SudokuPad's `triggereffect` entries, which say what each digit clears.
    pub(crate) triggers: Vec<Json>,
}
