//! Passing learnt clauses between the searches of a team.
//!
//! A learnt clause rules out no solution but those that its search has already handed out, so any other may use it.

use super::Cdcl;
use super::local_search::LocalSearchSchedule;
use crate::lists::Lists;
use crate::store::{Cause, Literal};

/// Clauses that span more levels than this stay with the search that learnt them.
const MOST_SHARED_GLUE: u32 = 8;
/// Clauses wait for a restart. While this many literals are waiting, further ones are dropped.
const MOST_WAITING_LITERALS: usize = 1 << 18;

/// Some clauses, with the glue of each.
#[derive(Default)]
pub struct Parcel {
    clauses: Lists<Literal>,
    glues: Vec<u32>,
}

impl Parcel {
    fn push(&mut self, clause: &[Literal], glue: u32) {
        self.clauses.push(clause.iter().copied());
        self.glues.push(glue);
    }

    fn iter(&self) -> impl Iterator<Item = (&[Literal], u32)> {
        self.clauses.iter().zip(self.glues.iter().copied())
    }
}

#[derive(Default)]
pub struct Mailbox {
    sent: Parcel,
    received: Parcel,
}

impl Mailbox {
    pub fn send(&mut self, clause: &[Literal], glue: u32) {
        if glue <= MOST_SHARED_GLUE {
            self.sent.push(clause, glue);
        }
    }
}

impl Cdcl {
    /// Makes a new search the team's member of this number, unlike the others, with all that the leader has learnt.
    pub fn join(&mut self, leader: &mut Self, number: usize) {
        leader.mailbox.get_or_insert_default();
        self.restarts.follow(&leader.restarts, number);
        self.local_search = LocalSearchSchedule::new(&self.plan, &self.store, number as u64);
        let mut received = Parcel::default();
        for ((&values, &own), word) in leader.root.iter().zip(&self.root).zip(0..) {
            if values != own {
                received.push(&[Literal { word, values }], 1);
            }
        }
        leader.clauses.iter().for_each(|(clause, glue)| received.push(clause, glue.max(1)));
        self.mailbox = Some(Mailbox { received, ..Mailbox::default() });
    }

    pub fn leave_team(&mut self) {
        self.mailbox = None;
    }

    /// The clauses that it has learnt for the others since the last call.
    pub fn take_sent(&mut self) -> Parcel {
        self.mailbox.as_mut().map(|mailbox| std::mem::take(&mut mailbox.sent)).unwrap_or_default()
    }

    pub fn receive(&mut self, parcel: &Parcel) {
        let Some(Mailbox { received, .. }) = &mut self.mailbox else { return };
        if received.clauses.total_len() < MOST_WAITING_LITERALS {
            parcel.iter().for_each(|(clause, glue)| received.push(clause, glue));
        }
    }

    /// Adds the waiting clauses, if the search is at level 0. They must then be propagated.
    #[inline]
    pub(super) fn import_if_due(&mut self) -> bool {
        let Some(Mailbox { received, .. }) = &mut self.mailbox else { return false };
        if self.store.level() > 0 || received.glues.is_empty() {
            return false;
        }
        let mut open = Vec::new();
        for (clause, glue) in std::mem::take(received).iter() {
            if clause.iter().any(|literal| self.store.domain(literal.word) & !literal.values == 0) {
                continue;
            }
            open.clear();
            open.extend(clause.iter().filter(|literal| literal.is_undecided(&self.store.domains)));
            match open[..] {
                [] => self.exhausted = true,
                [unit] => self.assert(unit, Cause::DECISION),
                _ => _ = self.clauses.add(&open, glue, &self.store),
            }
        }
        true
    }
}
