//! The description of a grid of digits that has layers.
//!
//! Its clues need auxiliary variables, such as whether the line visits a cell. Each is a function of the answer, and is
//! defined apart from the clue that asks for it. So a clue still means the same inside `not` or `any-of`.

mod counts;
mod modifiers;
mod regions;
mod runs;
mod selection;
mod shapes;
mod values;

use super::clues::Stater;
use super::meaning::Meaning;
use crate::{Cell, Clue, ClueKind, Family, Flag, Grid, Lattice, LayerRule, SudokuLayer};
use gridpuzzle_model::constraint::{all_of, any_of, clause, connected, count, cycle, holding, iff, implies, path};
use gridpuzzle_model::{Constraint, Lit, Number, Primitive, Role, Spec, Var};
use selection::Fact;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// The name of a sentence that only defines auxiliary variables. An answer cannot break one without breaking a rule.
const DEFINITION: &str = "definition";

/// How an auxiliary variable follows from those before it.
enum Derivation {
    /// It has the one value with which this holds.
    Statement(Primitive),
    /// It says whether two cells are in one region.
    Together([Cell; 2]),
    /// It is the number of a cell's region.
    RegionNumber(Cell),
}

pub(super) struct Describer<'a> {
    grid: &'a Grid,
    lattice: Lattice,
    spec: &'a mut Spec,
    facts: HashMap<Fact, Lit>,
    values: HashMap<Cell, Var>,
    /// The size of the regions that are to be found, or 0.
    region_size: usize,
    /// For two cells that are no neighbours, whether they share one.
    flags: BTreeMap<[Cell; 2], Var>,
    /// Whether the clue that is being stated reads a doubler as its value, and not as its digit.
    reads_values: bool,
    /// Kept unless the description is for search.
    derivations: Vec<(Var, Derivation)>,
}

impl<'a> Describer<'a> {
    /// States the layers' own rules.
    pub(super) fn new(grid: &'a Grid, lattice: &Lattice, spec: &'a mut Spec) -> Self {
        let mut describer = Self {
            grid,
            lattice: lattice.clone(),
            spec,
            facts: HashMap::new(),
            values: HashMap::new(),
            region_size: grid.found_region_size().unwrap_or(0),
            flags: BTreeMap::new(),
            reads_values: grid.multipliers().next().is_some(),
            derivations: Vec::new(),
        };
        // The regions come first, as doublers speak of them.
        if let Some(size) = grid.found_region_size() {
            describer.state_regions(size);
        }
        grid.layers().iter().for_each(|layer| describer.state_layer(layer));
        describer
    }

    pub(super) fn state_clue(&mut self, index: usize, clue: &Clue) {
        let constraints = self.constraints(clue);
        self.spec.say(Meaning(&clue.kind)).named(clue.kind.name()).of_clue(index).each(constraints);
    }

    fn state_layer(&mut self, layer: &SudokuLayer) {
        match layer {
            SudokuLayer::ConnectedShading => self.state_connected("The shaded cells are connected", true),
            SudokuLayer::YinYang => {
                let blocks = self.lattice.blocks().map(|block| block.map(|it| self.lattice.flag(Flag::Shaded, it)));
                let mixed = blocks.map(|block| count(block, 1..=3));
                self.spec.say("Every 2x2 block has shaded and unshaded cells").named("block").each(mixed);
                self.state_connected("The shaded cells are connected", true);
                self.state_connected("The unshaded cells are connected", false);
                self.strengthen_like(Family::YinYang);
            }
            SudokuLayer::Cave => {
                (Family::Cave.genre().state)(self.grid, &self.lattice.shading_alone(), self.spec);
                self.strengthen_like(Family::Cave);
            }
            SudokuLayer::Loop => {
                let one_loop = cycle(self.lattice.line_graph());
                self.spec.say("The line is one loop that never branches or crosses").named("loop").that(one_loop);
            }
            SudokuLayer::Path => {
                let one_path = path(self.lattice.line_graph(), None);
                self.spec.say("The line is one path that never branches or crosses").named("path").that(one_path);
            }
            SudokuLayer::Doublers => self.state_modifiers(Flag::Doubler),
            SudokuLayer::Negators => self.state_modifiers(Flag::Negator),
            SudokuLayer::Shading
            | SudokuLayer::Regions(_)
            | SudokuLayer::Multiplied(..)
            | SudokuLayer::ExtraCells { .. } => {}
        }
    }

    fn state_connected(&mut self, sentence: &str, is_shaded: bool) {
        let shaded = |cell| self.lattice.flag(Flag::Shaded, cell);
        let graph = self.lattice.cell_graph(|cell| if is_shaded { shaded(cell) } else { !shaded(cell) });
        self.spec.say(sentence).named("connected").that(connected(graph));
    }

    fn strengthen_like(&mut self, family: Family) {
        if self.spec.is_for_search() {
            (family.genre().strengthen)(self.grid, &self.lattice.shading_alone(), self.spec);
        }
    }

    /// Constraints that together say all that a clue says.
    fn constraints(&mut self, clue: &Clue) -> Vec<Constraint> {
        let mut parts = || -> Vec<_> { clue.parts().iter().map(|part| all_of(self.constraints(part))).collect() };
        match &clue.kind {
            ClueKind::Not(_) => vec![!all_of(parts())],
            ClueKind::AllOf(_) => parts(),
            ClueKind::AnyOf(_) => vec![any_of(parts())],
            &ClueKind::Exactly(count, _) => vec![holding(parts(), count..=count)],
            ClueKind::Layered(rule) => self.layer_rule(rule, &clue.cells),
            _ => self.comparing_regions(clue).or_else(|| self.of_values(clue)).unwrap_or_else(|| self.of_digits(clue)),
        }
    }

