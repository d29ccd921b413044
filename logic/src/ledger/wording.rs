//! An argument from totals, in words.

use super::argument::{Argument, added, most_of};
use super::bounds::{Bound, Source};
use crate::model::Model;
use crate::search::{Read, Story, View};
use crate::snapshot::{Snapshot, Var};
use crate::words;
use std::collections::BTreeSet;

/// The exact totals of clues that one line adds up.
const CLUES_A_LINE: usize = 4;

struct Teller<'a> {
    argument: &'a Argument,
    model: &'a Model,
    board: &'a Snapshot,
}

impl Argument {
    fn houses(&self) -> Vec<&(Bound, i64)> {
        self.bounds.iter().filter(|(bound, _)| matches!(bound.source, Source::House(_))).collect()
    }

    fn exact_clues(&self) -> Vec<&(Bound, i64)> {
        self.bounds.iter().filter(|(bound, _)| bound.is_exact && !matches!(bound.source, Source::House(_))).collect()
    }

    fn inexact(&self) -> impl Iterator<Item = &(Bound, i64)> {
        self.bounds.iter().filter(|(bound, _)| !bound.is_exact)
    }

    /// The lines of its working.
    pub fn lines(&self) -> usize {
        let equations = usize::from(!self.houses().is_empty()) + self.exact_clues().len().div_ceil(CLUES_A_LINE);
        equations + usize::from(equations > 1) + self.inexact().count() + 1
    }

    pub fn story(&self, view: &View) -> Story {
        let (model, board) = (view.model, view.board);
        let teller = Teller { argument: self, model, board };
        let mut proof = Vec::new();
        let houses = self.houses();
        proof.extend((!houses.is_empty()).then(|| teller.houses(&houses)));
        proof.extend(self.exact_clues().chunks(CLUES_A_LINE).map(|clues| teller.clues(clues)));
        if proof.len() > 1 {
            proof.push(format!("Together, {}.", teller.relation(self.bounds.iter().filter(|it| it.0.is_exact), "=")));
        }
        proof.extend(self.inexact().map(|bound| teller.inexact(bound)));
        proof.push(teller.rest());
        let bounded = self.inexact().flat_map(|(bound, _)| &bound.terms).chain(&self.rest);
        let cells: BTreeSet<Var> = bounded.map(|&(var, _)| var).collect();
        let premises = cells.iter().flat_map(|&var| board.marks(var)).collect();
        let all = self.bounds.iter().filter(|it| !matches!(it.0.source, Source::House(_))).flat_map(|it| &it.0.terms);
        Story {
            cells: all.map(|&(var, _)| var).collect(),
            reads: self
                .digits_read(view)
                .into_iter()
                .chain(self.bounds.iter().flat_map(|it| reads(model, &it.0)))
                .collect(),
            proof,
            ..Story::new(teller.summary(&houses), premises)
        }
    }
}

fn reads(model: &Model, bound: &Bound) -> Vec<Read> {
    match bound.source {
        Source::Equation(id) => vec![Read::Sentence(model.equations[id].sentence)],
        Source::Clue(id) => {
            let whole = &model.wholes[id];
            whole.vars.iter().map(|&var| Read::Cell(var)).chain(whole.sentence().map(Read::Sentence)).collect()
        }
        Source::House(_) | Source::Differing(_) => Vec::new(),
    }
}

fn with_multiple(name: String, times: i64) -> String {
    match times {
        1 => name,
        2 => format!("{name} twice"),
        _ => format!("{name} {times} times"),
    }
}

