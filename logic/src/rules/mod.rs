//! Deductions from one rule at a time. The same rules serve as steps, inside forcing nets, and for weak links.

mod clue;
mod colour;
mod counts;
mod forty_five;
mod inequality;
pub(crate) mod one_loop;
pub(crate) mod path;
pub(crate) mod regions;
mod shading;
mod stated;
mod sum;

use crate::Technique;
use crate::model::{Kind, Model};
use crate::rating::Tenths;
use crate::search::{Effect, Flow, GO_ON, Read, Search, Story};
use crate::snapshot::{Mark, Snapshot, Var, bits};
use fixedbitset::FixedBitSet;
use gridpuzzle_families::{Grid, Source};
use gridpuzzle_model::{Primitive, Spec, Statement};
use stated::{Quote, Stated};
use std::collections::HashSet;
use std::rc::Rc;

/// What a rule is used for besides steps of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Quick, and part of every forcing net.
    Local,
    /// Stated, so part of every net, but it reads much of the grid and waits until the local rules are done.
    Global,
    /// Slow or derived, so a net uses it only as a last resort.
    Wide,
    /// A short cut through local rules, which a net has no need of.
    Pattern,
}

/// A rule of a puzzle, or a consequence of some. It reads only candidates, never whether a cell is placed.
pub(crate) trait Rule {
    /// The unknowns whose losses may let it remove more.
    fn scope(&self) -> &[Var];

    fn technique(&self) -> Technique;

    fn role(&self) -> Role {
        Role::Local
    }

    /// What running it counts for, in inferences.
    fn effort(&self) -> u64 {
        20
    }

    /// What using it counts for in a what-if.
    fn moves(&self) -> usize {
        1
    }

    /// The sentence of the description that its steps quote. Such a step lists just the facts that it needs.
    fn quote(&self) -> Option<&Quote> {
        None
    }

    /// The sentence of the description that it comes from, if there is just one.
    fn sentence(&self) -> Option<usize> {
        self.quote().and_then(Quote::sentence)
    }

    /// All the sentences that it comes from.
    fn sentences(&self) -> Vec<usize> {
        self.sentence().into_iter().collect()
    }

    /// Whether its sentence is one line or mark of the setter's, and not a rule for the whole grid.
    fn is_part_of_a_mark(&self) -> bool {
        false
    }

    /// Builds its tables from the solve's own position, when it is first of use. Until then it may remove nothing.
    fn prepare(&self, _model: &Model, _board: &Snapshot) {}

    /// Cuts what it removes down to what one step, the one that [`Self::reason`] words, can argue.
    fn keep_first_argument(&self, _board: &Snapshot, _removed: &mut Vec<Mark>) {}

    /// Lists live candidates that break the rule, or returns false if it cannot hold.
    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool;

    /// Whether it removes all of some candidates, or cannot hold.
    fn removes_all(&self, board: &Snapshot, wanted: &[Mark]) -> bool {
        let mut removed = Vec::new();
        let is_possible = self.narrow(board, &mut removed);
        removed.sort_unstable();
        !is_possible || wanted.iter().all(|mark| removed.binary_search(mark).is_ok())
    }

    /// What using it here adds to its technique's lowest rating.
    fn difficulty(&self, _board: &Snapshot) -> Tenths {
        0
    }

    /// Whether no later rule of its technique can ever be easier.
    fn is_sorted_by_difficulty(&self) -> bool {
        false
    }

    /// A noun phrase, such as `the cage 10 at r1c1,r1c2`.
    fn name(&self, model: &Model) -> String;

    /// The same for as much of its clue as covers some cells.
    fn name_at(&self, model: &Model, _vars: &[Var]) -> String {
        self.name(model)
    }

    /// A clause that says that it cannot hold.
    fn failure(&self, model: &Model) -> String {
        format!("nothing satisfies {}", self.name(model))
    }

    /// Why it removes what it does here: a sentence without its conclusion.
    fn reason(&self, model: &Model, board: &Snapshot) -> String;

