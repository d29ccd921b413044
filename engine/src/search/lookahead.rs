//! The quick probing that comes before a search of a model with counts.

use super::{Search, Summary};
use crate::Heuristic;
use crate::model::Kind;
use crate::plan::Plan;
use crate::rules::Lookahead;
use crate::store::Store;

impl Search {
    /// Narrows the root by the literals that fail on the counts alone. The summary is complete if there is no solution.
    pub(super) fn look_ahead(&self, plan: &Plan, root: &mut Store) -> Summary {
        let mut summary = Summary::default();
        if !self.config.uses(Heuristic::Lookahead) || root.open_words().next().is_none() {
            return summary;
        }
        // Where filters do much of the work, it would miss most failures, and probing would go over it all again.
        if plan.propagators.iter().any(|propagator| matches!(propagator.kind, Kind::Filter(_))) {
            return summary;
        }
        for (propagator, id) in plan.propagators.iter().zip(0..) {
            let Kind::Global(rule) = &propagator.kind else { continue };
            let Some(counters) = rule.as_counters() else { continue };
            let mut meter = self.budget.meter();
            let mut lookahead = Lookahead::new(counters, root);
            let fits = lookahead.run(|it| self.budget.allows_conflicts(it.failures) && !meter.has_run_out(it.ticks))
                && lookahead.commit(id, propagator.global, root).is_ok()
                && root.propagate(plan, &mut ()).is_ok();
            root.forget_trail();
            root.is_probed = plan.propagators.len() == 1 && plan.links().peers.total_len() == 0;
            summary.stats.conflicts = lookahead.failures;
            summary.stats.work = lookahead.ticks;
            summary.complete = !fits;
        }
        summary
    }
}
