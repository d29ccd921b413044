//! Conflict-driven clause learning (CDCL), with literals that say "this word takes one of these values".
//!
//! This file holds the main loop. Deciding, enumerating and assumptions each have their own.

mod activity;
mod analysis;
mod assumptions;
mod beliefs;
mod clauses;
mod decisions;
mod enumeration;
mod house_search;
mod local_search;
mod phases;
mod probing;
mod restarts;
mod sharing;
mod verifier;

pub use restarts::Mode;

use crate::bits::{self, Mask};
use crate::filter::Guide;
use crate::plan::Plan;
use crate::search::{Random, Stats};
use crate::store::{Cause, Conflict, Literal, Store};
use crate::{Heuristic, Meter};
use activity::Activity;
use analysis::{Analysis, ImplicationGraph};
use assumptions::Assumptions;
use clauses::Clauses;
use local_search::LocalSearchSchedule;
use phases::Phases;
use probing::Probing;
use restarts::RestartPolicy;
use sharing::Mailbox;
use std::cell::OnceCell;
use std::sync::Arc;

/// Why [`Cdcl::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The store holds a solution.
    Solution,
    /// No further solution exists under the assumptions.
    Exhausted,
    Paused,
}

/// The totals at which [`Cdcl::run`] pauses.
#[derive(Clone, Copy)]
pub struct Limit {
    pub ticks: u64,
    pub conflicts: u64,
}

impl Limit {
    pub const NONE: Self = Self { ticks: u64::MAX, conflicts: u64::MAX };
}

pub struct Cdcl {
    pub plan: Arc<Plan>,
    pub store: Store,
    /// The domains at level 0. What they lack needs no reason.
    root: Vec<Mask>,
    clauses: Clauses,
    analysis: Analysis,
    activity: Activity,
    restarts: RestartPolicy,
    /// Built when it is first asked, since most searches end before that.
    guide: OnceCell<Option<Box<dyn Guide>>>,
    local_search: LocalSearchSchedule,
    phases: Phases,
    /// The literal that opened each level.
    decisions: Vec<Literal>,
    assumptions: Assumptions,
    probing: Probing,
    /// `None` unless it is one of a team.
    mailbox: Option<Mailbox>,
    /// Levels up to this one hold flipped decisions that have no reason, so no backjump may go below it.
    floor: u32,
    /// How many solutions have been ruled out by clauses.
    blocked: u32,
    /// Whether no further solution exists, whatever is assumed.
    exhausted: bool,
    random: Random,
    pub stats: Stats,
}

impl Cdcl {
    /// Starts from a store at its first fixpoint, trying words with higher weights first.
    pub fn new(plan: Arc<Plan>, store: Store, weights: &[f32], random: Random) -> Self {
        Self {
            root: store.domains.clone(),
            clauses: Clauses::new(&store.domains),
            analysis: Analysis::new(&plan, &store),
            activity: Activity::new(&store, weights),
            restarts: RestartPolicy::new(&plan, &store),
            guide: OnceCell::new(),
            local_search: LocalSearchSchedule::new(&plan, &store, 0),
            phases: Phases::new(store.domains.len()),
            decisions: Vec::new(),
            assumptions: Assumptions::default(),
            probing: Probing::new(&plan, &store),
            mailbox: None,
            floor: 0,
            blocked: 0,
            exhausted: false,
            random,
            stats: Stats::default(),
            store,
            plan,
        }
    }

    pub fn ticks(&self) -> u64 {
        self.store.ticks + self.analysis.ticks
    }

    /// Searches until it has an outcome, reaches the limit, or the meter runs out.
    pub fn run(&mut self, limit: Limit, meter: &mut Meter<'_>) -> Progress {
        while !self.is_refuted() {
            if self.propagate().is_err() {
                self.resolve_conflict();
                continue;
            }
            let ticks = self.ticks();
            if ticks >= limit.ticks || self.stats.conflicts >= limit.conflicts || meter.has_run_out(ticks) {
                return Progress::Paused;
            }
            if !self.probing.is_done() {
                self.probe();
                continue;
            }
            if self.store.level() < self.assumptions.levels() {
                self.open_assumption_level();
                continue;
            }
            if self.import_if_due() || self.run_local_search_if_due() || self.restart_if_due() {
                continue;
            }
            if self.restarts.takes_reduction(&self.plan.config, self.clauses.is_full()) {
                self.clauses.reduce(&mut self.store);
                // By now the clauses say most of what matching would, and their reasons are shorter.
                self.store.skips_optional = self.plan.is_all_houses() && self.plan.has_third_houses();
            }
            let Some(decision) = self.next_decision() else {
                self.local_search.postpone(self.ticks());
                return Progress::Solution;
            };
            self.stats.guesses += 1;
            self.decide(decision);
        }
        Progress::Exhausted
    }

    /// Undoes every decision that neither enumeration nor an assumption has fixed.
    pub fn restart(&mut self) {
        self.backtrack(self.floor.max(self.assumptions.levels()));
    }

