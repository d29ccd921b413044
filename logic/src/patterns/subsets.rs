//! Pairs, triples and quads.

use super::choose;
use crate::search::{Flow, GO_ON, Search, Story};
use crate::snapshot::bits;

const NAMES: [&str; 5] = ["", "", "pair", "triple", "quad"];

/// As many different cells as digits use all of those digits, so whatever sees all of a digit's cells loses it.
pub(crate) fn naked(search: &mut Search, size: usize) -> Flow {
    let (view, mut masks) = (search.view, Vec::new());
    for (id, group) in view.model.groups.iter().enumerate() {
        masks.clear();
        masks.extend(group.vars.iter().map(|&var| view.board.open_mask(var)));
        choose(&masks, size, size, &mut |places, digits| {
            let cells = view.cells_at(id, places);
            search.eliminate(search.floor, view.locked_out(&cells, digits), || {
                let (at, set) = (view.model.cells_text(&cells), view.model.digits_text(digits));
                let text = format!("In {}, {at} are a naked {} that uses up {set}", group.name, NAMES[size]);
                Story::new(text, view.marks(&cells, digits))
            })
        })?;
    }
    GO_ON
}

/// As many digits as places fill those places. A `direct` step leaves a hidden single in the same house.
pub(crate) fn hidden(search: &mut Search, size: usize, direct: bool) -> Flow {
    let view = search.view;
    for (id, house) in view.model.houses() {
        let places_of = view.places(id);
        choose(places_of, size, size, &mut |digits, places| {
            let others = bits(!digits).take_while(|&bit| bit < places_of.len()).map(|bit| places_of[bit]);
            if !others.filter(|other| other & places != 0).any(|other| !direct || (other & !places).count_ones() == 1) {
                return GO_ON;
            }
            let cells = view.cells_at(id, places);
            search.eliminate(search.floor, view.marks(&cells, !digits), || {
                let (at, set) = (view.model.cells_text(&cells), view.model.digits_text(digits));
                let text = format!("In {}, {set} are a hidden {} that fits only in {at}", house.name, NAMES[size]);
                Story::new(text, view.marks(&cells, digits))
            })
        })?;
    }
    GO_ON
}
