//! Keeps the worker processes fed, and replaces those that die or overrun.

use crate::worker::{READY, UNCAPPED};
use crate::{Error, Finding, Plan, Verdict};
use itertools::Itertools;
use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// The quick tasks that a worker may hold. Any other task has a worker to itself.
const DEPTH: usize = 256;
/// How long past its own timeout a worker may take before it is killed.
const GRACE: Duration = Duration::from_secs(1);
const START_UP_LIMIT: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(50);

pub struct Task {
    pub position: u64,
    /// One line, with no line end.
    pub puzzle: String,
    pub is_quick: bool,
}

enum Event {
    Ready,
    /// With the cause.
    Uncapped(String),
    Found(Vec<Finding>),
    /// With what it wrote to standard error.
    Ended(String),
}

struct Worker {
    child: Child,
    is_ready: bool,
    has_had_work: bool,
    tasks: VecDeque<Task>,
    /// When it was started, or began its first task.
    busy_since: Instant,
}

pub struct Pool<'a> {
    plan: &'a Plan,
    workers: BTreeMap<u64, Worker>,
    next_id: u64,
    has_warned: bool,
    waiting: VecDeque<Task>,
    sender: Sender<(u64, Event)>,
    events: Receiver<(u64, Event)>,
}

impl<'a> Pool<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let (sender, events) = mpsc::channel();
        Self { plan, workers: BTreeMap::new(), next_id: 0, has_warned: false, waiting: VecDeque::new(), sender, events }
    }

    pub fn wants_more(&self) -> bool {
        let depth = if self.waiting.back().is_some_and(|task| task.is_quick) { DEPTH } else { 2 };
        self.waiting.len() < depth * self.plan.processes
    }

    pub fn submit(&mut self, task: Task) {
        self.waiting.push_back(task);
    }

    /// Hands out the waiting tasks and returns the results so far, by position. With `may_wait`, waits briefly for one.
    pub fn step(&mut self, may_wait: bool) -> Result<Vec<(u64, Finding)>, Error> {
        self.hand_out()?;
        let first = self.events.recv_timeout(if may_wait { POLL } else { Duration::ZERO }).ok();
        let mut results = Vec::new();
        for (id, event) in first.into_iter().chain(self.events.try_iter()).collect_vec() {
            self.handle(id, event, &mut results)?;
        }
        // An answer that is still in the channel is not a late one.
        if results.is_empty() {
            let overdue = self.workers.iter().filter(|(_, worker)| worker.is_overdue(self.plan.case_timeout));
            for id in overdue.map(|(&id, _)| id).collect_vec() {
                results.extend(self.retire(id, Verdict::TimedOut, "it ran past its time and was killed")?);
            }
        }
        Ok(results)
    }

    fn hand_out(&mut self) -> Result<(), Error> {
        let share = self.waiting.len().div_ceil(self.plan.processes);
        self.workers.values_mut().for_each(|worker| worker.take_from(&mut self.waiting, share));
        let starting = self.workers.values().filter(|worker| !worker.is_ready).count();
        for _ in 0..self.waiting.len().saturating_sub(starting).min(self.plan.processes - self.workers.len()) {
            let worker = Worker::start(self.plan, self.next_id, self.sender.clone());
            let worker = worker.map_err(|error| Error::Failed(format!("cannot start a worker: {error}")))?;
            self.workers.insert(self.next_id, worker);
            self.next_id += 1;
        }
        Ok(())
    }

    fn handle(&mut self, id: u64, event: Event, results: &mut Vec<(u64, Finding)>) -> Result<(), Error> {
        let Some(worker) = self.workers.get_mut(&id) else { return Ok(()) };
        match event {
            Event::Ready => worker.is_ready = true,
            Event::Uncapped(cause) => {
                if !std::mem::replace(&mut self.has_warned, true) {
                    (self.plan.warn)(&format!("memory is uncapped, as --case-memory cannot be applied: {cause}"));
                }
            }
            Event::Found(findings) => {
                let answered = worker.tasks.drain(..findings.len().min(worker.tasks.len()));
                results.extend(answered.map(|task| task.position).zip(findings));
                worker.busy_since = Instant::now();
            }
            Event::Ended(last_words) => {
                let cause = worker.cause_of_death(&last_words);
                results.extend(self.retire(id, Verdict::Error, &cause)?);
            }
        }
        Ok(())
    }

    /// Kills a worker, blames the task that it was on, and puts its others back.
    fn retire(&mut self, id: u64, verdict: Verdict, cause: &str) -> Result<Option<(u64, Finding)>, Error> {
        let Some(mut worker) = self.workers.remove(&id) else { return Ok(None) };
        // With no task to blame, its replacements would die too, for ever.
        if !worker.has_had_work {
            return Err(Error::Failed(format!("cannot start a worker: {cause}")));
        }
        let blamed = worker.tasks.pop_front();
        worker.tasks.drain(..).rev().for_each(|task| self.waiting.push_front(task));
        Ok(blamed.map(|task| (task.position, Finding::failed(verdict, worker.busy_since.elapsed(), cause))))
    }
}

