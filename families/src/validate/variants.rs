//! The arguments of the clues that compare groups, weigh cells, rank lines or run an automaton.

use super::{Checked, GridError, Tally, limits};
use crate::describe::automata;
use crate::{Clue, ClueKind, Grid, ValueSet};

/// The most digits under a rule that looks at every set of them, or reads a line as a number.
pub(super) const FEW_DIGITS: usize = 16;
const HEAVIEST: u32 = 1_000_000;
/// The largest sum of a sum line's pieces, and of a sum loop's, whose automaton grows with the square of it.
const LARGEST_PIECE: [u64; 2] = [1_000, 100];

pub(super) fn arguments(grid: &Grid, rule: &Clue, tally: &mut Tally) -> Checked {
    use ClueKind::*;
    let count = rule.cells.len();
    match &rule.kind {
        EqualSums(lengths) => {
            require!(!lengths.is_empty(), "it needs at least 2 groups");
            require!(rule.groups().iter().all(|group| !group.is_empty()), "a group has no cells");
        }
        &SameValues(groups) => {
            require!(groups >= 2, "it needs at least 2 groups");
            require!(count.is_multiple_of(groups), "{count} cells do not make {groups} groups of one length");
        }
        LookAndSay(counts) => require!(!counts.is_empty(), "it counts no digit"),
        Rellik(_) => {
            require!(grid.digits().len() <= FEW_DIGITS, "a grid with this rule has at most {FEW_DIGITS} digits")
        }
        WeightedSum(_, weights) => {
            require!(weights.len() == count, "it has {} weights for {count} cells", weights.len());
            require!(weights.iter().all(|weight| weight.unsigned_abs() <= HEAVIEST), "a weight is beyond {HEAVIEST}");
        }
        SumLine(target) | SumLoop(target) => {
            let most = LARGEST_PIECE[usize::from(matches!(rule.kind, SumLoop(_)))];
            require!((1..=most).contains(target), "the sum must be 1 to {most}, not {target}");
        }
        GroupLine(sets) | GlobalEntropy(sets) => {
            require!(!sets.is_empty() && !sets.iter().any(|set| set.is_empty()), "it needs sets that have digits");
            let all = sets.iter().fold(ValueSet::default(), |all, &set| all | set);
            let overlap = all.len() < sets.iter().map(|set| set.len()).sum();
            require!(!overlap || matches!(rule.kind, GlobalEntropy(_)), "a digit is in two of its sets");
        }
        &FullRank(rank, _) => {
            ranked_square(grid)?;
            let lines = grid.lines_from_each_side().concat();
            require!(lines.contains(&rule.cells), "its cells must be a whole row or column, in order");
            require!((1..=lines.len()).contains(&rank.into()), "the rank must be 1 to {}, not {rank}", lines.len());
        }
        NoRankTies => ranked_square(grid)?,
        _ => {}
    }
    let Some(automaton) = automata::of(&rule.kind, grid.digits()) else { return Ok(()) };
    let automaton = automaton.map_err(GridError::new)?;
    let size = automata::unrolled_size(&automaton, count).max(automaton.transitions().len());
    let (most, most_in_all) = (limits::TRANSITIONS, limits::ALL_TRANSITIONS);
    require!(size <= most, "along its line, its automaton has more than {most} transitions");
    tally.transitions += size;
    require!(tally.transitions <= most_in_all, "the automata have more than {most_in_all} transitions in all");
    Ok(())
}

fn ranked_square(grid: &Grid) -> Checked {
    let is_square = grid.family.is_latin() && grid.grids.is_empty() && grid.side() >= 2;
    require!(is_square && grid.digits().len() == grid.side(), "it needs a single square with every digit in each row");
    require!(usize::from(grid.max_value()) <= FEW_DIGITS, "a grid with this rule has no digit above {FEW_DIGITS}");
    Ok(())
}
