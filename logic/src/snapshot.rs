//! The candidates at one moment of a solve.

use crate::model::Model;
use crate::{Candidate, Step};
use gridpuzzle_families::{Grid, Key, Value};
use std::sync::Arc;

/// An unknown: an index into the grid's keys, or past them a [hidden](crate::hidden) one.
pub(crate) type Var = usize;

/// A candidate. Its value is `bit` plus the position's lowest value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark {
    pub var: Var,
    pub bit: usize,
}

/// The set bits of a word, lowest first.
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The candidates of one unknown that a mask holds.
pub(crate) fn marks_in(var: Var, mask: u64) -> impl Iterator<Item = Mark> + Clone {
    bits(mask).map(move |bit| Mark { var, bit })
}

/// The placed values and the remaining candidates of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    keys: Arc<[Key]>,
    lowest: Value,
    width: usize,
    /// The most bits of any unknown, which may be a hidden one.
    span: usize,
    /// Words for each unknown. There is more than one only for over 64 values.
    stride: usize,
    words: Vec<u64>,
    placed: Vec<bool>,
}

impl Snapshot {
    /// The start of a puzzle: its givens placed, and the candidates that they clash with cleared.
    pub fn new(grid: &Grid) -> Self {
        Model::without_rules(grid).start(grid)
    }

    /// The unknowns, as in [`Grid::keys`].
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// The value placed at a key. A lone candidate is not yet placed.
    pub fn value(&self, key: Key) -> Option<Value> {
        let var = self.var(key).filter(|&var| self.placed[var])?;
        self.marks(var).next().map(|mark| self.candidate(mark).value)
    }

    /// The values still possible at a key, smallest first; a placed value is the only one.
    pub fn candidates(&self, key: Key) -> Vec<Value> {
        self.var(key).into_iter().flat_map(|var| self.marks(var)).map(|mark| self.candidate(mark).value).collect()
    }

    /// Whether every unknown has a value.
    pub fn is_full(&self) -> bool {
        self.placed[..self.keys.len()].iter().all(|&placed| placed)
    }

    /// Makes a step, so that the position is the one that the next step saw.
    pub fn apply(&mut self, step: &Step) {
        for &gone in step.eliminations.iter().chain(&step.cleared) {
            self.eliminate(gone);
        }
        step.placements.iter().for_each(|&placement| self.place(placement));
    }

    /// Writes a value in, as a player would, right or wrong. A key that the puzzle lacks is ignored.
    pub fn place(&mut self, candidate: Candidate) {
        let Some(var) = self.var(candidate.key) else { return };
        self.words[var * self.stride..][..self.stride].fill(0);
        self.mark(candidate).into_iter().for_each(|mark| self.restore(mark));
        self.placed[var] = true;
    }

    /// Rubs out a candidate, if it is there.
    pub fn eliminate(&mut self, candidate: Candidate) {
        self.mark(candidate).into_iter().for_each(|mark| self.remove(mark));
    }

    /// A position with no candidates, for values from `lowest` up to `width` of them.
    pub(crate) fn blank(keys: Vec<Key>, lowest: Value, width: usize) -> Self {
        let (count, stride) = (keys.len(), width.div_ceil(64).max(1));
        let words = vec![0; count * stride];
        Self { keys: keys.into(), lowest, width, span: width, stride, words, placed: vec![false; count] }
    }

    /// Adds an unknown that has no key, to a position of up to 64 values.
    pub(crate) fn add_hidden(&mut self, mask: u64) {
        self.words.push(mask);
        self.placed.push(mask.is_power_of_two());
        self.span = self.span.max((u64::BITS - mask.leading_zeros()) as usize);
    }

    /// The position that a player sees.
    pub(crate) fn without_hidden(mut self) -> Self {
        self.words.truncate(self.keys.len() * self.stride);
        self.placed.truncate(self.keys.len());
        Self { span: self.width, ..self }
    }

    /// The unknowns that have keys. The hidden ones follow them.
    pub(crate) fn answers(&self) -> std::ops::Range<Var> {
        0..self.keys.len()
    }

