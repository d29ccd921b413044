//! A team: several differing runs of CDCL on one model, which share their best clauses.
//!
//! They meet after equal numbers of ticks, and its size depends on the work done alone. So threads only run the turns
//! side by side, and cannot change the outcome.

use super::{Random, Search};
use crate::Heuristic;
use crate::cdcl::{Cdcl, Limit, Progress};
use crate::store::Store;
use rayon::prelude::*;

/// Each member has its own clauses, so this also bounds the memory.
pub const MOST_MEMBERS: usize = 4;
/// The team doubles again when its work has grown by this factor.
const GROWTH: u64 = 64;

pub struct Team {
    /// The first is the leader, which is there from start to end.
    pub members: Vec<Cdcl>,
    /// The work of the members that have left.
    departed_ticks: u64,
}

impl Team {
    pub fn new(leader: Cdcl) -> Self {
        Self { members: vec![leader], departed_ticks: 0 }
    }

    pub fn ticks(&self) -> u64 {
        self.departed_ticks + self.members.iter().map(Cdcl::ticks).sum::<u64>()
    }

    /// Takes on members if the search has gone on long enough.
    pub fn grow(&mut self, root: &Store, weights: &[f32]) {
        let size = self.members.len();
        let plan = self.members[0].plan.clone();
        let due = plan.config.thresholds.sharing_ticks * GROWTH.pow(size.ilog2());
        if size == MOST_MEMBERS || self.ticks() < root.ticks + due || !plan.config.uses(Heuristic::Team) {
            return;
        }
        for number in size..2 * size {
            let mut member = Cdcl::new(plan.clone(), root.clone(), weights, Random::new(Some(number as u64)));
            member.join(&mut self.members[0], number);
            self.members.push(member);
        }
    }

    /// Leaves the leader alone.
    pub fn disband(&mut self) {
        self.departed_ticks += self.members.drain(1..).map(|member| member.ticks()).sum::<u64>();
        self.members[0].leave_team();
    }

    /// Runs each member for an equal part of at most so many ticks. `None` for one that the budget stopped.
    pub fn take_turn(
        &mut self,
        ticks: u64,
        search: &Search,
        pool: Option<&rayon::ThreadPool>,
    ) -> Vec<Option<Progress>> {
        let turn = search.config.thresholds.sharing_turn.min(ticks.div_ceil(self.members.len() as u64));
        let run = |member: &mut Cdcl| {
            let mut meter = search.budget.meter();
            let progress = member.run(Limit { ticks: member.ticks() + turn, ..Limit::NONE }, &mut meter);
            (!meter.ran_out()).then_some(progress)
        };
        let outcomes = match pool {
            Some(pool) => pool.install(|| self.members.par_iter_mut().with_max_len(1).map(run).collect()),
            None => self.members.iter_mut().map(run).collect(),
        };
        self.share_clauses();
        outcomes
    }

    fn share_clauses(&mut self) {
        for sender in 0..self.members.len() {
            let (before, rest) = self.members.split_at_mut(sender);
            let (sender, after) = rest.split_at_mut(1);
            if before.len() + after.len() > 0 {
                let parcel = sender[0].take_sent();
                before.iter_mut().chain(after).for_each(|member| member.receive(&parcel));
            }
        }
    }
}
