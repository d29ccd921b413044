//! Solving under assumptions, and naming those that cannot hold together.
//!
//! Assumptions fill the lowest decision levels. Unlike in MiniSat, many share one level: they then cost one fixpoint
//! instead of one each, and add one to a clause's glue. The levels that hold a prefix which the next call repeats are
//! kept for it.

use super::Cdcl;
use crate::store::{Cause, Literal};

#[derive(Default)]
pub struct Assumptions {
    literals: Vec<Literal>,
    /// For each of the lowest levels, where its assumptions end.
    level_ends: Vec<usize>,
    /// Once they have failed, the indices of some that cannot hold together, in rising order.
    core: Option<Vec<u32>>,
}

impl Assumptions {
    pub fn levels(&self) -> u32 {
        self.level_ends.len() as u32
    }

    pub fn have_failed(&self) -> bool {
        self.core.is_some()
    }

    /// The indices of the assumptions at a level above 0.
    fn at_level(&self, level: u32) -> std::ops::Range<usize> {
        let start = if level == 1 { 0 } else { self.level_ends[level as usize - 2] };
        start..self.level_ends[level as usize - 1]
    }

    /// Whether a level holds several assumptions. A conflict there need have no unique implication point.
    pub fn share_level(&self, level: u32) -> bool {
        level <= self.levels() && self.at_level(level).len() > 1
    }
}

impl Cdcl {
    /// Replaces the assumptions. It must not be mixed with [`Self::exclude_solution`].
    pub fn assume(&mut self, literals: &[Literal]) {
        let previous = &self.assumptions.literals;
        let common = previous.iter().zip(literals).take_while(|(old, new)| old == new).count();
        let kept_levels = self.assumptions.level_ends.partition_point(|&end| end <= common);
        self.backtrack(if self.probing.is_trying { 0 } else { kept_levels as u32 });
        self.probing.is_trying = false;
        let assumptions = &mut self.assumptions;
        assumptions.level_ends.truncate(kept_levels);
        // A prefix that has come twice is likely to come again, so it ends a level.
        for end in [common, literals.len()] {
            if end > assumptions.level_ends.last().copied().unwrap_or(0) {
                assumptions.level_ends.push(end);
            }
        }
        literals.clone_into(&mut assumptions.literals);
        assumptions.core = None;
    }

    /// Stops any local search, for a caller whose assumptions it would ignore.
    pub fn stop_local_search(&mut self) {
        self.local_search.stop();
    }

    /// After [`Progress::Exhausted`](super::Progress::Exhausted), some assumptions that cannot hold together.
    pub fn core(&self) -> impl Iterator<Item = Literal> {
        self.assumptions.core.iter().flatten().map(|&index| self.assumptions.literals[index as usize])
    }

    /// Propagates the assumptions, with no decision and no learning. False if they fail.
    pub fn propagate_assumptions(&mut self) -> bool {
        let backs_off = std::mem::replace(&mut self.store.backs_off, false);
        let mut consistent = !self.exhausted;
        while consistent && self.store.level() < self.assumptions.levels() {
            consistent = self.push_assumptions().is_ok() && self.propagate().is_ok();
            if !consistent {
                self.backtrack(self.store.level() - 1);
            }
        }
        self.store.backs_off = backs_off;
        consistent
    }

    pub(super) fn open_assumption_level(&mut self) {
        if let Err(index) = self.push_assumptions() {
            self.fail_assumptions(Some(index));
        }
    }

    /// Opens the next level with its assumptions. Fails with the index of one that is already false.
    fn push_assumptions(&mut self) -> Result<(), u32> {
        self.store.push_level();
        let indices = self.assumptions.at_level(self.store.level());
        self.decisions.push(self.assumptions.literals[indices.start]);
        for index in indices.map(|index| index as u32) {
            let Literal { word, values } = self.assumptions.literals[index as usize];
            self.store.keep(word, values, Cause::assumption(index)).map_err(|_| index)?;
        }
        Ok(())
    }

    /// Finds the core behind a false assumption, or else behind the conflict that analysis has begun on.
    /// Leaves the store at the fixpoint of the level below.
    pub(super) fn fail_assumptions(&mut self, false_assumption: Option<u32>) {
        if let Some(index) = false_assumption {
            self.analysis.begin_with(self.assumptions.literals[index as usize].falsified_by());
        }
        let (analysis, mut graph, _) = self.analysis_parts();
        let mut core = analysis.assumptions_behind(&mut graph);
        core.extend(false_assumption);
        core.sort_unstable();
        self.assumptions.core = Some(core);
        self.backtrack(self.store.level() - 1);
    }
}
