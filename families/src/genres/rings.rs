//! The runs of shaded cells among the eight round a cell. Bit `n` of a pattern is the cell at `STEPS[n]`.

use crate::Value;
use crate::genre::NumberList;

pub(super) const STEPS: [(i16, i16); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];

/// For each pattern, the lengths of its runs as a [`NumberList`] packs them.
pub(super) const RUNS: [Value; 256] = {
    let mut all = [8; 256];
    let mut pattern = 0;
    while pattern < 255 {
        // Turned so that no run wraps round.
        let mut left = (pattern as u8).rotate_right((pattern as u8).trailing_ones());
        let mut runs_of_length = [0; 8];
        while left != 0 {
            left >>= left.trailing_zeros();
            runs_of_length[left.trailing_ones() as usize] += 1;
            left >>= left.trailing_ones();
        }
        all[pattern] = 0;
        let mut length = 1;
        while length < 8 {
            if runs_of_length[length] == 0 {
                length += 1;
            } else {
                runs_of_length[length] -= 1;
                all[pattern] = 10 * all[pattern] + length as Value;
            }
        }
        pattern += 1;
    }
    all
};

/// Every list that some pattern has.
pub(crate) fn every_list() -> Vec<Value> {
    let mut lists = RUNS.to_vec();
    lists.sort_unstable();
    lists.dedup();
    lists
}

/// The lists of runs that a clue allows. A `?` stands for any one number, and a lone one also for 0.
pub(super) fn matching(clue: Value) -> Vec<Value> {
    let numbers = |list| NumberList::unpack(list).into_iter().flat_map(NumberList::numbers);
    if numbers(clue).all(|number| number.is_some()) {
        return vec![clue];
    }
    let matches = |&list: &Value| {
        // Both are in rising order, so the known numbers must turn up one after another.
        let mut runs = numbers(list);
        numbers(list).count() == numbers(clue).count()
            && numbers(clue).flatten().all(|it| runs.any(|run| run == Some(it)))
    };
    every_list().into_iter().filter(matches).collect()
}
