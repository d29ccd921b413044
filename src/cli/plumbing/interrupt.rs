//! Ctrl-C: stop the searches, write what is finished, then die of the signal so that a calling script stops too.

use crate::Cancel;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once, PoisonError};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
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

#[cfg(unix)]
mod platform {
    use super::*;
    use signal_hook::{consts::SIGINT, iterator::Signals, low_level::emulate_default_handler};
    use std::{thread, time::Duration};

    /// How long work may take to wind up. A blocked read or write never would.
    const GRACE: Duration = Duration::from_millis(700);

    pub fn listen() {
        let Ok(mut signals) = Signals::new([SIGINT]) else { return };
        let listener = thread::Builder::new().stack_size(64 << 10).spawn(move || {
            signals.forever().next();
            INTERRUPTED.store(true, Ordering::SeqCst);
            RUNNING.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(Cancel::cancel);
            thread::sleep(GRACE);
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
