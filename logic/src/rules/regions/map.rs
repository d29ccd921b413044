//! The regions that the decided cells of a position form, and what their sizes say. A cell is its unknown, and bit `n`
//! of a cell stands for a region of `n + 1` cells.

use crate::snapshot::{Mark, Snapshot, Var};
use fixedbitset::FixedBitSet;
use gridpuzzle_families::Lattice;
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};

/// A person would not count out the room of a region that lacks more cells than this.
const MOST_MISSING: usize = 30;

/// A cell with no more candidates than this has each of them tried by what-ifs.
const FEW: usize = 4;

/// Nets also try the numbers up to this one anywhere.
const SMALL: usize = 9;

pub(crate) struct Map {
    pub neighbours: Vec<SmallVec<[Var; 4]>>,
    /// The last flood that got to each cell.
    seen_in: RefCell<Vec<u64>>,
    floods: Cell<u64>,
}

/// Decided cells with one number that are joined by their sides.
pub(super) struct Region {
    /// Its first cell, with its number.
    name: Mark,
    cells: Vec<Var>,
}

/// Open cells that decided ones wall in.
pub(super) struct Pocket {
    cells: Vec<Var>,
    /// The decided cells beside them.
    rim: Vec<Var>,
    /// The bits that might have room there: those that fit inside, and those of the rim. In rising order.
    bits: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Why {
    Complete(Mark),
    TooLarge(Mark),
    /// This cell would make the region too large.
    Overflow(Mark, Var),
    Cramped(Mark),
    OneExit(Mark),
    Needed(Mark, Var),
    LastNumber(Var),
    NoNumber(Var),
    Pocket(Var),
}

pub(super) struct Deduction {
    pub why: Why,
    /// None if the rule is broken.
    pub removed: Vec<Mark>,
    /// Cells whose candidates it needs in full, as most are decided.
    decided: Vec<Var>,
    /// Cells that it needs to be walled in, by neighbours that lack their number.
    walled: Vec<Var>,
}

impl Deduction {
    pub fn is_fault(&self) -> bool {
        self.removed.is_empty()
    }
}

impl Pocket {
    fn deduction(&self, why: Why, removed: Vec<Mark>) -> Deduction {
        Deduction { why, removed, decided: [&self.cells[..], &self.rim].concat(), walled: Vec::new() }
    }
}

impl Region {
    fn size(&self) -> usize {
        self.name.bit + 1
    }
}

impl Map {
    pub fn new(lattice: &Lattice) -> Self {
        let neighbours = |cell| lattice.neighbours(cell).map(|other| lattice.node(other)).collect();
        let neighbours = lattice.cells().map(neighbours).collect();
        Self { neighbours, seen_in: RefCell::new(vec![0; lattice.len()]), floods: Cell::new(0) }
    }

    /// Whether a person would try a candidate. Most of a cell's numbers are far too large to lead anywhere.
    pub fn is_likely(&self, board: &Snapshot, mark: Mark, is_brief: bool) -> bool {
        let is_decided_alike = |&var: &Var| board.has(Mark { var, ..mark }) && board.has_at_most_one(var);
        !is_brief && mark.bit < SMALL
            || self.neighbours[mark.var].iter().any(is_decided_alike)
            || board.marks(mark.var).nth(if is_brief { FEW } else { SMALL }).is_none()
    }

    /// The cells that are joined to one through cells that pass a test, nearest first. It stops once it has `enough`.
    fn flood(&self, start: Var, enough: usize, passes: impl Fn(Var) -> bool) -> Vec<Var> {
        let flood = self.floods.get() + 1;
        self.floods.set(flood);
        let mut seen_in = self.seen_in.borrow_mut();
        seen_in[start] = flood;
        let mut cells = Vec::with_capacity(16);
        cells.push(start);
        let mut done = 0;
        while done < cells.len() && cells.len() < enough {
            for &next in &self.neighbours[cells[done]] {
                if std::mem::replace(&mut seen_in[next], flood) != flood && passes(next) {
                    cells.push(next);
                }
            }
            done += 1;
        }
        cells
    }

