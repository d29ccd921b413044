//! Saying less. A solve that always takes the easiest step makes many eliminations that nothing later needs, and comes
//! back to a clue again and again. This drops those steps, and tells each run of singles as one.

use crate::model::{Kind, Model};
use crate::search::{Effect, Finding, Read};
use crate::snapshot::{Mark, Snapshot, Var};
use crate::walk::Walk;
use crate::{Step, Technique, rules, words};
use std::ops::ControlFlow;
use std::rc::Rc;

/// Walks to the end, or to a step that `is_last`, and words the steps.
pub(crate) fn steps(walk: &mut Walk, keeps_all: bool, is_last: impl Fn(&Finding) -> bool) -> Vec<Step> {
    let model = &walk.model;
    // Only among plain digits does each technique say all that it reads.
    let may_drop = !keeps_all && model.kind == Kind::Digits && !model.is_stated && !model.is_layered;
    let mut entries = Vec::new();
    let mut steps = Vec::new();
    let mut has_arrived = false;
    walk.go(|model, run, finding| {
        has_arrived = is_last(&finding);
        if may_drop {
            let before = run.board.clone();
            run.make(&finding, &mut Vec::new());
            entries.push(Entry { model: Rc::clone(model), before, finding });
        } else {
            steps.extend(run.apply(finding));
        }
        if has_arrived { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let is_broken = entries.last().is_some_and(|last| last.finding.technique == Technique::Contradiction);
    steps.extend(needed_steps(entries, walk.board.is_full() || is_broken || has_arrived));
    if keeps_all { steps } else { group_singles(steps) }
}

/// A deduction, with the position that it was found in.
struct Entry {
    model: Rc<Model>,
    before: Snapshot,
    finding: Finding,
}

impl Entry {
    /// The rule that makes it, if that alone does. It can then be made again from another position.
    fn rule(&self) -> Option<usize> {
        match self.finding.story.as_ref()?.reads[..] {
            [Read::Rule(id)] if self.model.rules[id].technique() == self.finding.technique => Some(id),
            _ => None,
        }
    }

    /// The candidates that it takes away, its placements' rivals in their own cells included.
    fn removed(&self) -> Vec<Mark> {
        let rivals = |&placed: &Mark| self.before.marks(placed.var).filter(move |&mark| mark != placed);
        self.finding.effect.placed.iter().flat_map(rivals).chain(self.finding.effect.removed.iter().copied()).collect()
    }
}

/// The steps of a solve of digits, without those that no placement rests on. The first of the hardest always stays,
/// since the rating names it. A solve that did not end keeps all, as they may yet be needed.
fn needed_steps(entries: Vec<Entry>, is_finished: bool) -> Vec<Step> {
    let Some(mut board) = entries.first().map(|first| first.before.clone()) else { return Vec::new() };
    let wanted =
        if is_finished { wanted_removals(&entries) } else { entries.iter().map(|it| Some(it.removed())).collect() };
    let mut steps = Vec::new();
    for (entry, wanted) in entries.into_iter().zip(wanted) {
        let Some(wanted) = wanted else { continue };
        let model = Rc::clone(&entry.model);
        let finding = if is_finished { made_again(entry, &board, wanted) } else { entry.finding };
        let mut cleared = Vec::new();
        finding.effect.removed.iter().for_each(|&mark| board.remove(mark));
        finding.effect.placed.iter().for_each(|&mark| model.place(&mut board, mark, &mut |gone| cleared.push(gone)));
        steps.push(finding.into_step(&model, &cleared));
    }
    steps
}

/// For each entry that is to stay, those of its removals that are needed.
fn wanted_removals(entries: &[Entry]) -> Vec<Option<Vec<Mark>>> {
    let is_rated = entries.iter().all(|entry| entry.finding.technique != Technique::Contradiction);
    let hardest = entries.iter().map(|entry| entry.finding.rating).max().filter(|_| is_rated);
    let first_hardest = entries.iter().position(|entry| Some(entry.finding.rating) == hardest);
    // What the placements alone leave before each entry. Anything gone from that needs no step.
    let mut plain = entries[0].before.clone();
    let mut plain_before = Vec::new();
    for Entry { model, finding, .. } in entries {
        plain_before.push(plain.clone());
        finding.effect.placed.iter().for_each(|&mark| model.place(&mut plain, mark, &mut |_| {}));
    }
    let mut needed = plain.emptied();
    let mut wanted = Vec::new();
    for (at, (entry, plain)) in entries.iter().zip(plain_before).enumerate().rev() {
        let is_essential = !entry.finding.effect.placed.is_empty()
            || matches!(entry.finding.technique, Technique::Fog | Technique::Contradiction)
            || Some(at) == first_hardest;
        let mut own = entry.removed();
        own.retain(|&mark| is_essential || needed.has(mark));
        own.iter().for_each(|&mark| needed.remove(mark));
        let stays = is_essential || !own.is_empty();
        if stays {
            let is_free = |mark: Mark| !plain.has(mark) || needed.has(mark);
            let grounds = grounds(entry, &own, is_free);
            grounds.into_iter().filter(|&mark| plain.has(mark)).for_each(|mark| needed.restore(mark));
        }
        wanted.push(stays.then_some(own));
    }
    wanted.reverse();
    wanted
}

/// The absent candidates that an entry needs for some of its removals. A rule is asked which it can do without.
fn grounds(entry: &Entry, own: &[Mark], is_free: impl Fn(Mark) -> bool) -> Vec<Mark> {
    let Entry { model, before, finding } = entry;
    let absent = |read: Read| read.absent(model, before);
    let Some(id) = entry.rule() else { return finding.reads(model, before).into_iter().flat_map(absent).collect() };
    let is_placed = |var: Var| finding.effect.placed.iter().any(|mark| mark.var == var);
    let mut relaxed = before.clone();
    let mut grounds = absent(Read::Rule(id));
    let mut wanted = own.to_vec();
    grounds.retain(|&mark| {
        if is_free(mark) {
            return true;
        }
        relaxed.restore(mark);
        // A placement needs every rival gone, by this step if by no other.
        wanted.extend(is_placed(mark.var).then_some(mark));
        let is_needed = !model.rules[id].removes_all(&relaxed, &wanted);
        if is_needed {
            relaxed.remove(mark);
            wanted.retain(|&other| other != mark);
        }
        is_needed
    });
    grounds.extend(finding.placed_outside(model).flat_map(absent));
    grounds
}

/// The entry's deduction from a position that has more candidates. A rule says all that it can there.
fn made_again(entry: Entry, board: &Snapshot, wanted: Vec<Mark>) -> Finding {
    let Some(id) = entry.rule() else { return entry.finding };
    let Entry { model, before, mut finding } = entry;
    let mut removed = Vec::new();
    model.rules[id].narrow(board, &mut removed);
    if finding.effect.placed.is_empty() {
        // Later steps may speak of any candidate that the solve had kept.
        removed.retain(|mark| !before.has(*mark) || finding.effect.removed.contains(mark));
        finding.effect = Effect::remove(&model, board, [removed, wanted].concat());
    }
    finding.story = Some(Box::new(rules::story(&model, board, id, None)));
    finding
}

/// Joins each run of singles into steps of a few.
fn group_singles(steps: Vec<Step>) -> Vec<Step> {
    let runs = steps.chunk_by(|a, b| a.single.is_some() && b.single.is_some());
    runs.flat_map(|run| run.chunks(words::LISTED)).map(joined).collect()
}

fn joined(singles: &[Step]) -> Step {
    let hardest = singles.iter().rev().max_by(|a, b| a.rating.total_cmp(&b.rating)).unwrap_or(&singles[0]);
    if singles.len() == 1 {
        return hardest.clone();
    }
    let placements: Vec<_> = singles.iter().flat_map(|single| &single.placements).copied().collect();
    Step {
        reason: format!("Singles, in turn: {}.", words::list(singles.iter().flat_map(|it| &it.single), ", ")),
        premises: placements.clone(),
        cells: placements.iter().map(|placement| placement.key).collect(),
        cleared: singles.iter().flat_map(|single| &single.cleared).copied().collect(),
        placements,
        single: None,
        ..hardest.clone()
    }
}

/// How a run of singles tells one of them.
pub(crate) fn as_single(model: &Model, finding: &Finding) -> Option<String> {
    let story = finding.story.as_ref().filter(|story| story.proof.is_empty())?;
    let &[mark] = &finding.effect.placed[..] else { return None };
    let why = match (finding.technique, &story.reads[..]) {
        (Technique::NakedSingle, _) => "last candidate".to_owned(),
        (Technique::HiddenSingle, _) if model.is_path() => "only place".to_owned(),
        (Technique::HiddenSingle, [Read::Places(house, _)]) => format!("only place in {}", model.groups[*house].name),
        _ => return None,
    };
    Some(format!("{} ({why})", model.placed_text(mark)))
}
