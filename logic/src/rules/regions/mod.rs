//! Regions of equal numbers, each of as many cells as its number says.

mod map;

use super::stated::{Quote, Stated};
use super::{Role, Rule, Rules};
use crate::Technique;
use crate::model::Model;
use crate::rating::Tenths;
use crate::snapshot::{Mark, Snapshot, Var};
use gridpuzzle_families::{Cell, Grid, Lattice, Layer};
use gridpuzzle_model::constraint::{equal, iff};
use gridpuzzle_model::{GraphRule, Lit, Primitive, Size, Spec, Statement};
pub(crate) use map::Map;
use map::{Deduction, Why};
use std::collections::HashMap;
use std::rc::Rc;

/// The largest walled-in area of open cells that is seen at a glance, and the largest that is worked through.
const SMALL_POCKET: usize = 6;
const LARGE_POCKET: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Argument {
    Complete,
    Growth,
    LastNumber,
    SmallPocket,
    /// These two read the whole grid. The others look at what touches one cell.
    NeededCell,
    LargePocket,
}

struct Pattern {
    map: Rc<Map>,
    quote: Quote,
    argument: Argument,
    scope: Vec<Var>,
}

/// If some statements say that equal neighbours form regions of their number's size: their places in the description,
/// with that of the sizes first.
pub(crate) fn find(grid: &Grid, lattice: &Lattice, spec: &Spec) -> Option<Vec<usize>> {
    if lattice.layers() != [Layer::Numbers] || *lattice.range(Layer::Numbers).start() != 1 {
        return None;
    }
    let cells: Vec<Cell> = lattice.cells().collect();
    let own_sizes = || cells.iter().enumerate().map(|(node, &cell)| (node, Size::Of(lattice.number(cell))));
    let (division, graph) = spec.statements().iter().enumerate().find_map(|(at, statement)| {
        let Primitive::Graph { graph, rule } = &statement.primitive else { return None };
        let GraphRule::Division { sizes, one_each: None, .. } = rule else { return None };
        let has_every_cell = graph.nodes() == vec![Lit::TRUE; cells.len()];
        (has_every_cell && sizes.iter().copied().eq(own_sizes())).then_some((at, graph))
    })?;
    let places: HashMap<&Primitive, usize> = spec.statements().iter().map(|it| &it.primitive).zip(0..).collect();
    let mut used = vec![division];
    let mut joins = HashMap::new();
    for (&(a, b, joined), pair) in graph.edges().iter().zip(lattice.side_pairs()) {
        let [first, second] = Some(pair).filter(|&pair| pair == [cells[a], cells[b]])?;
        let matches_given = |cell, other| {
            let given = grid.given(other).filter(|_| grid.givens_are_answers() && grid.custom().is_none());
            given.is_some_and(|given| joined == lattice.number(cell).is(given.into()))
        };
        if !matches_given(first, second) && !matches_given(second, first) {
            let definition = iff(joined, equal(lattice.number(first), lattice.number(second))).into_primitive();
            used.push(*places.get(&definition)?);
            let variable = joined.variable().filter(|variable| variable.index() >= lattice.len())?;
            joins.insert(variable, used[used.len() - 1]);
        }
    }
    // The patterns stand for these statements only if nothing else speaks of the joins.
    let mut is_alone = graph.edges().len() == lattice.side_pairs().count();
    for (at, statement) in spec.statements().iter().enumerate().filter(|&(at, _)| at != division) {
        statement.primitive.for_each_variable(&mut |it| is_alone &= joins.get(&it).is_none_or(|&own| own == at));
    }
    is_alone.then_some(used)
}

/// Adds the patterns of the statement about the sizes.
pub(super) fn add(stated: &Stated, sizes: &Statement, rules: &mut Rules) {
    let map = Rc::new(Map::new(stated.lattice));
    let quote = stated.quote(sizes);
    let mut add = |argument, scope| {
        rules.push(Box::new(Pattern { map: Rc::clone(&map), quote: quote.clone(), argument, scope }));
    };
    for argument in [Argument::Complete, Argument::Growth, Argument::LastNumber, Argument::SmallPocket] {
        (0..stated.lattice.len()).for_each(|cell| add(argument, vec![cell]));
    }
    for argument in [Argument::NeededCell, Argument::LargePocket] {
        add(argument, (0..stated.lattice.len()).collect());
    }
}

