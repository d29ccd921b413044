//! Puzzles whose rules their author states.

use crate::genre::{Genre, Givens, Shape};
use crate::{Cell, Family, Grid, GridBuilder, GridError, Lattice, Layer, Value, limits};
use gridpuzzle_model::{Constraint, Number, Role, Saying, Spec, Var};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// [`Grid`] answers the rest from the puzzle's [`Custom`].
pub(crate) static GENRE: Genre = Genre {
    name: "custom",
    title: "Custom puzzle",
    rules: |grid| grid.custom().map(Custom::rules).unwrap_or_default(),
    shape: Shape::Any,
    ..Genre::PLAIN
};

/// All that an author stated, apart from the givens and the rooms, which the grid keeps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Custom {
    /// The name of the genre.
    pub genre: String,
    /// The rules in prose, if the author gave them.
    pub prose: Option<String>,
    /// The unknowns of the answer.
    pub lattice: Lattice,
    /// What is printed in the cells.
    pub givens: Givens,
    /// Text in cells that is only drawn.
    pub labels: BTreeMap<Cell, String>,
    /// The names of the auxiliary variables, which follow the lattice's.
    pub names: Vec<String>,
    /// The variables and every statement, whether or not its clue is printed.
    pub spec: Spec,
    /// The cell and the value of each clue that a sentence of [`Self::spec`] names.
    pub clues: Vec<(Cell, Value)>,
    /// The sentences of each clue.
    sentences: BTreeMap<(Cell, Value), Vec<usize>>,
}

/// The most sentences that stand in for the prose of the rules.
const SENTENCES_PRINTED: usize = 8;

impl Custom {
    fn rules(&self) -> String {
        self.prose.clone().unwrap_or_else(|| {
            let mut seen = std::collections::HashSet::new();
            let texts = self.spec.sentences().iter().map(|sentence| sentence.text.trim_end_matches('.'));
            let different = texts.filter(|&text| seen.insert(text)).take(SENTENCES_PRINTED);
            different.map(|text| format!("{text}.")).collect::<Vec<_>>().join(" ")
        })
    }

    /// What is added to a [`Value`] of a cell to give its number, so that negative and large numbers fit in one.
    pub(crate) fn offset(&self) -> Number {
        let (low, high) = self.lattice.range(Layer::Numbers).into_inner();
        if low >= 0 && high < Value::MAX.into() { 0 } else { low }
    }

    /// The values that the author gave a meaning in a cell.
    pub(crate) fn clue_values(&self, cell: Cell) -> impl Iterator<Item = Value> + '_ {
        self.sentences.range((cell, 0)..=(cell, Value::MAX)).map(|(&(_, value), _)| value)
    }

    /// Adds the auxiliary variables and the statements that need no clue.
    pub(crate) fn state(&self, spec: &mut Spec) {
        for variable in &self.spec.variables()[self.lattice.len()..] {
            spec.variable(variable.low..=variable.high, Role::Auxiliary);
        }
        for index in (0..self.spec.sentences().len()).filter(|&index| self.spec.sentences()[index].clue.is_none()) {
            self.repeat(index, spec);
        }
    }

    pub(crate) fn state_clue(&self, cell: Cell, value: Value, spec: &mut Spec) {
        for &index in self.sentences.get(&(cell, value)).into_iter().flatten() {
            self.repeat(index, spec);
        }
    }

    fn repeat(&self, sentence: usize, spec: &mut Spec) {
        let all = self.spec.statements();
        let first = all.partition_point(|statement| statement.sentence < Some(sentence));
        let own = all[first..].iter().take_while(|statement| statement.sentence == Some(sentence));
        spec.say(&self.spec.sentences()[sentence].text)
            .each(own.map(|statement| Constraint::from_primitive(statement.primitive.clone())));
    }
}

/// A puzzle of your own, as it is being stated. Nothing fails until [`Self::build`], which names the first fault.
#[derive(Clone, Debug)]
pub struct Puzzle {
    custom: Custom,
    givens: Vec<(Cell, Number)>,
    rooms: Option<Vec<Vec<Cell>>>,
    symbols: Vec<String>,
}

impl Puzzle {
    /// Starts a puzzle of a genre with this name, whose answer is the unknowns of a lattice.
    pub fn new(genre: impl Into<String>, lattice: &Lattice) -> Self {
        let mut spec = Spec::new();
        lattice.declare(&mut spec);
        let custom = Custom {
            genre: genre.into(),
            prose: None,
            lattice: lattice.clone(),
            givens: Givens::Answers,
            labels: BTreeMap::new(),
            names: Vec::new(),
            spec,
            clues: Vec::new(),
            sentences: BTreeMap::new(),
        };
        Self { custom, givens: Vec::new(), rooms: None, symbols: Vec::new() }
    }

    /// Makes an auxiliary variable: one that helps to state the rules, and is no part of the answer.
    pub fn variable(&mut self, name: impl Into<String>, values: RangeInclusive<Number>) -> Var {
        self.custom.names.push(name.into());
        self.custom.spec.variable(values, Role::Auxiliary)
    }

