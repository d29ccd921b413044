//! The names of the techniques, and the profiles that choose among them.

use crate::Form;
use gridpuzzle_families::Family;
use std::{fmt, str::FromStr};

macro_rules! techniques {
    ($($variant:ident $name:literal $profile:ident $summary:literal,)+) => {
        /// A kind of deduction.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $summary] $variant,)+
        }

        /// Each technique with its name and the smallest profile that has it.
        const TECHNIQUES: &[(Technique, &str, Profile)] = &[$((Technique::$variant, $name, Profile::$profile),)+];
    };
}

techniques! {
    HiddenSingle "hidden-single" RulesOnly "A value has one place left in a house.",
    NakedSingle "naked-single" RulesOnly "A cell has one candidate left.",
    Clue "clue" RulesOnly "One variant clue leaves no room for a candidate.",
    Inequality "inequality" RulesOnly "A sign bounds the cells on both of its sides.",
    InequalityChain "inequality-chain" Generic "A run of signs bounds every cell along it.",
    CageCombinations "cage-combinations" RulesOnly "A candidate is in no combination that makes a cage's target.",
    CluePointing "clue-pointing" Generic "A clue needs a digit in cells that an outside cell sees.",
    RuleOf45 "rule-of-45" Full "The total of whole houses, less their cages, gives the sum of a few cells.",
    Reach "reach" RulesOnly "A number must lie on a way between the placed numbers around it.",
    DeadEnd "dead-end" RulesOnly "A path needs a way into a cell and another way out.",
    EdgeCount "edge-count" RulesOnly "A count of a cell's sides has all its edges, or needs all that are left.",
    LoopPoint "loop-point" RulesOnly "The loop neither ends nor branches at a point.",
    EarlyLoop "early-loop" RulesOnly "An edge would close the loop too soon, or the loop is complete.",
    Corner "corner" Full "Clues and the points at their corners allow an edge one way only.",
    InsideOutside "inside-outside" Full "The loop runs between two cells just when one is inside and one outside.",
    LoopConnectivity "loop-connectivity" Generic "Edges that the loop cannot reach are off.",
    LockedCandidates "locked-candidates" Full "A cell sees every place of a digit in a house.",
    NakedSubset "naked-subset" Generic "Some cells of a house hold just as many digits.",
    HiddenSubset "hidden-subset" Generic "Some digits have just as many places in a house.",
    Fish "fish" Full "X-wing, swordfish, jellyfish: a digit's places in some lines lie in as many crossing lines.",
    FinnedFish "finned-fish" Full "A fish, finned or sashimi, but for places that the eliminated cells see.",
    Skyscraper "skyscraper" Full "Two strong links of a digit in parallel lines, with one end of each in line.",
    TwoStringKite "two-string-kite" Full "Strong links of a digit in a row and a column, joined in a box.",
    EmptyRectangle "empty-rectangle" Full "A digit lies in one row and one column of a box, beside a strong link.",
    XyWing "xy-wing" Full "Either candidate of a cell puts the same digit in one of two others.",
    XyzWing "xyz-wing" Full "An XY-wing whose pivot may also hold the digit.",
    WWing "w-wing" Full "Two cells with the same two candidates, joined by a strong link.",
    UniqueRectangle "unique-rectangle" Full "A rectangle or loop of two digits would give a second solution.",
    Bug "bug" Full "BUG+1 and kin: two candidates in every cell would give a second solution.",
    XChain "x-chain" Full "Strong and weak links of one digit, in turn.",
    XyChain "xy-chain" Full "A chain of cells with two candidates each.",
    Aic "aic" Full "An alternating inference chain, with grouped links if need be.",
    AlsXz "als-xz" Full "Two almost locked sets share a digit that only one can hold.",
    AlsXyWing "als-xy-wing" Full "Three almost locked sets in a chain.",
    SueDeCoq "sue-de-coq" Full "Cells of two crossing houses hold just as many digits.",
    Nishio "nishio" Generic "A candidate leaves its own digit no place in some house.",
    ForcingChain "forcing-chain" Generic "Chains from every option of a cell or a house agree.",
    ForcingNet "forcing-net" Generic "Singles and clues lead from a candidate to a contradiction.",
    NestedForcingNet "nested-forcing-net" Generic "A forcing net that uses forcing nets on the way.",
    Guess "guess" RulesOnly "No technique applies, so a value is taken from a solution.",
    Contradiction "contradiction" RulesOnly "The position breaks a rule.",
    Rule "rule" RulesOnly "One statement of the puzzle's rules leaves no room for a candidate.",
    CutOff "cut-off" RulesOnly "Cells that must be connected would be cut off from each other.",
    IslandComplete "island-complete" RulesOnly "An island has all its cells.",
    IslandsTouch "islands-touch" RulesOnly "A cell would join two islands, or make one too large.",
    IslandGrowth "island-growth" RulesOnly "An island must grow, and has one way out.",
    IslandReach "island-reach" RulesOnly "No island can reach a cell.",
    IslandRoom "island-room" Full "However an island grows, it takes a cell or touches it.",
    WhatIf "what-if" Generic "A value breaks a rule within a few moves.",
    Line "line" RulesOnly "All the ways to fill a line agree.",
    SharedCount "shared-count" Generic "What one count needs or allows in the cells that it shares with another settles the other.",
    Placings "placings" Generic "All the ways to place some things that may not clash agree.",
    CountBalance "count-balance" Generic "Some counts, such as rooms, lie within others of the same total, such as rows.",
    LoopParity "loop-parity" Full "The loop passes light and dark cells in turn.",
    NoLoop "no-loop" RulesOnly "A value would close a loop, where there may be none.",
    NoCrossing "no-crossing" RulesOnly "Two kinds of cell that are each connected cannot cross.",
    RegionComplete "region-complete" RulesOnly "A region of equal numbers has all its cells, or would get too many.",
    RegionGrowth "region-growth" RulesOnly "A region of equal numbers must grow, and has one way out.",
    RegionRoom "region-room" RulesOnly "A number has too little room, or just enough.",
    ClueAndHouse "clue-and-house" Generic "A clue must hold what the rest of a house cannot, and leave it what it needs.",
    TwoClues "two-clues" Generic "Two clues that meet can be filled together in only some ways.",
    SumBounds "sum-bounds" Full "The least and the greatest sums of several clues and houses leave little to spare.",
    DigitClass "digit-class" Full "The same for how many digits are low, high, odd or of another class.",
    EqualCells "equal-cells" Full "Cells that must hold the same digit share their candidates.",
    Fog "fog" RulesOnly "Fog lifts from some givens, or the clues that it has revealed allow no further step.",
}

