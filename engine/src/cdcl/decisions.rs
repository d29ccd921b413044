//! What CDCL decides next: a local search's proposal, else a guide's guess, else the most active word in its phase.

use super::beliefs::Beliefs;
use super::{Cdcl, Mode};
use crate::Heuristic;
use crate::bits::{self, Mask};
use crate::digits;
use crate::filter::Guide;
use crate::plan::Plan;
use crate::store::Literal;
use std::cell::OnceCell;

fn build_guide(plan: &Plan, root: &[Mask]) -> Option<Box<dyn Guide>> {
    if plan.is_all_houses() && plan.config.uses(Heuristic::HouseBeliefs) {
        return Some(Box::new(Beliefs::new(plan, root)));
    }
    plan.global_rules().find_map(|rule| rule.guide(&plan.config))
}

impl Cdcl {
    /// Sets, for each word, the values to try first. Guides and local searches would overrule them, so those stop.
    pub fn prefer(&mut self, wishes: impl Iterator<Item = Mask>) {
        for ((phase, root), wish) in self.phases.saved.iter_mut().zip(&self.root).zip(wishes) {
            if wish & root != 0 {
                *phase = wish;
            }
        }
        self.guide = OnceCell::from(None);
        self.local_search.stop();
        self.phases.forget_target();
    }

    /// `None` once every word is fixed.
    pub(super) fn next_decision(&mut self) -> Option<Literal> {
        if let Some(proposed) = self.local_search.next_decision(&self.store.domains) {
            return Some(proposed);
        }
        let mode = self.restarts.mode();
        if mode == Mode::Guided
            && let Some(likeliest) = self.ask_guide()
        {
            return Some(likeliest);
        }
        let word = self.activity.best(|word| !bits::is_fixed(self.store.domain(word)))?;
        let word = digits::leading_word(&self.plan.positional, word, |digit| self.store.domain(digit));
        let domain = self.store.domain(word);
        let target = if mode == Mode::Stable { self.phases.target[word as usize] } else { 0 };
        let saved = if self.uses(Heuristic::PhaseSaving) { self.phases.saved[word as usize] } else { 0 };
        let preferred = [target, saved].into_iter().find(|phase| phase & domain != 0).unwrap_or(domain);
        Some(Literal { word, values: self.random.pick(domain & preferred) })
    }

    fn ask_guide(&mut self) -> Option<Literal> {
        self.guide.get_or_init(|| build_guide(&self.plan, &self.root));
        let guide = self.guide.get_mut()?.as_mut()?;
        guide.likeliest(&self.store.domains, &mut self.store.ticks)
    }
}
