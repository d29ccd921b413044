//! Sharing the work between the two searches, and between threads.
//!
//! Each search would find every solution alone. The light one starts; the learner gets time in proportion to how badly
//! that stalls. Results are merged in one fixed order and effort is counted in ticks, never in seconds, so threads only
//! work ahead on light tasks and cannot change the outcome.

use super::light::{Task, Yield};
use super::{Clock, Random, Search, Strategy, Summary};
use crate::Value;
use crate::learn::{Learner, Progress};
use crate::plan::Plan;
use crate::store::Store;
use rayon::prelude::*;
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

/// Once this many solutions are known, the search that found fewer retires, so that they need not all be remembered.
const REMEMBERED_SOLUTIONS: usize = if cfg!(test) { 12 } else { 1024 };
/// Light tasks that each thread is given at a time.
const TASKS_A_THREAD: usize = 24;
/// The learner's longest turn, so that the budget of conflicts is looked at often enough.
const LONGEST_TURN: u64 = 1 << 18;

pub type Visitor<'a> = &'a mut dyn FnMut(&[Value]) -> ControlFlow<()>;

enum Job {
    Waiting(Task),
    Done(Yield),
}

/// How the light search is faring.
#[derive(Default)]
struct Headway {
    ticks: u64,
    /// The share of its tree that is finished.
    finished: f64,
    conflicts_since_solution: u64,
    solutions: usize,
}

pub struct Schedule<'a, 'v> {
    search: &'a Search,
    plan: &'a Plan,
    root: &'a Store,
    visit: Option<Visitor<'v>>,
    /// The light search's remaining work, with the next job last.
    jobs: Vec<Job>,
    headway: Headway,
    learner: Option<Learner<'a>>,
    /// Whether both searches are still in the running.
    contested: bool,
    /// The solutions handed out while they were.
    known: HashSet<Vec<Value>>,
    summary: Summary,
}

impl<'a, 'v> Schedule<'a, 'v> {
    pub fn new(search: &'a Search, plan: &'a Plan, root: &'a Store, visit: Option<Visitor<'v>>) -> Self {
        Self {
            search,
            plan,
            root,
            visit,
            jobs: Vec::new(),
            headway: Headway::default(),
            learner: None,
            contested: search.strategy == Strategy::Both,
            known: HashSet::new(),
            summary: Summary::default(),
        }
    }

    pub fn run(mut self) -> Summary {
        if self.search.max_solutions != Some(0) {
            let _: ControlFlow<()> = self.alternate();
        }
        self.summary.stats += self.learner.map(|learner| learner.stats).unwrap_or_default();
        self.summary
    }

    /// The conflicts without a solution after which the light search counts as stalled.
    fn patience(&self) -> u64 {
        if self.plan.favours_learning { 8 } else { 100 }
    }

    fn alternate(&mut self) -> ControlFlow<()> {
        let first = Task::root(self.plan, self.root, self.search, self.patience());
        let strategy = self.search.strategy;
        self.contested = strategy == Strategy::Both;
        self.jobs.push(Job::Waiting(first));
        if strategy == Strategy::Learning {
            return self.learn(u64::MAX);
        }
        let mut pool = None;
        while let Some(job) = self.jobs.pop() {
            match job {
                Job::Done(result) => self.merge(result)?,
                Job::Waiting(task) if self.search.threads > 1 && self.is_worth_threads() => {
                    self.jobs.push(Job::Waiting(task));
                    let build = || rayon::ThreadPoolBuilder::new().num_threads(self.search.threads).build().ok();
                    self.work_ahead(pool.get_or_insert_with(build).as_ref());
                }
                Job::Waiting(task) => self.merge(task.run(self.plan, self.root, self.search, self.wants_values()))?,
            }
        }
        self.summary.complete = true;
        Break(())
    }

    /// Threads cost time to start, and work ahead is wasted while the learner is the likelier winner.
    fn is_worth_threads(&self) -> bool {
        cfg!(test) || self.headway.ticks > 100_000 && self.learner_share() < 1.0
    }

    fn wants_values(&self) -> bool {
        self.visit.is_some() || self.contested || !self.known.is_empty()
    }

    /// Runs the next few light tasks side by side; one by one if the system gave no threads.
    fn work_ahead(&mut self, pool: Option<&rayon::ThreadPool>) {
        let (plan, root, search, wants_values) = (self.plan, self.root, self.search, self.wants_values());
        let finish = |job: &mut Job| {
            if let Job::Waiting(task) = job {
                *job = Job::Done(task.run(plan, root, search, wants_values));
            }
        };
        let start = self.jobs.len().saturating_sub(TASKS_A_THREAD * search.threads);
        let mut waiting = Vec::new();
        let mut pending: Vec<&mut Job> = self.jobs[start..].iter_mut().collect();
        // Counting buffers nothing, so it can also start on what finished jobs have left over.
        while let Some(job) = pending.pop().filter(|_| waiting.len() < TASKS_A_THREAD * search.threads) {
            if matches!(job, Job::Waiting(_)) {
                waiting.push(job);
            }
        }
        match pool {
            Some(pool) => pool.install(|| waiting.into_par_iter().with_max_len(1).for_each(finish)),
            None => waiting.into_iter().for_each(finish),
        }
        // What a finished job leaves comes straight after it in the order, and can be started before it is merged.
        for job in self.jobs.split_off(start) {
            match job {
                Job::Done(mut result) => {
                    self.jobs.extend(result.rest.drain(..).rev().map(Job::Waiting));
                    self.jobs.push(Job::Done(result));
                }
                waiting => self.jobs.push(waiting),
            }
        }
    }

