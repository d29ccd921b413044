//! Locked candidates: a digit goes somewhere in a house, so not in a cell that sees all its places there.

use crate::search::{Flow, GO_ON, Search, Story, View};
use crate::snapshot::{Mark, bits};
use gridpuzzle_families::HouseKind;

/// Pointing from a box is easier than claiming from a line. A `direct` step leaves a hidden single in a house of the
/// same kind, so it can be seen without pencil marks.
pub(crate) fn find(search: &mut Search, direct: bool) -> Flow {
    let view = search.view;
    for (id, house) in view.model.houses() {
        let rating = search.floor + if house.kind == HouseKind::Region { 0 } else { 2 };
        for (bit, &places) in view.places(id).iter().enumerate() {
            if places.count_ones() < 2 || rating >= search.limit {
                continue;
            }
            let removed = view.seeing_all(bits(places).map(|place| house.vars[place]), bit);
            if direct && !leaves_single(view, &removed, house.kind) {
                continue;
            }
            search.eliminate(rating, removed, || {
                let (cells, digit) = (view.cells_at(id, places), view.model.number(bit));
                let in_line = view.model.groups_with(&cells).any(|other| other != id);
                let (at, seen) = (
                    view.model.cells_text(&cells),
                    if in_line { "" } else { ", and no cell that sees them all can hold it" },
                );
                let text = format!("In {}, {digit} is locked into {at}{seen}", house.name);
                Story::new(text, view.marks(&cells, 1 << bit))
            })?;
        }
    }
    GO_ON
}

fn leaves_single(view: &View, removed: &[Mark], kind: HouseKind) -> bool {
    let model = view.model;
    removed.iter().any(|mark| {
        model.groups_of[mark.var].iter().filter(|&&id| model.groups[id].full && model.groups[id].kind == kind).any(
            |&id| {
                let lost = removed.iter().filter(|other| model.groups_of[other.var].contains(&id)).count();
                view.places(id)[mark.bit].count_ones() as usize == lost + 1
            },
        )
    })
}