    /// Starts a rule, with the sentence that checks and explanations quote.
    pub fn say(&mut self, sentence: impl Display) -> Saying<'_> {
        self.custom.spec.say(sentence)
    }

    /// Starts a rule that holds only if `value` is [given](Self::given) in `cell`.
    ///
    /// State it for every cell and value that a setter could print, and clues can be read off an answer, which lets
    /// the puzzle be generated. Once a puzzle has such rules, its givens are clues and not parts of the answer.
    pub fn clue(&mut self, cell: Cell, value: Value, sentence: impl Display) -> Saying<'_> {
        let Custom { spec, clues, sentences, .. } = &mut self.custom;
        sentences.entry((cell, value)).or_default().push(spec.sentences().len());
        clues.push((cell, value));
        spec.say(sentence).of_clue(clues.len() - 1)
    }

    /// Prints a [clue](Self::clue) in a cell or, in a puzzle that has none, the cell's answer.
    pub fn given(&mut self, cell: Cell, value: Number) -> &mut Self {
        self.givens.push((cell, value));
        self
    }

    /// Draws the clues 1, 2 and so on as these texts. `white` and `black` are drawn as circles.
    pub fn symbols(&mut self, symbols: impl IntoIterator<Item = impl Into<String>>) -> &mut Self {
        self.symbols = symbols.into_iter().map(Into::into).collect();
        self
    }

    /// Draws walls round rooms. They mean only what the statements say of them.
    pub fn rooms(&mut self, rooms: Vec<Vec<Cell>>) -> &mut Self {
        self.rooms = Some(rooms);
        self
    }

    /// Draws small text in the corner of a cell. It means only what the statements say of it.
    pub fn label(&mut self, cell: Cell, text: impl Into<String>) -> &mut Self {
        self.custom.labels.insert(cell, text.into());
        self
    }

    /// Sets the rules that are printed under the picture, in place of the sentences.
    pub fn rules(&mut self, prose: impl Into<String>) -> &mut Self {
        self.custom.prose = Some(prose.into());
        self
    }

    /// Checks that the puzzle is well formed. Rules that merely contradict each other are no error.
    pub fn build(&self) -> Result<Grid, GridError> {
        let mut custom = self.custom.clone();
        custom.givens = self.kind_of_givens();
        validate(&custom)?;
        let offset = if custom.givens == Givens::Answers { custom.offset() } else { 0 };
        let lattice = &self.custom.lattice;
        let mut builder = GridBuilder::new(Family::Custom, lattice.rows(), lattice.columns());
        builder = lattice.holes().fold(builder, GridBuilder::block);
        for &(cell, number) in &self.givens {
            let value = number.checked_sub(offset).and_then(|value| value.try_into().ok());
            let value = value.ok_or_else(|| GridError::new(format!("{cell} cannot hold {number}")))?;
            builder = builder.given(cell, value);
        }
        if let Some(rooms) = &self.rooms {
            builder = builder.regions(rooms.clone());
        }
        builder.custom(Arc::new(custom)).build()
    }

    fn kind_of_givens(&self) -> Givens {
        let values = || self.custom.clues.iter().map(|&(_, value)| value);
        match values().min().zip(values().max()) {
            None => Givens::Answers,
            Some((low, high)) if self.symbols.is_empty() => Givens::Numbers { low, high, may_hide: false },
            Some(_) => Givens::Symbols(self.symbols.iter().cloned().map(Into::into).collect()),
        }
    }
}

fn validate(custom: &Custom) -> Result<(), GridError> {
    let Custom { lattice, spec, .. } = custom;
    let fail = |cause: String| Err(GridError::new(cause));
    if lattice.cells().next().is_none() || lattice.rows().max(lattice.columns()) > limits::SIDE {
        return fail(format!("a puzzle needs a cell, and has at most {} rows and columns", limits::SIDE));
    }
    let (low, high) = lattice.range(Layer::Numbers).into_inner();
    if low > high {
        return fail(format!("the cells have the empty range {low} to {high}"));
    }
    if high.abs_diff(low) >= Value::MAX.into() {
        return fail(format!("the cells range from {low} to {high}, past the limit of {} values", Value::MAX));
    }
    let mut names = std::collections::HashSet::new();
    for (name, variable) in custom.names.iter().zip(&spec.variables()[lattice.len()..]) {
        if variable.low > variable.high {
            return fail(format!("the variable {name:?} has the empty range {} to {}", variable.low, variable.high));
        }
        // JSON writes literals such as `!x` and `x<=3` with these.
        let is_plain = !name.is_empty() && name.trim() == name && !name.contains(['!', '=', '<', '>', ':', '*']);
        if !is_plain || name.parse::<crate::Key>().is_ok() || !names.insert(name) {
            return fail(format!("the variable {name:?} needs a name of its own, with none of `!=<>:*` in it"));
        }
    }
    let marked = custom.clues.iter().map(|&(cell, _)| cell).chain(custom.labels.keys().copied());
    if let Some(cell) = marked.into_iter().find(|&cell| !lattice.contains(cell)) {
        return fail(format!("{cell} has a clue or a label, but is not in the grid"));
    }
    if let Givens::Symbols(symbols) = &custom.givens
        && let Some((cell, value)) = custom.clues.iter().find(|&&(_, value)| custom.givens.name(value).is_none())
    {
        return fail(format!("the clue {value} at {cell} has no symbol: those are 1 to {}", symbols.len()));
    }
    spec.validate().map_err(|error| GridError::in_statement(error.to_string(), error.sentence()))
}