    /// A copy whose answer is as far on as another's, which may have other hidden unknowns.
    pub(crate) fn with_answers_of(&self, other: &Self) -> Self {
        let mut copy = self.clone();
        for var in self.answers() {
            self.marks(var).filter(|&mark| !other.has(mark)).for_each(|mark| copy.remove(mark));
            copy.set_placed(var, other.is_placed(var));
        }
        copy
    }

    /// The same unknowns, with no candidates.
    pub(crate) fn emptied(&self) -> Self {
        Self { words: vec![0; self.words.len()], ..self.clone() }
    }

    pub(crate) fn var(&self, key: Key) -> Option<Var> {
        self.keys.binary_search(&key).ok()
    }

    pub(crate) fn mark(&self, candidate: Candidate) -> Option<Mark> {
        let bit = usize::from(candidate.value.checked_sub(self.lowest)?);
        Some(Mark { var: self.var(candidate.key).filter(|_| bit < self.width)?, bit })
    }

    pub(crate) fn candidate(&self, mark: Mark) -> Candidate {
        Candidate { key: self.keys[mark.var], value: self.number(mark.bit) }
    }

    /// The value that a bit stands for.
    pub(crate) fn number(&self, bit: usize) -> Value {
        self.lowest + bit as Value
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn vars(&self) -> std::ops::Range<Var> {
        0..self.placed.len()
    }

    pub(crate) fn open_vars(&self) -> impl Iterator<Item = Var> + Clone + '_ {
        self.vars().filter(|&var| !self.placed[var])
    }

    pub(crate) fn open_candidates(&self) -> usize {
        self.open_vars().map(|var| self.count(var)).sum()
    }

    /// A place for each candidate in a flat table of [`Self::slots`] entries.
    pub(crate) fn slot(&self, mark: Mark) -> usize {
        mark.var * self.span + mark.bit
    }

    pub(crate) fn slots(&self) -> usize {
        self.placed.len() * self.span
    }

    /// The candidates of an unknown, in a puzzle of up to 64 values.
    pub(crate) fn mask(&self, var: Var) -> u64 {
        self.words[var]
    }

    /// As [`Self::mask`], but none for a placed cell.
    pub(crate) fn open_mask(&self, var: Var) -> u64 {
        if self.placed[var] { 0 } else { self.words[var] }
    }

    /// Whether a cell is not placed and has this candidate, in a puzzle of up to 64 values.
    pub(crate) fn offers(&self, var: Var, bit: usize) -> bool {
        self.open_mask(var) >> bit & 1 == 1
    }

    pub(crate) fn row(&self, var: Var) -> &[u64] {
        &self.words[var * self.stride..][..self.stride]
    }

    pub(crate) fn row_mut(&mut self, var: Var) -> &mut [u64] {
        &mut self.words[var * self.stride..][..self.stride]
    }

    pub(crate) fn marks(&self, var: Var) -> impl Iterator<Item = Mark> + Clone + '_ {
        let words = self.row(var).iter().enumerate();
        words.flat_map(move |(word, &mask)| bits(mask).map(move |bit| Mark { var, bit: word * 64 + bit }))
    }

    pub(crate) fn count(&self, var: Var) -> usize {
        self.row(var).iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn has_at_most_one(&self, var: Var) -> bool {
        let is_thin = |word: u64| word & word.wrapping_sub(1) == 0;
        if self.stride == 1 {
            return is_thin(self.words[var]);
        }
        let mut words = self.row(var).iter().filter(|&&word| word != 0);
        words.next().is_none_or(|&word| is_thin(word) && words.next().is_none())
    }

    pub(crate) fn has(&self, mark: Mark) -> bool {
        self.words[mark.var * self.stride + mark.bit / 64] >> (mark.bit % 64) & 1 == 1
    }

    pub(crate) fn remove(&mut self, mark: Mark) {
        self.words[mark.var * self.stride + mark.bit / 64] &= !(1 << (mark.bit % 64));
    }

    pub(crate) fn restore(&mut self, mark: Mark) {
        self.words[mark.var * self.stride + mark.bit / 64] |= 1 << (mark.bit % 64);
    }

    pub(crate) fn is_placed(&self, var: Var) -> bool {
        self.placed[var]
    }

    pub(crate) fn set_placed(&mut self, var: Var, placed: bool) {
        self.placed[var] = placed;
    }
}