    fn of_digits(&mut self, clue: &Clue) -> Vec<Constraint> {
        if clue.cells.iter().any(|cell| cell.is_region()) {
            self.number_regions();
        }
        let mut constraints = Vec::new();
        let stater = Stater { grid: self.grid, lattice: &self.lattice, is_for_search: self.spec.is_for_search() };
        stater.state(clue, &mut |it| constraints.push(it));
        constraints
    }

    fn layer_rule(&mut self, rule: &LayerRule, cells: &[Cell]) -> Vec<Constraint> {
        match *rule {
            LayerRule::Are(of) => cells.iter().map(|&cell| self.selected(of, cells[0], cell).into()).collect(),
            LayerRule::Count(of, tally) => vec![self.count(of, tally, cells)],
            LayerRule::Sight(of, tally) => vec![self.sight(of, tally, cells)],
            LayerRule::Area(of) => self.area(of, cells),
            LayerRule::Connected(of, size) => self.connected(of, size, cells),
            LayerRule::NoBlock(of) => self.no_block(of),
            LayerRule::Apart(of, corners) => self.apart(of, corners),
            LayerRule::Only(of, ref clue) => self.only(of, clue, cells),
            LayerRule::EachRun(of, ref clue) => self.each_run(of, clue, cells),
            LayerRule::Along(of, ref clue) => self.along(of, clue),
            LayerRule::EqualRuns(of) => self.equal_runs(of, cells),
            LayerRule::RunSums(of, ref sums) => self.run_sums(of, sums, cells),
            LayerRule::Joined => cells.windows(2).map(|pair| self.lattice.link(pair[0], pair[1]).into()).collect(),
            LayerRule::OfDigits(ref clue) => {
                let before = std::mem::replace(&mut self.reads_values, false);
                let constraints = self.constraints(&clue.over(cells));
                self.reads_values = before;
                constraints
            }
        }
    }

    /// Says what fixes an auxiliary variable.
    fn define(&mut self, variable: Var, sentence: impl Display, definition: Constraint) {
        if !self.spec.is_for_search() {
            self.derivations.push((variable, Derivation::Statement(definition.clone().into_primitive())));
        }
        self.spec.say(sentence).named(DEFINITION).that(definition);
    }

    /// A literal for whether something holds. An explanation says "`name` is" and one of the `states`.
    fn flag(&mut self, name: impl Display, states: &'static [&str; 2], sentence: &str, meaning: Constraint) -> Lit {
        let variable = self.spec.one_of(states, Role::Determined, name);
        self.define(variable, sentence, iff(variable.into(), meaning));
        variable.into()
    }

    /// A literal for whether all of some literals hold.
    fn all(&mut self, literals: &[Lit], name: impl Display, states: &'static [&str; 2], sentence: &str) -> Lit {
        let open: Vec<Lit> = literals.iter().copied().filter(|&literal| literal != Lit::TRUE).collect();
        match open[..] {
            [] => Lit::TRUE,
            [only] => only,
            _ if open.contains(&Lit::FALSE) => Lit::FALSE,
            _ => self.flag(name, states, sentence, count(open.iter().copied(), open.len()..)),
        }
    }

    /// If all the conditions hold, so does the constraint.
    fn when(&mut self, conditions: &[Lit], constraint: Constraint) -> Constraint {
        if conditions.len() > 1 && !self.spec.is_for_search() {
            return any_of([clause(conditions.iter().map(|&condition| !condition)), constraint]);
        }
        implies(self.all(conditions, "", &["", ""], ""), constraint)
    }

    fn range(&self, variable: Var) -> RangeInclusive<Number> {
        let declared = self.spec.variables()[variable.index()];
        declared.low..=declared.high
    }
}

impl Grid {
    /// Fills in the auxiliary variables of [`Self::spec`] that the filled ones fix, if it is layered.
    #[doc(hidden)]
    pub fn derive(&self, numbers: &mut [Option<Number>]) {
        if !self.is_layered() {
            return;
        }
        let lattice = self.lattice();
        let mut spec = Spec::wordless();
        lattice.declare(&mut spec);
        let mut describer = Describer::new(self, &lattice, &mut spec);
        self.clues().iter().enumerate().for_each(|(index, clue)| describer.state_clue(index, clue));
        let regions = describer.regions_drawn(numbers);
        let region = |cell| regions.as_ref().map(|regions| regions[lattice.node(cell)]);
        for &(variable, ref derivation) in &describer.derivations {
            let range = describer.range(variable);
            let number = match *derivation {
                Derivation::Together([a, b]) => region(a).map(|own| (Some(own) == region(b)).into()),
                Derivation::RegionNumber(cell) => region(cell).map(|own| range.start() + own as Number),
                Derivation::Statement(ref statement) => only_value(statement, variable, range.clone(), numbers),
            };
            numbers[variable.index()] = number.filter(|number| range.contains(number));
        }
    }
}

/// The value of a variable with which a statement holds, if there is just one and no other variable is blank.
fn only_value(
    statement: &Primitive,
    variable: Var,
    range: RangeInclusive<Number>,
    numbers: &[Option<Number>],
) -> Option<Number> {
    if statement.scope().iter().any(|&other| other != variable && numbers[other.index()].is_none()) {
        return None;
    }
    let mut fitting = range.filter(|&value| statement.holds(&|other| numbers[other.index()].unwrap_or(value)));
    fitting.next().filter(|_| fitting.next().is_none())
}
