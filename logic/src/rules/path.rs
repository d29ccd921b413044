//! Hidato and Numbrix: each number touches the one before it and the one after.

use super::{Rule, Rules};
use crate::model::{Kind, Model};
use crate::rating::Tenths;
use crate::search::{Flow, GO_ON, Search, Story};
use crate::snapshot::{Mark, Snapshot, Var, bits};
use crate::{Technique, words};
use gridpuzzle_families::{Grid, Key};

/// A cell, then its neighbours.
struct Passage(Vec<Var>);

pub(super) fn add(grid: &Grid, model: &Model, rules: &mut Rules) {
    for cell in grid.cells() {
        rules.push(Box::new(Passage(
            [cell].into_iter().chain(grid.neighbours(cell)).map(|cell| model.var(cell)).collect(),
        )));
    }
}

/// The cell's neighbours. A path has one rule for each cell, in order.
fn neighbours(model: &Model, var: Var) -> &[Var] {
    &model.rules[var].scope()[1..]
}

/// What a placed number rules out at a glance: the cell's other numbers, and in each other cell those too near in
/// count to get there. In a Numbrix each move also changes the colour of a chessboard.
pub(crate) fn clashes(model: &Model, board: &Snapshot, placed: Mark) -> Vec<Mark> {
    let mut clashes: Vec<Mark> = board.marks(placed.var).filter(|&mark| mark != placed).collect();
    for var in board.vars().filter(|&var| var != placed.var) {
        let (Key::Cell(from), Key::Cell(to)) = (model.key(placed.var), model.key(var)) else { continue };
        let (down, across) = (usize::from(from.row.abs_diff(to.row)), usize::from(from.column.abs_diff(to.column)));
        let unreachable = |mark: &Mark| match (mark.bit.abs_diff(placed.bit), model.kind) {
            (moves, Kind::Path { corners: true }) => moves < down.max(across),
            (moves, _) => moves < down + across || (moves + down + across) % 2 == 1,
        };
        clashes.extend(board.marks(var).filter(unreachable));
    }
    clashes
}

/// Between two placed numbers, or beyond the first or last, each number must lie on an unbroken way.
pub(crate) fn reach(search: &mut Search) -> Flow {
    let (model, board) = (search.view.model, search.view.board);
    let mut anchors: Vec<Option<Mark>> =
        board.vars().filter(|&var| board.is_placed(var)).map(|var| board.marks(var).next()).collect();
    anchors.sort_by_key(|anchor| anchor.map(|mark| mark.bit));
    let anchors = [&[None], &anchors[..], &[None]].concat();
    let mut places = vec![Vec::new(); board.width()];
    board.vars().flat_map(|var| board.marks(var)).for_each(|mark| places[mark.bit].push(mark.var));
    for ends in anchors.windows(2) {
        let (first, last) = (ends[0].map_or(0, |mark| mark.bit), ends[1].map_or(board.width() - 1, |mark| mark.bit));
        let rating = search.floor + (2 * (last - first).saturating_sub(2)).min(14) as Tenths;
        if rating >= search.limit {
            continue;
        }
        search.tick()?;
        search.eliminate(rating, off_the_way(model, board, &places, first, last), || {
            let ends: Vec<Mark> = ends.iter().flatten().copied().collect();
            let at = |mark: &Mark| format!("{} at {}", model.number(mark.bit), model.key(mark.var));
            let way = match &ends[..] {
                [a, b] => format!("from {} to {}", at(a), at(b)),
                [end] => format!("{} {}", if end.bit == first { "on from" } else { "up to" }, at(end)),
                _ => "through the grid".to_owned(),
            };
            Story::new(
                format!("On the way {way}, each number must touch a place for the one before and for the one after"),
                ends,
            )
        })?;
    }
    GO_ON
}

/// The places of the numbers `first..=last` that no way through all of them passes, going out and then back.
fn off_the_way(model: &Model, board: &Snapshot, places: &[Vec<Var>], first: usize, last: usize) -> Vec<Mark> {
    let (mut kept, mut removed) = (places[first..=last].to_vec(), Vec::new());
    let mut beside = vec![usize::MAX; board.vars().len()];
    let out = (1..kept.len()).map(|at| (at - 1, at));
    for (pass, (from, to)) in out.clone().chain(out.rev().map(|(a, b)| (b, a))).enumerate() {
        kept[from].iter().flat_map(|&var| neighbours(model, var)).for_each(|&var| beside[var] = pass);
        let lost = kept[to].extract_if(.., |var| beside[*var] != pass);
        removed.extend(lost.map(|var| Mark { var, bit: first + to }));
    }
    removed
}

