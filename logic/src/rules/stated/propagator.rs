//! Any statement, or several that share auxiliary variables, through the engine's propagation.

use super::renumber::renumbered;
use super::{Quote, Stated};
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::{Role, Rule, undecided};
use crate::snapshot::{Mark, Snapshot, Var};
use crate::{Technique, words};
use gridpuzzle_engine::{Config, Heuristic, Incremental, Int, Lit, Search};
use gridpuzzle_model::{self as description, Constraint, Number, Primitive, Spec, Variable};
use std::cell::RefCell;

/// Up to this many fillings of a compound statement are tried one by one, which finds more than propagating its parts.
const MOST_FILLINGS: usize = 256;

/// A rule that reads more unknowns than this waits in a net until the smaller ones are done.
const MOST_LOCAL: usize = 32;

/// The most values of an unknown that the engine is told of one by one. Of more, it gets the lowest and the highest.
const MOST_VALUES: Number = 64;

pub(super) struct Propagator {
    /// The statements, over [`Self::variables`].
    parts: Vec<(Quote, Primitive)>,
    /// Those of the scope, then the auxiliary ones.
    variables: Vec<Variable>,
    scope: Vec<Var>,
    /// For each unknown of the scope, the number that its bit 0 stands for.
    bases: Vec<Number>,
    /// Built when first needed, and kept unless it depends on the position.
    engine: RefCell<Option<Engine>>,
}

struct Engine {
    solver: Incremental,
    integers: Vec<Int>,
    /// The literal that says that a candidate is true.
    candidates: Vec<(Mark, Lit)>,
}

impl Propagator {
    pub fn new(stated: &Stated, parts: &[(Quote, &Primitive)]) -> Self {
        let mut read = Vec::new();
        for (_, primitive) in parts {
            primitive.for_each_variable(&mut |variable| read.push(variable.index()));
        }
        read.sort_unstable();
        read.dedup();
        let new = |old: description::Var| description::Var::from_index(read.partition_point(|&it| it < old.index()));
        let scope: Vec<Var> = read.iter().copied().take_while(|&var| var < stated.model.open.vars().len()).collect();
        Self {
            parts: parts.iter().map(|(quote, primitive)| (quote.clone(), renumbered(primitive, &new))).collect(),
            variables: read.iter().map(|&index| stated.spec.variables()[index]).collect(),
            bases: scope.iter().map(|&var| stated.model.number_at(Mark { var, bit: 0 })).collect(),
            scope,
            engine: RefCell::default(),
        }
    }

    fn has_auxiliaries(&self) -> bool {
        self.variables.len() > self.scope.len()
    }

    fn is_about_a_graph(&self) -> bool {
        matches!(self.parts[0].1, Primitive::Graph { .. })
    }

    fn has_few_fillings(&self, board: &Snapshot) -> bool {
        let is_compound = !self.parts[0].1.parts().is_empty();
        let most = if is_compound && self.scope.len() <= MOST_LOCAL { MOST_FILLINGS } else { 1 };
        let times = |fillings: usize, &var: &Var| Some(fillings * board.count(var)).filter(|&it| it <= most);
        !self.has_auxiliaries() && self.scope.iter().try_fold(1, times).is_some()
    }

    /// Keeps the candidates of the fillings that the statement's definition accepts.
    fn try_fillings(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let options: Vec<Vec<Mark>> = self.scope.iter().map(|&var| board.marks(var).collect()).collect();
        let mut unused = options.clone();
        let mut filling = Vec::new();
        let mut is_possible = false;
        for mut number in 0..options.iter().map(Vec::len).product() {
            filling.clear();
            for marks in &options {
                filling.push(marks[number % marks.len()]);
                number /= marks.len();
            }
            if self.parts[0].1.holds(&|at| self.bases[at.index()] + filling[at.index()].bit as Number) {
                is_possible = true;
                unused.iter_mut().zip(&filling).for_each(|(marks, used)| marks.retain(|mark| mark != used));
            }
        }
        if is_possible {
            removed.extend(unused.into_iter().flatten());
        }
        is_possible
    }

