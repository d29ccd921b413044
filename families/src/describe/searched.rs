//! Clues as search takes them: one rule with a propagator of its own, where a person is shown several small ones.

use super::automata::first_hidden_once;
use super::clues::{Sink, Stater, one_of};
use super::implied_sums::digits_of_every_house;
use super::sets::{adding_up, halves};
use crate::{Clue, ClueKind, Grid, Lattice, Value, ValueSet};
use gridpuzzle_engine::rules::{Lunchbox, Occurrences, Pieces};
use gridpuzzle_model::constraint::{accepted, clause, digits};
use gridpuzzle_model::{DigitRule, Spec, Var};

/// With at most this many digits, every set of them is tried.
const DIGITS_LISTED: usize = 12;
/// Higher digits may not fit the engine's narrow variables.
pub(super) const HIGHEST_DIGIT: Value = 63;

impl Stater<'_> {
    /// States the whole clue, or else nothing. `line` has the variables of its cells.
    pub(super) fn state_for_search(self, clue: &Clue, line: &[Var], add: Sink<'_>) -> Option<()> {
        use ClueKind::*;
        let all = self.grid.digits();
        let rule = match clue.kind {
            _ if self.grid.max_value() > HIGHEST_DIGIT => return None,
            CountingCircles | LookAndSay(_) if line.len() > Occurrences::LONGEST => return None,
            ClueKind::Lunchbox(sum) if all.len() <= self::Lunchbox::MOST_VALUES && line.len() > 1 => {
                DigitRule::Lunchbox(sum)
            }
            FullRank(rank, may_tie) => {
                self.full_rank_for_search(&clue.cells, rank, may_tie, add);
                return Some(());
            }
            Rellik(target) if all.len() <= DIGITS_LISTED => {
                let forbidden = adding_up(all, target, line.len());
                sets(all, line.len(), |set| forbidden.iter().all(|&part| !(part - set).is_empty()))?
            }
            EqualityCage => {
                let classes = halves(all);
                sets(all, line.len(), |set| classes.iter().all(|&it| (set & it).len() == line.len().div_ceil(2)))?
            }
            Nabner => sets(all, line.len(), |set| set.bits() & set.bits() << 1 == 0)?,
            CountingCircles => occurrences(all.iter().map(|digit| (digit, 1 | 1 << digit))),
            LookAndSay(ref counts) => {
                let named: ValueSet = counts.iter().map(|&(_, digit)| digit).collect();
                let allowed = |digit| {
                    let own = counts.iter().filter(|count| count.1 == digit);
                    own.fold(u64::MAX, |allowed, &(times, _)| allowed & 1u64.unbounded_shl(times.into()))
                };
                occurrences(named.iter().map(|digit| (digit, allowed(digit))))
            }
            SumLine(sum) | SumLoop(sum) => {
                let sum = u32::try_from(sum).ok().filter(|sum| (1..=Pieces::HIGHEST).contains(sum))?;
                DigitRule::Pieces { sum, is_closed: matches!(clue.kind, SumLoop(_)) }
            }
            NumberedRoom(digit) if self.is_in_one_house(&clue.cells) => {
                let pointers = (1..=line.len() as Value).filter(|&place| place > 1 || digit == 1);
                add(one_of(line[0], pointers));
                self.point_from_first(line, digit, add);
                return Some(());
            }
            HiddenSkyscraper(hidden) if self.is_in_one_house(&clue.cells) => {
                add(accepted(line.iter().copied(), first_hidden_once(all, hidden)));
                return Some(());
            }
            GlobalEntropy(ref sets) => return self.entropy_for_search(sets, add),
            AntiTaxicab => {
                self.taxicab_for_search(add);
                return Some(());
            }
            SameValues(groups) if groups == line.len() => {
                self.relate(line.windows(2).map(|two| [two[0], two[1]]), |a, b| a == b, add);
                return Some(());
            }
            _ => return None,
        };
        add(digits(line.iter().copied(), rule));
        Some(())
    }

    fn entropy_for_search(self, sets: &[ValueSet], add: Sink<'_>) -> Option<()> {
        let union = sets.iter().fold(ValueSet::default(), |union, &set| union | set);
        let are_disjoint = union.len() == sets.iter().map(|set| set.len()).sum();
        let rule = DigitRule::Occurrences(sets.iter().map(|set| (set.bits(), !1)).collect());
        are_disjoint.then(|| self.squares().for_each(|square| add(digits(square, rule.clone()))))
    }

    fn taxicab_for_search(self, add: Sink<'_>) {
        for digit in self.grid.digits().iter() {
            for pair in self.taxicab_pairs(digit).into_iter().filter(|pair| !self.is_in_one_house(pair)) {
                add(clause(pair.map(|cell| !self.lattice.number(cell).is(digit.into()))));
            }
        }
    }
}

/// Each digit is in every row, so what counting circles leave of it lies in the other cells.
pub(crate) fn imply_uncircled(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let is_one_square = grid.grids().is_empty() && grid.max_value() < HIGHEST_DIGIT;
    for clue in grid.clues().iter().filter(|clue| clue.kind == ClueKind::CountingCircles && is_one_square) {
        let side = grid.side();
        let others: Vec<Var> =
            grid.cells().filter(|it| !clue.cells.contains(it)).map(|it| lattice.number(it)).collect();
        let are_the_rest = others.len() + clue.cells.len() == side * side && clue.cells.iter().all(|it| it.is_plain());
        let suits = are_the_rest && others.len() <= Occurrences::LONGEST && grid.multipliers().next().is_none();
        if let Some(all) = digits_of_every_house(grid).filter(|_| suits) {
            let counts = |digit: Value| 1 << side | (1u64 << side).unbounded_shr(digit.into());
            spec.imply().that(digits(others, occurrences(all.iter().map(|digit| (digit, counts(digit))))));
        }
    }
}

/// The sets of so many digits that fit.
fn sets(all: ValueSet, size: usize, fits: impl Fn(ValueSet) -> bool) -> Option<DigitRule> {
    if all.len() > DIGITS_LISTED {
        return None;
    }
    let smaller = |&set: &u128| Some(set.checked_sub(1)? & all.bits());
    let subsets = std::iter::successors(Some(all.bits()), smaller).map(ValueSet::from_bits);
    Some(DigitRule::OneOfSets(subsets.filter(|&set| set.len() == size && fits(set)).map(ValueSet::bits).collect()))
}

/// Each digit with the numbers of times that it may occur, as bits.
fn occurrences(counts: impl Iterator<Item = (Value, u64)>) -> DigitRule {
    DigitRule::Occurrences(counts.map(|(digit, counts)| (1 << digit, counts)).collect())
}
