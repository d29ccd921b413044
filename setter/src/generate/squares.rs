//! Sudokus, Latin squares, Futoshiki, Towers, and givens for a layout.

use super::Random;
use super::clues::{Answer, Clues, Hint};
use super::fill::{Filled, fill};
use super::judge::{Attempt, Draft, Judge, Start, shuffled};
use super::plan::Plan;
use crate::deduce::{Pencil, Place};
use gridpuzzle_families::recipe::Method;
use gridpuzzle_families::{Cell, Clue, ClueKind, Outcome, Value};
use gridpuzzle_logic::Level;
use rand::seq::SliceRandom;

pub(super) fn attempt(plan: &Plan, judge: &mut Judge, random: &mut Random) -> Attempt {
    let Some(Filled { grid, houses, values }) = fill(plan, judge, random)? else { return Ok(None) };
    let is_layout = plan.options.layout.is_some();
    let mut hints = shuffled(plan.orbits().map(Hint::Givens), random);
    let wants_harder = judge.wants_above(Level::Easy);
    if matches!(plan.method, Method::Signs) {
        let signs = signs(plan, &values, random);
        // The fewer givens a puzzle has, the likelier it is to be hard.
        hints = if wants_harder { [signs, hints].concat() } else { mix(signs, hints, random) };
    }
    if !grid.colours().is_empty() {
        hints.extend(plan.orbits().map(Hint::Colours));
    }
    let views = if matches!(plan.method, Method::Views) { views(plan, &values) } else { Vec::new() };
    let is_plain = !is_layout && views.is_empty();
    let answer =
        Answer { plan, base: &grid, shown: &values, solution: &values, houses: houses.as_deref().filter(|_| is_plain) };
    let mut draft = Clues { answer: &answer, hints: hints.iter().collect() };
    // No given shows a line, so even a full grid may leave one open.
    if !grid.has_digits() && !grid.family().is_path() && judge.prove(&draft.grid())?.outcome != Outcome::Unique {
        return Ok(None);
    }
    // Thinning by easy deductions first makes the harder puzzles much rarer, and small grids are cheap to search.
    let is_small = grid.family().has_boxes() && !is_layout && plan.cells.len() <= 81;
    let start = match &houses {
        _ if wants_harder && is_small => Start::Full,
        Some(houses) if !judge.wants_very_easy() => {
            let mut pencil = Pencil::new(houses);
            let givens = plan.cells.iter().enumerate().filter_map(|(place, &cell)| Some((place, grid.given(cell)?)));
            givens.for_each(|(place, value)| pencil.give(place, value));
            draft = draft.thinned(pencil);
            if is_plain { Start::Easy } else { Start::Loose }
        }
        _ => Start::Loose,
    };
    draft.hints.extend(&views);
    judge.finish(draft, start, random)
}

fn signs(plan: &Plan, values: &[Value], random: &mut Random) -> Vec<Hint> {
    let signs = plan.borders().filter_map(|[a, b]| {
        let images = plan.images[a].iter().zip(&plan.images[b]).map(|(&a, &b)| [a.min(b), a.max(b)]);
        let mut pairs: smallvec::SmallVec<[[Place; 2]; 2]> = images.collect();
        pairs.sort_unstable();
        pairs.dedup();
        let leads = pairs[0] == [a, b];
        pairs.iter_mut().for_each(|pair| pair.sort_by_key(|&place| values[place]));
        leads.then_some(Hint::Signs(pairs))
    });
    shuffled(signs, random)
}

/// Puts signs before most givens, so that a puzzle has many of the one and few of the other.
fn mix(signs: Vec<Hint>, mut givens: Vec<Hint>, random: &mut Random) -> Vec<Hint> {
    let mut hints = signs;
    let mut later = hints.split_off(hints.len() * 2 / 3);
    hints.extend(givens.drain(..givens.len() / 6));
    hints.shuffle(random);
    later.extend(givens);
    later.shuffle(random);
    hints.extend(later);
    hints
}

/// The towers seen along each row and column from both ends.
fn views(plan: &Plan, values: &[Value]) -> Vec<Hint> {
    let side = plan.blank.side();
    let height = |cell: &Cell| values[usize::from(cell.row) * side + usize::from(cell.column)];
    let lines = plan.blank.houses().into_iter().take(2 * side).map(|house| house.cells);
    let lines = lines.flat_map(|cells| [cells.iter().rev().copied().collect(), cells]);
    let view = |cells: Vec<Cell>| {
        let is_seen = |&at: &usize| cells[..at].iter().all(|before| height(before) < height(&cells[at]));
        let seen = (0..side).filter(is_seen).count();
        Hint::Rules(vec![Clue::new(ClueKind::Skyscraper(seen as Value), cells)])
    };
    lines.map(view).collect()
}
