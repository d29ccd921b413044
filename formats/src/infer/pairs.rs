//! Rules about two digits that have no kind of their own, as lists of the pairs that they allow.

use gridpuzzle_families::{ClueKind, Grid, Value};

/// It is `None` for any other rule.
pub(super) fn relation(grid: &Grid, rule: &str, numbers: &[u64]) -> Option<ClueKind> {
    let is_listed = |number: Value| numbers.contains(&number.into());
    let holds: &dyn Fn(Value, Value) -> bool = match rule {
        "never-sum" => &|a, b| !is_listed(a + b),
        "never-double" => &|a, b| a != 2 * b && b != 2 * a,
        "sum-at-most" => &|a, b| numbers.iter().all(|&most| u64::from(a + b) <= most),
        "pair-sums" => &|a, b| is_listed(a + b),
        "pair-differences" => &|a, b| is_listed(a.abs_diff(b)),
        "never-differences" => &|a, b| !is_listed(a.abs_diff(b)),
        "differ-less" => &|a, b| numbers.iter().all(|&bound| u64::from(a.abs_diff(b)) < bound),
        "same-parity" => &|a, b| a % 2 == b % 2,
        "never-both-even" => &|a, b| a % 2 == 1 || b % 2 == 1,
        "never-consecutive" => &|a, b| a.abs_diff(b) != 1,
        "consecutive-or-double" => &|a, b| a.abs_diff(b) == 1 || a == 2 * b || b == 2 * a,
        "differ-at-most" => &|a, b| numbers.iter().all(|&most| u64::from(a.abs_diff(b)) <= most),
        "multiples" => &|a, b| a.is_multiple_of(b) || b.is_multiple_of(a),
        _ => return None,
    };
    Some(allowing(grid, holds))
}

pub(super) fn allowing(grid: &Grid, holds: impl Fn(Value, Value) -> bool) -> ClueKind {
    let pairs = grid.digits().iter().flat_map(|a| grid.digits().iter().map(move |b| [a, b]));
    ClueKind::Relation(pairs.filter(|&[a, b]| holds(a, b)).collect())
}
