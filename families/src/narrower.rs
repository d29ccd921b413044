//! A clue's own deductions, outside any search.

use crate::{Cell, Grid, Source, Value, ValueSet};
use gridpuzzle_engine::Deducer;
use gridpuzzle_model::{Lowered, Primitive, Spec, Var};

/// The engine's propagation for one statement of a clue.
pub struct Narrower {
    clue: usize,
    sentence: usize,
    statement: usize,
    cells: Vec<Cell>,
    deducer: Deducer,
    lowest: Value,
}

impl std::fmt::Debug for Narrower {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Narrower").field("clue", &self.clue).field("cells", &self.cells).finish_non_exhaustive()
    }
}

impl Narrower {
    /// The index of the clue.
    pub fn clue(&self) -> usize {
        self.clue
    }

    /// The index of the clue's sentence in the description.
    pub fn sentence(&self) -> usize {
        self.sentence
    }

    /// The index of its statement in the description.
    pub fn statement(&self) -> usize {
        self.statement
    }

    /// The cells that it reads. One may occur twice.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Narrows the candidates of [`Self::cells`]. False if the clue cannot hold.
    /// It relies on the cells of each house and distinct group being different.
    pub fn narrow(&self, candidates: &mut [ValueSet]) -> bool {
        let mut masks: smallvec::SmallVec<[u64; 16]> =
            candidates.iter().map(|set| (set.bits() >> self.lowest) as u64).collect();
        let possible = self.deducer.narrow(&mut masks);
        for (set, mask) in candidates.iter_mut().zip(masks).filter(|_| possible) {
            *set = ValueSet::from_bits(u128::from(mask) << self.lowest);
        }
        possible
    }
}

impl Grid {
    /// What the clues can deduce one at a time, beyond their [distinct groups](Self::distinct_groups). It takes the
    /// givens out of the grid's [description](Self::spec), so that the narrowers suit any position.
    #[doc(hidden)]
    pub fn narrowers(&self, spec: &mut Spec) -> Vec<Narrower> {
        if self.clues().is_empty() || !self.has_digits() {
            return Vec::new();
        }
        (0..spec.answer_len()).for_each(|index| spec.give(Var::from_index(index), None));
        let mut lowered = Lowered::new(spec);
        let lattice = self.lattice();
        let groups = self.clues().iter().flat_map(|clue| self.distinct_groups(clue));
        for group in self.family_houses().into_iter().map(|house| house.cells).chain(groups) {
            lowered.post(&Primitive::AllDifferent(lattice.numbers_at(&group).collect()));
        }
        let all_cells: Vec<Cell> = self.cells().collect();
        let lowest = self.digits().min().unwrap_or(1).min(1);
        let mut narrowers = Vec::new();
        for (index, statement) in spec.statements().iter().enumerate() {
            let Some(sentence) = statement.sentence else { continue };
            let source = spec.sentences()[sentence].clue.map(|clue| self.source(clue));
            let Some(Source::Rule(clue)) = source else { continue };
            let is_group = matches!(statement.primitive, Primitive::AllDifferent(_));
            if is_group && !self.distinct_groups(&self.clues()[clue]).is_empty() {
                continue;
            }
            let Some(rule) = lowered.narrow_rule(&statement.primitive) else { continue };
            let cells = rule.scope().iter().map(|variable| all_cells[variable.index()]).collect();
            narrowers.push(Narrower {
                clue,
                sentence,
                statement: index,
                cells,
                deducer: Deducer::new(rule, &lowered.model),
                lowest,
            });
        }
        narrowers
    }
}
