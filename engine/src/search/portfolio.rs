//! Sharing the work between the two searches, and between threads.
//!
//! Each search would find every solution alone. The light one starts; the learner gets time in proportion to how badly
//! that stalls. Results are merged in one fixed order and effort is counted in ticks, never in seconds, so threads only
//! work ahead on light tasks and cannot change the outcome.

use super::branching::Weights;
use super::dfs::{Task, TaskResult};
use super::schedule::Schedule;
use super::{Random, Search, Strategy, Summary};
use crate::Value;
use crate::cdcl::{Cdcl, Progress};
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
    Done(Box<TaskResult>),
}

pub struct Portfolio<'a, 'v> {
    search: &'a Search,
    plan: &'a Plan,
    root: &'a Store,
    visit: Option<Visitor<'v>>,
    /// The light search's remaining work, with the next job last.
    jobs: Vec<Job>,
    scores: Weights,
    headway: Schedule,
    learner: Option<Cdcl<'a>>,
    /// Whether both searches are still in the running.
    contested: bool,
    /// The solutions handed out while they were.
    known: HashSet<Vec<Value>>,
    summary: Summary,
}

impl<'a, 'v> Portfolio<'a, 'v> {
    pub fn new(search: &'a Search, plan: &'a Plan, root: &'a Store, visit: Option<Visitor<'v>>) -> Self {
        Self {
            search,
            plan,
            root,
            visit,
            jobs: Vec::new(),
            scores: Weights::from_pressure(plan, root, &mut Random::new(search.seed)),
            headway: Schedule::new(plan, root),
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

    fn start_tree(&mut self, budget: u64) {
        self.jobs = vec![Job::Waiting(Task::root(Random::new(self.search.seed), budget))];
    }

    fn alternate(&mut self) -> ControlFlow<()> {
        if self.search.strategy == Strategy::Learning || self.headway.is_hopeless() {
            self.contested = false;
            return self.learn(u64::MAX);
        }
        // The budget of conflicts is looked at between tasks.
        self.start_tree(
            self.search
                .budget
                .conflict_limit()
                .map_or(u64::MAX, |most| most.saturating_add(1))
                .min(self.headway.patience()),
        );
        let mut pool = None;
        while let Some(job) = self.jobs.pop() {
            match job {
                Job::Done(result) => self.merge(*result)?,
                Job::Waiting(task) if self.search.threads > 1 && self.headway.settled => {
                    self.jobs.push(Job::Waiting(task));
                    let build = || rayon::ThreadPoolBuilder::new().num_threads(self.search.threads).build().ok();
                    self.work_ahead(pool.get_or_insert_with(build).as_ref());
                }
                Job::Waiting(task) => {
                    self.merge(task.run(self.plan, self.root, &self.scores, self.search, self.wants_values()))?
                }
            }
        }
        self.summary.complete = true;
        Break(())
    }

    fn wants_values(&self) -> bool {
        self.visit.is_some() || self.contested || !self.known.is_empty()
    }

    /// Runs the next few light tasks side by side; one by one if the system gave no threads.
    fn work_ahead(&mut self, pool: Option<&rayon::ThreadPool>) {
        let (plan, root, search, wants_values) = (self.plan, self.root, self.search, self.wants_values());
        let finish = |job: &mut Job| {
            if let Job::Waiting(task) = job {
                *job = Job::Done(Box::new(TaskResult {
                    scores: None,
                    ..task.run(plan, root, &self.scores, search, wants_values)
                }));
            }
        };
        // Finished jobs wait in memory for their turn, which costs little if they hold no solutions.
        let batch = TASKS_A_THREAD * search.threads;
        let start = self.jobs.len().saturating_sub(if wants_values { batch } else { 64 * batch });
        let waiting: Vec<&mut Job> = self.jobs[start..]
            .iter_mut()
            .rev()
            .filter(|job| matches!(job, Job::Waiting(_)))
            .take(batch * if wants_values { 1 } else { 4 })
            .collect();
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

    fn merge(&mut self, mut result: TaskResult) -> ControlFlow<()> {
        self.summary.stats += result.stats;
        let before = self.summary.count;
        if self.wants_values() {
            let width = self.plan.variable_count();
            (0..result.count as usize).try_for_each(|index| self.offer(&result.values[index * width..][..width]))?;
        } else {
            self.tally(result.count)?;
        }
        self.jobs.extend(result.rest.drain(..).rev().map(Job::Waiting));
        if result.interrupted {
            self.summary.interrupted = true;
            return Break(());
        }
        if self.jobs.is_empty() {
            return Continue(());
        }
        self.check_budget()?;
        if let Some(scores) = result.scores.take().filter(|_| !self.headway.settled) {
            self.scores = scores;
        }
        self.headway.record(&result, (self.summary.count - before) as usize);
        if self.headway.restarts() {
            self.start_tree(4 * self.headway.patience());
        }
        self.settle_contest()?;
        match (result.ticks as f64 * self.headway.learner_share()) as u64 {
            ticks @ 1.. if self.contested => self.learn(ticks),
            _ => Continue(()),
        }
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
            Cdcl::new(self.plan, self.root.clone(), &self.scores.words, Random::new(self.search.seed))
        });
        let flow = self.run_learner(&mut learner, ticks);
        self.learner = Some(learner);
        flow?;
        self.settle_contest()
    }

    fn run_learner(&mut self, learner: &mut Cdcl<'_>, ticks: u64) -> ControlFlow<()> {
        let (until, mut clock, mut values) =
            (learner.ticks().saturating_add(ticks), self.search.budget.meter(), Vec::new());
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
                Progress::Paused if clock.ran_out() => {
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
        self.summary.interrupted = !self.search.budget.allows_conflicts(self.summary.stats.conflicts);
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
