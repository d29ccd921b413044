//! Singles and locked candidates, applied to the whole board at once.

use crate::board::{Board, FULL};
use crate::lanes::Lanes;

/// Sweeps until nothing changes. Returns `false` on a contradiction.
#[inline(always)]
pub(crate) fn settle<V: Lanes>(x: &mut Board<V>) -> bool {
    let zero = V::splat(0);
    let mut before = zero;
    loop {
        let mut singles = *x;
        let mut placed = zero;
        for single in &mut singles {
            *single = *single & (*single & single.minus(V::splat(1))).equals(zero);
            placed = placed.plus(*single);
        }
        let (mut rows, mut columns) = ([zero; 3], [zero; 3]);
        for place in 0..9 {
            x[place] = x[place].without(placed.minus(singles[place]));
            rows[place / 3] = rows[place / 3] | x[place];
            columns[place % 3] = columns[place % 3] | x[place];
        }
        let (mut once, mut twice) = (zero, zero);
        for place in 0..9 {
            let (a, b) = (rows[(place / 3 + 1) % 3], rows[(place / 3 + 2) % 3]);
            let (c, d) = (columns[(place + 1) % 3], columns[(place + 2) % 3]);
            x[place] = x[place]
                & (a & b.next_across() | b & a.next_across()).next_across()
                & (c & d.next_down() | d & c.next_down()).next_down();
            twice = twice | once & x[place];
            once = once | x[place];
        }
        let (mut after, mut missing) = (zero, V::from_words(FULL).without(once));
        for cell in x.iter_mut() {
            let hidden = cell.without(twice);
            *cell = hidden | *cell & hidden.equals(zero);
            after = after.plus(*cell);
            missing = missing | cell.equals(zero) & V::from_words(FULL);
        }
        if !missing.is_zero() {
            return false;
        }
        if (after ^ before).is_zero() {
            return true;
        }
        before = after;
    }
}
