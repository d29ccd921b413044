//! The techniques in order of difficulty. The ratings follow Sudoku Explainer; a technique that it lacks is rated as
//! the chain that it would use instead.

use crate::Technique::{self, *};
use crate::chains::{self, Style};
use crate::model::{Kind, Model};
use crate::nets::what_if;
use crate::patterns::{als, equal, fish, locked, singles, subsets, sue_de_coq, uniqueness, wings};
use crate::rating::{Tenths, decimal};
use crate::search::{Flow, Search};
use crate::{clues, ledger, nets, rules};
use gridpuzzle_families::Layer;

/// One form of a technique.
pub(crate) struct Rung {
    pub technique: Technique,
    /// The lowest rating that it gives.
    pub floor: Tenths,
    suits: Suits,
    pub find: fn(&mut Search) -> Flow,
}

/// The puzzles that a rung is for.
#[derive(Clone, Copy)]
enum Suits {
    Any,
    Digits,
    /// The same, or digits with layers: the rung reads only groups.
    Houses,
    /// Digits in houses, and no other rule.
    Plain,
    /// Clues that make a solver keep pencil marks, or no houses to scan.
    Marked,
    /// Digits, with clues of any kind.
    Clues,
    /// Digits with no clues but cells that differ.
    Unclued,
    /// Digits, with clues or with more groups than rows, columns and regions.
    Variant,
    /// Those with a rule of the rung's technique.
    Rules,
    Path,
    /// Numbers that the patterns of digits cannot read.
    Numbers,
    /// Shading, lines and the like, with statements that no fixed pattern was written for.
    Stated,
    /// Digits in groups, with other such statements. The easy patterns of digits come first.
    StatedHouses,
    /// Regions of equal numbers.
    Regions,
    /// All but digits, where looking ahead is the usual way on.
    Drawn,
}

/// Past this many open candidates in a puzzle with clues, the largest patterns are slow to look for and seldom there.
const CROWDED: usize = 260;

impl Rung {
    /// Whether it finds much for the time that it takes.
    pub fn is_fruitful(&self) -> bool {
        self.floor <= 40 || matches!(self.technique, Aic | ForcingChain | ForcingNet)
    }

    pub fn is_worth_trying(&self, search: &Search) -> bool {
        let is_large = matches!(self.technique, FinnedFish | SueDeCoq | AlsXz | AlsXyWing) && self.floor > 50;
        search.all || !(is_large && search.view.model.has_clues() && search.view.board.open_candidates() > CROWDED)
    }

    pub fn suits(&self, model: &Model) -> bool {
        let plain = model.is_latin && model.has_digits() && model.rules.is_empty();
        let has_no_groups = model.is_stated && model.groups.is_empty();
        let is_own_kind = model.regions.is_some() || model.line == Some(Layer::Links);
        let has_statements = || is_own_kind || model.rules.iter().any(|rule| rule.quote().is_some());
        match self.suits {
            Suits::Any => true,
            Suits::Digits => model.has_digits(),
            Suits::Houses => model.has_digit_houses(),
            Suits::Plain => plain,
            Suits::Marked => !plain && (model.has_numbers || model.line == Some(Layer::Bridges)),
            Suits::Clues => model.has_clues(),
            Suits::Unclued => model.has_digits() && !model.has_clues(),
            Suits::Variant => model.has_clues() || model.has_digits() && model.houses().count() < model.groups.len(),
            Suits::Rules => model.rules.iter().any(|rule| rule.technique() == self.technique),
            Suits::Path => model.is_path(),
            Suits::Numbers => model.has_numbers && !model.has_digit_houses(),
            Suits::Stated => has_statements() && (model.kind == Kind::Other || has_no_groups),
            Suits::StatedHouses => model.is_stated && model.has_digits() && !has_no_groups && has_statements(),
            Suits::Regions => model.regions.is_some(),
            Suits::Drawn => !model.has_digits(),
        }
    }
}