impl Technique {
    /// Every technique.
    pub fn all() -> impl Iterator<Item = Self> {
        TECHNIQUES.iter().map(|&(technique, ..)| technique)
    }

    /// The name used in JSON and on the command line, such as `naked-single`.
    pub fn name(self) -> &'static str {
        TECHNIQUES[self as usize].1
    }
}

/// Which techniques to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Profile {
    /// Each rule's own deductions, then guesses.
    RulesOnly,
    /// Also subsets and forcing, but no pattern that comes from a grid's geometry.
    Generic,
    /// Every technique.
    Full,
}

impl Profile {
    /// Every profile.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Full, Self::Generic, Self::RulesOnly].into_iter()
    }

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::RulesOnly => "rules-only",
            Self::Generic => "generic",
            Self::Full => "full",
        }
    }

    /// The profile that explains a family best: with the fewest guesses, then the fewest forcing steps.
    pub fn for_family(family: Family) -> Self {
        // A path has no houses, so the full profile would add nothing.
        if family.is_path() { Self::Generic } else { Self::Full }
    }

    /// Whether the profile uses a technique.
    pub fn includes(self, technique: Technique) -> bool {
        TECHNIQUES[technique as usize].2 as u8 <= self as u8
    }
}

/// Familiar names for a part of a technique that is not looked for apart. To take one for the whole would switch more
/// than was asked.
const PARTS: &[(Technique, &str)] = &[
    (Technique::FinnedFish, "sashimi sashimi-fish sashimi-x-wing"),
    (Technique::XChain, "turbot-fish"),
    (Technique::Aic, "grouped-aic"),
    (Technique::Bug, "bug+1"),
    (Technique::RuleOf45, "innies outies"),
];

/// Text that names no technique, profile or level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a {kind}; {advice}")]
pub struct UnknownName {
    text: String,
    kind: &'static str,
    advice: String,
}

impl UnknownName {
    /// The option with this name, in any case and with any separators.
    pub(crate) fn find<T: fmt::Display>(text: &str, kind: &'static str, mut options: Vec<T>) -> Result<T, Self> {
        let plain = |name: &str| name.replace([' ', '-', '_'], "").to_ascii_lowercase();
        let names: Vec<String> = options.iter().map(T::to_string).collect();
        let position = |wanted: &str| names.iter().position(|name| plain(name) == plain(wanted));
        if let Some(found) = position(text) {
            return Ok(options.swap_remove(found));
        }
        let parts = PARTS.iter().flat_map(|&(whole, names)| names.split(' ').map(move |name| (whole, name)));
        let mut parts = parts.chain(Form::all().map(|form| (form.technique(), form.name())));
        let advice = match parts.find(|(whole, name)| plain(name) == plain(text) && position(whole.name()).is_some()) {
            Some((whole, _)) => format!("it is a form of {whole}"),
            None => format!("expected one of {}", names.join(", ")),
        };
        Err(Self { text: text.to_owned(), kind, advice })
    }
}

/// Writes and reads a type that has `all` and `name`.
macro_rules! by_name {
    ($type:ty, $kind:literal) => {
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $type {
            type Err = UnknownName;

            fn from_str(text: &str) -> Result<Self, UnknownName> {
                UnknownName::find(text, $kind, Self::all().collect())
            }
        }
    };
}

pub(crate) use by_name;

by_name!(Technique, "technique");
by_name!(Profile, "profile");
by_name!(crate::Level, "level");

/// A set of techniques.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Techniques(u128);

impl Techniques {
    pub fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 == 1
    }

    pub fn set(&mut self, technique: Technique, present: bool) {
        self.0 = self.0 & !(1 << technique as u32) | u128::from(present) << technique as u32;
    }
}

impl FromIterator<Technique> for Techniques {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        Self(techniques.into_iter().fold(0, |bits, technique| bits | 1 << technique as u32))
    }
}
