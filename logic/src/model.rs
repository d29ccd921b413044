//! The links that a puzzle's rules give: which cells differ, where a value must go, and what each clue reads.

use crate::rules::{self, Rule};
use crate::snapshot::{Mark, Snapshot, Var, marks_in};
use crate::{Candidate, words};
use gridpuzzle_families::{Cell, ClueKind, Family, Grid, HouseKind, Key, Outcome, Solution, Value, ValueSet};
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

/// The most cells for which "who sees whom" is kept as a square table.
const TABLED_CELLS: usize = 4_096;

/// Cells that all differ.
pub(crate) struct Group {
    pub vars: Vec<Var>,
    /// Whether every value must occur, which makes it a house.
    pub full: bool,
    pub kind: HouseKind,
    pub name: String,
    /// For a house, each other group that shares two or more cells with it, and their places in the house as bits.
    pub crossings: Vec<(usize, u64)>,
}

/// The rows and the columns of one grid, as groups. Place `j` of row `i` is place `i` of column `j`.
pub(crate) type Lattice = [Vec<usize>; 2];

pub(crate) struct Model {
    pub family: Family,
    /// Every candidate there could be. It also turns keys into unknowns and back.
    pub open: Snapshot,
    pub colours: Vec<String>,
    pub groups: Vec<Group>,
    pub groups_of: Vec<Vec<usize>>,
    /// The cells that differ from each cell, in order. Empty in a path, where all do.
    pub peers: Vec<Vec<Var>>,
    /// The same as sets of [`Self::stride`] words, unless there are too many cells.
    pub sight: Option<Vec<u64>>,
    pub lattices: Vec<Lattice>,
    pub rules: Vec<Box<dyn Rule>>,
    /// The rules that read each unknown.
    pub watchers: Vec<Vec<usize>>,
}

/// All that the model of a grid without clues or regions depends on.
type Shape = (Family, usize, ValueSet);

thread_local! {
    /// Files and generators rate one plain shape again and again, and its model costs more than an easy solve.
    static LAST: RefCell<Option<(Shape, Rc<Model>)>> = const { RefCell::new(None) };
}

impl Model {
    pub fn of(grid: &Grid) -> Rc<Self> {
        Self::shared(grid).unwrap_or_else(|| Rc::new(Self::build(grid)))
    }

    /// Enough to place values, but not to deduce. The tables of a large puzzle's rules take long to build.
    pub fn without_rules(grid: &Grid) -> Rc<Self> {
        Self::shared(grid).unwrap_or_else(|| Rc::new(Self::of_groups(grid)))
    }

    /// The model for the steps that follow a verdict. After a timeout there are none.
    pub fn after(outcome: Outcome, grid: &Grid) -> Rc<Self> {
        if outcome == Outcome::TimedOut { Self::without_rules(grid) } else { Self::of(grid) }
    }

    fn shared(grid: &Grid) -> Option<Rc<Self>> {
        let plain = grid.family().is_latin()
            && grid.clues().is_empty()
            && grid.colours().is_empty()
            && grid.grids().is_empty()
            && grid.custom_regions().is_none();
        if !plain {
            return None;
        }
        let shape = (grid.family(), grid.side(), grid.digits());
        LAST.with_borrow_mut(|last| {
            last.take_if(|(known, _)| *known != shape);
            Some(Rc::clone(&last.get_or_insert_with(|| (shape, Rc::new(Self::build(grid)))).1))
        })
    }

    fn build(grid: &Grid) -> Self {
        let mut model = Self::of_groups(grid);
        model.rules = rules::of(grid, &model);
        for (id, rule) in model.rules.iter().enumerate() {
            rule.scope().iter().for_each(|&var| model.watchers[var].push(id));
        }
        model
    }

    fn of_groups(grid: &Grid) -> Self {
        let open = every_candidate(grid);
        let lists = vec![Vec::new(); open.vars().len()];
        let mut model = Self {
            family: grid.family(),
            open,
            colours: grid.colours().to_vec(),
            groups: Vec::new(),
            groups_of: lists.clone(),
            peers: lists.clone(),
            sight: None,
            lattices: Vec::new(),
            rules: Vec::new(),
            watchers: lists,
        };
        model.add_groups(grid);
        if model.has_digits() {
            model.add_peers();
            model.add_crossings();
        }
        model
    }

    fn add_groups(&mut self, grid: &Grid) {
        let (mut known, houses) = (HashMap::new(), grid.houses());
        let mut add = |model: &mut Self, cells: &[Cell], kind, name: &dyn Fn() -> String| {
            // A longer group has no solution, and any part of it still differs.
            let longest = model.open.width().max(64);
            let vars: Vec<Var> = cells.iter().take(longest).map(|&cell| model.var(cell)).collect();
            let mut sorted = vars.clone();
            sorted.sort_unstable();
            *known.entry(sorted).or_insert_with(|| {
                vars.iter().for_each(|&var| model.groups_of[var].push(model.groups.len()));
                let full = vars.len() == model.open.count(0);
                model.groups.push(Group { vars, full, kind, name: name(), crossings: Vec::new() });
                model.groups.len() - 1
            })
        };
        let mut lines = [Vec::new(), Vec::new()];
        let mut regions = 0;
        for house in &houses {
            regions += usize::from(house.kind == HouseKind::Region);
            let id = add(self, &house.cells, house.kind, &|| words::house(grid, house, regions));
            match house.kind {
                HouseKind::Row => lines[0].push(id),
                HouseKind::Column => lines[1].push(id),
                _ => {}
            }
        }
        let grids = lines[0].chunks(grid.side()).zip(lines[1].chunks(grid.side()));
        self.lattices = grids.map(|(rows, columns)| [rows.to_vec(), columns.to_vec()]).collect();
        for clue in grid.clues() {
            for cells in grid.distinct_groups(clue).iter().filter(|cells| cells.len() > 1) {
                add(self, cells, HouseKind::Extra, &|| words::clue(grid, clue, cells));
            }
        }
        if grid.family().is_path() {
            add(self, &grid.cells().collect::<Vec<_>>(), HouseKind::Extra, &|| "the grid".to_owned());
        }
    }

