//! The clues of lines, which may be closed, branch, or run from circle to circle.

use super::figure::Figure;
use super::meaning::{Meaning, Scene, kind, number};
use super::strokes::look_alike;
use crate::drawing::Form;
use crate::prose::Statement;
use gridpuzzle_families::{Cell, Clue, ClueKind};
use petgraph::unionfind::UnionFind;
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn meaning(scene: Scene, statement: &Statement, chosen: &[usize]) -> Meaning {
    let mut meaning = Meaning::default();
    let rule = statement.topic.rule;
    let kind = match rule {
        "group-line" => Some(group_line(statement)),
        "headless-arrow" => Some(ClueKind::Arrow(1)),
        _ => kind(rule, number(statement)),
    };
    let Some(kind) = kind else { return meaning };
    if matches!(rule, "renban" | "nabner" | "all-different" | "sum") {
        let clues = branching(scene, chosen).into_iter().map(|cells| Clue::new(kind.clone(), cells)).collect();
        return Meaning { clues, figures: chosen.to_vec(), ..meaning };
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
                let Some(clue) = closed(scene, &kind, line) else { continue };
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

/// The cells of each line with its branches: strokes that look alike, where one ends on another.
fn branching(scene: Scene, chosen: &[usize]) -> Vec<Vec<Cell>> {
    let lines: Vec<_> = chosen.iter().map(|&place| &scene.figures[place]).collect();
    let mut ending_at: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
    for (place, line) in lines.iter().enumerate() {
        for end in [line.cells[0], line.cells[line.cells.len() - 1]] {
            ending_at.entry(end).or_default().push(place);
        }
    }
    let mut joined = UnionFind::new(lines.len());
    for (place, line) in lines.iter().enumerate() {
        let branches = line.cells.iter().filter_map(|cell| ending_at.get(cell)).flat_map(|it| it.iter().take(8));
        for &branch in branches.filter(|&&branch| look_alike(line, lines[branch])) {
            joined.union(place, branch);
        }
    }
    let mut groups: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
    for (place, line) in lines.iter().enumerate() {
        groups.entry(joined.find(place)).or_default().extend(&line.cells);
    }
    groups.values().map(|cells| once_each(cells)).collect()
}

/// The places along a line that have a shape, if both of its ends do.
fn cuts(line: &Figure, stops: &BTreeMap<Cell, usize>) -> Option<Vec<usize>> {
    let cuts: Vec<_> = (0..line.cells.len()).filter(|&at| stops.contains_key(&line.cells[at])).collect();
    (cuts.first() == Some(&0) && cuts.last() == Some(&(line.cells.len() - 1))).then_some(cuts)
}

/// The rule on a line that returns to its first cell.
fn closed(scene: Scene, kind: &ClueKind, line: &Figure) -> Option<Clue> {
    let mut cells = line.cells[1..].to_vec();
    let overlap = match kind {
        ClueKind::SumLine(target) => return Some(Clue::new(ClueKind::SumLoop(*target), cells)),
        ClueKind::RegionSum => {
            let regions = scene.grid.regions();
            let last_region = regions.iter().find(|region| region.contains(&line.cells[0]))?;
            let border = cells.iter().position(|cell| !last_region.contains(cell))?;
            cells.rotate_left(border);
            0
        }
        ClueKind::Entropic => 2,
        ClueKind::Modular(modulus) => usize::from(*modulus).saturating_sub(1),
        ClueKind::GroupLine(sets) => sets.len() - 1,
        ClueKind::Palindrome | ClueKind::Zipper | ClueKind::Sequence => return None,
        _ => 1,
    };
    cells.extend_from_within(..overlap.min(cells.len()));
    Some(Clue::new(kind.clone(), cells))
}
