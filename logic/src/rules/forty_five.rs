//! The rule of 45: whole houses have a known total, so the cages in them leave a known sum for the cells that stick in
//! (innies), less those that stick out (outies).

use super::Rules;
use super::sum::Sum;
use crate::model::Model;
use crate::snapshot::Var;
use gridpuzzle_families::{ClueKind, Grid, HouseKind};
use std::collections::{BTreeSet, HashSet};

/// The most innies and outies that are worth keeping a sum for.
const MOST_CELLS: usize = 10;

struct Cage {
    vars: Vec<Var>,
    sum: i64,
}

pub(super) fn add(grid: &Grid, model: &Model, rules: &mut Rules) {
    let cages = cages(grid, model);
    if cages.is_empty() || !grid.family().is_latin() {
        return;
    }
    let mut cage_of = vec![None; model.open.vars().len()];
    for cage in &cages {
        cage.vars.iter().for_each(|&var| cage_of[var] = Some(cage));
    }
    let house_total: i64 = grid.digits().iter().map(i64::from).sum();
    let mut known = HashSet::new();
    for houses in areas(model) {
        let area: BTreeSet<Var> = houses.iter().flat_map(|&id| model.groups[id].vars.iter().copied()).collect();
        let mut touching: Vec<&Cage> = area.iter().filter_map(|&var| cage_of[var]).collect();
        touching.sort_by_key(|cage| cage.vars[0]);
        touching.dedup_by_key(|cage| cage.vars[0]);
        // Count the cages that lie wholly inside, or all that touch, or those that are mostly inside.
        let counted: [fn(usize, usize) -> bool; 3] =
            [|inside, all| inside == all, |_, _| true, |inside, all| 2 * inside > all];
        for counts in counted {
            let inside = |cage: &Cage| cage.vars.iter().filter(|var| area.contains(var)).count();
            let cages = touching.iter().filter(|cage| counts(inside(cage), cage.vars.len()));
            let caged: BTreeSet<Var> = cages.clone().flat_map(|cage| cage.vars.iter().copied()).collect();
            let (innies, outies): (Vec<Var>, Vec<Var>) =
                area.symmetric_difference(&caged).partition(|var| area.contains(var));
            let (total, caged_total) = (house_total * houses.len() as i64, cages.map(|cage| cage.sum).sum::<i64>());
            let few = (1..=MOST_CELLS).contains(&(innies.len() + outies.len()));
            if few && !caged.is_empty() && known.insert((innies.clone(), outies.clone())) {
                let origin = format!(
                    "the total of {} is {total} and cages there make {caged_total}",
                    model.groups_text(houses.clone())
                );
                rules.push(Box::new(Sum::new(model, &innies, &outies, total - caged_total, origin)));
            }
        }
    }
}

/// Clues that give a sum, no two of them sharing a cell.
fn cages(grid: &Grid, model: &Model) -> Vec<Cage> {
    let (mut cages, mut taken) = (Vec::new(), HashSet::new());
    for clue in grid.clues() {
        let (ClueKind::Cage(Some(sum)) | ClueKind::Sum(sum)) = clue.kind else { continue };
        let vars: BTreeSet<Var> = clue.cells.iter().map(|&cell| model.var(cell)).collect();
        let apart = !vars.is_empty() && vars.len() == clue.cells.len() && vars.iter().all(|var| !taken.contains(var));
        if let Some(sum) = u32::try_from(sum).ok().filter(|_| apart) {
            taken.extend(vars.iter().copied());
            cages.push(Cage { vars: vars.into_iter().collect(), sum: sum.into() });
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
