//! Techniques by their everyday names, which often mean one size or shape of them.

use crate::rating::{Tenths, decimal};
use crate::{Technique, UnknownName};
use std::{fmt, str::FromStr};

/// A technique, or the part of it that has a name of its own, as `x-wing` is a part of [`Technique::Fish`].
///
/// ```
/// use gridpuzzle_logic::{Form, Technique};
///
/// let swordfish: Form = "Swordfish".parse()?;
/// assert_eq!(swordfish.technique(), Technique::Fish);
/// assert_eq!("fish".parse(), Ok(Form::from(Technique::Fish)));
/// # Ok::<(), gridpuzzle_logic::UnknownName>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    name: &'static str,
    technique: Technique,
    /// The ratings that tell it from the rest of its technique. Empty if it is the whole.
    ratings: &'static [Tenths],
}

const fn form(name: &'static str, technique: Technique, ratings: &'static [Tenths]) -> Form {
    Form { name, technique, ratings }
}

const NAMED: &[Form] = &[
    form("full-house", Technique::HiddenSingle, &[10]),
    form("pointing", Technique::LockedCandidates, &[17, 26]),
    form("pointing-pair", Technique::LockedCandidates, &[17, 26]),
    form("claiming", Technique::LockedCandidates, &[19, 28]),
    form("box-line-reduction", Technique::LockedCandidates, &[19, 28]),
    form("naked-pair", Technique::NakedSubset, &[30]),
    form("twins", Technique::NakedSubset, &[30]),
    form("naked-triple", Technique::NakedSubset, &[36]),
    form("naked-quad", Technique::NakedSubset, &[50]),
    form("hidden-pair", Technique::HiddenSubset, &[20, 34]),
    form("hidden-triple", Technique::HiddenSubset, &[25, 40]),
    form("hidden-quad", Technique::HiddenSubset, &[54]),
    form("x-wing", Technique::Fish, &[32]),
    form("swordfish", Technique::Fish, &[38]),
    form("jellyfish", Technique::Fish, &[52]),
    form("finned-x-wing", Technique::FinnedFish, &[43]),
    form("finned-swordfish", Technique::FinnedFish, &[75]),
    form("finned-jellyfish", Technique::FinnedFish, &[77]),
    form("y-wing", Technique::XyWing, &[]),
    form("wxyz-wing", Technique::AlsXz, &[55]),
];

impl Form {
    /// Every technique, and then every named part of one.
    pub fn all() -> impl Iterator<Item = Self> {
        Technique::all().map(Self::from).chain(NAMED.iter().copied())
    }

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The technique that its steps carry.
    pub fn technique(self) -> Technique {
        self.technique
    }

    /// Whether a step of this technique and rating has this form.
    pub fn covers(self, technique: Technique, rating: f64) -> bool {
        technique == self.technique && (self.is_whole() || self.ratings.iter().any(|&own| decimal(own) == rating))
    }

    /// The lowest rating of its easiest case, and that of its hardest.
    #[doc(hidden)]
    pub fn floors(self) -> Option<(f64, f64)> {
        let own = self.ratings.first().zip(self.ratings.last());
        own.map(|(&lowest, &highest)| (decimal(lowest), decimal(highest))).or_else(|| self.technique.floors())
    }

    pub(crate) fn is_whole(self) -> bool {
        self.ratings.is_empty()
    }
}

impl From<Technique> for Form {
    fn from(technique: Technique) -> Self {
        form(technique.name(), technique, &[])
    }
}

crate::technique::by_name!(Form, "technique");

/// The parts of techniques that are switched on or off against the whole. A later switch overrides an earlier one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Switches(Vec<(Form, bool)>);

impl Switches {
    pub fn set(&mut self, form: Form, on: bool) {
        self.0.push((form, on));
    }

    pub fn forget(&mut self, technique: Technique) {
        self.0.retain(|(form, _)| form.technique != technique);
    }

    pub fn has_part_on(&self, technique: Technique) -> bool {
        self.0.iter().any(|&(form, on)| on && form.technique == technique)
    }

    pub fn get(&self, technique: Technique, rating: Tenths) -> Option<bool> {
        self.0.iter().rfind(|(form, _)| form.covers(technique, decimal(rating))).map(|&(_, on)| on)
    }
}
