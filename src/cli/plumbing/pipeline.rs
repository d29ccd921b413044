//! An ordered parallel map over a stream, in constant memory.
//!
//! The calling thread reads, and groups quick items into chunks so that locks and writes cost little for each.

use super::output::Sink;
use super::{Failure, Out, Status};
use crate::Cancel;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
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

struct Pending<T> {
    ticket: u64,
    items: Vec<T>,
    may_grow: bool,
}

struct Shared<'a> {
    sink: Sink<'a>,
    cancel: &'a Cancel,
    threads: usize,
    chunk_length: AtomicUsize,
}

/// Takes the items in order.
pub(super) struct Feeder<'a, T> {
    shared: &'a Shared<'a>,
    pending: Mutex<Pending<T>>,
    dispatch: &'a (dyn Fn(Chunk<T>) + Sync),
}

impl<T> Feeder<'_, T> {
    /// Adds an item. Only quick ones share a chunk.
    #[inline]
    pub fn push(&self, item: T, is_quick: bool) {
        let mut pending = lock(&self.pending);
        if !(is_quick && pending.may_grow && pending.items.len() < self.shared.chunk_length.load(Relaxed)) {
            self.send(&mut pending, 1);
            pending.items.reserve(if is_quick { self.shared.chunk_length.load(Relaxed) } else { 1 });
        }
        pending.may_grow = is_quick;
        pending.items.push(item);
    }

    /// Starts what was pushed, as no more may come for a while. An item with no company gets every thread.
    pub fn flush(&self) {
        let mut pending = lock(&self.pending);
        let is_alone = pending.items.len() == 1 && self.shared.sink.is_turn_of(pending.ticket);
        self.send(&mut pending, if is_alone { self.shared.threads } else { 1 });
    }

    fn send(&self, pending: &mut Pending<T>, threads: usize) {
        if !pending.items.is_empty() {
            (self.dispatch)(Chunk { ticket: pending.ticket, items: std::mem::take(&mut pending.items), threads });
            pending.ticket += 1;
        }
    }
}

/// Calls `work` on each item that `feed` pushes, with the threads that it may use, and prints in order.
/// `work` must not panic.
pub(super) fn run<T: Send>(
    threads: usize,
    cancel: &Cancel,
    feed: impl FnOnce(&Feeder<T>),
    work: impl Fn(&T, usize, &mut Out) -> Status + Sync,
) -> Result<Status, Failure> {
    let shared = Shared { sink: Sink::new(cancel), cancel, threads, chunk_length: AtomicUsize::new(1) };
    let process = |chunk| shared.process(chunk, &work);
    let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE));
    // If the system refuses threads, one still gives the same output.
    match pool.and_then(|pool| pool.build().ok()) {
        None => shared.feed(feed, &process),
        Some(pool) => {
            let (sender, receiver) = mpsc::sync_channel(2 * threads);
            let receiver = Mutex::new(receiver);
            let next_chunk = || lock(&receiver).recv().ok();
            pool.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| std::iter::from_fn(next_chunk).for_each(process));
                shared.feed(feed, &move |chunk| sender.send(chunk).expect("the receiver outlives the scope"));
            });
        }
    }
    shared.sink.conclude()
}

impl Shared<'_> {
    fn feed<T>(&self, feed: impl FnOnce(&Feeder<T>), dispatch: &(dyn Fn(Chunk<T>) + Sync)) {
        let pending = Mutex::new(Pending { ticket: 0, items: Vec::new(), may_grow: false });
        let feeder = Feeder { shared: self, pending, dispatch };
        feed(&feeder);
        feeder.flush();
    }

    fn process<T>(&self, chunk: Chunk<T>, work: &impl Fn(&T, usize, &mut Out) -> Status) {
        let (started, length) = (Instant::now(), chunk.items.len());
        let mut out = self.sink.out(chunk.ticket);
        out.reserve(length * BYTES_AN_ITEM);
        let mut status = Status::Success;
        for item in chunk.items.iter().take_while(|_| !self.cancel.is_cancelled()) {
            status = status.max(work(item, chunk.threads, &mut out));
        }
        let fitting = length as f64 * CHUNK_TIME.div_duration_f64(started.elapsed());
        self.chunk_length.store((fitting as usize).clamp(1, LONGEST_CHUNK.min(4 * length)), Relaxed);
        out.finish(status, self.cancel.is_cancelled());
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
