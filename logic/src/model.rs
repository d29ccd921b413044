//! The links that a puzzle's rules give: which cells differ, where a value must go, and what each clue reads.

use crate::clues::Whole;
use crate::hidden::Hidden;
use crate::ledger::Equation;
use crate::rules::{self, Role, Rule};
use crate::snapshot::{Mark, Snapshot, Var, marks_in};
use crate::{Candidate, TooLarge, words};
use gridpuzzle_families::genre::{self, Look};
use gridpuzzle_families::{Cell, ClueKind, Family, Grid, HouseKind, Key, Layer, Outcome, Solution, Value, ValueSet};
use gridpuzzle_model::{Number, Spec};
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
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

/// What the unknowns are, which decides the techniques that can apply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Cells with up to 64 digits.
    Digits,
    /// Cells that are numbered along a path, which may step across `corners`.
    Path { corners: bool },
    /// Shading, lines, more than 64 numbers, or a mix.
    Other,
}

pub(crate) struct Model {
    pub kind: Kind,
    /// Whether rows and columns are houses.
    pub is_latin: bool,
    /// Whether it is a grid of digits with layers.
    pub is_layered: bool,
    /// Whether the cells hold numbers. If not, a cell's unknown says whether it is shaded.
    pub has_numbers: bool,
    /// Whether all its rules come from its description, as it is neither a grid of digits nor a path.
    pub is_stated: bool,
    /// The words for what is in a cell.
    pub look: Look,
    /// What is drawn between the cells, if anything is.
    pub line: Option<Layer>,
    /// The unknowns past those of the answer.
    pub hidden: Vec<Hidden>,
    /// The neighbours of each cell, if equal neighbours form regions of their number's size.
    pub regions: Option<Rc<rules::regions::Map>>,
    /// What is added to a cell's value to give its number.
    pub offset: Number,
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
    pub rules: Vec<Rc<dyn Rule>>,
    /// Among digits, the rules of single statements, which give chains their weak links.
    pub linking: Vec<Rc<dyn Rule>>,
    /// Among digits, the clues taken whole, and the sums that they state.
    pub wholes: Vec<Rc<Whole>>,
    pub equations: Vec<Equation>,
    /// The role of each rule, which nets ask for too often to ask the rule.
    pub roles: Vec<Role>,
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
        Self::shared(grid).unwrap_or_else(|| {
            let has_stated_groups = is_stated(grid) && grid.lattice().has(Layer::Numbers);
            Rc::new(Self::of_groups(grid, &if has_stated_groups { grid.spec() } else { Spec::new() }))
        })
    }

    /// The model for the steps that follow a verdict. After a timeout, or past the limit, there are none.
    pub fn after(outcome: Outcome, grid: &Grid) -> Rc<Self> {
        if outcome == Outcome::TimedOut || TooLarge::check(grid).is_err() {
            Self::without_rules(grid)
        } else {
            Self::of(grid)
        }
    }

    fn shared(grid: &Grid) -> Option<Rc<Self>> {
        let plain = grid.family().is_latin()
            && grid.givens_are_answers()
            && grid.clues().is_empty()
            && !grid.is_layered()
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
        // A path's one statement says nothing that its lattice does not.
        let mut spec = if grid.family().is_path() { Spec::new() } else { grid.spec() };
        let mut model = Self::of_groups(grid, &spec);
        let regions = model.is_stated.then(|| rules::regions::find(grid, &grid.lattice(), &spec)).flatten();
        if regions.is_some() {
            // The patterns of digits would find nothing.
            model.kind = Kind::Other;
            model.regions = Some(Rc::new(rules::regions::Map::new(&grid.lattice())));
        } else if model.is_stated && model.kind == Kind::Other && model.open.width() <= 64 {
            model.add_hidden(grid, &mut spec);
        }
        if model.has_digits() && model.offset == 0 {
            model.equations = Equation::all_of(&spec, &model);
        }
        model.rules = rules::of(grid, spec, regions.unwrap_or_default(), &model).into_iter().map(Rc::from).collect();
        if model.has_digits() {
            model.add_wholes();
        }
        model.roles = model.rules.iter().map(|rule| rule.role()).collect();
        let mut counts = vec![0; model.watchers.len()];
        model.rules.iter().flat_map(|rule| rule.scope()).for_each(|&var| counts[var] += 1);
        model.watchers.iter_mut().zip(counts).for_each(|(watchers, count)| watchers.reserve_exact(count));
        for (id, rule) in model.rules.iter().enumerate() {
            rule.scope().iter().for_each(|&var| model.watchers[var].push(id));
        }
        model
    }

    fn add_hidden(&mut self, grid: &Grid, spec: &mut Spec) {
        let lattice = grid.lattice();
        let mut hidden = Hidden::all_of(spec, lattice.len());
        if !hidden.is_empty() {
            // The last statements say again, of the answer alone and more weakly, what hidden unknowns will say.
            let mut restated = Spec::wordless();
            lattice.declare(&mut restated);
            (grid.genre().restate)(grid, &lattice, &mut restated);
            spec.split_off(spec.statements().len() - restated.statements().len());
        } else if spec.variables().len() == lattice.len() {
            rules::one_loop::visits::add(&lattice, spec);
            hidden = Hidden::all_of(spec, lattice.len());
        }
        hidden.iter().for_each(|hidden| self.open.add_hidden(hidden.mask));
        for lists in [&mut self.groups_of, &mut self.peers, &mut self.watchers] {
            lists.resize(self.open.vars().len(), Vec::new());
        }
        self.hidden = hidden;
    }

    fn of_groups(grid: &Grid, spec: &Spec) -> Self {
        let lattice = grid.lattice();
        let open = every_candidate(grid, &lattice);
        let has_numbers = lattice.has(Layer::Numbers);
        let has_flags = lattice.tables().iter().any(|table| matches!(table.layer, Layer::Flags(_)));
        let kind = match grid.genre().shape {
            genre::Shape::Path { corners } => Kind::Path { corners },
            // Only this kind knows yes-or-no unknowns, and keeps candidates for auxiliary variables.
            _ if grid.is_layered() && (has_flags || spec.variables().len() > lattice.len()) => Kind::Other,
            _ if has_numbers && open.width() <= 64 && !open.keys().iter().any(|key| key.is_segment()) => Kind::Digits,
            _ => Kind::Other,
        };
        let lists = vec![Vec::new(); open.vars().len()];
        let mut model = Self {
            kind,
            is_latin: grid.family().is_latin(),
            is_layered: grid.is_layered(),
            has_numbers,
            is_stated: is_stated(grid),
            look: grid.genre().look,
            line: [Layer::Edges, Layer::Links, Layer::Walls, Layer::Bridges].into_iter().find(|&it| lattice.has(it)),
            hidden: Vec::new(),
            regions: None,
            offset: grid.number(Key::Cell(Cell::new(0, 0)), 0),
            open,
            colours: grid.colours().to_vec(),
            groups: Vec::new(),
            groups_of: lists.clone(),
            peers: lists.clone(),
            sight: None,
            lattices: Vec::new(),
            rules: Vec::new(),
            linking: Vec::new(),
            wholes: Vec::new(),
            equations: Vec::new(),
            roles: Vec::new(),
            watchers: lists,
        };
        if !model.is_stated {
            model.add_groups(grid);
        } else if has_numbers && TooLarge::check(grid).is_ok() {
            // The rule of 45, which an author's puzzle may have, takes every house to hold the same numbers.
            if grid.custom().is_none() && !grid.is_layered() {
                model.narrow_to_groups(spec);
            }
            if grid.is_layered() {
                model.add_groups(grid);
            }
            model.add_stated_groups(spec);
        }
        if has_numbers && !model.is_path() {
            model.add_peers();
        }
        if model.has_digit_houses() {
            model.add_crossings();
        }
        model
    }

    fn add_groups(&mut self, grid: &Grid) {
        let houses = if grid.is_layered() { grid.family_houses() } else { grid.houses() };
        let mut known = HashMap::new();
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
        let grids = grids.filter(|_| self.is_latin);
        self.lattices = grids.map(|(rows, columns)| [rows.to_vec(), columns.to_vec()]).collect();
        // Under layers, only the description knows whether a clue's digits differ or its values.
        for clue in grid.clues().iter().filter(|_| !grid.is_layered()) {
            for cells in grid.distinct_groups(clue).iter().filter(|cells| cells.len() > 1) {
                add(self, cells, HouseKind::Extra, &|| words::clue(grid, clue, cells));
            }
        }
        if !grid.is_layered() && grid.clues().iter().any(|clue| clue.kind == ClueKind::Windoku) {
            for cells in grid.implied_windows() {
                add(self, &cells, HouseKind::Extra, &|| words::implied_window(&cells));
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
        if count <= TABLED_CELLS && self.has_digits() {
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
        self.kind == Kind::Digits
    }

    /// Whether its groups are of up to 64 digits, whatever its other unknowns are.
    pub fn has_digit_houses(&self) -> bool {
        self.has_digits() || self.is_layered
    }

    /// Whether it is a puzzle of digits with clues, and not just of houses.
    pub fn has_clues(&self) -> bool {
        self.has_digits() && !self.rules.is_empty()
    }

    pub fn is_path(&self) -> bool {
        matches!(self.kind, Kind::Path { .. })
    }

    /// Whether an unknown is a shaded cell or a piece of a line, so that to rule out one value is to place the other.
    pub fn is_binary(&self, var: Var) -> bool {
        match self.hidden(var) {
            Some(hidden) => hidden.is_choice(),
            None if self.has_numbers => {
                self.kind == Kind::Other && !matches!(self.key(var), Key::Cell(_) | Key::Colour(_))
            }
            None => self.line != Some(Layer::Bridges),
        }
    }

    /// The place of an unknown among the hidden ones, if it is one.
    pub fn hidden_index(&self, var: Var) -> Option<usize> {
        var.checked_sub(self.open.keys().len())
    }

    pub fn hidden(&self, var: Var) -> Option<&Hidden> {
        self.hidden.get(self.hidden_index(var)?)
    }

    pub fn is_visible(&self, var: Var) -> bool {
        self.hidden_index(var).is_none()
    }

    /// Whether a net, or a brief what-if, should assume a candidate. Of a hidden unknown, people only ask "what
    /// if this is the one?", or "what if it is the other way?".
    pub fn is_worth_assuming(&self, board: &Snapshot, mark: Mark, is_brief: bool) -> bool {
        match self.hidden(mark.var) {
            Some(hidden) if hidden.is_choice() => mark.bit == 1,
            Some(hidden) => hidden.values.len() == 2,
            None => self.regions.as_ref().is_none_or(|map| map.is_likely(board, mark, is_brief)),
        }
    }

    /// Whether a solver writes a value as soon as it is the last, and so needs no step for a single.
    pub fn has_no_pencil_marks(&self) -> bool {
        self.is_stated && self.kind == Kind::Other && self.groups.is_empty()
    }

    /// The number that a bit of a cell stands for.
    pub fn number(&self, bit: usize) -> Number {
        Number::from(self.open.number(bit)) + self.offset
    }

    /// The number that the description has for a candidate.
    pub fn number_at(&self, mark: Mark) -> Number {
        match self.hidden(mark.var) {
            Some(hidden) => hidden.low + mark.bit as Number,
            None if self.is_binary(mark.var) => mark.bit as Number,
            None => self.number(mark.bit),
        }
    }

    /// The unknown of a cell of the grid.
    pub fn var(&self, cell: Cell) -> Var {
        self.open.var(Key::Cell(cell)).expect("a well-formed grid names only its own cells")
    }

    /// The key of an unknown that is not hidden.
    pub fn key(&self, var: Var) -> Key {
        self.open.keys()[var]
    }

    /// The candidate that a solution has for an unknown.
    pub fn solved(&self, solution: &Solution, var: Var) -> Mark {
        Mark { var, bit: usize::from(solution.values()[var] - self.open.number(0)) }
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
        for clue in grid.clues() {
            let ClueKind::Allowed(values) = clue.kind else { continue };
            for &cell in clue.cells.iter().filter(|cell| !cell.is_region()) {
                let allowed = values.bits() >> self.open.number(0);
                for (word, allowed) in board.row_mut(self.var(cell)).iter_mut().zip([allowed, allowed >> 64]) {
                    *word &= allowed as u64;
                }
            }
        }
        let givens_are_answers = grid.givens_are_answers();
        for cell in grid.cells() {
            let value = grid.given(cell).filter(|_| givens_are_answers);
            for (key, given) in [(Key::Cell(cell), value), (Key::Colour(cell), grid.given_colour(cell))] {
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
        if self.is_path() {
            rules::path::clashes(self, board, mark).into_iter().for_each(|gone| clear(board, gone));
        } else {
            if board.width() <= 64 {
                marks_in(mark.var, board.mask(mark.var) & !(1 << mark.bit)).for_each(|gone| clear(board, gone));
            } else {
                let others: Vec<Mark> = board.marks(mark.var).filter(|&other| other != mark).collect();
                others.into_iter().for_each(|gone| clear(board, gone));
            }
            self.peers[mark.var].iter().for_each(|&var| clear(board, Mark { var, ..mark }));
        }
    }
}

/// Whether all of a grid's rules come from its description.
pub(crate) fn is_stated(grid: &Grid) -> bool {
    grid.is_layered() || !grid.has_digits() && !grid.family().is_path()
}

/// The values of one layer.
fn values_of(grid: &Grid, lattice: &gridpuzzle_families::Lattice, layer: Layer) -> RangeInclusive<Value> {
    let offset = if layer == Layer::Numbers { grid.number(Key::Cell(Cell::new(0, 0)), 0) } else { 0 };
    let (low, high) = lattice.range(layer).into_inner();
    (low - offset) as Value..=(high - offset) as Value
}

/// The values that a position has a bit for.
pub(crate) fn values(grid: &Grid, lattice: &gridpuzzle_families::Lattice) -> RangeInclusive<Value> {
    let ranges = || lattice.tables().iter().map(|table| values_of(grid, lattice, table.layer));
    let lowest = ranges().map(|range| *range.start()).min().unwrap_or(0);
    // The propagators of clues count their bits from 0 or 1.
    let lowest = if grid.has_digits() { lowest.min(1) } else { lowest };
    lowest..=ranges().map(|range| *range.end()).max().unwrap_or(0)
}

fn every_candidate(grid: &Grid, lattice: &gridpuzzle_families::Lattice) -> Snapshot {
    let all = values(grid, lattice);
    let mut open = Snapshot::blank(lattice.keys(), *all.start(), all.len());
    let digits = grid.digits();
    for layer in lattice.layers() {
        let is_digit = |&value: &Value| {
            !matches!(layer, Layer::Numbers | Layer::Extra) || digits.is_empty() || digits.contains(value)
        };
        let mut row = vec![0; all.len().div_ceil(64)];
        for bit in values_of(grid, lattice, layer).filter(is_digit).map(|value| usize::from(value - all.start())) {
            row[bit / 64] |= 1 << (bit % 64);
        }
        for var in open.vars() {
            if lattice.layer_of(open.keys()[var]) == Some(layer) {
                open.row_mut(var).copy_from_slice(&row);
            }
        }
    }
    open
}