    fn add_peers(&mut self) {
        let count = self.peers.len();
        for (var, peers) in self.peers.iter_mut().enumerate() {
            peers.extend(self.groups_of[var].iter().flat_map(|&id| &self.groups[id].vars).filter(|&&peer| peer != var));
            peers.sort_unstable();
            peers.dedup();
        }
        if count <= TABLED_CELLS {
            let mut sight = vec![0; count * self.stride()];
            for (peers, row) in self.peers.iter().zip(sight.chunks_mut(self.stride())) {
                peers.iter().for_each(|peer| row[peer / 64] |= 1 << (peer % 64));
            }
            self.sight = Some(sight);
        }
    }

    fn add_crossings(&mut self) {
        for (id, house) in self.groups.iter_mut().enumerate().filter(|(_, group)| group.full) {
            let mut shared = BTreeMap::new();
            for (place, &var) in house.vars.iter().enumerate() {
                self.groups_of[var].iter().for_each(|&other| *shared.entry(other).or_insert(0u64) |= 1 << place);
            }
            house.crossings =
                shared.into_iter().filter(|&(other, places)| other != id && places.count_ones() > 1).collect();
        }
    }

    /// Whether the unknowns are cells with up to 64 digits, which the patterns and the chains need.
    pub fn has_digits(&self) -> bool {
        !self.family.is_path() && self.family != Family::Slitherlink
    }

    /// The unknown of a cell of the grid.
    pub fn var(&self, cell: Cell) -> Var {
        self.open.var(Key::Cell(cell)).expect("a well-formed grid names only its own cells")
    }

    pub fn key(&self, var: Var) -> Key {
        self.open.keys()[var]
    }

    /// The candidate that a solution has for an unknown.
    pub fn solved(&self, solution: &Solution, var: Var) -> Mark {
        Mark { var, bit: usize::from(solution.values()[var] - self.number(0)) }
    }

    pub fn houses(&self) -> impl Iterator<Item = (usize, &Group)> + Clone {
        self.groups.iter().enumerate().filter(|(_, group)| group.full)
    }

    /// The words in a set of cells.
    pub fn stride(&self) -> usize {
        self.peers.len().div_ceil(64)
    }

    /// Whether two cells must differ.
    pub fn sees(&self, a: Var, b: Var) -> bool {
        match &self.sight {
            Some(sight) => sight[a * self.stride() + b / 64] >> (b % 64) & 1 == 1,
            None => self.peers[a].binary_search(&b).is_ok(),
        }
    }

    /// The groups that hold all of some cells.
    pub fn groups_with<'a>(&'a self, vars: &'a [Var]) -> impl Iterator<Item = usize> + 'a {
        let holds_all = |id: &usize| vars[1..].iter().all(|&var| self.groups_of[var].contains(id));
        self.groups_of[vars[0]].iter().copied().filter(holds_all)
    }

    /// The givens and the pencil marks of the grid.
    pub fn start(&self, grid: &Grid) -> Snapshot {
        let mut board = self.open.clone();
        if self.family == Family::Slitherlink {
            return board;
        }
        for clue in grid.clues() {
            let ClueKind::Allowed(values) = clue.kind else { continue };
            for &cell in &clue.cells {
                board.row_mut(self.var(cell))[0] &= (values.bits() >> self.open.number(0)) as u64;
            }
        }
        for cell in grid.cells() {
            for (key, given) in [(Key::Cell(cell), grid.given(cell)), (Key::Colour(cell), grid.given_colour(cell))] {
                if let Some(mark) = given.and_then(|value| board.mark(Candidate { key, value })) {
                    self.place(&mut board, mark, &mut |_| {});
                }
            }
        }
        board
    }

    /// Places a value and clears what plainly clashes with it, reporting each candidate that goes.
    pub fn place(&self, board: &mut Snapshot, mark: Mark, cleared: &mut impl FnMut(Mark)) {
        board.set_placed(mark.var, true);
        let mut clear = |board: &mut Snapshot, gone: Mark| {
            if board.has(gone) {
                board.remove(gone);
                cleared(gone);
            }
        };
        if self.family.is_path() {
            rules::path::clashes(self, board, mark).into_iter().for_each(|gone| clear(board, gone));
        } else {
            marks_in(mark.var, board.mask(mark.var) & !(1 << mark.bit)).for_each(|gone| clear(board, gone));
            self.peers[mark.var].iter().for_each(|&var| clear(board, Mark { var, ..mark }));
        }
    }
}

fn every_candidate(grid: &Grid) -> Snapshot {
    let lowest = Value::from(grid.family() != Family::Slitherlink && !grid.digits().contains(0));
    let colours = grid.colours().len() as Value;
    let width = usize::from(grid.max_value().max(colours) + 1 - lowest);
    let mut open = Snapshot::blank(grid.keys(), lowest, width);
    let digits = grid.digits();
    for var in open.vars() {
        let is_colour = matches!(open.keys()[var], Key::Colour(_));
        for bit in 0..width {
            let value = open.number(bit);
            if if is_colour { (1..=colours).contains(&value) } else { digits.is_empty() || digits.contains(value) } {
                open.restore(Mark { var, bit });
            }
        }
    }
    open
}
