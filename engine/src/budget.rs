//! When to give up: a deadline, a cancellation flag and a limit on work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use web_time::Instant;

/// About a quarter of a millisecond of work.
const TICKS_BETWEEN_CHECKS: u64 = 16_384;

/// Stops searches from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this flag to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// When to give up. Clones share the deadline and the flag, so one budget can limit many calls.
///
/// The clock is that of the `web-time` crate: the standard [`Instant`](std::time::Instant), except in a browser.
/// A budget without a deadline never reads it.
///
/// ```
/// use gridpuzzle_engine::{Budget, Cancel};
/// use std::time::Duration;
///
/// let cancel = Cancel::new();
/// let budget = Budget::new().timeout(Some(Duration::from_secs(3600))).cancel(Some(cancel.clone()));
/// assert!(!budget.has_expired());
/// cancel.cancel();
/// assert!(budget.has_expired());
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Budget {
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
    max_conflicts: Option<u64>,
}

impl Budget {
    /// No limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up at this time.
    pub fn deadline(self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self }
    }

    /// Gives up this long from now. A time too far off for the clock is no limit.
    pub fn timeout(self, timeout: Option<Duration>) -> Self {
        self.deadline(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    /// Gives up once this is cancelled.
    pub fn cancel(self, cancel: Option<Cancel>) -> Self {
        Self { cancel, ..self }
    }

    /// Gives up on each call after about this many dead ends. Unlike a deadline, it gives the same result every time.
    pub fn max_conflicts(self, max_conflicts: Option<u64>) -> Self {
        Self { max_conflicts, ..self }
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The most dead ends that one call may meet, if that is limited.
    pub fn conflict_limit(&self) -> Option<u64> {
        self.max_conflicts
    }

    /// Whether it is cancelled or past its deadline. Once true, it stays true. A hot loop should ask a [`Meter`].
    pub fn has_expired(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Whether a call that has met this many dead ends may go on.
    pub fn allows(&self, conflicts: u64) -> bool {
        self.allows_conflicts(conflicts) && !self.has_expired()
    }

    pub(crate) fn allows_conflicts(&self, conflicts: u64) -> bool {
        self.max_conflicts.is_none_or(|most| conflicts <= most)
    }

    /// A cheap way to ask from a hot loop whether the budget has expired.
    pub fn meter(&self) -> Meter<'_> {
        Meter { budget: self, ticks: 0, next_check: 0, ran_out: false }
    }
}

/// Counts work, and checks its [`Budget`] on the first call and then about four times a millisecond.
///
/// Work is counted in *ticks*, each worth some 15 nanoseconds. A guess within a factor of ten will do.
#[derive(Clone, Debug)]
pub struct Meter<'a> {
    budget: &'a Budget,
    ticks: u64,
    next_check: u64,
    ran_out: bool,
}

impl Meter<'_> {
    /// Counts this many more ticks, and says whether to stop. Once true, it stays true.
    #[inline]
    pub fn spend(&mut self, ticks: u64) -> bool {
        self.ticks = self.ticks.saturating_add(ticks);
        self.has_run_out(self.ticks)
    }

    /// Whether it has ever said to stop.
    pub fn ran_out(&self) -> bool {
        self.ran_out
    }

    /// Like [`Self::spend`], for a caller that keeps its own total.
    #[inline]
    pub(crate) fn has_run_out(&mut self, total_ticks: u64) -> bool {
        if total_ticks >= self.next_check {
            self.next_check = total_ticks.saturating_add(TICKS_BETWEEN_CHECKS);
            self.ran_out = self.budget.has_expired();
        }
        self.ran_out
    }
}
