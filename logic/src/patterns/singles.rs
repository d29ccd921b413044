//! A cell with one candidate, and a value with one place.

use crate::rating::Tenths;
use crate::search::{Effect, Flow, GO_ON, Read, Search, Story};
use crate::snapshot::{Mark, Var, bits};
use gridpuzzle_families::HouseKind;

pub(crate) fn naked(search: &mut Search) -> Flow {
    let (model, board) = (search.view.model, search.view.board);
    let is_single = |&var: &Var| board.count(var) == 1 && model.is_visible(var);
    for mark in board.open_vars().filter(is_single).flat_map(|var| board.marks(var)) {
        search.offer(search.floor, Effect::place(mark), || {
            let text = format!("{} has no candidate but {}", model.key(mark.var), model.value_text(mark));
            Story { reads: vec![Read::Cell(mark.var)], ..Story::new(text, vec![mark]) }
        })?;
    }
    GO_ON
}

/// The last cell of a house is easiest, then a single in a box, then one in a line.
pub(crate) fn hidden(search: &mut Search) -> Flow {
    let (model, board) = (search.view.model, search.view.board);
    for (id, house) in model.houses() {
        let (mut once, mut twice, mut open) = (0, 0, 0);
        for &var in &house.vars {
            let mask = board.open_mask(var);
            twice |= once & mask;
            once |= mask;
            open += usize::from(mask != 0);
        }
        let rating = match house.kind {
            _ if open == 1 => 10,
            HouseKind::Region => 12,
            _ => 15,
        };
        if rating >= search.limit {
            continue;
        }
        for bit in bits(once & !twice) {
            offer_place(search, rating, id, &house.name, bit)?;
        }
    }
    GO_ON
}

/// A number that fits in one cell only, of a path or of a house with any number of values.
pub(crate) fn hidden_number(search: &mut Search) -> Flow {
    let model = search.view.model;
    for (id, house) in model.houses() {
        hidden_in(search, id, if model.is_path() { "reach of the placed numbers" } else { &house.name })?;
    }
    GO_ON
}

fn hidden_in(search: &mut Search, house: usize, within: &str) -> Flow {
    let cells = &search.view.model.groups[house].vars;
    let board = search.view.board;
    let mut seen = vec![(0, 0); board.row(0).len()];
    for &var in cells.iter().filter(|&&var| !board.is_placed(var)) {
        for ((once, twice), &mask) in seen.iter_mut().zip(board.row(var)) {
            *twice |= *once & mask;
            *once |= mask;
        }
    }
    for (word, (once, twice)) in seen.into_iter().enumerate() {
        for bit in bits(once & !twice) {
            offer_place(search, search.floor, house, within, word * 64 + bit)?;
        }
    }
    GO_ON
}

fn offer_place(search: &mut Search, rating: Tenths, house: usize, within: &str, bit: usize) -> Flow {
    let (model, board) = (search.view.model, search.view.board);
    let cells = &model.groups[house].vars;
    let Some(mark) = cells.iter().map(|&var| Mark { var, bit }).find(|&mark| board.has(mark)) else { return GO_ON };
    search.offer(rating, Effect::place(mark), || Story {
        cells: if model.is_path() { Vec::new() } else { cells.to_vec() },
        reads: vec![Read::Places(house, bit)],
        ..Story::new(format!("{} has only one place in {within}", model.number(bit)), vec![mark])
    })
}
