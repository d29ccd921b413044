//! The clues that are read along their line by an automaton.

use super::regex::Positions;
use crate::{ClueKind, Value, ValueSet, limits};
use gridpuzzle_model::{Automaton, Number};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// An automaton, or why there is none.
type Made = Result<Arc<Automaton>, String>;

/// The automaton of a clue, if it is of a kind that has one.
pub(crate) fn of(kind: &ClueKind, digits: ValueSet) -> Option<Made> {
    Some(match *kind {
        ClueKind::SameDifference => steady(digits, |last, digit| last.abs_diff(digit).into()),
        ClueKind::Sequence => steady(digits, |last, digit| i32::from(digit) - i32::from(last)),
        ClueKind::SumLine(target) => pieces(digits, target, 1),
        ClueKind::SumLoop(target) => pieces(digits, target, target),
        ClueKind::HiddenSkyscraper(hidden) => first_hidden(digits, hidden),
        ClueKind::Regex(ref pattern) => Positions::of(pattern, digits).and_then(|positions| {
            explore(digits, [Positions::START], |&at, digit| positions.after(at, digit), |&at| positions.is_last(at))
        }),
        ClueKind::Automaton(ref automaton) => Ok(Arc::clone(automaton)),
        _ => return None,
    })
}

/// The transitions that leave the states which each place of a line can be reached in. Stops counting past the limit.
pub(crate) fn unrolled_size(automaton: &Automaton, length: usize) -> usize {
    let mut targets = BTreeMap::<u32, Vec<u32>>::new();
    automaton.transitions().iter().for_each(|(from, _, to)| targets.entry(*from).or_default().push(*to));
    let mut states = BTreeSet::from([0]);
    let mut size = 0;
    for _ in 0..length {
        let next: Vec<u32> = states.iter().filter_map(|state| targets.get(state)).flatten().copied().collect();
        size += next.len();
        if size > limits::TRANSITIONS {
            break;
        }
        states = next.into_iter().collect();
    }
    size
}

/// Every two neighbours give the same measure. The state is the last digit and that measure, once they are known.
fn steady(digits: ValueSet, measure: fn(Value, Value) -> i32) -> Made {
    let step = |&(last, known): &(Option<Value>, Option<i32>), digit| {
        let found = last.map(|last| measure(last, digit));
        (known.is_none() || known == found).then_some((Some(digit), found))
    };
    explore(digits, [(None, None)], step, |_| true)
}

/// The line is cut into pieces of one sum, of which the first may start with any of `carries` already in it. The state
/// is that carry, with which the line must also end, and the sum of the piece so far.
fn pieces(digits: ValueSet, target: u64, carries: u64) -> Made {
    let step = |&(carry, sum): &(u64, u64), digit| {
        let sum = sum + u64::from(digit);
        (sum <= target).then(|| (carry, sum % target))
    };
    explore(digits, (0..carries).map(|carry| (carry, carry)), step, |(carry, sum)| carry == sum)
}

fn first_hidden(digits: ValueSet, hidden: Value) -> Made {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    enum Seen {
        Highest(Option<Value>),
        Hidden,
    }
    let step = |&seen: &Seen, digit| match seen {
        Seen::Highest(highest) if highest < Some(digit) => Some(Seen::Highest(Some(digit))),
        Seen::Highest(_) => (digit == hidden).then_some(Seen::Hidden),
        Seen::Hidden => Some(Seen::Hidden),
    };
    explore(digits, [Seen::Highest(None)], step, |&seen| seen == Seen::Hidden)
}

/// The same for a line without repeats, in which the hidden digit can be nowhere else. State `d + 2` has seen up to `d`.
pub(super) fn first_hidden_once(digits: ValueSet, hidden: Value) -> Automaton {
    const FOUND: u32 = 1;
    let state = |highest: Value| u32::from(highest) + 2;
    let reading = |digit: Value| Number::from(digit)..=digit.into();
    let others = || digits.iter().filter(|&digit| digit != hidden);
    let mut transitions = Vec::with_capacity(digits.len() * (digits.len() + 5) / 2);
    for digit in others() {
        transitions.push((0, reading(digit), state(digit)));
        transitions.push((FOUND, reading(digit), FOUND));
        transitions.extend(others().take_while(|&it| it < digit).map(|it| (state(it), reading(digit), state(digit))));
        transitions.extend((hidden < digit).then(|| (state(digit), reading(hidden), FOUND)));
    }
    Automaton::new(transitions, [FOUND])
}

/// Numbers the states that the starts lead to. State 0 stands for them all, and does not accept: no line is empty.
fn explore<S: Ord + Clone, Next: IntoIterator<Item = S>>(
    digits: ValueSet,
    starts: impl IntoIterator<Item = S>,
    step: impl Fn(&S, Value) -> Next,
    accepts: impl Fn(&S) -> bool,
) -> Made {
    let mut numbers = BTreeMap::new();
    let mut waiting: Vec<(u32, S)> = starts.into_iter().map(|start| (0, start)).collect();
    let mut transitions = Vec::new();
    while let Some((from, state)) = waiting.pop() {
        for digit in digits.iter() {
            for next in step(&state, digit) {
                let unused = numbers.len() as u32 + 1;
                let to = *numbers.entry(next.clone()).or_insert(unused);
                if to == unused {
                    waiting.push((to, next));
                }
                transitions.push((from, Number::from(digit)..=digit.into(), to));
            }
        }
        if transitions.len() > limits::TRANSITIONS {
            return Err(format!("its automaton has more than {} transitions", limits::TRANSITIONS));
        }
    }
    let accepting = numbers.iter().filter(|(state, _)| accepts(state)).map(|(_, &number)| number);
    Ok(Arc::new(Automaton::new(transitions, accepting)))
}
