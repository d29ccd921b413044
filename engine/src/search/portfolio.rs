//! The portfolio: sharing the work between depth-first search and CDCL, and between threads.
//!
//! Each search would find every solution alone. Depth-first search starts, and CDCL gets time in proportion to how
//! badly that stalls. Results are merged in one fixed order and effort is counted in ticks, never in seconds, so
//! threads only work ahead on depth-first tasks and cannot change the outcome.

use super::branching::Weights;
use super::dfs::{Task, TaskResult};
use super::schedule::Schedule;
use super::{Random, Search, Summary};
use crate::cdcl::{Cdcl, Limit, Progress};
use crate::plan::Plan;
use crate::store::Store;
use crate::{Heuristic, Value};
use rayon::prelude::*;
use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

/// Depth-first tasks that each thread is given at a time.
const TASKS_A_THREAD: usize = 24;
/// CDCL's longest turn, in ticks, so that the limit on conflicts is looked at often enough.
const LONGEST_TURN: u64 = 1 << 18;

pub type Visitor<'a> = &'a mut dyn FnMut(&[Value]) -> ControlFlow<()>;

enum Job {
    Waiting(Task),
    Done(Box<TaskResult>),
}

/// Its steps return `Break` once the search is over, having put the cause in `summary`.
pub struct Portfolio<'a, 'v> {
    search: &'a Search,
    plan: &'a Arc<Plan>,
    root: &'a Store,
    visit: Option<Visitor<'v>>,
    /// The remaining work of depth-first search, with the next job last.
    jobs: Vec<Job>,
    weights: Weights,
    schedule: Schedule<'a>,
    cdcl: Option<Box<Cdcl>>,
    /// Whether both searches are still running.
    racing: bool,
    /// The answers handed out while they were.
    known: HashSet<Vec<Value>>,
    summary: Summary,
}

impl<'a, 'v> Portfolio<'a, 'v> {
    pub fn new(search: &'a Search, plan: &'a Arc<Plan>, root: &'a Store, visit: Option<Visitor<'v>>) -> Self {
        let schedule = Schedule::new(plan, root);
        Self {
            search,
            plan,
            root,
            visit,
            jobs: Vec::new(),
            weights: Weights::new(plan, root, &mut Random::new(search.seed)),
            racing: plan.config.uses(Heuristic::Learning) && !schedule.is_cdcl_alone(),
            schedule,
            cdcl: None,
            known: HashSet::new(),
            summary: Summary::default(),
        }
    }

    /// Goes on from the work that came before it.
    pub fn run(mut self, so_far: Summary) -> Summary {
        self.summary = so_far;
        if self.search.max_solutions != Some(0) {
            let _: ControlFlow<()> = if self.schedule.is_cdcl_alone() { self.run_cdcl(u64::MAX) } else { self.race() };
        }
        if let Some(cdcl) = &self.cdcl {
            self.summary.stats += cdcl.stats;
        }
        self.summary
    }

    fn start_tree(&mut self, quota: u64) {
        let quota = quota.min(self.plan.config.thresholds.task_leaves);
        self.jobs = vec![Job::Waiting(Task::root(Random::new(self.search.seed), quota))];
    }

    /// Works through the depth-first tasks. Merging each one gives CDCL its turn.
    fn race(&mut self) -> ControlFlow<()> {
        let head_start = self.schedule.head_start(self.root);
        if self.racing && head_start > 0 {
            self.run_cdcl(head_start)?;
        }
        // The limit on conflicts is looked at between tasks, so the first must not run far past it.
        let past_limit = self.search.budget.conflict_limit().map_or(u64::MAX, |most| most.saturating_add(1));
        self.start_tree(past_limit.min(self.schedule.stall_conflicts()));
        let mut pool = None;
        while let Some(job) = self.jobs.pop() {
            match job {
                Job::Done(result) => self.merge(*result)?,
                Job::Waiting(task) if self.search.threads > 1 && self.schedule.settled => {
                    self.jobs.push(Job::Waiting(task));
                    self.work_ahead(pool.get_or_insert_with(|| self.search.thread_pool()).as_ref());
                }
                Job::Waiting(task) => {
                    let result = task.run(self.plan, self.root, &self.weights, self.search, self.wants_values());
                    self.merge(result)?;
                }
            }
        }
        self.summary.complete = true;
        Break(())
    }

    fn wants_values(&self) -> bool {
        self.visit.is_some() || self.racing || !self.known.is_empty()
    }

