//! The rule of 45: whole houses have a known total, so the cages in them leave a known sum for the cells that stick in
//! (innies), less those that stick out (outies).

use super::Rules;
use super::stated::Stated;
use super::sum::{MOST_CELLS, Origin, Sum};
use crate::model::Model;
use crate::snapshot::Var;
use gridpuzzle_families::{ClueKind, HouseKind, Source};
use gridpuzzle_model::{DigitRule, Primitive, Statement};
use std::collections::{BTreeSet, HashSet};

struct Cage {
    vars: Vec<Var>,
    sum: i64,
    sentence: Option<usize>,
}

pub(super) fn add(stated: &Stated, rules: &mut Rules) {
    let model = stated.model;
    let cages = cages(stated);
    let has_whole_houses = model.is_latin || stated.grid.custom().is_some();
    if cages.is_empty() || !has_whole_houses || model.offset != 0 {
        return;
    }
    let mut cage_of = vec![None; model.open.vars().len()];
    for (id, cage) in cages.iter().enumerate() {
        cage.vars.iter().for_each(|&var| cage_of[var] = Some(id));
    }
    let house_total: i64 = model.open.marks(0).map(|mark| i64::from(model.number(mark.bit))).sum();
    let (mut known, mut area_of, mut inside) = (HashSet::new(), vec![usize::MAX; cage_of.len()], vec![0; cages.len()]);
    for (area, houses) in areas(model).iter().enumerate() {
        let cells = houses.iter().flat_map(|&id| &model.groups[id].vars).copied();
        inside.fill(0);
        for var in cells.clone() {
            area_of[var] = area;
            cage_of[var].into_iter().for_each(|id| inside[id] += 1);
        }
        for share in [Share::Whole, Share::Any, Share::Most] {
            let counts = |id: usize| share.is_met(inside[id], cages[id].vars.len());
            let counted = (0..cages.len()).filter(|&id| counts(id)).map(|id| &cages[id]);
            let innies = cells.clone().filter(|&var| !cage_of[var].is_some_and(counts));
            let outies = counted.clone().flat_map(|cage| &cage.vars).copied().filter(|&var| area_of[var] != area);
            if innies.clone().chain(outies.clone()).nth(MOST_CELLS).is_some() || counted.clone().next().is_none() {
                continue;
            }
            let mut sides: [Vec<Var>; 2] = [innies.collect(), outies.collect()];
            sides.iter_mut().for_each(|side| side.sort_unstable());
            if sides.iter().any(|side| !side.is_empty()) && known.insert(sides.clone()) {
                let sentences = counted.clone().filter_map(|cage| cage.sentence).collect();
                let (total, caged) = (house_total * houses.len() as i64, counted.map(|cage| cage.sum).sum());
                rules.push(Box::new(Sum::new(
                    model,
                    sides,
                    Origin { houses: houses.clone(), total, caged, counted: share.words(), sentences },
                )));
            }
        }
    }
}

/// How much of a cage must lie in an area for its sum to be counted.
#[derive(Clone, Copy)]
enum Share {
    Whole,
    Any,
    Most,
}

impl Share {
    fn words(self) -> &'static str {
        match self {
            Self::Whole => "wholly inside",
            Self::Any => "wholly or partly inside",
            Self::Most => "more than half inside",
        }
    }

    fn is_met(self, inside: usize, cells: usize) -> bool {
        match self {
            Self::Whole => inside == cells,
            Self::Any => inside > 0,
            Self::Most => 2 * inside > cells,
        }
    }
}

/// The cells and the total of a statement that gives a plain sum.
fn sum_of(stated: &Stated, statement: &Statement) -> Option<(Vec<Var>, i64)> {
    let clue = stated.spec.sentence(statement)?.clue.map(|clue| stated.grid.source(clue));
    if let Some(Source::Rule(clue)) = clue
        && !matches!(stated.grid.clues()[clue].kind, ClueKind::Cage(_) | ClueKind::Sum(_))
    {
        return None;
    }
    let total = match &statement.primitive {
        Primitive::Digits { rule: DigitRule::DistinctSum(total), .. } => i64::try_from(*total).ok()?,
        Primitive::Linear { terms, low, high } if low == high && terms.iter().all(|&(weight, _)| weight == 1) => *low,
        _ => return None,
    };
    let mut cells = Vec::new();
    statement.primitive.for_each_variable(&mut |variable| cells.push(variable.index()));
    cells.iter().all(|&var| var < stated.lattice.len()).then_some((cells, total))
}

/// Sums, no two of them sharing a cell.
fn cages(stated: &Stated) -> Vec<Cage> {
    let (mut cages, mut taken) = (Vec::new(), HashSet::new());
    for statement in stated.spec.statements() {
        let Some((cells, sum)) = sum_of(stated, statement) else { continue };
        let vars: BTreeSet<Var> = cells.iter().copied().collect();
        let apart = !vars.is_empty() && vars.len() == cells.len() && vars.iter().all(|var| !taken.contains(var));
        if let Some(sum) = u32::try_from(sum).ok().filter(|_| apart) {
            taken.extend(vars.iter().copied());
            cages.push(Cage { vars: vars.into_iter().collect(), sum: sum.into(), sentence: statement.sentence });
        }
    }
    cages
}

/// Sets of houses that share no cell: each house, each run of rows or columns, and two or three touching regions.
fn areas(model: &Model) -> Vec<Vec<usize>> {
    let mut areas: Vec<Vec<usize>> = model.houses().map(|(id, _)| vec![id]).collect();
    for lines in model.lattices.iter().flatten().filter(|lines| model.groups[lines[0]].full) {
        areas.extend((2..lines.len().min(10)).flat_map(|count| lines.windows(count)).map(<[usize]>::to_vec));
    }
    let regions: Vec<usize> =
        model.houses().filter(|(_, house)| house.kind == HouseKind::Region).map(|(id, _)| id).collect();
    let lines = |id: usize| model.groups[id].crossings.iter().map(|&(line, _)| line);
    let apart = |a: usize, b: usize| model.groups[a].vars.iter().all(|&var| !model.groups_of[var].contains(&b));
    let touch = |a: usize, b: usize| lines(a).any(|line| lines(b).any(|other| other == line)) && apart(a, b);
    for &middle in regions.iter().filter(|_| regions.len() <= 16) {
        let near: Vec<usize> = regions.iter().copied().filter(|&other| touch(middle, other)).collect();
        for (at, &first) in near.iter().enumerate() {
            areas.extend((middle < first).then(|| vec![middle, first]));
            areas.extend(near[..at].iter().filter(|&&last| apart(first, last)).map(|&last| vec![last, middle, first]));
        }
    }
    areas.sort_by_key(Vec::len);
    areas
}
