//! What a player is shown beside the clues. It changes no verdict, but a conversion keeps it.

use crate::drawing::Drawing;
pub(crate) use crate::fog::Fog;
use crate::fpuzzles::cosmetics;
use gridpuzzle_families::Cell;
use serde_json::Value as Json;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Presentation {
    /// The rules in the setter's words.
    pub(crate) rules_text: Option<String>,
    /// The fog as a reader found it. An entry moves it to its grid.
    pub(crate) fog: Option<Fog>,
    /// The `triggereffect` entries that do something other than clear fog.
    pub(crate) other_triggers: Vec<Json>,
    /// The drawings of an f-puzzles puzzle that belong to no rule, each with the key of its list.
    pub(crate) drawings: Vec<(&'static str, Json)>,
    /// The drawings of a SudokuPad or SudokuMaker puzzle that were given no meaning.
    pub(crate) unread_drawings: Vec<Drawing>,
    /// The colours of its cells, each with its key.
    pub(crate) cell_colours: Vec<(Cell, String, Json)>,
    /// What its player reads on solving it.
    pub(crate) success_message: Option<String>,
}

impl Presentation {
    /// Every drawing and colour that was given no meaning, in SudokuPad's notation.
    pub(crate) fn all_drawings(&self) -> Vec<Drawing> {
        let entries = self.drawings.iter().flat_map(|(key, entry)| cosmetics::of_entry(key, entry));
        let colours = self.cell_colours.iter().map(|(cell, _, colour)| cosmetics::of_colour(*cell, colour));
        let without_nulls = |mut drawing: Drawing| {
            drawing.json.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
            drawing
        };
        self.unread_drawings.iter().cloned().chain(entries.chain(colours).map(without_nulls)).collect()
    }
}
