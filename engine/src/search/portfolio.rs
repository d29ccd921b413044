//! The portfolio: sharing the work between depth-first search and CDCL, and between threads.
//!
//! Each search would find every solution alone. Depth-first search starts, and CDCL gets time in proportion to how
//! badly that stalls. Results are merged in one fixed order and effort is counted in ticks, never in seconds, so
//! threads cannot change the outcome.

use super::branching::Weights;
use super::dfs::{Errand, Task, TaskResult};
use super::lanes::Lanes;
use super::schedule::Schedule;
use super::team::{MOST_MEMBERS, Team};
use super::{Random, Search, Summary};
use crate::cdcl::{Cdcl, Progress};
use crate::plan::Plan;
use crate::store::Store;
use crate::{Heuristic, Value};
use rayon::prelude::*;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

/// Depth-first tasks that each thread is given at a time.
const TASKS_A_THREAD: usize = 24;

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
    /// The remaining work of depth-first search: in lanes until the schedule has settled, then jobs, the next last.
    lanes: Lanes,
    jobs: Vec<Job>,
    schedule: Schedule<'a>,
    team: Option<Team>,
    /// Started when it is first of use. `None` inside if there is to be one thread.
    pool: OnceCell<Option<rayon::ThreadPool>>,
    /// Whether both searches are still running.
    racing: bool,
    /// The answers handed out while they were, or while a team could find one twice.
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
            lanes: Lanes::new(Weights::new(plan, root, &mut Random::new(search.seed))),
            racing: plan.config.uses(Heuristic::Learning) && !schedule.is_cdcl_alone(),
            schedule,
            team: None,
            pool: OnceCell::new(),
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
        self.summary.stats.work += self.team.map_or(0, |team| team.ticks() - self.root.ticks);
        self.summary
    }

    fn start_tree(&mut self, quota: u64) {
        let quota = quota.min(self.plan.config.thresholds.task_leaves);
        self.lanes.start(Task::root(Random::new(self.search.seed), quota));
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
        while !self.schedule.is_settled() && !self.lanes.is_empty() {
            let errand = self.errand();
            let pool = self.lanes.grow(self.search).then(|| self.pool.get_or_init(|| self.search.thread_pool()));
            let result = self.lanes.take_turn(errand, pool.and_then(Option::as_ref));
            self.merge(result)?;
        }
        self.jobs.extend(self.lanes.drain().map(Job::Waiting));
        while let Some(job) = self.jobs.pop() {
            match job {
                Job::Done(result) => self.merge(*result)?,
                Job::Waiting(_) if self.search.threads > 1 => {
                    self.jobs.push(job);
                    self.work_ahead();
                }
                Job::Waiting(task) => {
                    self.merge(task.run(self.errand(), &mut self.lanes.weights().clone(), u64::MAX))?
                }
            }
        }
        self.summary.complete = true;
        Break(())
    }

    fn errand(&self) -> Errand<'a> {
        Errand { plan: self.plan, root: self.root, search: self.search, wants_values: self.wants_values() }
    }

    fn wants_values(&self) -> bool {
        self.visit.is_some() || self.racing || !self.known.is_empty()
    }

    /// Runs the next few tasks side by side; one by one if the system gave no threads.
    fn work_ahead(&mut self) {
        let wants_values = self.wants_values();
        let errand = self.errand();
        let weights = self.lanes.weights();
        let finish = |job: &mut Job| {
            if let Job::Waiting(task) = job {
                *job = Job::Done(Box::new(task.run(errand, &mut weights.clone(), u64::MAX)));
            }
        };
        // Finished jobs wait in memory for their turn, which costs little if they hold no solutions.
        let batch = TASKS_A_THREAD * self.search.threads;
        let look_ahead = if wants_values { batch } else { 64 * batch };
        let most_tasks = if wants_values { batch } else { 4 * batch };
        let start = self.jobs.len().saturating_sub(look_ahead);
        let upcoming = self.jobs[start..].iter_mut().rev();
        let waiting: Vec<&mut Job> = upcoming.filter(|job| matches!(job, Job::Waiting(_))).take(most_tasks).collect();
        match self.pool.get_or_init(|| self.search.thread_pool()) {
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
        self.summary.stats.work += result.ticks;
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
        if self.jobs.is_empty() && self.lanes.is_empty() {
            return Continue(());
        }
        self.check_conflict_limit()?;
        self.schedule.record(&result, (self.summary.count - count_before) as usize);
        if self.schedule.takes_restart() {
            self.start_tree(4 * self.schedule.stall_conflicts());
        }
        self.end_race_if_due()?;
        let cdcl_ticks = self.schedule.take_cdcl_turn(result.ticks);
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
        let mut team = self.team.take().unwrap_or_else(|| {
            let random = Random::new(self.search.seed);
            Team::new(Cdcl::new(self.plan.clone(), self.root.clone(), &self.lanes.weights().words, random))
        });
        let flow = self.take_turns(&mut team, ticks);
        self.team = Some(team);
        flow?;
        self.end_race_if_due()
    }

    fn take_turns(&mut self, team: &mut Team, ticks: u64) -> ControlFlow<()> {
        let until = team.ticks().saturating_add(ticks);
        let mut values = Vec::new();
        while team.ticks() < until && !self.is_race_due_to_end() {
            // Where solutions are many, each member would find the same ones.
            if self.summary.count < self.plan.config.thresholds.few_solutions {
                team.grow(self.root, &self.lanes.weights().words);
            } else {
                team.disband();
            }
            let pool = (team.members.len() > 1).then(|| self.pool.get_or_init(|| self.search.thread_pool()));
            let outcomes =
                team.take_turn(until.saturating_sub(team.ticks()), self.search, pool.and_then(Option::as_ref));
            for (cdcl, outcome) in team.members.iter_mut().zip(outcomes) {
                self.summary.stats += std::mem::take(&mut cdcl.stats);
                self.follow_up(cdcl, outcome, &mut values)?;
            }
            self.check_conflict_limit()?;
        }
        Continue(())
    }

    /// Acts on how a turn of CDCL ended.
    fn follow_up(&mut self, cdcl: &mut Cdcl, outcome: Option<Progress>, values: &mut Vec<Value>) -> ControlFlow<()> {
        match outcome {
            Some(Progress::Paused) => {}
            Some(Progress::Solution) => {
                values.clear();
                self.plan.decode(&cdcl.store.domains, values);
                self.offer(values)?;
                cdcl.exclude_solution();
            }
            Some(Progress::Exhausted) => {
                self.summary.complete = true;
                return Break(());
            }
            None => {
                self.summary.interrupted = true;
                return Break(());
            }
        }
        Continue(())
    }

    fn check_conflict_limit(&mut self) -> ControlFlow<()> {
        self.summary.interrupted = !self.search.budget.allows_conflicts(self.summary.stats.conflicts);
        if self.summary.interrupted { Break(()) } else { Continue(()) }
    }

    /// Hands a solution on, unless another search already has.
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
        let most_of_a_team = self.plan.config.thresholds.few_solutions + MOST_MEMBERS as u64;
        if self.racing || self.schedule.is_cdcl_alone() && self.summary.count <= most_of_a_team {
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
