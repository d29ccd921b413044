//! Deadlines and cancelling.

use super::Search;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// About a quarter of a millisecond of work.
const TICKS_BETWEEN_LOOKS: u64 = 16_384;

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

/// Looks at the time only now and then.
pub struct Clock<'a> {
    search: &'a Search,
    next_look: u64,
    pub ran_out: bool,
}

impl<'a> Clock<'a> {
    pub fn new(search: &'a Search) -> Self {
        Self { search, next_look: 0, ran_out: false }
    }

    #[inline]
    pub fn has_run_out(&mut self, ticks: u64) -> bool {
        if ticks >= self.next_look {
            self.next_look = ticks + TICKS_BETWEEN_LOOKS;
            self.ran_out = self.search.cancel.as_ref().is_some_and(Cancel::is_cancelled)
                || self.search.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        }
        self.ran_out
    }
}
