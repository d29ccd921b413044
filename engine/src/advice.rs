//! What a model's rules say about how best to search it. Advice changes the time taken, never the solutions.

use crate::cdcl::Mode;
use crate::model::Kind;
use crate::plan::Plan;
use crate::store::Store;

/// How much a model needs clause learning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Learning {
    /// Depth-first search keeps most of the time while it makes progress.
    #[default]
    Optional,
    /// CDCL takes over as soon as depth-first search stalls. It suits a model whose parts hardly bear on each other.
    Preferred,
    /// One descent of depth-first search would cost as much as the whole of CDCL, so only that runs.
    Only,
}

/// The advice of one global rule, or of a whole model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    pub learning: Learning,
    /// The modes that CDCL should cycle through, if the rule knows better than the default.
    pub modes: Option<&'static [Mode]>,
}

impl Advice {
    /// For a rule that spans the model but whose dead ends are local, as with most rules on graphs.
    pub const PREFER_LEARNING: Self = Self { learning: Learning::Preferred, modes: None };

    /// The greatest need for learning that any part of the model has, and the modes of the largest rule that names any.
    pub fn for_model(plan: &Plan, root: &Store) -> Self {
        let mut combined = Self::default();
        let mut largest_scope = 0;
        for propagator in &plan.propagators {
            let Kind::Global(rule) = &propagator.kind else { continue };
            let advice = rule.advice();
            let scope = plan.scopes[propagator.scope].len();
            combined.learning = combined.learning.max(advice.learning);
            if advice.modes.is_some() && scope > largest_scope {
                combined.modes = advice.modes;
                largest_scope = scope;
            }
        }
        if combined.learning == Learning::Optional && is_mostly_boolean(plan, root) {
            combined.learning = Learning::Preferred;
        }
        combined
    }
}

/// Whether the model looks like a SAT instance: no houses, and most open words are yes-or-no and in no group.
fn is_mostly_boolean(plan: &Plan, root: &Store) -> bool {
    if plan.propagators.iter().any(|propagator| matches!(propagator.kind, Kind::House(_))) {
        return false;
    }
    let open = root.open_words().count();
    let is_pair = |domain: u64| domain.count_ones() == 2;
    // Counting these first spares most small models their lists of peers.
    if 2 * root.domains.iter().filter(|&&domain| is_pair(domain)).count() <= open {
        return false;
    }
    let words = root.domains.iter().zip(plan.links().peers.iter());
    2 * words.filter(|&(&domain, peers)| peers.is_empty() && is_pair(domain)).count() > open
}
