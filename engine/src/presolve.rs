//! Singles over whole groups, before any table is built: most of a large model is often settled here.

use crate::bits::{self, Mask};
use crate::lists::Lists;
use crate::store::Word;

/// Long chains of singles are left to the event-driven propagation.
const MOST_SWEEPS: usize = 24;

/// Narrows the domains and returns the groups without their settled words, or `None` if there is no solution.
pub fn settle(domains: &mut [Mask], mut groups: Lists<Word>) -> Option<Lists<Word>> {
    for _ in 0..MOST_SWEEPS {
        let mut smaller = Lists::default();
        let mut changed = false;
        let mut open = Vec::with_capacity(64);
        for group in groups.iter() {
            open.clear();
            changed |= sweep(domains, group, &mut open)?;
            if open.len() > 1 {
                smaller.push(open.iter().copied());
            }
        }
        groups = smaller;
        if !changed {
            break;
        }
    }
    Some(groups)
}

/// Lists the words that were open, having taken the others' values from them. Says whether anything changed.
fn sweep(domains: &mut [Mask], group: &[Word], open: &mut Vec<Word>) -> Option<bool> {
    let (taken, clashing) = bits::once_and_twice(group.iter().map(|&word| bits::if_fixed(domains[word as usize])));
    open.extend(group.iter().filter(|&&word| !bits::is_fixed(domains[word as usize])));
    let (once, twice) = bits::once_and_twice(open.iter().map(|&word| domains[word as usize] & !taken));
    let values = once.count_ones() as usize;
    if clashing != 0 || values < open.len() {
        return None;
    }
    let hidden = if values == open.len() { once & !twice } else { 0 };
    let mut changed = false;
    for &word in open.iter() {
        let domain = &mut domains[word as usize];
        let left = if *domain & hidden == 0 { *domain & !taken } else { bits::if_fixed(*domain & hidden) };
        if left == 0 {
            return None;
        }
        changed |= left != *domain;
        *domain = left;
    }
    Some(changed)
}