impl Technique {
    /// The lowest rating of the technique's easiest form, and that of its hardest form.
    #[doc(hidden)]
    pub fn floors(self) -> Option<(f64, f64)> {
        let mut floors = LADDER.iter().filter(|rung| rung.technique == self).map(|rung| decimal(rung.floor));
        let lowest = floors.next()?;
        Some((lowest, floors.next_back().unwrap_or(lowest)))
    }
}

const fn rung(floor: Tenths, technique: Technique, suits: Suits, find: fn(&mut Search) -> Flow) -> Rung {
    Rung { technique, floor, suits, find }
}

pub(crate) const LADDER: &[Rung] = &[
    rung(10, HiddenSingle, Suits::Houses, singles::hidden),
    rung(12, EdgeCount, Suits::Rules, rules::find),
    rung(12, LoopPoint, Suits::Rules, rules::find),
    rung(12, Rule, Suits::Rules, rules::find),
    rung(12, IslandComplete, Suits::Rules, rules::find),
    rung(12, RegionComplete, Suits::Rules, rules::find),
    rung(12, HiddenSingle, Suits::Numbers, singles::hidden_number),
    rung(13, IslandsTouch, Suits::Rules, rules::find),
    rung(13, Line, Suits::Rules, rules::find),
    rung(14, IslandGrowth, Suits::Rules, rules::find),
    rung(14, RegionGrowth, Suits::Rules, rules::find),
    rung(15, CutOff, Suits::Rules, rules::find),
    rung(15, NakedSingle, Suits::Marked, singles::naked),
    rung(16, InequalityChain, Suits::Rules, rules::find),
    rung(16, Inequality, Suits::Rules, rules::find),
    rung(17, CageCombinations, Suits::Rules, rules::find),
    rung(17, Clue, Suits::Rules, rules::find),
    rung(17, Reach, Suits::Path, rules::path::reach),
    rung(17, LockedCandidates, Suits::Plain, |search| locked::find(search, true)),
    rung(17, NoCrossing, Suits::Rules, rules::find),
    rung(18, EarlyLoop, Suits::Rules, rules::find),
    rung(18, NoLoop, Suits::Rules, rules::find),
    rung(18, SharedCount, Suits::Rules, rules::find),
    rung(18, RegionRoom, Suits::Rules, rules::find),
    rung(19, Placings, Suits::Rules, rules::find),
    rung(20, IslandReach, Suits::Rules, rules::find),
    rung(20, Corner, Suits::Rules, rules::find),
    rung(20, WhatIf, Suits::Stated, |search| what_if::find(search, what_if::NEAR)),
    rung(20, HiddenSubset, Suits::Plain, |search| subsets::hidden(search, 2, true)),
    rung(23, NakedSingle, Suits::Plain, singles::naked),
    rung(25, HiddenSubset, Suits::Plain, |search| subsets::hidden(search, 3, true)),
    rung(25, IslandRoom, Suits::Rules, rules::find),
    rung(26, WhatIf, Suits::Stated, |search| what_if::find(search, what_if::FAR)),
    rung(26, LockedCandidates, Suits::Houses, |search| locked::find(search, false)),
    rung(26, RuleOf45, Suits::Rules, rules::find),
    rung(28, CountBalance, Suits::Rules, rules::find),
    rung(30, WhatIf, Suits::StatedHouses, |search| what_if::find(search, what_if::FAR)),
    rung(30, NakedSubset, Suits::Houses, |search| subsets::naked(search, 2)),
    rung(32, Fish, Suits::Houses, |search| fish::plain(search, 2)),
    rung(32, DeadEnd, Suits::Rules, rules::find),
    rung(34, HiddenSubset, Suits::Houses, |search| subsets::hidden(search, 2, false)),
    rung(34, LoopParity, Suits::Rules, rules::find),
    rung(what_if::THOROUGH_FLOOR, WhatIf, Suits::Regions, |search| what_if::find(search, what_if::THOROUGH)),
    rung(36, NakedSubset, Suits::Houses, |search| subsets::naked(search, 3)),
    rung(38, Fish, Suits::Houses, |search| fish::plain(search, 3)),
    rung(38, CluePointing, Suits::Rules, rules::find),
    rung(39, CluePointing, Suits::Clues, clues::by_trial),
    rung(40, HiddenSubset, Suits::Houses, |search| subsets::hidden(search, 3, false)),
    rung(40, ClueAndHouse, Suits::Rules, rules::find),
    rung(40, Skyscraper, Suits::Digits, chains::two_links),
    rung(40, LoopConnectivity, Suits::Rules, rules::find),
    rung(41, TwoStringKite, Suits::Digits, chains::two_links),
    rung(42, EmptyRectangle, Suits::Digits, chains::two_links),
    rung(42, XyWing, Suits::Digits, |search| wings::pivoted(search, 2)),
    rung(42, InsideOutside, Suits::Rules, rules::find),
    rung(43, FinnedFish, Suits::Digits, |search| fish::finned(search, 2)),
    rung(43, EqualCells, Suits::Variant, equal::find),
    rung(44, TwoClues, Suits::Rules, rules::find),
    rung(44, XyzWing, Suits::Digits, |search| wings::pivoted(search, 3)),
    rung(44, XChain, Suits::Digits, |search| chains::alternating(search, Style::OneDigit)),
    rung(45, UniqueRectangle, Suits::Digits, uniqueness::rectangles),
    rung(ledger::SUMS, SumBounds, Suits::Clues, |search| ledger::find(search, false)),
    rung(46, ForcingNet, Suits::Drawn, nets::direct),
    rung(50, NakedSubset, Suits::Houses, |search| subsets::naked(search, 4)),
    rung(52, Fish, Suits::Houses, |search| fish::plain(search, 4)),
    rung(54, HiddenSubset, Suits::Houses, |search| subsets::hidden(search, 4, false)),
    rung(55, AlsXz, Suits::Digits, als::wing),
    rung(56, Bug, Suits::Digits, uniqueness::bug),
    rung(ledger::CLASSES, DigitClass, Suits::Clues, |search| ledger::find(search, false)),
    rung(66, WWing, Suits::Digits, wings::w_wing),
    rung(68, XyChain, Suits::Digits, |search| chains::alternating(search, Style::Bivalue)),
    rung(70, Aic, Suits::Digits, |search| chains::alternating(search, Style::Single)),
    rung(75, FinnedFish, Suits::Digits, |search| fish::finned(search, 3)),
    rung(75, Nishio, Suits::Digits, nets::nishio),
    rung(77, FinnedFish, Suits::Digits, |search| fish::finned(search, 4)),
    rung(78, SueDeCoq, Suits::Digits, sue_de_coq::find),
    rung(80, Aic, Suits::Digits, |search| chains::alternating(search, Style::Grouped)),
    rung(80, ForcingChain, Suits::Digits, chains::forcing),
    rung(82, AlsXz, Suits::Digits, als::xz),
    rung(85, AlsXyWing, Suits::Digits, als::xy_wing),
    rung(85, ForcingNet, Suits::Unclued, nets::direct),
    rung(85, ForcingNet, Suits::Clues, nets::shortest::find),
    rung(nets::shortest::LONG, SumBounds, Suits::Clues, |search| ledger::find(search, true)),
    rung(nets::shortest::LONG, DigitClass, Suits::Clues, |search| ledger::find(search, true)),
    rung(nets::shortest::LONG, ForcingNet, Suits::Clues, nets::shortest::find),
    rung(nets::NESTED[0], NestedForcingNet, Suits::Any, |search| nets::nested(search, 1)),
    rung(nets::NESTED[1], NestedForcingNet, Suits::Any, |search| nets::nested(search, 2)),
];
