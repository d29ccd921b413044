//! A cache of bounded size, for a rule that meets the same candidates again and again.

use foldhash::HashMap;
use std::cell::{RefCell, RefMut};

pub(crate) struct Memo<K, V, const MOST: usize>(RefCell<HashMap<K, V>>);

impl<K, V, const MOST: usize> Memo<K, V, MOST> {
    pub fn new() -> Self {
        Self(RefCell::default())
    }

    /// The entries, with room for one more. All are forgotten once it is full.
    pub fn entries(&self) -> RefMut<'_, HashMap<K, V>> {
        let mut entries = self.0.borrow_mut();
        if entries.len() >= MOST {
            entries.clear();
        }
        entries
    }
}
