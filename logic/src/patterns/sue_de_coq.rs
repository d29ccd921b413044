//! Sue de Coq: cells where two houses cross, with a wing in each house. If each digit fits in them only once, and there
//! are as many digits as cells, every digit is there.

use super::choose;
use crate::search::{Flow, GO_ON, Search, Story, View};
use crate::snapshot::{Var, bits};

/// Some cells and their digits.
struct Part {
    cells: Vec<Var>,
    digits: u64,
}

pub(crate) fn find(search: &mut Search) -> Flow {
    let (view, model) = (search.view, search.view.model);
    for (first, house) in model.houses() {
        search.tick()?;
        for &(second, shared) in house.crossings.iter().filter(|&&(second, _)| second > first) {
            let mut masks = vec![0; house.vars.len()];
            bits(shared).for_each(|place| masks[place] = view.board.open_mask(house.vars[place]));
            for size in 2..=3 {
                choose(&masks, size, size + 4, &mut |places, digits| {
                    let core = Part { cells: view.cells_at(first, places), digits };
                    if digits.count_ones() as usize >= size + 2 {
                        with_core(search, &core, [first, second])
                    } else {
                        GO_ON
                    }
                })?;
            }
        }
    }
    GO_ON
}

/// The sets of a house, outside the core, that bring more cells than new digits and leave the other wing two of the core's.
fn wings(view: &View, core: &Part, house: usize) -> Vec<Part> {
    let (vars, known) = (&view.model.groups[house].vars, core.digits.count_ones() as usize);
    let leaves_two = |digits: u64| (core.digits & !digits).count_ones() >= 2;
    let with_core = |var: &Var| match view.board.open_mask(*var) {
        mask if mask == 0 || core.cells.contains(var) || !leaves_two(mask) => 0,
        mask => mask | core.digits,
    };
    let (masks, mut wings) = (vars.iter().map(with_core).collect::<Vec<_>>(), Vec::new());
    for size in 1..=if masks.len() <= 9 { 5 } else { 3 } {
        let _ = choose(&masks, size, known + size - 1, &mut |places, _| {
            let digits = bits(places).fold(0, |digits, place| digits | view.board.mask(vars[place]));
            wings.extend(leaves_two(digits).then(|| Part { cells: view.cells_at(house, places), digits }));
            GO_ON
        });
    }
    wings
}

fn with_core(search: &mut Search, core: &Part, houses: [usize; 2]) -> Flow {
    let (view, model) = (search.view, search.view.model);
    let firsts = wings(view, core, houses[0]);
    let seconds = if firsts.is_empty() { Vec::new() } else { wings(view, core, houses[1]) };
    for (a, b) in firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))) {
        // A digit of both wings, but not of the core, fits twice.
        let (in_a, in_b) = (a.digits | core.digits & !b.digits, b.digits | core.digits & !a.digits);
        let room = bits(in_a | in_b).count() + bits(a.digits & b.digits).count();
        let apart = a.digits & b.digits & core.digits == 0 && a.cells.iter().all(|var| !b.cells.contains(var));
        if !apart || room != core.cells.len() + a.cells.len() + b.cells.len() {
            continue;
        }
        let side = |wing: &Part, digits| view.locked_out(&[&core.cells[..], &wing.cells].concat(), digits);
        search.eliminate(search.floor, [side(a, in_a), side(b, in_b)].concat(), || {
            let [core_text, a_text, b_text] = [core, a, b]
                .map(|part| format!("{} {}", model.cells_text(&part.cells), model.digits_text(part.digits)));
            let [first, second] = houses.map(|id| &model.groups[id].name);
            let text =
                format!("{core_text}, with {a_text} in {first} and {b_text} in {second}, use up all their digits");
            Story::new(text, [core, a, b].iter().flat_map(|part| view.marks(&part.cells, !0)).collect())
        })?;
    }
    GO_ON
}