impl Pattern {
    fn argue(&self, board: &Snapshot) -> Vec<Deduction> {
        let map = &*self.map;
        let all = self.scope.iter().copied();
        let near = all.clone().chain(map.neighbours[self.scope[0]].iter().copied());
        match self.argument {
            Argument::Complete => map.regions(board, near).iter().flat_map(|it| map.bound(board, it)).collect(),
            Argument::Growth => map.regions(board, near).iter().filter_map(|it| map.growth(board, it)).collect(),
            Argument::LastNumber => {
                map.pockets(board, near, SMALL_POCKET).iter().filter_map(|it| map.last_number(board, it)).collect()
            }
            Argument::SmallPocket => {
                map.pockets(board, near, SMALL_POCKET).iter().filter_map(|it| map.too_large(board, it)).collect()
            }
            Argument::NeededCell => {
                Vec::from_iter(map.regions(board, all).iter().find_map(|it| map.needed_cell(board, it)))
            }
            Argument::LargePocket => {
                Vec::from_iter(map.pockets(board, all, LARGE_POCKET).iter().find_map(|it| map.too_large(board, it)))
            }
        }
    }

    /// The deduction that removes `target`, or else the one that breaks the rule.
    fn deduction(&self, board: &Snapshot, target: Option<Mark>) -> Option<Deduction> {
        self.argue(board).into_iter().find(|it| target.map_or(it.is_fault(), |target| it.removed.contains(&target)))
    }

    fn words(model: &Model, deduction: &Deduction) -> String {
        let region = |mark: Mark| format!("the region of {} at {}", model.number(mark.bit), model.key(mark.var));
        match deduction.why {
            Why::Complete(at) => format!("{} is complete", region(at)),
            Why::TooLarge(at) => format!("{} is too large", region(at)),
            Why::Overflow(at, cell) => format!("{} would make {} too large", model.key(cell), region(at)),
            Why::Cramped(at) => format!("{} has too little room", region(at)),
            Why::OneExit(at) => format!("{} must grow and has one way out", region(at)),
            Why::Needed(at, cell) => format!("{} has too little room to do without {}", region(at), model.key(cell)),
            Why::LastNumber(cell) => format!("{} has room for just one number", model.key(cell)),
            Why::NoNumber(cell) => format!("{} has room for no number", model.key(cell)),
            Why::Pocket(cell) => format!("the area round {} has too little room for some numbers", model.key(cell)),
        }
    }
}

impl Rule for Pattern {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn technique(&self) -> Technique {
        match self.argument {
            Argument::Complete => Technique::RegionComplete,
            Argument::Growth => Technique::RegionGrowth,
            _ => Technique::RegionRoom,
        }
    }

    fn role(&self) -> Role {
        match self.argument {
            Argument::Complete | Argument::Growth | Argument::LastNumber => Role::Local,
            Argument::NeededCell => Role::Wide,
            // They remove numbers by the hundred, which would swamp a net.
            Argument::SmallPocket | Argument::LargePocket => Role::Pattern,
        }
    }

    fn effort(&self) -> u64 {
        50 * self.scope.len() as u64
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let found = self.argue(board);
        if found.iter().any(Deduction::is_fault) {
            return false;
        }
        removed.extend(found.into_iter().flat_map(|deduction| deduction.removed));
        true
    }

    fn difficulty(&self, _: &Snapshot) -> Tenths {
        match self.argument {
            Argument::Complete | Argument::Growth | Argument::LastNumber => 0,
            Argument::NeededCell => 2,
            Argument::SmallPocket => 3,
            Argument::LargePocket => 7,
        }
    }

    fn keep_first_argument(&self, board: &Snapshot, removed: &mut Vec<Mark>) {
        if let Some(first) = self.argue(board).into_iter().next() {
            *removed = first.removed;
        }
    }

    fn name(&self, _: &Model) -> String {
        self.quote.name()
    }

    fn failure(&self, model: &Model) -> String {
        format!("{} is broken near {}", self.quote.name(), model.key(self.scope[0]))
    }

    fn because(&self, model: &Model, board: &Snapshot, target: Option<Mark>) -> Option<String> {
        Some(Self::words(model, &self.deduction(board, target)?))
    }

    fn reason(&self, model: &Model, board: &Snapshot) -> String {
        match self.argue(board).first() {
            Some(first) => format!("{}, and {}", self.quote.text, Self::words(model, first)),
            None => self.quote.text.to_string(),
        }
    }

    fn grounds(&self, board: &Snapshot, target: Option<Mark>) -> Option<Vec<Mark>> {
        Some(self.map.grounds(board, &self.deduction(board, target)?))
    }
}