impl Worker {
    fn start(plan: &Plan, id: u64, events: Sender<(u64, Event)>) -> std::io::Result<Self> {
        let (program, args) = plan.worker.split_first().ok_or(std::io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(args).env("RUST_BACKTRACE", "0");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Out of the terminal's reach, or Ctrl-C would be recorded as a crash of the running cases.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        let worker =
            Self { child, is_ready: false, has_had_work: false, tasks: VecDeque::new(), busy_since: Instant::now() };
        let relay = move || listen(stdout, stderr, |event| _ = events.send((id, event)));
        std::thread::Builder::new().stack_size(256 << 10).spawn(relay)?;
        Ok(worker)
    }

    fn take_from(&mut self, waiting: &mut VecDeque<Task>, most: usize) {
        if !self.is_ready || self.tasks.len() > DEPTH / 2 {
            return;
        }
        if self.tasks.is_empty() {
            self.busy_since = Instant::now();
        }
        let mut lines = String::new();
        for _ in 0..most.min(DEPTH - self.tasks.len()) {
            let fits = |task: &Task| self.tasks.front().is_none_or(|held| held.is_quick && task.is_quick);
            let Some(task) = waiting.front().is_some_and(fits).then(|| waiting.pop_front()).flatten() else { break };
            lines.extend([&task.puzzle, "\n"]);
            self.tasks.push_back(task);
            self.has_had_work = true;
        }
        // If it has died, its `Ended` event is on the way.
        let _ = self.child.stdin.as_mut().map(|stdin| stdin.write_all(lines.as_bytes()));
    }

    fn is_overdue(&self, timeout: Duration) -> bool {
        match self.is_ready {
            true => !self.tasks.is_empty() && self.busy_since.elapsed() > timeout + GRACE,
            false => self.busy_since.elapsed() > START_UP_LIMIT,
        }
    }

    fn cause_of_death(&mut self, last_words: &str) -> String {
        if last_words.contains("memory allocation of") {
            return "it needs more memory than --case-memory allows".into();
        }
        let status = self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
        let lines = last_words.lines().filter(|line| !line.is_empty() && !line.starts_with("note:"));
        [format!("the worker died ({status})").as_str()].into_iter().chain(lines).join(": ")
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Turns a worker's output into events, with one for all the answers that arrived together.
fn listen(stdout: ChildStdout, stderr: ChildStderr, send: impl Fn(Event)) {
    let (mut stdout, mut line, mut findings) = (BufReader::new(stdout), String::new(), Vec::new());
    while stdout.read_line(&mut line).is_ok_and(|length| length > 0) {
        match line.trim_end() {
            READY => send(Event::Ready),
            notice if notice.starts_with(UNCAPPED) => send(Event::Uncapped(notice[UNCAPPED.len()..].to_owned())),
            answer => findings.extend(serde_json::from_str::<Finding>(answer)),
        }
        if !findings.is_empty() && !stdout.buffer().contains(&b'\n') {
            send(Event::Found(std::mem::take(&mut findings)));
        }
        line.clear();
    }
    let mut last_words = Vec::new();
    let _ = stderr.take(2_000).read_to_end(&mut last_words);
    send(Event::Ended(String::from_utf8_lossy(&last_words).into_owned()));
}
