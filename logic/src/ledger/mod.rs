//! Least and greatest totals across several clues and houses: of the digits' values, or of how many lie in a class.
//!
//! This is one argument in many guises: arrows that compete for low digits, set equivalence such as Phistomefel's ring,
//! or counting the high digits along whispers. A linear program picks the few bounds that are worth adding up.

mod argument;
mod bounds;
mod equations;
mod simplex;
mod wording;

pub(crate) use equations::Equation;

use crate::Technique;
use crate::rating::Tenths;
use crate::search::{Effect, Flow, GO_ON, Search, View};
use crate::snapshot::{Mark, Var, bits};
use argument::Argument;
use bounds::{Bound, Measure, Source};
use foldhash::HashMap;
use simplex::{Inequality, Simplex};
use smallvec::SmallVec;

/// The program is dense, and people do not reason like this on larger grids.
const MOST_OPEN_CELLS: usize = 200;
const MOST_LINES: usize = 12;
const MOST_PIVOTS: usize = 600;
/// A smaller relaxation, or multiplier, is rounding or perturbation.
const NEGLIGIBLE: f64 = 2e-3;
/// After finding nothing, a look waits until this many in a hundred of the candidates are left.
const LEFT_FOR_ANOTHER_LOOK: usize = 85;
/// The lowest ratings of sums and of classes, however late they are looked for.
pub(crate) const SUMS: Tenths = 45;
pub(crate) const CLASSES: Tenths = 60;

/// For sums and for classes, the open candidates when a look last found nothing.
#[derive(Default)]
pub(crate) struct Notes([Option<usize>; 2]);

/// Looks for an argument of the technique being tried. Unless it `insists`, only if much has changed since it failed.
pub(crate) fn find(search: &mut Search, insists: bool) -> Flow {
    let board = search.view.board;
    let by_class = search.technique == Technique::DigitClass;
    let candidates = board.open_candidates();
    let is_due =
        |before: usize| if insists { candidates < before } else { 100 * candidates <= LEFT_FOR_ANOTHER_LOOK * before };
    let is_too_large = board.open_vars().nth(MOST_OPEN_CELLS).is_some();
    if is_too_large || crate::nets::shortest::is_hurried(search) {
        return GO_ON;
    }
    if !search.all && !search.memory.ledger.0[usize::from(by_class)].is_none_or(is_due) {
        return GO_ON;
    }
    let classes = if by_class { classes(search.view).into_iter().map(Some).collect() } else { vec![None] };
    let mut found = Vec::new();
    for class in classes {
        search.tick()?;
        found.extend(Program::new(search.view, Measure::new(search.view.model, class)).arguments(search));
        if !search.all && found.iter().any(|(argument, _)| argument.lines() <= 4) {
            break;
        }
    }
    search.memory.ledger.0[usize::from(by_class)] = found.is_empty().then_some(candidates);
    let floor = if by_class { CLASSES } else { SUMS };
    let rating = |argument: &Argument| floor + 2 * (argument.bounds.len() as Tenths).min(18);
    found.sort_by_key(|(argument, removed)| (argument.spare >= 0, rating(argument), usize::MAX - removed.len()));
    let takes_many = search.all || search.harmless > 0;
    for (argument, removed) in found.into_iter().take(if takes_many { usize::MAX } else { 1 }) {
        let story = || argument.story(search.view);
        if argument.spare < 0 {
            search.technique = Technique::Contradiction;
            return search.offer(floor, Effect::default(), story);
        }
        search.eliminate(rating(&argument), removed, story)?;
    }
    GO_ON
}