/// One word of the numbers that come just after a cell's candidates, and of those that come just before.
fn next_to(row: &[u64], word: usize) -> (u64, u64) {
    let (lower, higher) = (word.checked_sub(1).map_or(0, |word| row[word]), row.get(word + 1).copied().unwrap_or(0));
    (row[word] << 1 | lower >> 63, row[word] >> 1 | higher << 63)
}

impl Passage {
    /// One word of the cell's candidates that have a way in and another way out, without the neighbour `shut`.
    fn passable(&self, board: &Snapshot, word: usize, shut: Option<Var>) -> u64 {
        let own = board.row(self.0[0])[word];
        if own == 0 {
            return 0;
        }
        let (mut way_in, mut way_out, mut several, mut same) = (0, 0, 0, 0);
        for &var in self.0[1..].iter().filter(|&&var| Some(var) != shut) {
            let (after, before) = next_to(board.row(var), word);
            several |= way_in & after | way_out & before;
            same |= after & before;
            way_in |= after;
            way_out |= before;
        }
        let last = board.width() - 1;
        let (first, last) = (u64::from(word == 0), u64::from(word == last / 64) << (last % 64));
        own & (way_in | first) & (way_out | last) & (several | !same)
    }

    /// Whether some candidate has two ways on one side and three on the other, and so can spare any one neighbour.
    fn is_roomy(&self, board: &Snapshot) -> bool {
        let count =
            |[once, twice, thrice]: [u64; 3], ways: u64| [once | ways, twice | once & ways, thrice | twice & ways];
        board.row(self.0[0]).iter().enumerate().any(|(word, &own)| {
            let sides = self.0[1..].iter().map(|&var| next_to(board.row(var), word));
            let (ins, outs) = sides.fold(([0; 3], [0; 3]), |(ins, outs), it| (count(ins, it.0), count(outs, it.1)));
            own & (ins[2] & outs[1] | ins[1] & outs[2]) != 0
        })
    }

    /// The neighbours that the path must use on its way through the cell.
    fn doors<'a>(&'a self, board: &'a Snapshot) -> impl Iterator<Item = Var> + 'a {
        let words = 0..board.row(0).len();
        self.0[1..]
            .iter()
            .copied()
            .filter(move |&var| words.clone().all(|word| self.passable(board, word, Some(var)) == 0))
    }
}

impl Rule for Passage {
    fn scope(&self) -> &[Var] {
        &self.0
    }

    fn technique(&self) -> Technique {
        Technique::DeadEnd
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let (own, mut left) = (board.row(self.0[0]), 0);
        let mut lose = |var, word, mask| removed.extend(bits(mask).map(|bit| Mark { var, bit: word * 64 + bit }));
        for (word, &mask) in own.iter().enumerate() {
            let passable = self.passable(board, word, None);
            lose(self.0[0], word, mask & !passable);
            left |= passable;
        }
        // A number with a wide choice of neighbours on both sides needs none of them.
        for door in self.doors(board).take(if left == 0 || self.is_roomy(board) { 0 } else { usize::MAX }) {
            for (word, &mask) in board.row(door).iter().enumerate() {
                let (after, before) = next_to(own, word);
                lose(door, word, mask & !(after | before));
            }
        }
        left != 0
    }

    fn name(&self, model: &Model) -> String {
        format!("the way through {}", model.key(self.0[0]))
    }

    fn failure(&self, model: &Model) -> String {
        format!("{} is a dead end", model.key(self.0[0]))
    }

    fn reason(&self, model: &Model, board: &Snapshot) -> String {
        let (cell, doors) = (model.key(self.0[0]), self.doors(board).collect::<Vec<_>>());
        match doors[..] {
            [] => format!("A number at {cell} needs one neighbour for the number before and another for the one after"),
            _ => {
                let doors = words::all_of(doors.iter().map(|&door| model.key(door)));
                format!("{cell} is a dead end unless its number is next to that of {doors}")
            }
        }
    }

    fn grounds(&self, board: &Snapshot, target: Option<Mark>) -> Option<Vec<Mark>> {
        let Mark { bit, .. } = target.filter(|target| target.var == self.0[0])?;
        let around = |bit: usize| self.0[1..].iter().map(move |&var| Mark { var, bit });
        let sides = [bit.checked_sub(1), Some(bit + 1).filter(|&bit| bit < board.width())].into_iter().flatten();
        let shut_side = sides.clone().find(|&bit| around(bit).all(|mark| !board.has(mark)));
        Some(shut_side.map_or_else(|| sides.flat_map(around).collect(), |bit| around(bit).collect()))
    }
}
