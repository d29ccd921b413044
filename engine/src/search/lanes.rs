//! Depth-first search in lanes: parts of the tree, each with weights of its own, that go on side by side.
//!
//! As with a [team](super::team), they meet after equal numbers of ticks and their number depends on the work done
//! alone. Freezing the weights, which would make all tasks independent, made hard trees up to three times larger.

use super::Search;
use super::branching::Weights;
use super::dfs::{Errand, Task, TaskResult};
use rayon::prelude::*;

const MOST_LANES: usize = 16;
/// The lanes double each time that the work has grown by this factor.
const GROWTH: u64 = 8;
/// A lane with fewer tasks than this may well run out before the next meeting.
const FEW_TASKS: usize = 4;

struct Lane {
    /// The next is the last, and the largest mostly the first.
    tasks: Vec<Task>,
    weights: Weights,
}

impl Lane {
    /// Runs at least one task, and goes on until it has spent the ticks or found a solution.
    fn run(&mut self, errand: Errand<'_>, ticks: Option<u64>) -> TaskResult {
        let mut total = TaskResult::default();
        while let Some(task) = self.tasks.pop() {
            let mut result = task.run(errand, &mut self.weights, ticks.map_or(u64::MAX, |ticks| ticks - total.ticks));
            self.tasks.extend(result.rest.drain(..).rev());
            total.absorb(result);
            if total.interrupted || total.count > 0 || ticks.is_none_or(|ticks| total.ticks >= ticks) {
                break;
            }
        }
        total
    }
}

pub struct Lanes {
    /// There is at least one.
    lanes: Vec<Lane>,
    ticks: u64,
}

impl Lanes {
    /// One lane, with nothing to do yet.
    pub fn new(weights: Weights) -> Self {
        Self { lanes: vec![Lane { tasks: Vec::new(), weights }], ticks: 0 }
    }

    pub fn weights(&self) -> &Weights {
        &self.lanes[0].weights
    }

    /// Drops all tasks for this one.
    pub fn start(&mut self, task: Task) {
        self.lanes.iter_mut().for_each(|lane| lane.tasks.clear());
        self.lanes[0].tasks.push(task);
    }

    pub fn is_empty(&self) -> bool {
        self.lanes.iter().all(|lane| lane.tasks.is_empty())
    }

    /// Takes out all tasks, with the next one last.
    pub fn drain(&mut self) -> impl Iterator<Item = Task> {
        self.lanes.iter_mut().rev().flat_map(|lane| lane.tasks.drain(..))
    }

    /// Adds lanes if the search has gone on long enough, and says whether there are several.
    pub fn grow(&mut self, search: &Search) -> bool {
        let count = self.lanes.len();
        if count < MOST_LANES && self.ticks >= search.config.thresholds.sharing_ticks * GROWTH.pow(count.ilog2()) {
            let weights = self.lanes.iter().map(|lane| lane.weights.clone());
            let new: Vec<Lane> = weights.map(|weights| Lane { tasks: Vec::new(), weights }).collect();
            self.lanes.extend(new);
        }
        self.lanes.len() > 1
    }

    /// What all the lanes do up to their next meeting. A lone lane runs one task.
    pub fn take_turn(&mut self, errand: Errand<'_>, pool: Option<&rayon::ThreadPool>) -> TaskResult {
        let total = if let [only] = &mut self.lanes[..] {
            only.run(errand, None)
        } else {
            self.share_out();
            let run = |lane: &mut Lane| lane.run(errand, Some(errand.plan.config.thresholds.sharing_turn));
            let results: Vec<TaskResult> = match pool {
                Some(pool) => pool.install(|| self.lanes.par_iter_mut().with_max_len(1).map(run).collect()),
                None => self.lanes.iter_mut().map(run).collect(),
            };
            let mut total = TaskResult::default();
            results.into_iter().for_each(|result| total.absorb(result));
            total
        };
        self.ticks += total.ticks;
        total
    }

    /// Gives each lane that is running low the largest task of the lane that has most.
    fn share_out(&mut self) {
        for needy in 0..self.lanes.len() {
            let left = self.lanes[needy].tasks.len();
            let richest = self.lanes.iter_mut().max_by_key(|lane| lane.tasks.len());
            if let Some(richest) = richest.filter(|richest| left < FEW_TASKS && richest.tasks.len() > left + 1) {
                let task = richest.tasks.remove(0);
                self.lanes[needy].tasks.insert(0, task);
            }
        }
    }
}
