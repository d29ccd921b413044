//! How hard a puzzle is.

use crate::Technique;
use gridpuzzle_families::Outcome;

/// A rating times ten.
pub(crate) type Tenths = u16;

/// The rating of a guess, above that of any deduction.
pub(crate) const GUESS: Tenths = 130;

pub(crate) fn decimal(rating: Tenths) -> f64 {
    f64::from(rating) / 10.0
}

/// What the length of a chain adds, as in Sudoku Explainer: a tenth for each of 4, 6, 8, 12, 16, 24... that its
/// inferences, less two, exceed.
pub(crate) fn for_length(inferences: usize) -> Tenths {
    let ceilings = (0..18).map(|step| (4 + step % 2 * 2) << (step / 2));
    ceilings.take_while(|&ceiling| inferences > ceiling + 2).count() as Tenths
}

/// The difficulty of a puzzle: that of the hardest step, when the easiest is always taken.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// Whether the puzzle has one solution, none or several, or time ran out.
    pub outcome: Outcome,
    /// On Sudoku Explainer's scale: 0 for a full grid, 13 if it takes a guess. Only a unique puzzle has one.
    pub value: Option<f64>,
    /// The technique of the hardest step.
    pub hardest: Option<Technique>,
}

impl Rating {
    pub(crate) fn none(outcome: Outcome) -> Self {
        Self { outcome, value: None, hardest: None }
    }

    /// For a unique puzzle, from its hardest step if it has any.
    pub(crate) fn of(hardest: Option<(f64, Technique)>) -> Self {
        let (value, hardest) = hardest.unzip();
        Self { outcome: Outcome::Unique, value: value.or(Some(0.0)), hardest }
    }

    /// The named level of the value.
    pub fn level(&self) -> Option<Level> {
        self.value.map(Level::of)
    }
}

/// A named band of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Up to 2.3: singles, and the simplest readings of a clue.
    Easy,
    /// Up to 3.9: locked candidates, pairs, triples and small fish.
    Medium,
    /// Up to 6.4: wings, short chains and uniqueness.
    Hard,
    /// Up to 8.4: chains.
    Expert,
    /// Forcing nets.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme].into_iter()
    }

    /// The level of a rating.
    pub fn of(rating: f64) -> Self {
        Self::all().find(|level| rating <= level.ceiling()).unwrap_or(Self::Extreme)
    }

    /// The highest rating of the level.
    pub fn ceiling(self) -> f64 {
        decimal(self.tenths())
    }

    pub(crate) fn tenths(self) -> Tenths {
        [23, 39, 64, 84, GUESS][self as usize]
    }

    /// The name used in JSON and on the command line.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }
}
