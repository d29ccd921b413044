//! Solving one model many times under assumptions.

use super::Search;
use crate::bits::Mask;
use crate::cdcl::{Cdcl, Progress};
use crate::plan::Plan;
use crate::store::Literal;
use crate::{Budget, Int, Lit, Model, ModelError, Stats, Value};

/// The outcome of [`Incremental::solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A solution in which every assumption holds, with a value for every variable.
    Satisfiable(Vec<Value>),
    /// Some of the assumptions, in their order, that cannot hold together. It need not be the smallest such set.
    /// If it is empty, the model has no solution at all.
    Unsatisfiable(Vec<Lit>),
    /// The budget ran out.
    Interrupted,
}

/// A model that is solved again and again under different assumptions, keeping what it learns.
///
/// A call is cheapest when its assumptions begin as the last call's did, so put those that change last.
/// A literal that the model does not know counts as false.
///
/// ```
/// use gridpuzzle_engine::{Answer, Budget, Model, Search, rules::Ineq};
///
/// let mut model = Model::new(1);
/// let [a, b] = [(); 2].map(|()| model.variable(1..=3));
/// model.add(Ineq::new(a, b));
/// let a_is_two = model.literal(a, [2..=2]);
/// let b_is_two = model.literal(b, [2..=2]);
/// let mut solver = Search::new().incremental(model)?;
///
/// assert_eq!(solver.solve(&[a_is_two], &Budget::new()), Answer::Satisfiable(vec![2, 3]));
/// let both = [a_is_two, b_is_two];
/// assert_eq!(solver.solve(&both, &Budget::new()), Answer::Unsatisfiable(both.to_vec()));
/// assert_eq!(solver.propagate(&[b_is_two]).and_then(|left| left.fixed(a)), Some(1));
/// # Ok::<(), gridpuzzle_engine::ModelError>(())
/// ```
pub struct Incremental {
    /// `None` if propagation alone showed that the model has no solution.
    cdcl: Option<Box<Cdcl>>,
    /// The present assumptions, without those that are constants.
    literals: Vec<Literal>,
}

/// What propagation has left of each variable. Every value of every solution is there, and perhaps others.
#[derive(Clone, Copy)]
pub struct Propagated<'a> {
    plan: &'a Plan,
    domains: &'a [Mask],
}

impl Search {
    /// Prepares a model for solving under assumptions, on one thread. Only the seed and the [`Config`](crate::Config)
    /// carry over from these options.
    pub fn incremental(&self, model: Model) -> Result<Incremental, ModelError> {
        let cdcl = Plan::prepare(model, &self.config)?.map(|(plan, root)| Box::new(Self::cdcl(plan, root, self.seed)));
        Ok(Incremental { cdcl, literals: Vec::new() })
    }
}

impl Incremental {
    /// Looks for one solution in which every assumption holds.
    pub fn solve(&mut self, assumptions: &[Lit], budget: &Budget) -> Answer {
        let cdcl = match self.assume(assumptions) {
            Ok(cdcl) => cdcl,
            Err(core) => return Answer::Unsatisfiable(core),
        };
        if !assumptions.is_empty() {
            cdcl.stop_local_search();
        }
        match cdcl.run(Search::limit(cdcl, budget), &mut budget.meter()) {
            Progress::Solution => {
                let mut values = Vec::new();
                cdcl.plan.decode(&cdcl.store.domains, &mut values);
                Answer::Satisfiable(values)
            }
            Progress::Exhausted => Answer::Unsatisfiable(cdcl.core().map(Lit::from_literal).collect()),
            Progress::Paused => Answer::Interrupted,
        }
    }

    /// What propagation leaves under the assumptions, with no search. `None` if it finds a contradiction.
    ///
    /// It also uses whatever [`Self::solve`] has learnt. For the rules' own deductions alone, never call that.
    pub fn propagate(&mut self, assumptions: &[Lit]) -> Option<Propagated<'_>> {
        let cdcl = self.assume(assumptions).ok()?;
        let is_consistent = cdcl.propagate_assumptions();
        is_consistent.then_some(Propagated { plan: &cdcl.plan, domains: &cdcl.store.domains })
    }

    /// The work of all calls so far.
    pub fn stats(&self) -> Stats {
        self.cdcl.as_ref().map(|cdcl| cdcl.stats).unwrap_or_default()
    }

    /// Hands the assumptions to CDCL. Fails with a core if no search is needed to find one.
    fn assume(&mut self, assumptions: &[Lit]) -> Result<&mut Cdcl, Vec<Lit>> {
        let cdcl = self.cdcl.as_mut().ok_or_else(Vec::new)?;
        self.literals.clear();
        for &lit in assumptions {
            match lit.as_literal() {
                Some(literal) if (literal.word as usize) < cdcl.store.domains.len() => self.literals.push(literal),
                None if lit == Lit::TRUE => {}
                Some(_) | None => return Err(vec![lit]),
            }
        }
        cdcl.assume(&self.literals);
        Ok(cdcl)
    }
}

impl Propagated<'_> {
    /// Whether a literal holds, if that is decided.
    pub fn truth(&self, lit: Lit) -> Option<bool> {
        let Some(Literal { word, values }) = lit.as_literal() else { return Some(lit == Lit::TRUE) };
        let domain = self.domains.get(word as usize).copied().unwrap_or(0);
        if domain & values == 0 {
            Some(false)
        } else if domain & !values == 0 {
            Some(true)
        } else {
            None
        }
    }

    /// The values left to a variable, smallest first. One of another model has none.
    pub fn values(&self, variable: impl Into<Int>) -> impl Iterator<Item = i64> {
        let int = variable.into();
        let left = |index: usize| -> Vec<Value> {
            let is_known = index < self.plan.variable_count();
            if is_known { self.plan.values_of(index, self.domains).collect() } else { Vec::new() }
        };
        let digits: Vec<(i64, Vec<Value>)> =
            int.digits().map(|(weight, digit)| (weight, left(digit.index()))).collect();
        let combinations: u64 = digits.iter().map(|(_, values)| values.len() as u64).product();
        // Counts through the combinations of digits, with the least significant changing fastest.
        (0..combinations).map(move |mut combination| {
            let mut value = int.offset();
            for (weight, values) in &digits {
                value += weight * i64::from(values[(combination % values.len() as u64) as usize]);
                combination /= values.len() as u64;
            }
            value
        })
    }

    /// Whether a variable has just one value left.
    pub fn is_fixed(&self, variable: impl Into<Int>) -> bool {
        let is_fixed = |index: usize| index < self.plan.variable_count() && self.plan.is_fixed(index, self.domains);
        variable.into().digits().all(|(_, digit)| is_fixed(digit.index()))
    }

    /// A variable's value, if just one is left.
    pub fn fixed(&self, variable: impl Into<Int>) -> Option<i64> {
        let mut values = self.values(variable);
        values.next().filter(|_| values.next().is_none())
    }
}

impl std::fmt::Debug for Incremental {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Incremental").field("stats", &self.stats()).finish_non_exhaustive()
    }
}

impl std::fmt::Debug for Propagated<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Propagated").finish_non_exhaustive()
    }
}
