//! An ordered parallel map over a stream, in constant memory.
//!
//! The workers take turns to read, since a thread that only read would compete with them for the cores. Quick items
//! are grouped into chunks, so that locks and writes cost little for each.

use super::output::Sink;
use super::{Failure, Out, Status};
use crate::Cancel;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A chunk grows or shrinks to take about this long.
const CHUNK_TIME: Duration = Duration::from_millis(2);
/// A longer one would make malloc return its memory to the system after each chunk, and fault it in again.
const LONGEST_CHUNK: usize = 256;
const STACK_SIZE: usize = 16 << 20;
/// Room for a solved 9x9 line.
const BYTES_AN_ITEM: usize = 96;

struct Chunk<T> {
    ticket: u64,
    items: Vec<T>,
    /// How many threads each item may use.
    threads: usize,
}

/// The items that have been read and are in no chunk yet.
struct Pending<T> {
    ticket: u64,
    items: Vec<T>,
    may_grow: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stream {
    Idle,
    BeingRead,
    Ended,
}

struct Backlog<T> {
    chunks: VecDeque<Chunk<T>>,
    stream: Stream,
}

/// Calls `work` on each item, with the threads that it may use, and prints in order. `work` must not panic.
pub(super) struct Pipeline<'a, T, Work> {
    sink: Sink<'a>,
    cancel: &'a Cancel,
    work: Work,
    threads: usize,
    /// If the system refuses threads, one still gives the same output.
    pool: Option<rayon::ThreadPool>,
    chunk_length: AtomicUsize,
    pending: Mutex<Pending<T>>,
    backlog: Mutex<Backlog<T>>,
    backlog_changed: Condvar,
}

impl<'a, T: Send, Work: Fn(&T, usize, &mut Out) -> Status + Sync> Pipeline<'a, T, Work> {
    pub fn new(threads: usize, cancel: &'a Cancel, work: Work) -> Self {
        let pool = || rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build().ok();
        Self {
            sink: Sink::new(cancel),
            cancel,
            work,
            threads,
            pool: (threads > 1).then(pool).flatten(),
            chunk_length: AtomicUsize::new(1),
            pending: Mutex::new(Pending { ticket: 0, items: Vec::new(), may_grow: false }),
            backlog: Mutex::new(Backlog { chunks: VecDeque::new(), stream: Stream::Idle }),
            backlog_changed: Condvar::new(),
        }
    }

    /// Works through the items. Only quick ones share a chunk.
    pub fn run(&self, items: impl Iterator<Item = T> + Send, is_quick: impl Fn(&T) -> bool + Sync) {
        let items = Mutex::new(items);
        let read_chunk = || {
            let (mut items, ticket) = (lock(&items), lock(&self.pending).ticket);
            let ends_turn = |item| self.push(is_quick(&item), item) > ticket || self.cancel.is_cancelled();
            if items.any(ends_turn) && !self.cancel.is_cancelled() {
                return Stream::Idle;
            }
            self.flush();
            Stream::Ended
        };
        match &self.pool {
            Some(pool) => drop(pool.broadcast(|_| self.serve(&read_chunk))),
            None => self.serve(&read_chunk),
        }
    }

    /// Starts what was read, as no more may come for a while. An item with no company gets every thread.
    pub fn flush(&self) {
        let mut pending = lock(&self.pending);
        let is_alone = pending.items.len() == 1 && self.sink.is_turn_of(pending.ticket);
        self.send(&mut pending, if is_alone { self.threads } else { 1 });
    }

    pub fn conclude(self) -> Result<Status, Failure> {
        self.sink.conclude()
    }

    fn serve(&self, read_chunk: &dyn Fn() -> Stream) {
        let must_wait = |backlog: &mut Backlog<T>| backlog.chunks.is_empty() && backlog.stream == Stream::BeingRead;
        loop {
            let waited = self.backlog_changed.wait_while(lock(&self.backlog), must_wait);
            let mut backlog = waited.unwrap_or_else(PoisonError::into_inner);
            if let Some(chunk) = backlog.chunks.pop_front() {
                drop(backlog);
                self.process(chunk);
            } else if backlog.stream == Stream::Idle {
                backlog.stream = Stream::BeingRead;
                drop(backlog);
                let mut turn = Turn { backlog: &self.backlog, changed: &self.backlog_changed, leaves: Stream::Ended };
                turn.leaves = read_chunk();
            } else {
                return;
            }
        }
    }

    /// Adds an item, and returns the ticket of its chunk.
    #[inline]
    fn push(&self, is_quick: bool, item: T) -> u64 {
        let (mut pending, length) = (lock(&self.pending), self.chunk_length.load(Relaxed));
        if !(is_quick && pending.may_grow && pending.items.len() < length) {
            self.send(&mut pending, 1);
            pending.items.reserve(if is_quick { length } else { 1 });
        }
        pending.may_grow = is_quick;
        pending.items.push(item);
        pending.ticket
    }

    fn send(&self, pending: &mut Pending<T>, threads: usize) {
        if pending.items.is_empty() {
            return;
        }
        let chunk = Chunk { ticket: pending.ticket, items: std::mem::take(&mut pending.items), threads };
        pending.ticket += 1;
        if self.pool.is_none() {
            return self.process(chunk);
        }
        lock(&self.backlog).chunks.push_back(chunk);
        self.backlog_changed.notify_one();
    }

    fn process(&self, chunk: Chunk<T>) {
        let (started, length) = (Instant::now(), chunk.items.len());
        let mut out = self.sink.out(chunk.ticket);
        out.reserve(length * BYTES_AN_ITEM);
        let mut status = Status::Success;
        for item in chunk.items.iter().take_while(|_| !self.cancel.is_cancelled()) {
            status = status.max((self.work)(item, chunk.threads, &mut out));
        }
        let fitting = length as f64 * CHUNK_TIME.div_duration_f64(started.elapsed());
        self.chunk_length.store((fitting as usize).clamp(1, LONGEST_CHUNK.min(4 * length)), Relaxed);
        out.finish(status, self.cancel.is_cancelled());
    }
}

/// One worker's turn to read. It ends even if the reader panics, or the others would wait for ever.
struct Turn<'a, T> {
    backlog: &'a Mutex<Backlog<T>>,
    changed: &'a Condvar,
    leaves: Stream,
}

impl<T> Drop for Turn<'_, T> {
    fn drop(&mut self) {
        lock(self.backlog).stream = self.leaves;
        self.changed.notify_all();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