    /// The same for as much of its clue as covers some cells.
    fn reason_at(&self, model: &Model, board: &Snapshot, _vars: &[Var]) -> String {
        self.reason(model, board)
    }

    /// A clause for a line of a net: why it removes `target` here, or fails. By default the line names the rule.
    fn because(&self, _model: &Model, _board: &Snapshot, _target: Option<Mark>) -> Option<String> {
        None
    }

    /// Candidates whose absence is enough for it to remove `target`, or to fail. By default, all of its scope's.
    fn grounds(&self, _board: &Snapshot, _target: Option<Mark>) -> Option<Vec<Mark>> {
        None
    }
}

pub(crate) type Rules = Vec<Box<dyn Rule>>;

/// The rules of a grid beyond "these differ". Those of one technique are together. `of_regions` is what
/// [`regions::find`] found.
pub(crate) fn of(grid: &Grid, mut spec: Spec, mut of_regions: Vec<usize>, model: &Model) -> Rules {
    let mut rules = Rules::new();
    if model.is_path() {
        path::add(grid, model, &mut rules);
        return rules;
    }
    let has_digit_clues = model.has_digits() && !model.is_stated;
    let narrowers = if has_digit_clues { grid.narrowers(&mut spec) } else { Vec::new() };
    let spec = Rc::new(spec);
    let stated = Stated { grid, lattice: &grid.lattice(), spec: &spec, model };
    let mut statements: Vec<&Statement> = spec.statements().iter().collect();
    if let Some(&sizes) = of_regions.first() {
        regions::add(&stated, statements[sizes], &mut rules);
        of_regions.sort_unstable();
        let others = statements.into_iter().enumerate().filter(|(at, _)| of_regions.binary_search(at).is_err());
        statements = others.map(|(_, statement)| statement).collect();
    }
    if has_digit_clues {
        let is_named = |statement: &Statement, name| spec.sentence(statement).is_some_and(|it| it.name == name);
        let is_clue = |statement: &Statement| {
            let clue = spec.sentence(statement).and_then(|sentence| sentence.clue);
            clue.is_some_and(|clue| matches!(grid.source(clue), Source::Rule(_)))
        };
        // A clue's statement with no propagator for digits is reasoned on like a pencil puzzle's.
        let narrowed: HashSet<_> = narrowers.iter().map(|it| &raw const spec.statements()[it.statement()]).collect();
        let is_covered = |statement: &Statement| {
            narrowed.contains(&std::ptr::from_ref(statement))
                || matches!(statement.primitive, Primitive::AllDifferent(_))
        };
        clue::add(grid, &spec, narrowers, model, &mut rules);
        colour::add(statements.extract_if(.., |statement| is_named(statement, "colour")), &mut rules);
        inequality::add(grid, model, &mut rules);
        // The candidates already keep to the puzzle's digits.
        statements.retain(|statement| !(is_clue(statement) && is_covered(statement) || is_named(statement, "value")));
    }
    if model.has_digits() {
        forty_five::add(&stated, &mut rules);
    }
    one_loop::add(&stated, &mut statements, &mut rules);
    shading::crossing::add(&stated, &statements, &mut rules);
    stated.add(&statements, &mut rules);
    // What a note says of the answer is told before the next note is made.
    let is_hidden = |rule: &dyn Rule| rule.scope().first().is_some_and(|&var| !model.is_visible(var));
    rules.sort_by_key(|rule| (rule.technique() as usize, is_hidden(&**rule)));
    rules
}

/// How many of some unknowns have more than one candidate.
pub(crate) fn undecided(board: &Snapshot, vars: &[Var]) -> usize {
    vars.iter().filter(|&&var| !board.has_at_most_one(var)).count()
}

/// The rules that may have something new to say.
pub(crate) struct Agenda {
    to_narrow: FixedBitSet,
}

