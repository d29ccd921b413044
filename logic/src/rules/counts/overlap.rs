//! Two counts that share some literals: what one needs or allows among those settles the rest of the other.

use super::{Counts, Need};
use crate::Technique;
use crate::model::Model;
use crate::rules::stated::Literal;
use crate::rules::{Role, Rule, Rules};
use crate::snapshot::{Mark, Snapshot, Var};
use std::rc::Rc;

/// Sets one count against each that it meets, both ways round.
struct Overlap {
    counts: Rc<Counts>,
    own: usize,
    scope: Vec<Var>,
}

struct Argument {
    /// The count that bounds the shared literals.
    bounding: usize,
    /// The count whose other literals are settled.
    settled: usize,
    /// Whether one counts the opposites of the literals that the other counts.
    is_opposed: bool,
    /// Whether those other literals hold.
    holds: bool,
    /// The bound, as the bounding count has it.
    bound: isize,
}

pub(super) fn add(counts: &Rc<Counts>, rules: &mut Rules) {
    for (own, count) in counts.all.iter().enumerate() {
        // A clash of two is found from the other side, and is settled as soon as one of the two is.
        if count.literals.len() > 2 || !count.is_clash() {
            rules.push(Box::new(Overlap { counts: Rc::clone(counts), own, scope: Literal::scope(&count.literals) }));
        }
    }
}

/// If the first count settles the rest of the second: whether that rest holds, and the bound that says so.
fn settles(first: Need, second: Need, shared: isize, is_opposed: bool) -> Option<(bool, isize)> {
    let at_least = (first.low - (first.open - shared)).max(0);
    let at_most = first.high.min(shared);
    let (least, most) = if is_opposed { (shared - at_most, shared - at_least) } else { (at_least, at_most) };
    match second.open - shared {
        0 => None,
        _ if least >= second.high => Some((false, if is_opposed { at_most } else { at_least })),
        rest if second.low - most >= rest => Some((true, if is_opposed { at_least } else { at_most })),
        _ => None,
    }
}

impl Overlap {
    fn argument(&self, board: &Snapshot) -> Option<Argument> {
        let Counts { all, reading } = &*self.counts;
        let own_need = Some(all[self.own].need(board)).filter(|need| need.open >= 2)?;
        let mut meetings = Vec::new();
        for literal in all[self.own].literals.iter().filter(|literal| literal.truth(board).is_none()) {
            let others = reading[literal.var()].iter().filter(|&&(other, _)| other != self.own);
            meetings.extend(others.filter_map(|&(other, theirs)| Some((other, literal.opposes(theirs, board)?))));
        }
        meetings.sort_unstable();
        meetings.chunk_by(|a, b| a == b).filter(|shared| shared.len() >= 2).find_map(|shared| {
            let (other, is_opposed) = shared[0];
            let own = (self.own, own_need);
            let other = (other, all[other].need(board));
            [[own, other], [other, own]].into_iter().find_map(|[(bounding, first), (settled, second)]| {
                let (holds, bound) = settles(first, second, shared.len() as isize, is_opposed)?;
                Some(Argument { bounding, settled, is_opposed, holds, bound })
            })
        })
    }

    /// The undecided literals of the settled count: those that are shared, and the rest.
    fn parts(&self, board: &Snapshot, argument: &Argument) -> (Vec<Literal>, Vec<Literal>) {
        let open = self.counts.all[argument.settled].literals.iter().filter(|literal| literal.truth(board).is_none());
        open.partition(|literal| {
            self.counts.reading[literal.var()].iter().any(|&(count, theirs)| {
                count == argument.bounding && literal.opposes(theirs, board) == Some(argument.is_opposed)
            })
        })
    }
}

impl Rule for Overlap {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn technique(&self) -> Technique {
        Technique::SharedCount
    }

    fn role(&self) -> Role {
        Role::Pattern
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        if let Some(argument) = self.argument(board) {
            let (_, rest) = self.parts(board, &argument);
            removed.extend(rest.into_iter().flat_map(|literal| literal.deciding(board, argument.holds)));
        }
        true
    }

    fn name(&self, _: &Model) -> String {
        self.counts.all[self.own].quote.name()
    }

    fn reason(&self, model: &Model, board: &Snapshot) -> String {
        let Some(argument) = self.argument(board) else { return self.name(model) };
        let (shared, _) = self.parts(board, &argument);
        let value = shared[0].only_mark().filter(|mark| model.has_numbers && !model.is_binary(mark.var));
        let value = value.filter(|_| !argument.is_opposed).map(|mark| format!(" of {}", model.value_text(mark)));
        format!(
            "{}, which {} {}{} among {}, and {} {}",
            self.counts.all[argument.bounding].quote.text,
            if argument.holds == argument.is_opposed { "needs" } else { "allows only" },
            argument.bound,
            value.unwrap_or_default(),
            model.cells_text(&Literal::scope(&shared)),
            self.counts.all[argument.settled].quote.name(),
            if argument.holds { "then needs all the rest" } else { "then allows no other" },
        )
    }

    fn grounds(&self, board: &Snapshot, _: Option<Mark>) -> Option<Vec<Mark>> {
        let Argument { bounding, settled, .. } = self.argument(board)?;
        let literals = [bounding, settled].into_iter().flat_map(|count| &self.counts.all[count].literals);
        Some(literals.flat_map(|literal| literal.grounds(board)).collect())
    }
}
