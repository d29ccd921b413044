//! Many different puzzles, in the same order for any number of threads.

use super::plan::Plan;
use super::{GenerateError, Generated, Generator};
use crate::setter::pool;
use gridpuzzle_families::Grid;
use rayon::prelude::*;
use std::collections::HashSet;
use std::fmt::Write;
use std::ops::ControlFlow;
use std::time::Duration;
use web_time::Instant;

/// Threads work in rounds, which grow until they take this long.
const ROUND_TIME: Duration = Duration::from_millis(200);
const LONGEST_ROUND: u64 = 4096;
/// A batch ends when this many puzzles in a row, and a few more for each that it has, are repeats.
const MOST_REPEATS: u64 = 50;
const FEW_CELLS: usize = 36;

/// The same on every platform, since shards may run on several.
pub(super) fn fingerprint(grid: &Grid) -> u64 {
    let mut text = String::new();
    grid.printed_cells().for_each(|(cell, value)| _ = write!(text, "{cell}={value} "));
    grid.clues().iter().for_each(|clue| _ = write!(text, "{clue} "));
    grid.marks().for_each(|(spot, numbers)| _ = write!(text, "{spot}{numbers:?} "));
    for region in grid.custom_regions().unwrap_or_default() {
        region.iter().for_each(|cell| _ = write!(text, "{cell}"));
        text.push(' ');
    }
    grid.cells().for_each(|cell| text.extend(grid.given_colour(cell).map(|colour| format!("{cell}:{colour}"))));
    _ = write!(text, "{}", grid.cells().count());
    twox_hash::XxHash3_64::oneshot(text.as_bytes())
}

impl Generator {
    /// Makes this many different puzzles.
    pub fn batch(&self, count: u64) -> Result<Vec<Generated>, GenerateError> {
        let mut puzzles = Vec::new();
        let keep = |puzzle| {
            puzzles.push(puzzle);
            ControlFlow::Continue(())
        };
        self.for_each(count, |puzzle| puzzle, keep).map(|()| puzzles)
    }

    /// Streams a batch. `prepare` runs on the worker threads, and `visit` gets its results in order until it breaks.
    /// After a timeout or a cancellation, it still gets every puzzle that was finished.
    pub fn for_each<T: Send>(
        &self,
        count: u64,
        prepare: impl Fn(Generated) -> T + Sync,
        mut visit: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), GenerateError> {
        let plan = Plan::new(self)?;
        let (shard, shards) = self.shard;
        // Small grids have so few puzzles that the series repeats. There each shard walks all of it, and keeps its share.
        let shares_series = plan.cells.len() <= FEW_CELLS;
        let make = |place: u64| {
            let puzzle =
                plan.puzzle(if shares_series { place } else { place.wrapping_mul(shards).wrapping_add(shard) })?;
            let fingerprint = fingerprint(&puzzle.grid);
            Ok((!shares_series || fingerprint % shards == shard).then(|| (fingerprint, prepare(puzzle))))
        };
        let pool = pool(self.processes.min(count.try_into().unwrap_or(usize::MAX)));
        let mut seen: HashSet<u64> = self.made.iter().copied().collect();
        // The earlier run got at least this far. What it made from here on is skipped as a repeat.
        let mut next = seen.len() as u64;
        let mut repeats = 0;
        let mut length = self.processes as u64;
        while (seen.len() as u64) < count {
            let (started, end) = (Instant::now(), next + length.min(count - seen.len() as u64));
            let round: Vec<_> = match &pool {
                Some(pool) => pool.install(|| (next..end).into_par_iter().map(make).collect()),
                None => vec![make(next)],
            };
            next += round.len() as u64;
            if started.elapsed() < ROUND_TIME {
                length = LONGEST_ROUND.min(2 * length);
            }
            let mut is_cut_short = false;
            for made in round {
                // The puzzles that other threads had finished by then are still handed over.
                if matches!(made, Err(GenerateError::TimedOut)) {
                    is_cut_short = true;
                    continue;
                }
                let new = made?.filter(|&(fingerprint, _)| seen.insert(fingerprint));
                repeats = if new.is_some() { 0 } else { repeats + 1 };
                if repeats > (MOST_REPEATS + 10 * seen.len() as u64).saturating_mul(shards) {
                    return Err(GenerateError::TooFew(seen.len() as u64));
                }
                if new.is_some_and(|(_, prepared)| visit(prepared).is_break()) {
                    return Ok(());
                }
            }
            if is_cut_short {
                return Err(GenerateError::TimedOut);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::{GenerateError, Generator};
    use gridpuzzle_families::{Cancel, Family};
    use std::ops::ControlFlow;
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    #[test]
    fn a_cancelled_batch_hands_over_every_finished_puzzle() {
        for last in [5, 40, 100, 200] {
            let cancel = Cancel::new();
            let finished = AtomicU64::new(0);
            let finish = |_| {
                if finished.fetch_add(1, SeqCst) == last {
                    cancel.cancel();
                }
            };
            let mut visited = 0;
            let visit = |()| {
                visited += 1;
                ControlFlow::Continue(())
            };
            let generator = Generator::new(Family::Sudoku).processes(4).cancel(cancel.clone());
            assert_eq!(generator.for_each(10_000, finish, visit), Err(GenerateError::TimedOut));
            assert_eq!(visited, finished.into_inner());
        }
    }
}
