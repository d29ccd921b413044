//! The clues of lines, which may be closed, branch, or run from circle to circle.

use super::figure::Figure;
use super::joins::look;
use super::meaning::{Meaning, Scene, any_sum, stated_kind};
use crate::drawing::Form;
use crate::prose::Statement;
use gridpuzzle_families::{Cell, Clue, ClueKind, ValueSet};
use petgraph::unionfind::UnionFind;
use std::collections::{BTreeMap, BTreeSet};

/// More strokes than this that share cells are one line.
const MOST_CROSSING: usize = 30;

pub(super) fn meaning(scene: Scene, statement: &Statement, chosen: &[usize]) -> Meaning {
    let mut meaning = Meaning::default();
    let rule = statement.topic.rule;
    let kind = match rule {
        "group-line" => Some(group_line(statement)).filter(|_| share_out_the_digits(&statement.sets, scene)),
        "headless-arrow" => Some(ClueKind::Arrow(1)),
        "thermometer-either-way" => Some(ClueKind::Thermometer),
        "sums-of-runs" => return sums_of_runs(scene, statement, chosen).unwrap_or_default(),
        _ => stated_kind(scene.grid, rule, statement),
    };
    let Some(kind) = kind else { return meaning };
    if matches!(rule, "renban" | "nabner" | "all-different" | "sum" | "region-sum") {
        for strokes in with_branches(scene, chosen) {
            match kind {
                ClueKind::RegionSum if scene.grid.regions().is_empty() => return Meaning::default(),
                ClueKind::RegionSum => meaning.clues.extend(region_sums(scene, &strokes)),
                // No line of different digits is this long, so these only cross.
                _ if rule != "sum" && cells_of(&strokes).len() > scene.grid.digits().len() => {
                    meaning.clues.extend(strokes.iter().map(|it| Clue::new(kind.clone(), once_each(&it.cells))));
                }
                _ => meaning.clues.push(Clue::new(kind.clone(), cells_of(&strokes))),
            }
        }
        return Meaning { figures: chosen.to_vec(), ..meaning };
    }
    let stops = |forms: &[Form]| -> BTreeMap<Cell, usize> {
        let shapes = scene.figures.iter().enumerate().filter(|(_, shape)| forms.contains(&shape.form));
        shapes.map(|(place, shape)| (shape.cells[0], place)).collect()
    };
    let stops = stops(if matches!(rule, "lockout" | "index-line") { &[Form::Diamond] } else { &[Form::Circle] });
    for &place in chosen {
        let line = &scene.figures[place];
        let stop = |at: usize| stops.get(&line.cells[at]).copied();
        let last = line.cells.len() - 1;
        let reversed = || line.cells.iter().rev().copied().collect::<Vec<_>>();
        let paths = match rule {
            "thermometer" | "slow-thermometer" => {
                meaning.parts.extend(&line.parts);
                line.from_bulb.clone()
            }
            "between" | "double-arrow" | "split-pea" | "lockout" => {
                let Some(pieces) = between_stops(line, &stops) else { continue };
                meaning.parts.extend(line.cells.iter().filter_map(|cell| stops.get(cell)));
                pieces
            }
            "index-line" => {
                let Some(diamond) = stop(0).or(stop(last)) else { continue };
                meaning.parts.push(diamond);
                vec![if stop(0).is_some() { line.cells.clone() } else { reversed() }]
            }
            "zipper" => {
                meaning
                    .parts
                    .extend(stop(last / 2).filter(|&spot| scene.figures[spot].colour.distance(line.colour) < 25.0));
                vec![line.cells.clone()]
            }
            "headless-arrow" | "thermometer-either-way" => {
                let ways = [line.cells.clone(), reversed()].map(|cells| Clue::new(kind.clone(), cells));
                meaning.clues.push(ClueKind::AnyOf(ways.into()).into());
                Vec::new()
            }
            _ if line.is_closed() => {
                let Some(clue) = closed(&kind, line) else { continue };
                meaning.clues.push(clue);
                Vec::new()
            }
            _ => vec![line.cells.clone()],
        };
        meaning.clues.extend(paths.into_iter().map(|cells| Clue::new(kind.clone(), cells)));
        meaning.figures.push(place);
    }
    meaning
}

/// Every run of so many cells adds up to a multiple of a number.
fn sums_of_runs(scene: Scene, statement: &Statement, chosen: &[usize]) -> Option<Meaning> {
    let &[length @ 2..=5, factor @ 2..=20] = &statement.numbers[..] else { return None };
    let sums = || (0..=length * u64::from(scene.grid.max_value())).step_by(factor as usize);
    let mut clues = Vec::new();
    for line in chosen.iter().map(|&place| &scene.figures[place]) {
        let again = line.cells.iter().skip(1).take(if line.is_closed() { length as usize - 2 } else { 0 });
        let cells: Vec<_> = line.cells.iter().chain(again).copied().collect();
        for run in cells.windows(length as usize).filter(|run| once_each(run).len() == run.len()) {
            clues.push(any_sum(sums(), run)?);
        }
    }
    Some(Meaning { clues, figures: chosen.to_vec(), parts: Vec::new() })
}