/// The classes that setters build on: the lowest few digits or the rest, one digit, odd digits, and the middle ones.
fn classes(view: &View) -> Vec<u64> {
    let digits: Vec<usize> = bits(view.model.open.mask(0)).collect();
    let set = |ranks: &mut dyn Iterator<Item = usize>| ranks.fold(0, |set, rank| set | 1 << digits[rank]);
    let count = digits.len();
    let low_or_high = |low: usize| if 2 * low <= count { set(&mut (0..low)) } else { set(&mut (low..count)) };
    let mut classes: Vec<u64> = (2..count.saturating_sub(1)).map(low_or_high).collect();
    classes.push(set(&mut (0..count).step_by(2)));
    classes.extend((1..count / 2).map(|ends| set(&mut (0..ends).chain(count - ends..count))));
    classes.extend(digits.iter().map(|bit| 1 << bit));
    classes
}

/// The linear program of one measure. Its columns are the cells that could add more or less.
struct Program<'a> {
    view: &'a View<'a>,
    measure: Measure,
    cells: Vec<Var>,
    /// For each unknown, its column.
    columns: Vec<Option<usize>>,
    bounds: Vec<Bound>,
    simplex: Simplex,
    /// What some cells that differ add at least, and which of the bounds says so.
    least: HashMap<Differing, Option<i64>>,
    brought_in: HashMap<Differing, usize>,
}

/// Some places of a group, each times the sign.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Differing {
    group: usize,
    places: u64,
    sign: i64,
}

impl<'a> Program<'a> {
    fn new(view: &'a View<'a>, measure: Measure) -> Self {
        let range = |var: Var| measure.range(view.board.mask(var));
        let cells: Vec<Var> = view.board.open_vars().filter(|&var| range(var).0 < range(var).1).collect();
        let ranges: Vec<(f64, f64)> = cells.iter().map(|&var| (range(var).0 as f64, range(var).1 as f64)).collect();
        let columns = view.board.vars().map(|var| cells.binary_search(&var).ok()).collect();
        let stated = bounds::stated(view.model, view.board, &measure);
        let simplex = Simplex::new(&ranges);
        let mut program = Self {
            view,
            measure,
            cells,
            columns,
            bounds: Vec::new(),
            simplex,
            least: HashMap::default(),
            brought_in: HashMap::default(),
        };
        stated.into_iter().for_each(|bound| program.add(bound));
        program
    }

    fn range(&self, var: Var) -> (f64, f64) {
        let (low, high) = self.measure.range(self.view.board.mask(var));
        (low as f64, high as f64)
    }

    fn value(&self, var: Var) -> f64 {
        self.columns[var].map_or_else(|| self.range(var).0, |column| self.simplex.value(column))
    }

    fn add(&mut self, bound: Bound) {
        let mut inequality = Inequality { terms: Vec::new(), least: bound.least as f64, cost: bound.cost() };
        for &(var, weight) in &bound.terms {
            match self.columns[var] {
                Some(column) => inequality.terms.push((column, weight as f64)),
                None => inequality.least -= weight as f64 * self.range(var).0,
            }
        }
        self.simplex.add(inequality);
        self.bounds.push(bound);
    }

    /// Brings in, for each group, the bounds that the point breaks most among its lowest and among its highest cells.
    fn add_differing(&mut self) -> bool {
        let mut is_added = false;
        for (id, group) in self.view.model.groups.iter().enumerate() {
            let open = group.vars.iter().enumerate().filter(|&(_, &var)| self.columns[var].is_some());
            let mut order: SmallVec<[(f64, usize); 16]> = open.map(|(place, &var)| (self.value(var), place)).collect();
            order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for sign in [1, -1] {
                let fewer_than_all = &order[..order.len().saturating_sub(group.full.into())];
                if let Some(cells) = self.most_broken(id, fewer_than_all, sign) {
                    is_added |= self.bring_in(cells);
                }
                order.reverse();
            }
        }
        is_added
    }

