//! The learning search: conflict-driven, with clauses whose literals say "this word takes one of these values".

mod activity;
mod analysis;
mod beliefs;
mod clauses;
mod hungarian;
mod local_search;
mod probing;
mod restarts;
mod row_search;

pub use restarts::Mode;

use crate::Meter;
use crate::advice::Advice;
use crate::bits::{self, Mask};
use crate::filter::Guide;
use crate::plan::Plan;
use crate::search::{Random, Stats};
use crate::store::{Cause, Conflict, Literal, Store, Word};
use activity::Activity;
use analysis::{Analysis, Scene};
use beliefs::Beliefs;
use clauses::Clauses;
use local_search::LocalSearchSchedule;
use probing::Probing;
use restarts::RestartPolicy;
use std::cell::OnceCell;

/// The first solutions are each ruled out by a clause, which leaves restarts free. Later ones flip the last decision
/// instead, which needs no memory.
const BLOCKED_SOLUTIONS: u32 = if cfg!(test) { 3 } else { 500 };
const ACTIVITY_DECAY: f64 = 0.95;

/// Why [`Learner::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The store holds a solution.
    Solution,
    /// No further solution exists under the assumption.
    Exhausted,
    Paused,
}

pub struct Cdcl<'a> {
    plan: &'a Plan,
    pub store: Store,
    root: Vec<Mask>,
    clauses: Clauses,
    analysis: Analysis,
    order: Activity,
    pace: RestartPolicy,
    /// Built when it is first asked, since most searches end before that.
    guide: OnceCell<Option<Box<dyn Guide>>>,
    scouting: LocalSearchSchedule,
    /// For each word, the values to try first.
    phases: Vec<Mask>,
    /// The phases of the deepest assignment since the last reset, and the number of losses in it.
    target: (Vec<Mask>, usize),
    decisions: Vec<Literal>,
    probes: Probing,
    /// Levels up to this one hold flipped decisions that have no reason, so no backjump may go below it.
    floor: u32,
    blocked: u32,
    exhausted: bool,
    random: Random,
    pub stats: Stats,
}

impl<'a> Cdcl<'a> {
    /// Starts from a store at its first fixpoint, trying words with higher scores first.
    pub fn new(plan: &'a Plan, store: Store, scores: &[f32], random: Random) -> Self {
        let highest = scores.iter().copied().fold(1.0, f32::max);
        let per_value =
            |(&score, domain): (&f32, &Mask)| f64::from(score / highest) / f64::from(domain.count_ones().max(1));
        let mut order = Activity::new(scores.iter().zip(&store.domains).map(per_value).collect());
        (0..store.domains.len() as Word)
            .filter(|&word| !bits::is_fixed(store.domain(word)))
            .for_each(|word| order.insert(word));
        use Mode::{Focused, Guided, Stable};
        let modes: &[Mode] = match Advice::for_model(plan, &store).modes {
            Some(modes) => modes,
            // Beliefs are at their best on Latin squares. Boxes make short cycles, which mislead them.
            _ if Beliefs::suit(plan) && plan.houses.iter().all(|houses| houses.len() <= 2) => {
                &[Focused, Guided, Guided, Stable, Guided]
            }
            _ if Beliefs::suit(plan) => &[Focused, Stable, Guided],
            _ => &[Focused, Stable],
        };
        Self {
            plan,
            root: store.domains.clone(),
            clauses: Clauses::new(&store.domains),
            analysis: Analysis::new(&store),
            order,
            pace: RestartPolicy::new(modes, store.ticks),
            guide: OnceCell::new(),
            scouting: LocalSearchSchedule::new(plan, &store),
            phases: vec![0; store.domains.len()],
            target: (vec![0; store.domains.len()], 0),
            decisions: Vec::new(),
            probes: Probing::new(plan, &store),
            floor: 0,
            blocked: 0,
            exhausted: false,
            random,
            stats: Stats::default(),
            store,
        }
    }