/// Whether each digit is in one of the sets.
fn share_out_the_digits(sets: &[ValueSet], scene: Scene) -> bool {
    let mut digits: Vec<_> = sets.iter().flat_map(|set| set.iter()).collect();
    digits.sort_unstable();
    digits.into_iter().eq(scene.grid.digits().iter())
}

/// The customary sets have rules of their own.
pub(super) fn group_line(statement: &Statement) -> ClueKind {
    let mut sets = statement.sets.clone();
    sets.sort_by_key(|set| set.bits());
    sets.dedup();
    let digits: Vec<Vec<_>> = sets.iter().map(|set| set.iter().collect()).collect();
    if digits == [[1, 2, 3], [4, 5, 6], [7, 8, 9]] {
        ClueKind::Entropic
    } else if digits == [[1, 4, 7], [2, 5, 8], [3, 6, 9]] {
        ClueKind::Modular(3)
    } else {
        ClueKind::GroupLine(sets)
    }
}

pub(super) fn once_each(cells: &[Cell]) -> Vec<Cell> {
    let mut seen = BTreeSet::new();
    cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}

/// Each line with its branches: the strokes that look alike and share a cell.
fn with_branches<'a>(scene: Scene<'a>, chosen: &[usize]) -> Vec<Vec<&'a Figure>> {
    let lines: Vec<_> = chosen.iter().map(|&place| &scene.figures[place]).collect();
    let mut first_at = BTreeMap::new();
    let mut joined = UnionFind::new(lines.len());
    for (place, line) in lines.iter().enumerate() {
        for &cell in &line.cells {
            joined.union(place, *first_at.entry((cell, look(line))).or_insert(place));
        }
    }
    let mut groups: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    for (place, line) in lines.into_iter().enumerate() {
        groups.entry(joined.find(place)).or_default().push(line);
    }
    groups.into_values().collect()
}

fn cells_of(strokes: &[&Figure]) -> Vec<Cell> {
    once_each(&strokes.iter().flat_map(|stroke| stroke.cells.iter().copied()).collect::<Vec<_>>())
}

/// A line that branches or closes has a segment for each piece of it that hangs together within a region.
fn region_sums(scene: Scene, strokes: &[&Figure]) -> Vec<Clue> {
    let ends_on = |one: &Figure, two: &Figure| {
        let ends = [one.cells[0], one.cells[one.cells.len() - 1]];
        !std::ptr::eq(one, two) && !one.is_closed() && ends.iter().any(|end| two.cells.contains(end))
    };
    let branches =
        strokes.len() > MOST_CROSSING || strokes.iter().any(|one| strokes.iter().any(|two| ends_on(one, two)));
    let cells = cells_of(strokes);
    match strokes {
        [stroke] if stroke.cells == cells => return vec![Clue::new(ClueKind::RegionSum, cells)],
        [_, _, ..] if !branches => return strokes.chunks(1).flat_map(|stroke| region_sums(scene, stroke)).collect(),
        _ => {}
    }
    let regions = scene.grid.regions();
    let place: BTreeMap<_, _> = cells.iter().zip(0..).collect();
    let mut joined = UnionFind::<usize>::new(cells.len());
    for pair in strokes.iter().flat_map(|stroke| stroke.cells.windows(2)) {
        if regions.iter().any(|region| region.contains(&pair[0]) && region.contains(&pair[1])) {
            joined.union(place[&pair[0]], place[&pair[1]]);
        }
    }
    let mut segments: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
    for (place, &cell) in cells.iter().enumerate() {
        segments.entry(joined.find(place)).or_default().push(cell);
    }
    let segments = Vec::from_iter(segments.into_values());
    Vec::from_iter((segments.len() > 1).then(|| Clue::equal_sums(&segments)))
}

/// The pieces of a line from each of its shapes to the next, if it has one at both ends or is closed.
fn between_stops(line: &Figure, stops: &BTreeMap<Cell, usize>) -> Option<Vec<Vec<Cell>>> {
    let mut cells = line.cells.clone();
    if line.is_closed() {
        cells.pop();
        cells.rotate_left(line.cells.iter().position(|cell| stops.contains_key(cell))?);
        cells.push(cells[0]);
    }
    let cuts: Vec<_> = (0..cells.len()).filter(|&at| stops.contains_key(&cells[at])).collect();
    let pieces = cuts.windows(2).map(|ends| cells[ends[0]..=ends[1]].to_vec()).filter(|piece| piece.len() > 2);
    (cuts.first() == Some(&0) && cuts.last() == Some(&(cells.len() - 1))).then(|| pieces.collect())
}

/// The rule on a line that returns to its first cell.
fn closed(kind: &ClueKind, line: &Figure) -> Option<Clue> {
    let mut cells = line.cells[1..].to_vec();
    let overlap = match kind {
        ClueKind::SumLine(target) => return Some(Clue::new(ClueKind::SumLoop(*target), cells)),
        ClueKind::Entropic => 2,
        ClueKind::Modular(modulus) => usize::from(*modulus).saturating_sub(1),
        ClueKind::GroupLine(sets) => sets.len() - 1,
        ClueKind::Palindrome | ClueKind::Zipper | ClueKind::Sequence => return None,
        _ => 1,
    };
    cells.extend_from_within(..overlap.min(cells.len()));
    Some(Clue::new(kind.clone(), cells))
}