    /// The decided cells that a cell would join if it had a number, and itself.
    fn joined(&self, board: &Snapshot, mark: Mark) -> Vec<Var> {
        self.flood(mark.var, usize::MAX, |var| board.has(Mark { var, ..mark }) && board.has_at_most_one(var))
    }

    /// The cells that a number could spread over without one that is `barred`, up to as many as it needs.
    fn room(&self, board: &Snapshot, mark: Mark, barred: Option<Var>) -> Vec<Var> {
        self.flood(mark.var, mark.bit + 1, |var| board.has(Mark { var, ..mark }) && Some(var) != barred)
    }

    /// The regions of those of some cells that are decided, each once.
    pub(super) fn regions(&self, board: &Snapshot, cells: impl Iterator<Item = Var>) -> Vec<Region> {
        let mut regions = Vec::new();
        let mut known = FixedBitSet::with_capacity(self.neighbours.len());
        for mark in cells.filter(|&var| board.has_at_most_one(var)).flat_map(|var| board.marks(var)) {
            if !known.contains(mark.var) {
                let mut cells = self.joined(board, mark);
                cells.sort_unstable();
                known.extend(cells.iter().copied());
                regions.push(Region { name: Mark { var: cells[0], ..mark }, cells });
            }
        }
        regions
    }

    /// The candidates by which a region could grow.
    fn exits(&self, board: &Snapshot, region: &Region) -> Vec<Mark> {
        let beside = region.cells.iter().flat_map(|&cell| &self.neighbours[cell]);
        let marks = beside.map(|&var| Mark { var, ..region.name });
        let mut exits: Vec<Mark> = marks.filter(|&mark| board.has(mark) && !board.has_at_most_one(mark.var)).collect();
        exits.sort_unstable();
        exits.dedup();
        exits
    }

    /// A region gets no more cells than its number.
    pub(super) fn bound(&self, board: &Snapshot, region: &Region) -> Vec<Deduction> {
        let deduction = |why, removed, decided| Deduction { why, removed, decided, walled: Vec::new() };
        if region.cells.len() > region.size() {
            return vec![deduction(Why::TooLarge(region.name), Vec::new(), region.cells.clone())];
        }
        let exits = self.exits(board, region);
        if region.cells.len() == region.size() && !exits.is_empty() {
            return vec![deduction(Why::Complete(region.name), exits, region.cells.clone())];
        }
        let overflow = |exit: Mark| {
            let joined = Some(self.joined(board, exit)).filter(|joined| joined.len() > region.size())?;
            Some(deduction(Why::Overflow(region.name, exit.var), vec![exit], joined[1..].to_vec()))
        };
        exits.into_iter().filter_map(overflow).collect()
    }

    /// A region that lacks cells needs room for them, and takes its only way out.
    pub(super) fn growth(&self, board: &Snapshot, region: &Region) -> Option<Deduction> {
        if region.cells.len() >= region.size() {
            return None;
        }
        let decided = vec![region.name.var];
        let room = self.room(board, region.name, None);
        if room.len() < region.size() {
            return Some(Deduction { why: Why::Cramped(region.name), removed: Vec::new(), decided, walled: room });
        }
        let [exit] = self.exits(board, region)[..] else { return None };
        let removed = board.marks(exit.var).filter(|&mark| mark != exit).collect();
        Some(Deduction { why: Why::OneExit(region.name), removed, decided, walled: region.cells.clone() })
    }

    /// A cell without which a region has too little room.
    pub(super) fn needed_cell(&self, board: &Snapshot, region: &Region) -> Option<Deduction> {
        region.size().checked_sub(region.cells.len()).filter(|missing| (1..=MOST_MISSING).contains(missing))?;
        let room = self.room(board, region.name, None);
        room.into_iter().filter(|&var| !board.has_at_most_one(var)).find_map(|var| {
            let walled = Some(self.room(board, region.name, Some(var))).filter(|room| room.len() < region.size())?;
            let removed = board.marks(var).filter(|mark| mark.bit != region.name.bit).collect();
            Some(Deduction { why: Why::Needed(region.name, var), removed, decided: vec![region.name.var], walled })
        })
    }

