//! Giving a local search for a solution its share of the time, and following what it finds.

use super::beliefs::Beliefs;
use super::row_search::RowSearch;
use crate::bits::Mask;
use crate::filter::LocalSearch;
use crate::plan::Plan;
use crate::store::{Literal, Store};

/// The scout's turn, about a quarter of a millisecond.
const TURN: u64 = if cfg!(test) { 100 } else { 1 << 14 };
/// A few descents of the learner, in ticks for each word. The scout has them as a head start, and after a solution the
/// learner has them to find the next one nearby.
const DESCENTS: u64 = if cfg!(test) { 2 } else { 64 };
/// After this long (some seconds) there may well be nothing left to find, and the scout gets at most half of the time.
const HOPEFUL_TICKS: u64 = 1 << 29;
/// On a Latin square the learner is mostly the quicker, so the scout waits this long: about half a second.
const LATIN_WAIT: i64 = if cfg!(test) { 50 } else { 1 << 25 };
/// A scout remembers its solutions, so it retires after this many.
const MOST_LEADS: u32 = 500;

pub struct LocalSearchSchedule {
    scout: Option<Box<dyn LocalSearch>>,
    /// The learner's ticks, the scout's included, at which the scout's next turn is due.
    next_turn: i64,
    descents: u64,
    /// What is left to decide of the solution that it found.
    lead: Vec<Literal>,
    leads: u32,
}

impl LocalSearchSchedule {
    pub fn new(plan: &Plan, store: &Store) -> Self {
        let of_a_rule = plan.global_rules().find_map(|rule| rule.local_search(&store.domains));
        let descents = DESCENTS * store.domains.len() as u64;
        let (wait, scout) = match of_a_rule {
            Some(scout) => (if scout.share() >= 1.0 { -(descents as i64) } else { 0 }, Some(scout)),
            None if Beliefs::suit(plan) => {
                (LATIN_WAIT, RowSearch::new(plan, &store.domains).map(|scout| Box::new(scout) as _))
            }
            None => (0, None),
        };
        Self { scout, next_turn: store.ticks as i64 + wait, descents, lead: Vec::new(), leads: 0 }
    }

    /// Gives the scout a turn if one is due, and returns the ticks that it took.
    pub fn take_turn(&mut self, ticks: u64) -> Option<u64> {
        let scout = self.scout.as_mut().filter(|_| ticks as i64 >= self.next_turn && self.lead.is_empty())?;
        let share = if ticks < HOPEFUL_TICKS { scout.share() } else { scout.share().min(1.0) };
        self.next_turn += (TURN as f32 * (1.0 + 1.0 / share)) as i64;
        self.lead = scout.explore(TURN).unwrap_or_default();
        self.leads += u32::from(self.has_lead());
        if self.leads == MOST_LEADS {
            self.dismiss();
        }
        Some(TURN)
    }

    pub fn has_lead(&self) -> bool {
        !self.lead.is_empty()
    }

    /// The next decision towards the scout's solution. Other rules may have ruled parts of it out.
    pub fn next_decision(&mut self, domains: &[Mask]) -> Option<Literal> {
        std::iter::from_fn(|| self.lead.pop()).find(|literal| literal.is_undecided(domains))
    }

    /// After a solution the learner has the first go at the next.
    pub fn pause(&mut self, ticks: u64) {
        self.next_turn = self.next_turn.max((ticks + self.descents) as i64);
    }

    pub fn dismiss(&mut self) {
        self.scout = None;
    }
}