    fn merge(&mut self, result: Yield) -> ControlFlow<()> {
        self.summary.stats += result.stats;
        let before = self.summary.count;
        if self.wants_values() {
            let width = self.plan.variable_count();
            (0..result.count as usize).try_for_each(|index| self.offer(&result.values[index * width..][..width]))?;
        } else {
            self.tally(result.count)?;
        }
        self.jobs.extend(result.rest.into_iter().rev().map(Job::Waiting));
        if result.interrupted {
            self.summary.interrupted = true;
            return Break(());
        }
        if self.jobs.is_empty() {
            return Continue(());
        }
        self.check_budget()?;
        let headway = &mut self.headway;
        headway.ticks += result.ticks;
        headway.finished += result.finished;
        headway.solutions += (self.summary.count - before) as usize;
        headway.conflicts_since_solution *= u64::from(result.count == 0);
        headway.conflicts_since_solution += result.stats.conflicts / (result.count + 1);
        self.settle_contest()?;
        match (result.ticks as f64 * self.learner_share()) as u64 {
            0 => Continue(()),
            ticks => self.learn(ticks),
        }
    }

    /// The learner's ticks for each tick of the light search.
    fn learner_share(&self) -> f64 {
        let Headway { ticks, finished, conflicts_since_solution, .. } = self.headway;
        if !self.contested || conflicts_since_solution < self.patience() / 2 {
            return 0.0;
        }
        if self.plan.favours_learning {
            return 256.0;
        }
        let forecast = ticks as f64 / finished.max(1e-300);
        (forecast / 1e9).sqrt().clamp(0.1, 64.0)
    }

    /// Ends the contest once there are too many solutions to remember.
    fn settle_contest(&mut self) -> ControlFlow<()> {
        if !self.contested || self.known.len() < REMEMBERED_SOLUTIONS {
            return Continue(());
        }
        self.contested = false;
        if 2 * self.headway.solutions < self.known.len() {
            return self.learn(u64::MAX);
        }
        if self.headway.solutions == self.known.len() {
            self.known.clear();
        }
        Continue(())
    }

    fn learn(&mut self, ticks: u64) -> ControlFlow<()> {
        let mut learner = self.learner.take().unwrap_or_else(|| {
            let scores = self.headway_scores();
            Learner::new(self.plan, self.root.clone(), &scores, Random::new(self.search.seed))
        });
        let flow = self.run_learner(&mut learner, ticks);
        self.learner = Some(learner);
        flow?;
        self.settle_contest()
    }

    fn headway_scores(&self) -> Vec<f32> {
        Task::root(self.plan, self.root, self.search, 0).scores().to_vec()
    }

    fn run_learner(&mut self, learner: &mut Learner<'_>, ticks: u64) -> ControlFlow<()> {
        let (until, mut clock, mut values) =
            (learner.ticks().saturating_add(ticks), Clock::new(self.search), Vec::new());
        while learner.ticks() < until && (!self.contested || self.known.len() < REMEMBERED_SOLUTIONS) {
            match learner.run(None, until.min(learner.ticks() + LONGEST_TURN), &mut clock) {
                Progress::Solution => {
                    values.clear();
                    self.plan.decode(&learner.store.domains, &mut values);
                    self.offer(&values)?;
                    learner.pass_solution();
                }
                Progress::Exhausted => {
                    self.summary.complete = true;
                    return Break(());
                }
                Progress::Paused if clock.ran_out => {
                    self.summary.interrupted = true;
                    return Break(());
                }
                Progress::Paused => {}
            }
            self.summary.stats += std::mem::take(&mut learner.stats);
            self.check_budget()?;
        }
        Continue(())
    }

    fn check_budget(&mut self) -> ControlFlow<()> {
        self.summary.interrupted = self.search.max_conflicts.is_some_and(|most| self.summary.stats.conflicts > most);
        if self.summary.interrupted { Break(()) } else { Continue(()) }
    }

    /// Hands a solution on, unless the other search already has.
    fn offer(&mut self, values: &[Value]) -> ControlFlow<()> {
        if self.known.contains(values) {
            return Continue(());
        }
        let capped = self.tally(1);
        self.visit.as_mut().map_or(Continue(()), |visit| visit(values))?;
        capped?;
        if self.contested {
            self.known.insert(values.to_vec());
        }
        Continue(())
    }

    fn tally(&mut self, count: u64) -> ControlFlow<()> {
        let cap = self.search.max_solutions.unwrap_or(u64::MAX);
        self.summary.count = cap.min(self.summary.count + count);
        if self.summary.count == cap { Break(()) } else { Continue(()) }
    }
}
