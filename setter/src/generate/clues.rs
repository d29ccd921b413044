//! Drafts that get harder by losing clues.

use super::judge::{Draft, Glance};
use super::plan::{Places, Plan};
use super::{Random, side_counts};
use crate::deduce::{self, Edges, Houses, LARGEST_SEARCHED, Pencil, Place};
use crate::shrink::{Evidence, shrink};
use gridpuzzle_families::recipe::Method;
use gridpuzzle_families::{Clue, ClueKind, Grid, Solution, Value};
use gridpuzzle_logic::Level;
use smallvec::SmallVec;

/// Clues that stay or go together.
#[derive(Clone, PartialEq)]
pub(super) enum Hint {
    Givens(Places),
    Colours(Places),
    /// The smaller cell, then the larger.
    Signs(SmallVec<[[Place; 2]; 2]>),
    Rules(Vec<Clue>),
}

/// What all drafts of one attempt share.
pub(super) struct Answer<'a> {
    pub plan: &'a Plan<'a>,
    /// The clues that always stay.
    pub base: &'a Grid,
    /// The number that a given in each cell would show.
    pub shown: &'a [Value],
    pub solution: &'a [Value],
    /// Only if houses, givens and signs are all the rules there are.
    pub houses: Option<&'a Houses>,
}

/// Quick deductions from a puzzle's clues.
pub(super) trait Deducer: Clone {
    fn give(&mut self, place: Place, value: Value);

    /// It may ignore a sign, as it does all other rules.
    fn add_sign(&mut self, _smaller: Place, _larger: Place) {}

    fn solve(&mut self) -> bool;
}

macro_rules! deducer {
    ($type:ty $(, $sign:item)?) => {
        impl Deducer for $type {
            fn give(&mut self, place: Place, value: Value) {
                Self::give(self, place, value);
            }

            fn solve(&mut self) -> bool {
                Self::solve(self)
            }

            $($sign)?
        }
    };
}

deducer!(Edges);
deducer!(deduce::Places);
deducer!(
    Pencil<'_>,
    fn add_sign(&mut self, smaller: Place, larger: Place) {
        Self::add_sign(self, smaller, larger);
    }
);

/// The kernel solves just the 9x9 Sudokus that are unique.
impl Deducer for gridpuzzle_kernel::Digits {
    fn give(&mut self, place: Place, value: Value) {
        self[place] = value as u8;
    }

    fn solve(&mut self) -> bool {
        gridpuzzle_kernel::search(gridpuzzle_kernel::Start::Givens(self), 2, &mut || true, None).solutions == 1
    }
}

#[derive(Clone)]
struct Reading<'a, D> {
    deducer: D,
    shown: &'a [Value],
}

impl<D: Deducer> Evidence<&Hint> for Reading<'_, D> {
    fn take(&mut self, hints: &[&Hint]) {
        for hint in hints {
            match hint {
                Hint::Givens(places) => places.iter().for_each(|&place| self.deducer.give(place, self.shown[place])),
                Hint::Signs(signs) => {
                    signs.iter().for_each(|&[smaller, larger]| self.deducer.add_sign(smaller, larger))
                }
                Hint::Colours(_) | Hint::Rules(_) => {}
            }
        }
    }

    fn is_enough(&mut self) -> bool {
        self.deducer.solve()
    }
}

pub(super) struct Clues<'a> {
    pub answer: &'a Answer<'a>,
    pub hints: Vec<&'a Hint>,
}

impl Clues<'_> {
    /// Keeps only the hints that the deducer needs, earlier ones for choice. It must be able to solve with them all.
    pub fn thinned(self, deducer: impl Deducer) -> Self {
        Self { hints: shrink(Reading { deducer, shown: self.answer.shown }, &self.hints), ..self }
    }

    fn read_into<D: Deducer>(&self, deducer: D) -> D {
        let mut reading = Reading { deducer, shown: self.answer.shown };
        reading.take(&self.hints);
        reading.deducer
    }

    fn pencil(&self) -> Option<Pencil<'_>> {
        self.answer.houses.map(|houses| self.read_into(Pencil::new(houses)))
    }
}

impl<'a> Draft for Clues<'a> {
    type Move = &'a Hint;

    fn grid(&self) -> Grid {
        let Answer { plan: Plan { cells, .. }, base, shown, solution, .. } = self.answer;
        let (mut builder, mut rules) = (base.to_builder(), Vec::new());
        for hint in &self.hints {
            match hint {
                Hint::Givens(places) => {
                    builder = places.iter().fold(builder, |builder, &at| builder.given(cells[at], shown[at]));
                }
                Hint::Colours(places) => {
                    let colour = |at: Place| Some(solution[cells.len() + at]);
                    builder = places.iter().fold(builder, |builder, &at| builder.given_colour(cells[at], colour(at)));
                }
                Hint::Signs(signs) => {
                    rules.extend(signs.iter().map(|sign| Clue::new(ClueKind::Less, sign.map(|at| cells[at]))));
                }
                Hint::Rules(clues) => rules.extend_from_slice(clues),
            }
        }
        rules.sort_by(|a, b| a.cells.cmp(&b.cells));
        builder.clues(rules).build().expect("clues read off a solution are well formed")
    }

    fn solution(&self) -> Solution {
        Solution::new(self.answer.solution.to_vec())
    }

    fn moves(&self) -> Vec<&'a Hint> {
        self.hints.clone()
    }

    fn after(&self, dropped: &&'a Hint, _: &mut Random) -> Option<Self> {
        let hints = self.hints.iter().copied().filter(|&hint| !std::ptr::eq(hint, *dropped));
        Some(Self { answer: self.answer, hints: hints.collect() })
    }

    fn before(&self, &hint: &&'a Hint) -> Option<Self> {
        let is_gone = !self.hints.iter().any(|&kept| std::ptr::eq(kept, hint));
        is_gone.then(|| Self { answer: self.answer, hints: [&self.hints[..], &[hint]].concat() })
    }

    fn glance(&self, top: Level) -> Glance {
        let base = self.answer.base;
        if matches!(self.answer.plan.method, Method::SideCounts) {
            return side_counts::glance(
                self.read_into(Edges::new(base.rows(), base.columns())),
                self.answer.solution,
                top,
            );
        }
        // Where there are only givens, the rater counts some patterns as easy.
        let has_signs = self.hints.iter().any(|hint| matches!(hint, Hint::Signs(_)));
        self.pencil().map_or(Glance::Unknown, |mut pencil| Glance::of_digits(pencil.level(&[]), top, has_signs))
    }

    fn is_unique(&self) -> Option<bool> {
        let Answer { plan, solution, houses, .. } = self.answer;
        if houses.is_some() && plan.is_classic() {
            return Some(self.read_into([0; 81]).solve());
        }
        (solution.len() <= LARGEST_SEARCHED).then(|| self.pencil())??.allows_only(solution)
    }
}