    pub fn ticks(&self) -> u64 {
        self.store.ticks + self.analysis.ticks
    }

    /// Searches until [`Self::ticks`] reaches `until` or the clock runs out.
    pub fn run(&mut self, assumption: Option<Literal>, until: u64, clock: &mut Meter<'_>) -> Progress {
        while !self.exhausted {
            if self.store.propagate(self.plan, &mut self.clauses).is_err() {
                self.resolve_conflict();
                continue;
            }
            if self.store.level() == 0 && self.floor == 0 {
                self.settle_root();
            }
            if self.ticks() >= until || clock.has_run_out(self.ticks()) {
                return Progress::Paused;
            }
            if !self.probes.is_done() {
                self.probe();
                continue;
            }
            if let Some(ticks) = self.scouting.take_turn(self.ticks()) {
                self.store.ticks += ticks;
                if self.scouting.has_lead() {
                    self.restart();
                }
                continue;
            }
            let new_stretch = self.pace.begins_stretch(self.ticks());
            if new_stretch {
                self.target.1 = 0;
                if let Some(Some(guide)) = self.guide.get_mut() {
                    guide.forget();
                }
            }
            if new_stretch || self.pace.wants_restart() {
                self.restart();
                continue;
            }
            if self.pace.wants_clean_up(self.clauses.is_full()) {
                self.clauses.clean_up(&mut self.store);
            }
            let decision = match assumption.filter(|wanted| self.store.domain(wanted.word) & !wanted.values != 0) {
                Some(wanted) if self.store.domain(wanted.word) & wanted.values == 0 => break,
                Some(wanted) => wanted,
                None => match self.choose() {
                    Some(decision) => decision,
                    None => {
                        self.scouting.pause(self.ticks());
                        return Progress::Solution;
                    }
                },
            };
            self.stats.guesses += 1;
            self.decide(decision);
        }
        Progress::Exhausted
    }

    /// Rules out the solution that the store holds.
    pub fn pass_solution(&mut self) {
        if self.blocked == BLOCKED_SOLUTIONS || self.decisions.is_empty() {
            return self.flip_last_decision();
        }
        self.blocked += 1;
        let opposite = |decision: &Literal| Literal { values: !decision.values, ..*decision };
        let clause: Vec<Literal> = self.decisions.iter().rev().map(opposite).collect();
        self.backtrack(self.store.level() - 1);
        let cause = self.clauses.add(&clause, 0, &self.store);
        self.assert(clause[0], cause);
        self.forget_target();
    }

    /// Undoes every decision that is not fixed by enumeration.
    pub fn restart(&mut self) {
        self.backtrack(self.floor);
    }

    /// Sets, for each word, the values to try first.
    pub fn steer(&mut self, wishes: impl Iterator<Item = Mask>) {
        for ((phase, root), wish) in self.phases.iter_mut().zip(&self.root).zip(wishes) {
            *phase = if wish & root == 0 { *phase } else { wish };
        }
        self.guide = OnceCell::from(None);
        self.scouting.dismiss();
        self.forget_target();
    }

    fn forget_target(&mut self) {
        self.target.0.fill(0);
        self.target.1 = 0;
    }

    fn decide(&mut self, decision: Literal) {
        self.store.push_level();
        self.decisions.push(decision);
        self.assert(decision, Cause::DECISION);
    }

    /// Takes back the last probe, which did not fail, and starts the next.
    fn probe(&mut self) {
        self.probes.skip_implied(&self.store);
        self.store.backtrack(0);
        self.decisions.clear();
        if let Some(probe) = self.probes.next(&self.store) {
            self.decide(probe);
        }
    }

    fn ask_guide(&mut self) -> Option<Literal> {
        self.guide.get_or_init(|| {
            let of_a_rule = self.plan.global_rules().find_map(|rule| rule.guide(&self.root));
            of_a_rule.or_else(|| Beliefs::suit(self.plan).then(|| Box::new(Beliefs::new(self.plan, &self.root)) as _))
        });
        self.guide.get_mut()?.as_mut()?.likeliest(&self.store.domains, &mut self.store.ticks)
    }