    fn most_broken(&mut self, group: usize, order: &[(f64, usize)], sign: i64) -> Option<Differing> {
        let (vars, board) = (&self.view.model.groups[group].vars, self.view.board);
        let mut cells = Differing { group, places: 0, sign };
        let mut total = self.simplex.relaxation() + NEGLIGIBLE;
        let mut worst = (0.0, None);
        for (count, &(value, place)) in (1..).zip(order) {
            cells.places |= 1 << place;
            total += sign as f64 * value;
            let masks = || bits(cells.places).map(|place| board.mask(vars[place])).collect::<SmallVec<[u64; 16]>>();
            let least = *self.least.entry(cells).or_insert_with(|| self.measure.least(&masks(), sign));
            let shortfall = least.map_or(0.0, |least| least as f64 - total) / f64::from(count).sqrt();
            if shortfall > worst.0 {
                worst = (shortfall, Some(cells));
            }
        }
        worst.1
    }

    fn bring_in(&mut self, cells: Differing) -> bool {
        if let Some(&known) = self.brought_in.get(&cells) {
            return self.simplex.watch(known);
        }
        let Some(least) = self.least[&cells] else { return false };
        let vars = &self.view.model.groups[cells.group].vars;
        let terms = bits(cells.places).map(|place| (vars[place], cells.sign)).collect();
        self.brought_in.insert(cells, self.bounds.len());
        self.add(Bound { terms, least, source: Source::Differing(cells.group), is_exact: false });
        true
    }

    /// Whether the bounds can hold together. `None` if the method got lost.
    fn is_feasible(&mut self) -> Option<bool> {
        self.simplex.solve(MOST_PIVOTS)?;
        while self.simplex.relaxation() < NEGLIGIBLE && self.add_differing() {
            self.simplex.solve(MOST_PIVOTS)?;
        }
        Some(self.simplex.relaxation() < NEGLIGIBLE)
    }

    fn argument(&self) -> Option<(Argument, Vec<Mark>)> {
        let used = self.simplex.multipliers().filter(|&(_, multiplier)| multiplier > NEGLIGIBLE);
        let used: Vec<(&Bound, f64)> = used.map(|(id, multiplier)| (&self.bounds[id], multiplier)).collect();
        let argument = Argument::new(self.view.board, &self.measure, &used).filter(|it| it.lines() <= MOST_LINES)?;
        let removed = if argument.spare < 0 { Vec::new() } else { argument.removals(self.view) };
        (argument.spare < 0 || !removed.is_empty()).then_some((argument, removed))
    }

    /// Holds each cell to its least and to its most in turn, and keeps the arguments against those.
    fn arguments(mut self, search: &Search) -> Vec<(Argument, Vec<Mark>)> {
        match self.is_feasible() {
            Some(true) => {}
            Some(false) => return self.argument().into_iter().collect(),
            None => return Vec::new(),
        }
        let mut found = Vec::new();
        let mut untried = vec![[true; 2]; self.cells.len()];
        for (column, side) in (0..self.cells.len()).flat_map(|column| [(column, 0), (column, 1)]) {
            let var = self.cells[column];
            let extreme = <[f64; 2]>::from(self.range(var))[side];
            let is_true = |mark: Mark| self.measure.of(mark.bit) as f64 == extreme && search.memory.is_witnessed(mark);
            if !untried[column][side] || self.view.board.marks(var).any(is_true) {
                continue;
            }
            self.simplex.set_bounds(column, (extreme, extreme));
            match self.is_feasible() {
                Some(true) => self.strike_off(&mut untried),
                Some(false) => found.extend(self.argument()),
                None => break,
            }
            self.simplex.set_bounds(column, self.range(var));
            self.simplex.set_aside(self.bounds.len() - self.brought_in.len());
        }
        found
    }

    /// A point that meets every bound shows that no argument rules out the extremes that it has.
    fn strike_off(&self, untried: &mut [[bool; 2]]) {
        for (sides, &var) in untried.iter_mut().zip(&self.cells) {
            for (is_untried, extreme) in sides.iter_mut().zip(<[f64; 2]>::from(self.range(var))) {
                *is_untried &= (self.value(var) - extreme).abs() > NEGLIGIBLE;
            }
        }
    }
}
