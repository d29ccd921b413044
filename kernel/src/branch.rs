//! The choice of a guess: among the cells with the fewest candidates, the one most likely to start a long chain.
//!
//! Every cell gets a key, and the least key wins:
//!
//! ```text
//! bit  15 ........ 8 | 7 ... 4 | 3 .. 0
//!          cost      |  place  |  lane
//! ```

use crate::board::Board;
use crate::lanes::{Lanes, Words};

const LANE_NUMBERS: Words = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const NO_CELL: u16 = u16::MAX;

/// A two-way choice: the vector at `place`, with one cell's lowest digit either taken or refused.
pub(crate) struct Guess<V> {
    pub(crate) place: usize,
    pub(crate) taken: V,
    pub(crate) refused: V,
    /// Both sides have equally many solutions.
    ///
    /// This holds when every open cell has two candidates. A settled board that has a solution has no hidden single, so
    /// each open digit then has exactly two cells in a house, and flipping all open cells maps solutions to solutions.
    pub(crate) mirrored: bool,
}

/// How often each cell was fixed on the way to a recent contradiction, in units of 1/256 of a key's cost.
#[derive(Default)]
pub(crate) struct Activity([Words; 9]);

impl Activity {
    /// Ages the scores by an eighth, and rewards the cells that a failed propagation fixed or emptied.
    #[inline(always)]
    pub(crate) fn blame<V: Lanes>(&mut self, before: &Board<V>, failed: &Board<V>) {
        const REWARD: u16 = 2 << 8;
        for place in 0..9 {
            let score = V::from_words(self.0[place]);
            let involved = failed[place].without_lowest().where_zero().without(failed[place].equals(before[place]));
            self.0[place] = score.minus(score.shift_right::<3>()).plus(involved & V::splat(REWARD)).words();
        }
    }
}

/// Chooses a guess on a settled board, or returns `None` if every cell is fixed.
#[inline(always)]
pub(crate) fn choose<V: Lanes>(board: &Board<V>, activity: &Activity) -> Option<Guess<V>> {
    let zero = V::splat(0);
    let (mut fixed, mut surplus) = ([zero; 9], [zero; 9]);
    let (mut any_second, mut any_third) = (zero, zero);
    for place in 0..9 {
        let beyond_first = board[place].without_lowest();
        fixed[place] = beyond_first.where_zero();
        surplus[place] = beyond_first.without_lowest();
        any_second = any_second | beyond_first;
        any_third = any_third | surplus[place];
    }
    if any_second.is_zero() {
        return None;
    }
    let mirrored = any_third.is_zero();
    let key = if mirrored { first_open(&fixed) } else { cheapest(&fixed, surplus, activity) };
    let place = usize::from(key >> 4 & 15);
    let lane = V::from_words(LANE_NUMBERS).equals(V::splat(key & 15));
    let others = board[place].without_lowest() & lane;
    Some(Guess { place, taken: board[place] ^ others, refused: board[place].without(lane) | others, mirrored })
}

/// The keys, at no cost, of the cells at a place.
#[inline(always)]
fn addresses<V: Lanes>(place: usize) -> V {
    V::from_words(LANE_NUMBERS).plus(V::splat(place as u16 * 16))
}

#[inline(always)]
fn first_open<V: Lanes>(fixed: &Board<V>) -> u16 {
    let mut best = V::splat(NO_CELL);
    for (place, &fixed) in fixed.iter().enumerate() {
        best = best.min(addresses::<V>(place) | fixed);
    }
    best.least()
}

/// The least key among the open cells with the fewest candidates. `surplus` holds each cell's digits beyond two.
#[inline(always)]
fn cheapest<V: Lanes>(fixed: &Board<V>, mut surplus: Board<V>, activity: &Activity) -> u16 {
    let mut not_pair = *fixed;
    for place in 0..9 {
        not_pair[place] = surplus[place].where_zero().equals(fixed[place]);
    }
    let keys = keys(fixed, &not_pair, activity);
    let mut excluded = not_pair;
    loop {
        let mut best = V::splat(NO_CELL);
        for place in 0..9 {
            best = best.min(keys[place] | excluded[place]);
        }
        let key = best.least();
        if key != NO_CELL {
            return key;
        }
        for place in 0..9 {
            surplus[place] = surplus[place].without_lowest();
            excluded[place] = surplus[place].where_zero().equals(fixed[place]);
        }
    }
}

/// A cell is cheap if its houses are full of open cells, above all two-candidate ones, if its own triads are not, and
/// if it is active. The weights were fitted to the number of sweeps on hard puzzles.
#[inline(always)]
fn keys<V: Lanes>(fixed: &Board<V>, not_pair: &Board<V>, activity: &Activity) -> Board<V> {
    // Keeps a cost positive: each of a cell's two triads takes off at most 9, and activity at most 17.
    const BASE: u16 = 30;
    // A true lane is -1, so these counts are negative.
    let (fixed, not_pair) = (triad_sums(fixed), triad_sums(not_pair));
    let fixed_in_box = fixed[0].plus(fixed[1]).plus(fixed[2]);
    let mut costs = fixed;
    for triad in 0..6 {
        let here = fixed[triad].plus(not_pair[triad]);
        let next = if triad < 3 { here.next_across() } else { here.next_down() };
        let last = if triad < 3 { next.next_across() } else { next.next_down() };
        let houses = here.plus(next).plus(last).plus(fixed_in_box);
        let own = fixed[triad].plus(fixed[triad]).plus(fixed[triad]);
        costs[triad] = V::splat(BASE).minus(houses).plus(own).shift_left::<8>();
    }
    let mut keys = [V::splat(0); 9];
    for place in 0..9 {
        let cost = costs[place / 3].plus(costs[3 + place % 3]).minus(V::from_words(activity.0[place]));
        keys[place] = cost & V::splat(0xff00) | addresses(place);
    }
    keys
}

/// Sums over the three rows of each box, then over its three columns.
#[inline(always)]
fn triad_sums<V: Lanes>(board: &Board<V>) -> [V; 6] {
    let mut sums = [V::splat(0); 6];
    for (place, &cell) in board.iter().enumerate() {
        sums[place / 3] = sums[place / 3].plus(cell);
        sums[3 + place % 3] = sums[3 + place % 3].plus(cell);
    }
    sums
}
