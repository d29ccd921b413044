//! Ctrl-C: stop the searches, write what is finished, then die of the signal so that a calling script stops too.

use crate::Cancel;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::sync::{Mutex, Once, PoisonError};
use std::{thread, time::Duration};

/// How long work may take to wind up. A blocked read or write never would.
const GRACE: Duration = Duration::from_millis(700);
const POLL: Duration = Duration::from_millis(50);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// Finished work is waiting to be printed, so only a second Ctrl-C may end the process unasked.
static HOLDS_OUTPUT: AtomicBool = AtomicBool::new(false);
static RUNNING: Mutex<Option<Cancel>> = Mutex::new(None);

/// A new token that Ctrl-C cancels.
pub fn cancel_on_interrupt() -> Cancel {
    static LISTEN: Once = Once::new();
    let cancel = Cancel::new();
    *RUNNING.lock().unwrap_or_else(PoisonError::into_inner) = Some(cancel.clone());
    LISTEN.call_once(platform::listen);
    cancel
}

/// Ends the process if Ctrl-C was pressed.
pub fn end_if_interrupted() {
    if INTERRUPTED.load(Ordering::SeqCst) {
        platform::die();
    }
}

/// Runs work that prints only at its end. If Ctrl-C fails to end it in time, as when it is waiting for input,
/// `rescue` prints what is finished before the process dies.
pub fn with_rescue<T>(rescue: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    let (running, watch) = mpsc::channel::<()>();
    let keep_watch = move || {
        while !INTERRUPTED.load(Ordering::SeqCst) {
            if watch.recv_timeout(POLL) != Err(Timeout) {
                return;
            }
        }
        if watch.recv_timeout(GRACE) == Err(Timeout) {
            rescue();
            platform::die();
        }
    };
    thread::scope(|scope| {
        let watcher = thread::Builder::new().spawn_scoped(scope, keep_watch);
        HOLDS_OUTPUT.store(watcher.is_ok(), Ordering::SeqCst);
        let _running = running;
        let result = work();
        HOLDS_OUTPUT.store(false, Ordering::SeqCst);
        result
    })
}

#[cfg(unix)]
mod platform {
    use super::*;
    use signal_hook::{consts::SIGINT, iterator::Signals, low_level::emulate_default_handler};

    pub fn listen() {
        let Ok(mut signals) = Signals::new([SIGINT]) else { return };
        let listener = thread::Builder::new().stack_size(64 << 10).spawn(move || {
            signals.forever().next();
            INTERRUPTED.store(true, Ordering::SeqCst);
            RUNNING.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(Cancel::cancel);
            thread::sleep(GRACE);
            if HOLDS_OUTPUT.load(Ordering::SeqCst) {
                signals.forever().next();
            }
            die();
        });
        if listener.is_err() {
            let _ = signal_hook::flag::register_conditional_default(SIGINT, AtomicBool::new(true).into());
        }
    }

    pub fn die() {
        let _ = emulate_default_handler(SIGINT);
    }
}

/// Elsewhere Ctrl-C keeps its usual effect of ending the process at once.
#[cfg(not(unix))]
mod platform {
    pub fn listen() {}
    pub fn die() {}
}
