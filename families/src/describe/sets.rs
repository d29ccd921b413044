//! The clues that count digits in a set of cells.

use super::clues::{Sink, one_of};
use crate::{Value, ValueSet};
use gridpuzzle_model::constraint::{all_of, among, any_of, clause, count, holding};
use gridpuzzle_model::{Constraint, Number, Primitive, Var};

/// With at most this many digits, the sets that counting circles could hold are listed.
const DIGITS_LISTED: usize = 10;

fn exactly(cells: &[Var], digits: ValueSet, times: usize) -> Constraint {
    among(cells.to_vec(), digits.iter().map(Number::from), times..=times)
}

fn only(digit: Value) -> ValueSet {
    ValueSet::from_iter([digit])
}

/// The sets of at most `most` digits, other than the empty one, that add up to the target.
pub(super) fn adding_up(digits: ValueSet, target: u64, most: usize) -> Vec<ValueSet> {
    let mut sets = vec![(ValueSet::default(), 0)];
    for digit in digits.iter() {
        let open = sets.iter().filter(|(set, sum)| set.len() < most && sum + u64::from(digit) <= target);
        let grown: Vec<_> = open.map(|&(set, sum)| (set | only(digit), sum + u64::from(digit))).collect();
        sets.extend(grown);
    }
    sets.into_iter().filter(|(set, sum)| *sum == target && !set.is_empty()).map(|(set, _)| set).collect()
}

pub(super) fn same_values(groups: &[Vec<Var>], digits: ValueSet, add: Sink<'_>) {
    for digit in digits.iter().map(Number::from) {
        for (group, next) in groups.iter().zip(&groups[1..]) {
            // The cells of one that hold the digit, and those of the other that do not, make up a whole group.
            let literals = group.iter().map(|cell| cell.is(digit)).chain(next.iter().map(|cell| !cell.is(digit)));
            add(count(literals, group.len()..=group.len()));
        }
    }
}

pub(super) fn counting_circles(cells: &[Var], digits: ValueSet, add: Sink<'_>) {
    for digit in digits.iter() {
        let own = (1..=cells.len()).contains(&digit.into()).then_some(digit.into());
        let allowed = [0].into_iter().chain(own).collect();
        add(Constraint::from_primitive(Primitive::Among {
            variables: cells.into(),
            values: vec![digit.into()],
            allowed,
        }));
    }
    // It follows that the digits in use add up to the number of cells, which no single count can see.
    if digits.len() <= DIGITS_LISTED {
        let uses = |set: ValueSet| {
            let counts = set.iter().map(|digit| exactly(cells, only(digit), digit.into()));
            all_of([exactly(cells, set, cells.len())].into_iter().chain(counts))
        };
        add(any_of(adding_up(digits - only(0), cells.len() as u64, cells.len()).into_iter().map(uses)));
    }
}

pub(super) fn look_and_say(cells: &[Var], counts: &[(Value, Value)], add: Sink<'_>) {
    counts.iter().for_each(|&(times, digit)| add(exactly(cells, only(digit), times.into())));
    let named: ValueSet = counts.iter().map(|&(_, digit)| digit).collect();
    // This follows from the others, but sees sooner that the cells have no room for anything else.
    if named.len() == counts.len() && named.len() > 1 {
        add(exactly(cells, named, counts.iter().map(|&(times, _)| usize::from(times)).sum()));
    }
}

pub(super) fn count_distinct(counter: Var, cells: &[Var], digits: ValueSet, add: Sink<'_>) {
    let most = cells.len().min(digits.len());
    add(one_of(counter, 1..=most as Value));
    // The digits that are present, and the numbers that the counter falls short of, come to `most` together.
    let present = digits.iter().map(|digit| clause(cells.iter().map(|cell| cell.is(digit.into()))));
    let short = (1..=most as Number).map(|number| counter.within(..number).into());
    add(holding(present.chain(short), most..=most));
}

/// The cells differ, so they hold a whole set exactly when as many of them lie in it as it has digits.
pub(super) fn rellik(cells: &[Var], digits: ValueSet, target: u64, add: Sink<'_>) {
    for set in adding_up(digits, target, cells.len()) {
        add(among(cells.to_vec(), set.iter().map(Number::from), ..set.len()));
    }
}

pub(super) fn equality(cells: &[Var], digits: ValueSet, add: Sink<'_>) {
    for class in halves(digits) {
        add(exactly(cells, class, cells.len().div_ceil(2)));
    }
}

/// The odd, the even, the low and the high digits.
pub(super) fn halves(digits: ValueSet) -> [ValueSet; 4] {
    let half = digits.len() / 2;
    let odd: ValueSet = digits.iter().filter(|digit| digit % 2 == 1).collect();
    let low = digits.iter().take(half).collect();
    let high = digits.iter().skip(digits.len() - half).collect();
    [odd, digits - odd, low, high]
}
