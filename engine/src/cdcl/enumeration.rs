//! Going on after a solution, so that CDCL finds each one once.
//!
//! The decisions that lead to a solution determine it. So it is ruled out by a clause that negates them or, in constant
//! memory, by flipping the last one and never jumping back past that.

use super::Cdcl;
use crate::bits;
use crate::projection::Projection;
use crate::store::{Cause, Literal};

impl Cdcl {
    /// Rules out the solution that the store holds, and with it all that differ from it only in auxiliary variables.
    pub fn exclude_solution(&mut self) {
        if self.plan.projection.is_some() {
            let plan = self.plan.clone();
            plan.projection.iter().for_each(|projection| self.decide_answer_again(projection));
        }
        if self.blocked == self.plan.config.thresholds.blocked_solutions || self.decisions.is_empty() {
            return self.flip_last_decision();
        }
        self.blocked += 1;
        let clause: Vec<Literal> = self.decisions.iter().rev().map(|&decision| !decision).collect();
        self.backtrack(self.store.level() - 1);
        let cause = self.clauses.add_permanent(&clause, &self.store);
        self.assert(clause[0], cause);
        self.phases.forget_target();
    }

    /// Reaches the store's answer again by decisions on the answer alone, so that negating them rules out exactly it.
    /// This extra descent is what leaves the search itself free to branch on auxiliary words.
    fn decide_answer_again(&mut self, projection: &Projection) {
        let Some(level) = self.decisions.iter().position(|decision| !projection.is_answer(decision.word)) else {
            return;
        };
        // Backtracking saves each word's value as its phase.
        self.backtrack(level as u32);
        self.store.ticks += projection.answer_words.len() as u64 / 8;
        for &word in &projection.answer_words {
            if !bits::is_fixed(self.store.domain(word)) {
                self.decide(Literal { word, values: self.phases.saved[word as usize] });
                if self.store.propagate(&self.plan, &mut self.clauses).is_err() {
                    // Only an unsound rule of the user's can reject part of a solution.
                    return;
                }
            }
        }
    }

    /// Everything under the last decision has been searched, so its opposite holds one level down.
    pub(super) fn flip_last_decision(&mut self) {
        let Some(&decision) = self.decisions.last() else {
            self.exhausted = true;
            return;
        };
        self.floor = self.store.level() - 1;
        // Its proposals would mostly lie outside the part of the tree that is left.
        self.local_search.stop();
        self.backtrack(self.floor);
        self.assert(!decision, Cause::DECISION);
    }
}