    /// Runs the next few tasks side by side; one by one if the system gave no threads.
    fn work_ahead(&mut self, pool: Option<&rayon::ThreadPool>) {
        let wants_values = self.wants_values();
        let finish = |job: &mut Job| {
            if let Job::Waiting(task) = job {
                let result = task.run(self.plan, self.root, &self.weights, self.search, wants_values);
                *job = Job::Done(Box::new(TaskResult { weights: None, ..result }));
            }
        };
        // Finished jobs wait in memory for their turn, which costs little if they hold no solutions.
        let batch = TASKS_A_THREAD * self.search.threads;
        let look_ahead = if wants_values { batch } else { 64 * batch };
        let most_tasks = if wants_values { batch } else { 4 * batch };
        let start = self.jobs.len().saturating_sub(look_ahead);
        let upcoming = self.jobs[start..].iter_mut().rev();
        let waiting: Vec<&mut Job> = upcoming.filter(|job| matches!(job, Job::Waiting(_))).take(most_tasks).collect();
        match pool {
            Some(pool) => pool.install(|| waiting.into_par_iter().with_max_len(1).for_each(finish)),
            None => waiting.into_iter().for_each(finish),
        }
        // What a finished job leaves comes straight after it in the order, and can be started before it is merged.
        for mut job in self.jobs.split_off(start) {
            if let Job::Done(result) = &mut job {
                self.jobs.extend(result.rest.drain(..).rev().map(Job::Waiting));
            }
            self.jobs.push(job);
        }
    }

    fn merge(&mut self, mut result: TaskResult) -> ControlFlow<()> {
        self.summary.stats += result.stats;
        let count_before = self.summary.count;
        if self.wants_values() {
            let width = self.plan.variable_count();
            for index in 0..result.count as usize {
                self.offer(&result.values[index * width..][..width])?;
            }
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
        self.check_conflict_limit()?;
        if !self.schedule.settled
            && let Some(weights) = result.weights.take()
        {
            self.weights = weights;
        }
        self.schedule.record(&result, (self.summary.count - count_before) as usize);
        if self.schedule.takes_restart() {
            self.start_tree(4 * self.schedule.stall_conflicts());
        }
        self.end_race_if_due()?;
        let cdcl_ticks = (result.ticks as f64 * self.schedule.cdcl_share()) as u64;
        if self.racing && cdcl_ticks > 0 {
            self.run_cdcl(cdcl_ticks)?;
        }
        Continue(())
    }

    fn is_race_due_to_end(&self) -> bool {
        self.racing && self.known.len() >= self.plan.config.thresholds.remembered_solutions
    }

    /// Once there are too many solutions to remember, the search that found more of them goes on alone.
    fn end_race_if_due(&mut self) -> ControlFlow<()> {
        if !self.is_race_due_to_end() {
            return Continue(());
        }
        self.racing = false;
        if 2 * self.schedule.solutions < self.known.len() {
            return self.run_cdcl(u64::MAX);
        }
        if self.schedule.solutions == self.known.len() {
            // Depth-first search found them all, and will not meet them again.
            self.known.clear();
        }
        Continue(())
    }

    fn run_cdcl(&mut self, ticks: u64) -> ControlFlow<()> {
        let mut cdcl = self.cdcl.take().unwrap_or_else(|| {
            let random = Random::new(self.search.seed);
            Box::new(Cdcl::new(self.plan.clone(), self.root.clone(), &self.weights.words, random))
        });
        let flow = self.take_turns(&mut cdcl, ticks);
        self.cdcl = Some(cdcl);
        flow?;
        self.end_race_if_due()
    }

    fn take_turns(&mut self, cdcl: &mut Cdcl, ticks: u64) -> ControlFlow<()> {
        let until = cdcl.ticks().saturating_add(ticks);
        let mut meter = self.search.budget.meter();
        let mut values = Vec::new();
        while cdcl.ticks() < until && !self.is_race_due_to_end() {
            let turn = Limit { ticks: until.min(cdcl.ticks() + LONGEST_TURN), ..Limit::NONE };
            match cdcl.run(turn, &mut meter) {
                Progress::Solution => {
                    values.clear();
                    self.plan.decode(&cdcl.store.domains, &mut values);
                    self.offer(&values)?;
                    cdcl.exclude_solution();
                }
                Progress::Exhausted => {
                    self.summary.complete = true;
                    return Break(());
                }
                Progress::Paused if meter.ran_out() => {
                    self.summary.interrupted = true;
                    return Break(());
                }
                Progress::Paused => {}
            }
            self.summary.stats += std::mem::take(&mut cdcl.stats);
            self.check_conflict_limit()?;
        }
        Continue(())
    }

    fn check_conflict_limit(&mut self) -> ControlFlow<()> {
        self.summary.interrupted = !self.search.budget.allows_conflicts(self.summary.stats.conflicts);
        if self.summary.interrupted { Break(()) } else { Continue(()) }
    }

    /// Hands a solution on, unless the other search already has.
    fn offer(&mut self, values: &[Value]) -> ControlFlow<()> {
        let answer = match &self.plan.projection {
            Some(projection) => Cow::Owned(projection.answer(values)),
            None => Cow::Borrowed(values),
        };
        if self.known.contains(&*answer) {
            return Continue(());
        }
        let within_cap = self.tally(1);
        if let Some(visit) = &mut self.visit {
            visit(values)?;
        }
        within_cap?;
        if self.racing {
            self.known.insert(answer.into_owned());
        }
        Continue(())
    }

    fn tally(&mut self, count: u64) -> ControlFlow<()> {
        let cap = self.search.max_solutions.unwrap_or(u64::MAX);
        self.summary.count = cap.min(self.summary.count + count);
        if self.summary.count == cap { Break(()) } else { Continue(()) }
    }
}
