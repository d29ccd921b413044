//! From a grid to its description: the variables of its lattice, the statements of its genre, then those of its clues.

pub(crate) mod automata;
pub(crate) mod cliques;
mod clues;
pub(crate) mod implied_sums;
mod layers;
mod meaning;
pub(crate) mod merged_sums;
pub(crate) mod queens;
mod ranks;
mod regex;
pub(crate) mod searched;
mod sets;

use crate::{Cell, Clue, ClueKind, Grid, Key, Lattice, Layer, Spot, Value};
use gridpuzzle_model::constraint::among;
use gridpuzzle_model::{Number, Spec, Var};

/// The clues that are stated between looks at the budget. A large one can take a fraction of a millisecond.
const CLUES_BETWEEN_POLLS: usize = 256;

/// What a setter wrote that gives rise to a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The rule at this index of [`Grid::clues`].
    Rule(usize),
    /// The clue that is printed in this cell.
    Given(Cell),
    /// The mark at this spot.
    Mark(Spot),
}

/// Whether a description for search has the statements that follow from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implied {
    /// It has them.
    Included,
    /// It is quicker to build, and slower to search.
    LeftOut,
}

impl Grid {
    /// The puzzle's rules, with their sentences. Its first variables are [`Self::keys`].
    #[doc(hidden)]
    pub fn spec(&self) -> Spec {
        self.describe_for_people(Spec::new())
    }

    /// The same statements without words.
    #[doc(hidden)]
    pub fn wordless_spec(&self) -> Spec {
        self.describe_for_people(Spec::wordless())
    }

    fn describe_for_people(&self, mut spec: Spec) -> Spec {
        let lattice = self.lattice();
        self.describe(&lattice, &mut spec, &|| true);
        (self.genre().restate)(self, &lattice, &mut spec);
        spec
    }

    /// The statements that search needs. `None` if `keep_going`, which is asked only for a large puzzle, says no.
    #[doc(hidden)]
    pub fn search_spec(&self, implied: Implied, keep_going: &dyn Fn() -> bool) -> Option<Spec> {
        self.describe_for_search(Spec::for_search(), implied, keep_going)
    }

    pub(crate) fn describe_for_search(
        &self,
        mut spec: Spec,
        implied: Implied,
        keep_going: &dyn Fn() -> bool,
    ) -> Option<Spec> {
        let lattice = self.lattice();
        self.describe(&lattice, &mut spec, keep_going)?;
        if implied == Implied::Included {
            (self.genre().strengthen)(self, &lattice, &mut spec);
        }
        Some(spec)
    }

    fn describe(&self, lattice: &Lattice, spec: &mut Spec, keep_going: &dyn Fn() -> bool) -> Option<()> {
        self.declare(lattice, spec);
        // Moving the statements as their list grows would be a good part of the work.
        let usual = if self.has_digits() { 3 * self.side() * self.corners().len() } else { 3 * lattice.len() };
        spec.reserve(0, usual + self.clues().len());
        match self.custom() {
            Some(custom) => custom.state(spec),
            None => (self.genre().state)(self, lattice, spec),
        }
        if let Some(state) = self.genre().mark {
            for ((spot, numbers), index) in self.marks().zip(self.clues().len() + self.slots.len()..) {
                let first = spec.sentences().len();
                state(lattice, spot, numbers, spec);
                spec.attribute(first, index);
            }
        }
        if self.has_lone_clues() || self.genre().clue.is_some() {
            for (cell, value) in self.printed_cells() {
                self.state_given(lattice, cell, value, spec);
            }
        }
        if self.is_layered() {
            let mut describer = layers::Describer::new(self, lattice, spec);
            let mut clues = self.clues().iter().enumerate();
            clues.try_for_each(|(index, clue)| keep_going().then(|| describer.state_clue(index, clue)))?;
            describer.finish_regions();
            return Some(());
        }
        for (index, clue) in self.clues().iter().enumerate() {
            if index % CLUES_BETWEEN_POLLS == CLUES_BETWEEN_POLLS - 1 && !keep_going() {
                return None;
            }
            let stater = clues::Stater { grid: self, lattice, is_for_search: spec.is_for_search() };
            let mut saying = spec.say(meaning::Meaning(&clue.kind)).named(clue.kind.name()).of_clue(index);
            stater.state(clue, &mut |constraint| {
                saying.that(constraint);
            });
        }
        Some(())
    }

