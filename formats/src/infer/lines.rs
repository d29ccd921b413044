//! The clues of lines, which may be closed, branch, or run from circle to circle.

use super::figure::Figure;
use super::joins::look;
use super::meaning::{Meaning, Scene, kind, number};
use super::pairs;
use crate::drawing::Form;
use crate::prose::Statement;
use gridpuzzle_families::{Cell, Clue, ClueKind, ValueSet};
use petgraph::unionfind::UnionFind;
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn meaning(scene: Scene, statement: &Statement, chosen: &[usize]) -> Meaning {
    let mut meaning = Meaning::default();
    let rule = statement.topic.rule;
    let kind = match rule {
        "group-line" => Some(group_line(statement)).filter(|_| share_out_the_digits(&statement.sets, scene)),
        "headless-arrow" => Some(ClueKind::Arrow(1)),
        _ => pairs::relation(scene.grid, statement).or_else(|| kind(rule, number(statement))),
    };
    let Some(kind) = kind else { return meaning };
    if matches!(rule, "renban" | "nabner" | "all-different" | "sum" | "region-sum") {
        for strokes in with_branches(scene, chosen) {
            match kind {
                ClueKind::RegionSum if scene.grid.regions().is_empty() => return Meaning::default(),
                ClueKind::RegionSum => meaning.clues.extend(region_sums(scene, &strokes)),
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
                let Some(cuts) = cuts(line, &stops) else { continue };
                meaning.parts.extend(cuts.iter().filter_map(|&at| stop(at)));
                cuts.windows(2).map(|ends| line.cells[ends[0]..=ends[1]].to_vec()).filter(|it| it.len() > 2).collect()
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
            "headless-arrow" => {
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
    let cells = cells_of(strokes);
    let ends_on = |one: &Figure, two: &Figure| {
        [one.cells.first(), one.cells.last()].into_iter().flatten().any(|end| two.cells.contains(end))
    };
    let branches = (1..strokes.len().min(50))
        .any(|at| strokes[..at].iter().any(|it| ends_on(it, strokes[at]) || ends_on(strokes[at], it)));
    if !branches && strokes.iter().all(|stroke| once_each(&stroke.cells).len() == stroke.cells.len()) {
        return strokes.iter().map(|stroke| Clue::new(ClueKind::RegionSum, stroke.cells.clone())).collect();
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

/// The places along a line that have a shape, if both of its ends do.
fn cuts(line: &Figure, stops: &BTreeMap<Cell, usize>) -> Option<Vec<usize>> {
    let cuts: Vec<_> = (0..line.cells.len()).filter(|&at| stops.contains_key(&line.cells[at])).collect();
    (cuts.first() == Some(&0) && cuts.last() == Some(&(line.cells.len() - 1))).then_some(cuts)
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
