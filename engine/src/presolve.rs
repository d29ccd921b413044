//! Singles over whole groups, before any table is built: most of a large model is often settled here.

use crate::bits::{self, Mask};
use crate::lists::Lists;
use crate::store::Word;

/// Long chains of singles are left to the event-driven propagation.
const MOST_SWEEPS: usize = 24;

/// Narrows the domains and returns the groups without their settled words, or `None` if there is no solution.
pub fn settle(domains: &mut [Mask], mut groups: Lists<Word>) -> Option<Lists<Word>> {
    for _ in 0..MOST_SWEEPS {
        let mut changed = false;
        groups.try_shorten(|group| {
            let open = sweep(domains, group, &mut changed)?;
            Some(if open > 1 { open } else { 0 })
        })?;
        if !changed {
            break;
        }
    }
    Some(groups)
}

/// Moves the words that were open to the front, takes the others' values from them, and returns their number.
#[inline(always)]
fn sweep(domains: &mut [Mask], group: &mut [Word], changed: &mut bool) -> Option<usize> {
    let mut open = 0;
    let mut taken = 0;
    let mut clashing = 0;
    let mut once = 0;
    let mut twice = 0;
    // It has no branch, since the processor cannot foresee which words are settled.
    for place in 0..group.len() {
        let word = group[place];
        let domain = domains[word as usize];
        let settled = bits::if_fixed(domain);
        clashing |= taken & settled;
        taken |= settled;
        twice |= once & domain;
        once |= domain;
        group[open] = word;
        open += usize::from(settled == 0);
    }
    let values = (once & !taken).count_ones() as usize;
    if clashing != 0 || values < open {
        return None;
    }
    let hidden = if values == open { once & !twice & !taken } else { 0 };
    if taken | hidden == 0 {
        return Some(open);
    }
    for &word in &group[..open] {
        let domain = &mut domains[word as usize];
        let left = if *domain & hidden == 0 { *domain & !taken } else { bits::if_fixed(*domain & hidden) };
        if left == 0 {
            return None;
        }
        *changed |= left != *domain;
        *domain = left;
    }
    Some(open)
}