    fn declare(&self, lattice: &Lattice, spec: &mut Spec) {
        lattice.declare(spec);
        let mut give = |key, value| spec.give(lattice.variable(key), Some(self.number(key, value)));
        if self.givens_are_answers() {
            self.printed_cells().for_each(|(cell, value)| give(Key::Cell(cell), value));
        }
        self.given_colours.iter().for_each(|(&cell, &colour)| give(Key::Colour(cell), colour));
        let has_gaps = |digits: &crate::ValueSet| digits.len() < lattice.range(Layer::Numbers).count();
        if let Some(digits) = self.custom_digits().filter(has_gaps) {
            let is_digit = |cell| among([lattice.number(cell)], digits.iter().map(Number::from), 1..);
            let cells = self.cells().chain(self.extra_groups().into_iter().flat_map(|(_, cells)| cells));
            spec.say(format_args!("The digits are {digits:?}")).named("value").each(cells.map(is_digit));
        }
    }

    /// Whether each printed clue says something by itself, so that one can be added or taken away like any rule.
    #[doc(hidden)]
    pub fn has_lone_clues(&self) -> bool {
        let genre = self.genre();
        let shapes_lattice = genre.givens_block || genre.answer == [Layer::Bridges];
        self.custom().map_or(genre.clue.is_some() && !shapes_lattice, |custom| !custom.clues.is_empty())
    }

    /// Adds what a [lone clue](Self::has_lone_clues) would say in a cell, whether or not it is printed there.
    #[doc(hidden)]
    pub fn state_given(&self, lattice: &Lattice, cell: Cell, value: Value, spec: &mut Spec) {
        let first = spec.sentences().len();
        if let Some(custom) = self.custom() {
            custom.state_clue(cell, value, spec);
        } else if let Some(state) = self.genre().clue {
            state(self, lattice, cell, value, spec);
        }
        spec.attribute(first, self.clues().len() + self.index(cell));
    }

    /// What the `clue` of one of the puzzle's sentences stands for.
    #[doc(hidden)]
    pub fn source(&self, clue: usize) -> Source {
        let Some(place) = clue.checked_sub(self.clues().len()) else { return Source::Rule(clue) };
        let mark = place.checked_sub(self.slots.len()).and_then(|index| self.marks().nth(index));
        mark.map_or(Source::Given(self.cell_at(place)), |(spot, _)| Source::Mark(spot))
    }

    /// Whether a clue of this grid holds when each cell has the value that `value_of` gives it. A clue that
    /// depends on a layer is taken to hold.
    pub fn clue_holds(&self, clue: &Clue, value_of: &dyn Fn(Cell) -> Value) -> bool {
        // It speaks of lines, so no value of a cell can break it.
        if clue.kind == ClueKind::VisitsEveryPoint || clue.is_about_layers() || self.multipliers().next().is_some() {
            return true;
        }
        // With no holes, a variable's number tells its cell.
        let whole = Lattice::new(self.rows, self.columns, &[Layer::Numbers], &[]);
        let number_of = |at: Var| value_of(Cell::new(at.index() / self.columns, at.index() % self.columns)).into();
        let mut holds = true;
        clues::Stater { grid: self, lattice: &whole, is_for_search: false }.state(clue, &mut |constraint| {
            holds = holds && constraint.into_primitive().holds(&number_of);
        });
        holds
    }

    /// Whether a clue needs the propagators that are only for grids of at most 64 digits.
    pub(crate) fn needs_few_digits(&self, clue: &Clue) -> bool {
        let mut needs = false;
        clues::Stater { grid: self, lattice: &self.lattice(), is_for_search: false }.state(clue, &mut |constraint| {
            needs |= constraint.into_primitive().has_digit_rule();
        });
        needs
    }
}