impl Teller<'_> {
    fn summary(&self, houses: &[&(Bound, i64)]) -> String {
        let Argument { measure, spare, .. } = self.argument;
        let has_sign = |sign: i64| houses.iter().any(|(bound, _)| bound.terms[0].1 == sign);
        let how = if has_sign(1) && has_sign(-1) { "By set equivalence, the" } else { "The" };
        let what = match measure.class {
            Some(class) => format!("fewest and the most {}s that fit", self.model.digits_text(class)),
            None => "least and the greatest sums".to_owned(),
        };
        match spare {
            ..0 => format!("{how} {what} cannot be made to agree"),
            0 => format!("{how} {what} leave nothing to spare"),
            _ => format!("{how} {what} leave only {spare} to spare"),
        }
    }

    /// Such as `r1c1+2*r1c2`, or `#(r1c1+r1c2)` for how many of them are in a class.
    fn side(&self, terms: &[(Var, i64)], constant: i64) -> String {
        let term = |&(var, weight): &(Var, i64)| match weight.abs() {
            1 => self.model.key(var).to_string(),
            times => format!("{times}*{}", self.model.key(var)),
        };
        let cells = terms.iter().map(term).collect::<Vec<_>>().join("+");
        let cells = if self.argument.measure.class.is_some() { format!("#({cells})") } else { cells };
        match (terms, constant) {
            ([], _) => constant.to_string(),
            (_, 0) => cells,
            _ => format!("{cells}{constant:+}"),
        }
    }

    /// What some bounds say between them, with the placed digits put in.
    fn relation<'b>(&self, bounds: impl Iterator<Item = &'b (Bound, i64)>, sign: &str) -> String {
        let (mut terms, mut least) = added(bounds);
        let placed = terms.extract_if(.., |&mut (var, _)| self.board.is_placed(var));
        least -= placed.map(|(var, weight)| most_of(self.board, &self.argument.measure, var, weight)).sum::<i64>();
        let (left, right): (Vec<_>, Vec<_>) = terms.into_iter().partition(|&(_, weight)| weight > 0);
        match (left.is_empty(), sign) {
            (true, "=") => format!("{} = {}", self.side(&right, 0), -least),
            (true, _) => format!("{} <= {}", self.side(&right, 0), -least),
            (false, _) => format!("{} {sign} {}", self.side(&left, 0), self.side(&right, least)),
        }
    }

    fn name(&self, source: Source) -> String {
        match source {
            Source::House(id) | Source::Differing(id) => self.model.groups[id].name.clone(),
            Source::Equation(id) => self.model.equations[id].name(self.model),
            Source::Clue(id) => self.model.wholes[id].name(self.model),
        }
    }

    fn houses(&self, houses: &[&(Bound, i64)]) -> String {
        let names = |sign: i64| {
            let own = houses.iter().filter(|(bound, _)| bound.terms[0].1 == sign);
            words::all_of(own.map(|(bound, times)| with_multiple(self.name(bound.source), *times)))
        };
        let relation = self.relation(houses.iter().copied(), "=");
        match [names(1), names(-1)] {
            [all, none] | [none, all] if none.is_empty() => format!("Each digit is once in {all}, so {relation}."),
            [more, less] => format!("Taking {less} from {more} leaves {relation}."),
        }
    }

    fn clues(&self, clues: &[&(Bound, i64)]) -> String {
        let names = words::all_of(clues.iter().map(|(bound, times)| with_multiple(self.name(bound.source), *times)));
        format!("By {names}, {}.", self.relation(clues.iter().copied(), "="))
    }

    fn inexact(&self, (bound, times): &(Bound, i64)) -> String {
        let relation = self.relation([&(bound.clone(), 1)].into_iter(), ">=");
        let counted = if *times == 1 { String::new() } else { with_multiple(", which counts".to_owned(), *times) };
        match bound.source {
            Source::Differing(_) => format!("Digits differ in {}, so {relation}{counted}.", self.name(bound.source)),
            source => format!("By {}, {relation}{counted}.", self.name(source)),
        }
    }

    /// What the candidates allow the cells that do not cancel.
    fn rest(&self) -> String {
        let Argument { measure, rest, spare, bounds } = self.argument;
        let needed = self.relation(bounds.iter(), ">=");
        let extreme = |&(var, weight): &(Var, i64)| {
            let value = most_of(self.board, measure, var, weight) / weight;
            format!("{}{}{value}", self.side(&[(var, 1)], 0), if weight > 0 { "<=" } else { ">=" })
        };
        let extremes: Vec<String> = rest.iter().filter(|&&(var, _)| !self.board.is_placed(var)).map(extreme).collect();
        let verdict = if *spare < 0 { format!("falls short by {}", -spare) } else { format!("has {spare} to spare") };
        match extremes[..] {
            [] => format!("Adding it all up, every cell cancels and the total {verdict}."),
            _ => format!("Adding it all up gives {needed}. With {}, that {verdict}.", extremes.join(", ")),
        }
    }
}
