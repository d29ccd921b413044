//! Standard output in input order, whichever thread finishes first, in bounded memory.
//!
//! Each piece of work has a ticket. The holder of the lowest unfinished ticket writes straight through. The others
//! park what they made, or wait for their turn when too much is held back.

use super::{Failure, Status, complain};
use crate::Cancel;
use crate::commands::json;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Work writes through, if it is its turn, after each step of this many bytes.
const WRITE_STEP: usize = 64 << 10;
/// The most that running work holds back before it waits for its turn.
const MOST_HELD: usize = 2 << 20;
/// The most that finished work holds back, in all.
const MOST_PARKED: usize = 16 << 20;

/// Prints a whole result.
pub fn print(bytes: &[u8]) -> Result<Status, Failure> {
    conclude(write_stdout(bytes).err(), Status::Success)
}

/// Prints help, the version, or what was wrong with the arguments.
pub fn print_usage(usage: &clap::Error) -> Result<Status, Failure> {
    conclude(usage.print().err(), if usage.use_stderr() { Status::BadInput } else { Status::Success })
}

fn write_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes)?;
    stdout.flush()
}

/// A closed pipe only means that the reader has all it wants.
fn conclude(error: Option<io::Error>, status: Status) -> Result<Status, Failure> {
    match error {
        Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(status),
    }
}

#[derive(Default)]
struct Piece {
    bytes: Vec<u8>,
    /// For standard error: how many bytes come first, a label and a message.
    notes: Vec<(usize, &'static str, String)>,
    status: Status,
    /// The work was cut short, so nothing may follow: later results would be out of place.
    is_last: bool,
}

impl Piece {
    fn size(&self) -> usize {
        size_of::<Self>() + self.bytes.capacity() + self.notes.iter().map(|note| 40 + note.2.len()).sum::<usize>()
    }
}

#[derive(Default)]
struct Queue {
    turn: u64,
    parked: BTreeMap<u64, Piece>,
    parked_size: usize,
    status: Status,
    is_closed: bool,
    error: Option<io::Error>,
}

/// Standard output, shared by the threads of one run.
pub(super) struct Sink<'a> {
    queue: Mutex<Queue>,
    turn_changed: Condvar,
    cancel: &'a Cancel,
}

impl<'a> Sink<'a> {
    /// A failed write cancels the run.
    pub fn new(cancel: &'a Cancel) -> Self {
        Self { queue: Mutex::default(), turn_changed: Condvar::new(), cancel }
    }

    /// Tickets count from 0, and each must be finished.
    pub fn out(&self, ticket: u64) -> Out<'_> {
        Out { sink: self, ticket, piece: Piece::default(), next_write: WRITE_STEP }
    }

    pub fn is_turn_of(&self, ticket: u64) -> bool {
        self.lock().turn == ticket
    }

    pub fn conclude(self) -> Result<Status, Failure> {
        let mut queue = self.lock();
        conclude(queue.error.take(), queue.status)
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut Queue) -> bool) -> MutexGuard<'_, Queue> {
        self.turn_changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes the piece and empties it.
    fn emit(&self, queue: &mut Queue, piece: &mut Piece) {
        if !queue.is_closed {
            queue.error = write_piece(piece).err();
            queue.is_closed = piece.is_last || queue.error.is_some();
            match queue.error {
                Some(_) => self.cancel.cancel(),
                None => queue.status = queue.status.max(piece.status),
            }
        }
        piece.bytes.clear();
        piece.notes.clear();
    }
}

fn write_piece(piece: &Piece) -> io::Result<()> {
    let mut written = 0;
    for (offset, label, message) in &piece.notes {
        write_stdout(&piece.bytes[written..*offset])?;
        complain(label, message);
        written = *offset;
    }
    write_stdout(&piece.bytes[written..])
}

/// Where a piece of work writes. `write!` and `writeln!` work on it and cannot fail: if the output does, the
/// session's searches are cancelled.
pub struct Out<'a> {
    sink: &'a Sink<'a>,
    ticket: u64,
    piece: Piece,
    next_write: usize,
}

impl Out<'_> {
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.piece.bytes.extend_from_slice(bytes);
        if self.piece.bytes.len() >= self.next_write {
            self.flush();
        }
    }

    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        let _ = self.piece.bytes.write_fmt(arguments);
        self.bytes(b"");
    }

    /// Writes the value as JSON, with no line end.
    pub fn json(&mut self, value: &impl serde::Serialize) {
        self.bytes(json::to_string(value).as_bytes());
    }

    /// Writes the value as a line of JSON.
    pub fn json_line(&mut self, value: &impl serde::Serialize) {
        self.json(value);
        self.bytes(b"\n");
    }

    /// Writes `label: message` to standard error, in its place among the results. The message is made printable.
    pub fn note(&mut self, label: &'static str, message: impl Display) {
        self.piece.notes.push((self.piece.bytes.len(), label, message.to_string()));
    }

    /// Shows what was written so far, unless earlier work is still running.
    pub fn flush(&mut self) {
        let holds_too_much = self.piece.bytes.len() >= MOST_HELD;
        let mut queue = self.sink.wait_while(|queue| holds_too_much && queue.turn != self.ticket);
        if queue.turn == self.ticket {
            self.sink.emit(&mut queue, &mut self.piece);
        }
        self.next_write = self.piece.bytes.len() + WRITE_STEP;
    }

    pub(super) fn reserve(&mut self, bytes: usize) {
        self.piece.bytes.reserve(bytes);
    }

    /// Ends a line that failed work left open.
    pub(super) fn end_line(&mut self) {
        if self.piece.bytes.last().is_some_and(|&last| last != b'\n') {
            self.bytes(b"\n");
        }
    }

    pub(super) fn finish(mut self, status: Status, is_last: bool) {
        (self.piece.status, self.piece.is_last) = (status, is_last);
        let mut queue = self.sink.wait_while(|queue| queue.turn != self.ticket && queue.parked_size > MOST_PARKED);
        queue.parked_size += self.piece.size();
        queue.parked.insert(self.ticket, self.piece);
        let queue = &mut *queue;
        while let Some(mut piece) = queue.parked.remove(&queue.turn) {
            queue.parked_size -= piece.size();
            self.sink.emit(queue, &mut piece);
            queue.turn += 1;
        }
        self.sink.turn_changed.notify_all();
    }
}