    fn choose(&mut self) -> Option<Literal> {
        if let Some(decision) = self.scouting.next_decision(&self.store.domains) {
            return Some(decision);
        }
        if self.pace.mode() == Mode::Guided
            && let Some(likeliest) = self.ask_guide()
        {
            return Some(likeliest);
        }
        let word = self.order.best(|word| !bits::is_fixed(self.store.domain(word)))?;
        let domain = self.store.domain(word);
        let target = if self.pace.mode() == Mode::Stable { self.target.0[word as usize] } else { 0 };
        let preferred = [target, self.phases[word as usize]].into_iter().find(|phase| phase & domain != 0);
        Some(Literal { word, values: self.random.pick(domain & preferred.unwrap_or(domain)) })
    }

    /// Narrows a word that has values both inside and outside the literal, so it cannot fail.
    fn assert(&mut self, literal: Literal, cause: Cause) {
        let result: Result<(), Conflict> = self.store.keep(literal.word, literal.values, cause);
        debug_assert!(result.is_ok());
    }

    fn resolve_conflict(&mut self) {
        self.stats.conflicts += 1;
        if self.store.level() <= self.floor {
            return self.flip_last_decision();
        }
        self.update_target();
        let mut scene = Scene { plan: self.plan, store: &self.store, clauses: &mut self.clauses, root: &self.root };
        let level = self.analysis.begin(&mut scene);
        self.backtrack(level.max(self.floor));
        if level <= self.floor {
            return self.flip_last_decision();
        }
        let mut scene = Scene { plan: self.plan, store: &self.store, clauses: &mut self.clauses, root: &self.root };
        let (level, glue) = self.analysis.finish(&mut scene, &mut self.order);
        self.backtrack(level.max(self.floor));
        let cause = self.clauses.add(&self.analysis.clause, glue, &self.store);
        self.assert(self.analysis.clause[0], cause);
        self.order.decay(ACTIVITY_DECAY);
        self.pace.record_conflict(glue);
    }

    /// Everything under the last decision has been searched, so its opposite holds one level down.
    fn flip_last_decision(&mut self) {
        let Some(&decision) = self.decisions.last() else {
            self.exhausted = true;
            return;
        };
        self.floor = self.store.level() - 1;
        // Its solutions would mostly lie outside the part of the tree that is left.
        self.scouting.dismiss();
        self.backtrack(self.floor);
        self.assert(Literal { values: !decision.values, ..decision }, Cause::DECISION);
    }

    fn update_target(&mut self) {
        let consistent = self.store.level_start(self.store.level());
        if self.pace.mode() == Mode::Stable && consistent > self.target.1 {
            self.target.1 = consistent;
            for entry in &self.store.trail[..consistent] {
                let domain = self.store.domain(entry.word);
                if bits::is_fixed(domain) && (self.store.latest[entry.word as usize] as usize) < consistent {
                    self.target.0[entry.word as usize] = domain;
                }
            }
        }
    }

    fn backtrack(&mut self, level: u32) {
        if level >= self.store.level() {
            return;
        }
        for entry in &self.store.trail[self.store.level_start(level + 1)..] {
            let domain = self.store.domain(entry.word);
            if bits::is_fixed(domain) {
                self.phases[entry.word as usize] = domain;
                self.order.insert(entry.word);
            }
        }
        self.store.backtrack(level);
        self.decisions.truncate(level as usize);
    }

    /// What is lost at level 0 needs no reason from now on.
    fn settle_root(&mut self) {
        for entry in &self.store.trail {
            self.root[entry.word as usize] &= !entry.values;
            if !self.probes.is_done() {
                self.probes.reopen_around(self.plan, &self.store, entry);
            }
        }
        self.store.forget_trail();
    }
}