    fn is_refuted(&self) -> bool {
        self.exhausted || self.assumptions.have_failed()
    }

    #[inline]
    fn propagate(&mut self) -> Result<(), Conflict> {
        self.store.propagate(&self.plan, &mut self.clauses)?;
        if self.store.level() == 0 && self.floor == 0 {
            self.settle_root();
        }
        Ok(())
    }

    /// What is lost at level 0 needs no reason from now on.
    fn settle_root(&mut self) {
        for entry in &self.store.trail {
            self.root[entry.word as usize] &= !entry.values;
            if !self.probing.is_done() {
                self.probing.reopen_around(&self.plan, &self.store, entry.word);
            }
        }
        self.store.forget_trail();
    }

    /// Takes back the last probe, which did not fail, and starts the next.
    fn probe(&mut self) {
        if self.probing.is_trying {
            self.probing.skip_implied(&self.store);
        }
        // Unlike `Self::backtrack`, this saves no phases. No word has left the heap yet.
        self.store.backtrack(0);
        self.decisions.clear();
        if let Some(probe) = self.probing.next(&self.store) {
            self.decide(probe);
        }
    }

    fn run_local_search_if_due(&mut self) -> bool {
        let Some(ticks) = self.local_search.take_turn(&self.plan, &self.root, self.ticks()) else { return false };
        self.store.ticks += ticks;
        if self.local_search.has_proposal() {
            self.restart();
        }
        true
    }

    fn restart_if_due(&mut self) -> bool {
        let new_mode = self.restarts.takes_next_mode(&self.plan.config, self.ticks());
        if new_mode {
            self.phases.reopen_target();
            if let Some(Some(guide)) = self.guide.get_mut() {
                guide.forget();
            }
        }
        let due = (new_mode || self.restarts.takes_restart(&self.plan.config)) && self.uses(Heuristic::Restarts);
        if due {
            self.restart();
            self.rephase_if_due();
        }
        due
    }

    fn rephase_if_due(&mut self) {
        if !self.restarts.takes_rephasing(&self.plan.config) {
            return;
        }
        match self.local_search.take_nearest() {
            Some(nearest) => self.phases.adopt(&nearest),
            None => self.phases.reopen_target(),
        }
    }

    fn uses(&self, heuristic: Heuristic) -> bool {
        self.plan.config.uses(heuristic)
    }

    fn decide(&mut self, decision: Literal) {
        self.store.push_level();
        self.decisions.push(decision);
        self.assert(decision, Cause::DECISION);
    }

    /// Narrows a word that has values both inside and outside the literal, so it cannot fail.
    fn assert(&mut self, literal: Literal, cause: Cause) {
        let result: Result<(), Conflict> = self.store.keep(literal.word, literal.values, cause);
        debug_assert!(result.is_ok());
    }

    /// Learns a clause from the store's failure and backjumps, unless the failure closes a part of the search.
    fn resolve_conflict(&mut self) {
        self.stats.conflicts += 1;
        if self.store.level() <= self.floor {
            return self.flip_last_decision();
        }
        if self.restarts.mode() == Mode::Stable && self.uses(Heuristic::TargetPhases) {
            self.phases.update_target(&self.store);
        }
        let (analysis, mut graph, _) = self.analysis_parts();
        let conflict_level = analysis.begin(&mut graph);
        self.backtrack(conflict_level.max(self.floor));
        if conflict_level <= self.floor {
            return self.flip_last_decision();
        }
        if !self.probing.is_trying && self.assumptions.share_level(conflict_level) {
            return self.fail_assumptions(None);
        }
        let (analysis, mut graph, activity) = self.analysis_parts();
        let learnt = analysis.learn(&mut graph, activity);
        self.backtrack(learnt.level.max(self.floor));
        let cause = self.clauses.add(&self.analysis.clause, learnt.glue, &self.store);
        self.assert(self.analysis.clause[0], cause);
        if let Some(mailbox) = &mut self.mailbox {
            mailbox.send(&self.analysis.clause, learnt.glue);
        }
        self.activity.decay();
        self.restarts.record_conflict(learnt.glue);
    }

    fn analysis_parts(&mut self) -> (&mut Analysis, ImplicationGraph<'_>, &mut Activity) {
        let graph =
            ImplicationGraph { plan: &self.plan, store: &self.store, clauses: &mut self.clauses, root: &self.root };
        (&mut self.analysis, graph, &mut self.activity)
    }

    fn backtrack(&mut self, level: u32) {
        if level >= self.store.level() {
            return;
        }
        for entry in &self.store.trail[self.store.level_start(level + 1)..] {
            let domain = self.store.domain(entry.word);
            if bits::is_fixed(domain) {
                self.phases.saved[entry.word as usize] = domain;
                self.activity.insert(entry.word);
            }
        }
        self.store.backtrack(level);
        self.decisions.truncate(level as usize);
    }
}
