//! XY-, XYZ- and W-wings.

use crate::search::{Flow, GO_ON, Search, Story, Tie, View};
use crate::snapshot::{Mark, Var, bits};

fn with_count<'a>(view: &'a View, vars: impl Iterator<Item = Var> + 'a, count: u32) -> impl Iterator<Item = Var> + 'a {
    vars.filter(move |&var| view.board.open_mask(var).count_ones() == count)
}

/// A pivot with `size` candidates sees the pincers {x,z} and {y,z}: whichever it holds, one of the three is z.
pub(crate) fn pivoted(search: &mut Search, size: u32) -> Flow {
    let (view, model, board) = (search.view, search.view.model, search.view.board);
    for pivot in with_count(view, board.vars(), size) {
        let pincers: Vec<Var> = with_count(view, model.peers[pivot].iter().copied(), 2).collect();
        for (a, b) in pincers.iter().enumerate().flat_map(|(at, &a)| pincers[at + 1..].iter().map(move |&b| (a, b))) {
            let (shared, apart) = (board.mask(a) & board.mask(b), board.mask(a) ^ board.mask(b));
            if shared.count_ones() != 1 || board.mask(pivot) & !shared != apart {
                continue;
            }
            search.eliminate(search.floor, view.locked_out(&[a, b, pivot], shared), || {
                let [pivot_text, a_text, b_text] =
                    [pivot, a, b].map(|var| format!("{} {}", model.key(var), model.digits_text(board.mask(var))));
                let digit = model.number(shared.trailing_zeros() as usize);
                let itself = if size == 3 { "it or " } else { "" };
                let text = format!("Whatever {pivot_text} holds, {itself}{a_text} or {b_text} is {digit}");
                let link = |var| {
                    let common = board.mask(var) & !shared;
                    Tie::of_chain(view.marks(&[pivot], common), view.marks(&[var], common), false, 0)
                };
                Story { links: vec![link(a), link(b)], ..Story::new(text, view.marks(&[pivot, a, b], !0)) }
            })?;
        }
    }
    GO_ON
}

/// Two cells {x,z} cannot both be x if between them they see every place of x in a house, so one is z.
pub(crate) fn w_wing(search: &mut Search) -> Flow {
    let (view, board) = (search.view, search.view.board);
    let mut pairs: Vec<Var> = with_count(view, board.vars(), 2).collect();
    pairs.sort_by_key(|&var| board.mask(var));
    for alike in pairs.chunk_by(|&a, &b| board.mask(a) == board.mask(b)) {
        for (at, &a) in alike.iter().enumerate() {
            search.tick()?;
            for &b in &alike[at + 1..] {
                bits(board.mask(a)).try_for_each(|bit| joined_by(search, [a, b], bit))?;
            }
        }
    }
    GO_ON
}

fn joined_by(search: &mut Search, ends: [Var; 2], bit: usize) -> Flow {
    let (view, model, [a, b]) = (search.view, search.view.model, ends);
    let other = view.board.mask(a) & !(1 << bit);
    let removed = view.locked_out(&ends, other);
    if removed.is_empty() {
        return GO_ON;
    }
    let bridge = model.houses().filter(|&(id, _)| view.places(id)[bit].count_ones() == 2).find_map(|(id, house)| {
        let cells = view.cells_at(id, view.places(id)[bit]);
        let mut ways = [[cells[0], cells[1]], [cells[1], cells[0]]].into_iter();
        ways.find(|&[near, far]| model.sees(a, near) && model.sees(b, far)).map(|way| (house, way))
    });
    let Some((house, [near, far])) = bridge else { return GO_ON };
    search.eliminate(search.floor, removed, || {
        let (cells, set, digit) = (model.cells_text(&ends), model.digits_text(view.board.mask(a)), model.number(bit));
        let (house, kept) = (&house.name, model.number(other.trailing_zeros() as usize));
        let text =
            format!("{cells} hold {set}, and if both were {digit}, {house} would have none; hence one is {kept}");
        let link =
            |from, to, strong| Tie::of_chain(vec![Mark { var: from, bit }], vec![Mark { var: to, bit }], strong, 0);
        let premises = [view.marks(&ends, !0), view.marks(&[near, far], 1 << bit)].concat();
        Story {
            links: vec![link(a, near, false), link(near, far, true), link(far, b, false)],
            ..Story::new(text, premises)
        }
    })
}
