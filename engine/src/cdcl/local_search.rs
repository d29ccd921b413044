//! Giving a local search its share of CDCL's time, and following what it proposes.

use super::house_search;
use crate::Heuristic;
use crate::bits::Mask;
use crate::filter::LocalSearch;
use crate::plan::Plan;
use crate::store::{Literal, Store};

/// After this many ticks (some seconds) there may well be nothing left to find, so it gets at most half of the time.
const HOPEFUL_TICKS: u64 = 1 << 29;
/// A local search remembers its solutions, so it stops after this many.
const MOST_PROPOSALS: u32 = 500;

pub struct LocalSearchSchedule {
    /// Built at its first turn, since most searches end before that.
    search: Option<Box<dyn LocalSearch>>,
    /// CDCL's ticks, the local search's included, at which the next turn is due. A head start can make it negative.
    next_turn: i64,
    /// The ticks of a few descents of CDCL.
    descents: u64,
    /// What is left to decide of the solution that it found.
    proposal: Vec<Literal>,
    proposals: u32,
    seed: u64,
}

fn build(plan: &Plan, root: &[Mask], seed: u64) -> Option<Box<dyn LocalSearch>> {
    if plan.is_all_houses() && plan.config.uses(Heuristic::HouseLocalSearch) {
        return Some(Box::new(house_search::new(plan, root, seed)?));
    }
    plan.global_rules().find_map(|rule| rule.local_search(root, &plan.config, seed))
}

impl LocalSearchSchedule {
    pub fn new(plan: &Plan, store: &Store, seed: u64) -> Self {
        let thresholds = &plan.config.thresholds;
        let wait = if plan.is_all_houses() { thresholds.house_local_search_wait } else { 0 };
        Self {
            search: None,
            next_turn: (store.ticks + wait) as i64,
            descents: thresholds.descent_ticks * store.domains.len() as u64,
            proposal: Vec::new(),
            proposals: 0,
            seed,
        }
    }

    /// Gives the local search a turn if one is due, and returns the ticks that it took.
    pub fn take_turn(&mut self, plan: &Plan, root: &[Mask], ticks: u64) -> Option<u64> {
        if (ticks as i64) < self.next_turn || self.has_proposal() {
            return None;
        }
        if self.search.is_none() {
            self.start(plan, root);
        }
        let search = self.search.as_mut()?;
        let turn = plan.config.thresholds.local_search_turn;
        let share = if ticks < HOPEFUL_TICKS { search.share() } else { search.share().min(1.0) };
        self.next_turn += (turn as f32 * (1.0 + 1.0 / share)) as i64;
        if let Some(proposal) = search.explore(turn) {
            self.proposal = proposal;
            self.proposals += 1;
        }
        if self.proposals == MOST_PROPOSALS {
            self.stop();
        }
        Some(turn)
    }

    fn start(&mut self, plan: &Plan, root: &[Mask]) {
        self.search = build(plan, root, self.seed);
        match &self.search {
            None => self.stop(),
            // A rule's own search that expects to beat CDCL gets a head start.
            Some(search) if search.share() >= 1.0 && !plan.is_all_houses() => self.next_turn -= self.descents as i64,
            Some(_) => {}
        }
    }

    pub fn take_nearest(&mut self) -> Option<Vec<Literal>> {
        self.search.as_mut()?.take_nearest()
    }

    pub fn has_proposal(&self) -> bool {
        !self.proposal.is_empty()
    }

    /// The next decision towards the proposed solution. Other rules may have ruled parts of it out.
    pub fn next_decision(&mut self, domains: &[Mask]) -> Option<Literal> {
        std::iter::from_fn(|| self.proposal.pop()).find(|literal| literal.is_undecided(domains))
    }

    /// After a solution, CDCL has a few descents to find the next one nearby.
    pub fn postpone(&mut self, ticks: u64) {
        self.next_turn = self.next_turn.max((ticks + self.descents) as i64);
    }

    pub fn stop(&mut self) {
        self.search = None;
        self.next_turn = i64::MAX;
    }
}