    /// The areas of up to `most` open cells that hold some of these cells.
    pub(super) fn pockets(&self, board: &Snapshot, cells: impl Iterator<Item = Var>, most: usize) -> Vec<Pocket> {
        let mut pockets = Vec::new();
        let mut known = FixedBitSet::with_capacity(self.neighbours.len());
        for start in cells.filter(|&var| !board.has_at_most_one(var)) {
            if known.contains(start) {
                continue;
            }
            let cells = self.flood(start, most + 1, |var| !board.has_at_most_one(var));
            known.extend(cells.iter().copied());
            if cells.len() > most {
                continue;
            }
            let beside = cells.iter().flat_map(|&cell| &self.neighbours[cell]).copied();
            let rim: Vec<Var> = beside.filter(|&var| board.has_at_most_one(var)).collect();
            let of_rim = rim.iter().flat_map(|&var| board.marks(var)).map(|mark| mark.bit);
            let mut bits: Vec<usize> = of_rim.chain(0..cells.len().min(board.width())).collect();
            bits.sort_unstable();
            bits.dedup();
            pockets.push(Pocket { cells, rim, bits });
        }
        pockets
    }

    fn has_room(&self, board: &Snapshot, mark: Mark) -> bool {
        self.room(board, mark, None).len() > mark.bit
    }

    /// A cell of a pocket that has room for one number, or for none.
    pub(super) fn last_number(&self, board: &Snapshot, pocket: &Pocket) -> Option<Deduction> {
        pocket.cells.iter().find_map(|&var| {
            let marks = pocket.bits.iter().map(|&bit| Mark { var, bit });
            let mut fitting = marks.filter(|&mark| board.has(mark) && self.has_room(board, mark));
            let (why, removed) = match (fitting.next(), fitting.next()) {
                (None, _) => (Why::NoNumber(var), Vec::new()),
                (Some(last), None) => (Why::LastNumber(var), board.marks(var).filter(|&it| it != last).collect()),
                (Some(_), Some(_)) => return None,
            };
            Some(pocket.deduction(why, removed))
        })
    }

    /// The numbers that have too little room in a pocket.
    pub(super) fn too_large(&self, board: &Snapshot, pocket: &Pocket) -> Option<Deduction> {
        let lacks_room = |&mark: &Mark| pocket.bits.binary_search(&mark.bit).is_err() || !self.has_room(board, mark);
        let removed: Vec<Mark> = pocket.cells.iter().flat_map(|&var| board.marks(var)).filter(lacks_room).collect();
        Some(pocket.deduction(Why::Pocket(removed.first()?.var), removed))
    }

    /// The candidates whose absence a deduction rests on.
    pub(super) fn grounds(&self, board: &Snapshot, deduction: &Deduction) -> Vec<Mark> {
        let lost = |var: Var| (0..board.width()).map(move |bit| Mark { var, bit }).filter(|&mark| !board.has(mark));
        let mut grounds: Vec<Mark> = deduction.decided.iter().flat_map(|&var| lost(var)).collect();
        let mut wall_in = |cells: &[Var], bit: usize| {
            let beside = cells.iter().flat_map(|&cell| &self.neighbours[cell]);
            grounds.extend(beside.map(|&var| Mark { var, bit }).filter(|&mark| !board.has(mark)));
        };
        match deduction.why {
            Why::Cramped(at) | Why::OneExit(at) | Why::Needed(at, _) => wall_in(&deduction.walled, at.bit),
            Why::LastNumber(_) | Why::NoNumber(_) | Why::Pocket(_) => {
                let rim = deduction.decided.iter().filter(|&&var| board.has_at_most_one(var));
                let cramped = rim.flat_map(|&var| board.marks(var)).filter(|&mark| !self.has_room(board, mark));
                cramped.for_each(|mark| wall_in(&self.room(board, mark, None), mark.bit));
            }
            Why::Complete(_) | Why::TooLarge(_) | Why::Overflow(..) => {}
        }
        grounds.sort_unstable();
        grounds.dedup();
        grounds
    }
}
