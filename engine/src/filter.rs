//! The two forms that a rule takes inside the engine.

use crate::Config;
use crate::advice::Advice;
use crate::bits::{self, Mask};
use crate::reason::Past;
use crate::rules::{Counters, PairTable};
use crate::store::{Conflict, Literal, Removal, Store, Word};

/// Scopes longer than this go into a reason whole, since trying each variable would cost more than it saves.
const LONGEST_RELAXED_SCOPE: usize = 32;

/// When a propagator runs: cheaper ones reach their fixpoint first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Low,
    Medium,
    High,
    /// Implied by other rules.
    Implied,
    /// Implied by other rules and costly, so it may be skipped while it finds nothing.
    Optional,
}

/// A pure function from the domains of a scope to smaller domains.
///
/// It must never remove a value that some solution of its rule has, and must be exact when every domain is one value.
/// The engine finds reasons by running it again on wider domains, so a sound filter cannot give a wrong reason.
pub trait Filter: Send + Sync {
    /// Narrows non-empty domains. Returns `None` if there is no solution, and otherwise values that every solution
    /// holds somewhere in the scope.
    fn narrow(&self, domains: &mut [Mask], scratch: &mut [Mask]) -> Option<Mask>;

    /// How many masks of scratch space `narrow` needs.
    fn scratch_len(&self) -> usize {
        0
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }

    /// Whether a second call straight after the first never finds more.
    fn is_idempotent(&self) -> bool {
        false
    }

    /// Whether `narrow` reports required values.
    fn reports_required(&self) -> bool {
        false
    }

    /// Itself, if it is a table of pairs.
    fn as_pairs(&self) -> Option<&PairTable> {
        None
    }

    /// Widens domains that have no solution towards `widest`, so that they still have none.
    fn relax(&self, domains: &mut [Mask], widest: &[Mask], scratch: &mut [Mask]) {
        if domains.len() > LONGEST_RELAXED_SCOPE {
            return;
        }
        let (trial, scratch) = scratch.split_at_mut(domains.len());
        for place in 0..domains.len() {
            let narrow = domains[place];
            let wide = widest[place];
            // Failing the whole domain, try keeping just the lower bound, or just the upper.
            let no_lower = wide & bits::span(bits::first(narrow), 63);
            let no_higher = wide & bits::up_to(bits::last(narrow));
            for (attempt, wider) in [wide, no_lower, no_higher].into_iter().enumerate() {
                if wider == narrow || attempt > 0 && wider == wide {
                    continue;
                }
                trial.copy_from_slice(domains);
                trial[place] = wider;
                if self.narrow(trial, scratch).is_none() {
                    domains[place] = wider;
                    break;
                }
            }
        }
    }
}

/// Keeps only `mask` of a domain; `None` if nothing is left.
#[inline(always)]
pub fn restrict(domain: &mut Mask, mask: Mask) -> Option<()> {
    *domain &= mask;
    (*domain != 0).then_some(())
}

/// A rule too large to look at whole each time. It follows the trail, and gives its own reasons.
pub trait Global: Send + Sync {
    /// Draws the consequences of the trail from `seen` on. `seen` is `None` on the first call.
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict>;

    /// Appends removals that came before the removal of `values` from `word` and that imply it.
    fn explain(&self, word: Word, values: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>);

    /// How many numbers of scratch space `propagate` needs. They start as zero.
    fn scratch_len(&self) -> usize;

    fn cost(&self) -> Cost;

    /// How a model that holds this rule is best searched.
    fn advice(&self) -> Advice {
        Advice::default()
    }

    /// Itself, if it is the rule that runs the model's counts.
    fn as_counters(&self) -> Option<&Counters> {
        None
    }

    /// Whether the yes-or-no words of its scope are worth probing.
    fn wants_probing(&self) -> bool {
        false
    }

    /// Visits the words that are worth probing again once this one has changed.
    fn visit_neighbours(&self, _word: Word, _store: &Store, _visit: &mut dyn FnMut(Word)) {}

    /// A guide, if the rule has one.
    fn guide(&self, _config: &Config) -> Option<Box<dyn Guide>> {
        None
    }

    /// A local search for searches that start from these domains, if the rule has one.
    fn local_search(&self, _root: &[Mask], _config: &Config, _seed: u64) -> Option<Box<dyn LocalSearch>> {
        None
    }
}

/// A search for solutions that proves nothing. Like a guide, it only chooses decisions.
pub trait LocalSearch: Send {
    /// Goes on for about this many ticks. Returns the literals of a solution, if it has found a new one.
    fn explore(&mut self, ticks: u64) -> Option<Vec<Literal>>;

    /// The literals of the nearest that it has come to a solution since the last call, if those make good phases.
    fn take_nearest(&mut self) -> Option<Vec<Literal>>;

    /// The ticks that it deserves for each of CDCL's.
    fn share(&self) -> f32;
}

/// Estimates of what a solution looks like. They only choose decisions, so their errors cost time and never solutions.
pub trait Guide: Send {
    /// The likeliest literal that is not yet decided. It adds the work done to `ticks`.
    fn likeliest(&mut self, domains: &[Mask], ticks: &mut u64) -> Option<Literal>;

    /// Gives up estimates that have hardened around a dead end.
    fn forget(&mut self) {}
}

/// What one call of a [`Global`] is given.
pub struct Run<'a> {
    /// The propagator's number, to name as the cause of its removals.
    pub id: u32,
    /// How much of the trail it has seen; `None` on the first call.
    pub seen: Option<usize>,
    pub scratch: &'a mut [u32],
}