impl Agenda {
    pub fn new(model: &Model) -> Self {
        let mut all = FixedBitSet::with_capacity(model.rules.len());
        all.insert_range(..);
        Self { to_narrow: all }
    }

    pub fn wake(&mut self, model: &Model, var: Var) {
        self.to_narrow.extend(model.watchers[var].iter().copied());
    }

    fn is_awake(&self, id: usize) -> bool {
        self.to_narrow.contains(id)
    }

    /// A rule that cannot hold.
    pub fn broken_rule<'a>(&self, model: &'a Model, board: &Snapshot) -> Option<&'a dyn Rule> {
        let woken = self.to_narrow.ones().map(|id| &*model.rules[id]);
        let stated = woken.filter(|rule| matches!(rule.role(), Role::Local | Role::Global));
        stated.into_iter().find(|rule| !rule.narrow(board, &mut Vec::new()))
    }
}

/// The steps of the rules that belong to the technique being tried.
pub(crate) fn find(search: &mut Search) -> Flow {
    let (model, board, technique) = (search.view.model, search.view.board, search.technique as usize);
    let [start, end] =
        [0, 1].map(|past| model.rules.partition_point(|rule| (rule.technique() as usize) < technique + past));
    let mut next = start;
    while let Some(id) = next_in(&search.memory.agenda.to_narrow, next, end) {
        next = id + 1;
        let rule = &model.rules[id];
        let (rating, mut removed) = (search.floor + rule.difficulty(board), Vec::new());
        if rating >= search.limit && rule.is_sorted_by_difficulty() {
            break;
        } else if rating >= search.limit {
            continue;
        }
        search.tick()?;
        rule.prepare(model, board);
        if !rule.narrow(board, &mut removed) {
            continue;
        }
        search.memory.agenda.to_narrow.set(id, !removed.is_empty());
        if removed.is_empty() {
            continue;
        }
        rule.keep_first_argument(board, &mut removed);
        if rule.quote().is_some() {
            stated::offer(search, id, rating, removed)?;
            continue;
        }
        let first = removed[0];
        search.offer(rating, effect(model, board, removed), || story(model, board, id, Some(first)))?;
    }
    GO_ON
}

/// Why a rule removes some candidates, of which the `first` is known where the unknowns are not digits.
pub(crate) fn story(model: &Model, board: &Snapshot, id: usize, first: Option<Mark>) -> Story {
    let rule = &model.rules[id];
    let vars = match rule.grounds(board, first).filter(|_| model.kind == Kind::Other || model.is_stated) {
        Some(grounds) => grounds.chunk_by(|a, b| a.var == b.var).map(|marks| marks[0].var).collect(),
        None => rule.scope().to_vec(),
    };
    let known = vars.iter().filter(|&&var| model.has_digits() || board.has_at_most_one(var));
    let premises = known.flat_map(|&var| board.marks(var)).collect();
    Story { cells: vars, reads: vec![Read::Rule(id)], ..Story::new(rule.reason(model, board), premises) }
}

/// What leaves one digit in one cell, and changes no other, is told as a placement.
fn effect(model: &Model, board: &Snapshot, removed: Vec<Mark>) -> Effect {
    let var = removed[0].var;
    if model.has_digits() && removed.iter().all(|mark| mark.var == var) {
        let left = removed.iter().fold(board.mask(var), |left, mark| left & !(1 << mark.bit));
        if left.is_power_of_two() {
            return Effect::place(Mark { var, bit: left.trailing_zeros() as usize });
        }
    }
    Effect::remove(model, board, removed)
}

/// The first member of a set from `start` on, if it is before `end`.
fn next_in(set: &FixedBitSet, start: usize, end: usize) -> Option<usize> {
    let size = usize::BITS as usize;
    let words = set.as_slice().iter().enumerate().take(end.div_ceil(size)).skip(start / size);
    let mut members = words.flat_map(|(at, &word)| bits(word as u64).map(move |bit| at * size + bit));
    members.find(|&member| member >= start).filter(|&member| member < end)
}