    fn is_wide(variable: &Variable) -> bool {
        variable.high.abs_diff(variable.low) >= MOST_VALUES.unsigned_abs()
    }

    /// `None` if the engine refuses the statements, which then deduce nothing.
    fn build(&self, board: &Snapshot) -> Option<Engine> {
        let mut spec = Spec::wordless();
        for (at, variable) in self.variables.iter().enumerate() {
            let mut range = variable.low..=variable.high;
            if at < self.scope.len() && Self::is_wide(variable) {
                let numbers = board.marks(self.scope[at]).map(|mark| self.bases[at] + mark.bit as Number);
                range = numbers.clone().min()?..=numbers.max()?;
            }
            spec.variable(range, variable.role);
        }
        spec.imply().each(self.parts.iter().map(|(_, primitive)| Constraint::from_primitive(primitive.clone())));
        let mut lowered = spec.lower(&|| true)?;
        let mut candidates = Vec::new();
        for (at, (&var, variable)) in self.scope.iter().zip(spec.variables()).enumerate() {
            for number in (variable.low..=variable.high).take_while(|_| !Self::is_wide(variable)) {
                let literal = lowered.literal(description::Var::from_index(at).is(number));
                candidates.push((Mark { var, bit: (number - self.bases[at]) as usize }, literal));
            }
        }
        let (model, integers) = lowered.into_parts();
        // Backing off would make the result depend on earlier calls.
        let search = Search::new().config(Config::default().without(Heuristic::Backoff));
        Some(Engine { solver: search.incremental(model).ok()?, integers, candidates })
    }

    fn propagate(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let mut engine = self.engine.borrow_mut();
        if engine.is_none() || self.variables[..self.scope.len()].iter().any(Self::is_wide) {
            *engine = self.build(board);
        }
        let Some(Engine { solver, integers, candidates }) = &mut *engine else { return true };
        let gone = candidates.iter().filter(|&&(mark, _)| !board.has(mark));
        let assumptions: Vec<Lit> = gone.map(|&(_, literal)| !literal).collect();
        let Some(left) = solver.propagate(&assumptions) else { return false };
        for ((&var, &base), &integer) in self.scope.iter().zip(&self.bases).zip(&*integers) {
            if board.has_at_most_one(var) {
                continue;
            }
            let mut kept = left.values(integer).map(|number| (number - i64::from(base)) as usize).peekable();
            for mark in board.marks(var) {
                while kept.next_if(|&bit| bit < mark.bit).is_some() {}
                if kept.peek() != Some(&mark.bit) {
                    removed.push(mark);
                }
            }
        }
        true
    }

    /// The different sentences, joined.
    fn sentences(&self) -> String {
        let mut seen = std::collections::HashSet::new();
        words::list(self.parts.iter().map(|(quote, _)| &*quote.text).filter(|&text| seen.insert(text)), "; ")
    }
}

impl Rule for Propagator {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn technique(&self) -> Technique {
        Technique::Rule
    }

    fn role(&self) -> Role {
        if self.scope.len() <= MOST_LOCAL { Role::Local } else { Role::Global }
    }

    fn effort(&self) -> u64 {
        200 + 10 * self.variables.len() as u64
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        if self.has_few_fillings(board) { self.try_fillings(board, removed) } else { self.propagate(board, removed) }
    }

    fn difficulty(&self, board: &Snapshot) -> Tenths {
        [3, 3, 4, 6, 9, 11, 14][undecided(board, &self.scope).min(6)]
    }

    fn quote(&self) -> Option<&Quote> {
        Some(&self.parts[0].0)
    }

    /// What such a rule finds in different cells may have nothing in common.
    fn keep_first_argument(&self, _: &Snapshot, removed: &mut Vec<Mark>) {
        if self.has_auxiliaries() || self.is_about_a_graph() {
            let first = removed[0].var;
            removed.retain(|mark| mark.var == first);
        }
    }

    fn name(&self, _: &Model) -> String {
        format!("the rule \"{}\"", self.sentences())
    }

    fn failure(&self, model: &Model) -> String {
        format!("{} is broken", self.name(model))
    }

    fn reason(&self, _: &Model, _: &Snapshot) -> String {
        self.sentences()
    }
}
