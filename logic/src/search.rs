//! What a technique looks at, and how it reports what it finds.

use crate::chains::Graph;
use crate::model::{Kind, Model};
use crate::patterns::AlmostLockedSets;
use crate::rating::{Tenths, decimal};
use crate::run::Memory;
use crate::snapshot::{Mark, Snapshot, Var, bits, marks_in};
use crate::{Link, Step, Technique};
use gridpuzzle_families::Budget;
use std::cell::OnceCell;
use std::ops::ControlFlow;

/// `Break` tells a technique to stop looking.
pub(crate) type Flow = ControlFlow<()>;
pub(crate) const GO_ON: Flow = ControlFlow::Continue(());

/// One position, with the tables that several techniques share, each built when first needed.
pub(crate) struct View<'a> {
    pub model: &'a Model,
    pub board: &'a Snapshot,
    places: OnceCell<Vec<u64>>,
    holders: OnceCell<Vec<u64>>,
    pub graph: OnceCell<Graph>,
    pub sets: OnceCell<AlmostLockedSets>,
}

impl<'a> View<'a> {
    pub fn new(model: &'a Model, board: &'a Snapshot) -> Self {
        Self {
            model,
            board,
            places: OnceCell::new(),
            holders: OnceCell::new(),
            graph: OnceCell::new(),
            sets: OnceCell::new(),
        }
    }

    /// For each digit, its open places in a group, as bits that index the group's cells.
    pub fn places(&self, group: usize) -> &[u64] {
        let width = self.board.width();
        let places = self.places.get_or_init(|| {
            let mut places = vec![0; self.model.groups.len() * width];
            for (group, places) in self.model.groups.iter().zip(places.chunks_mut(width)) {
                for (place, &var) in group.vars.iter().enumerate() {
                    marks_in(var, self.board.open_mask(var)).for_each(|mark| places[mark.bit] |= 1 << place);
                }
            }
            places
        });
        &places[group * width..][..width]
    }

    /// The cells at some places of a group.
    pub fn cells_at(&self, group: usize, places: u64) -> Vec<Var> {
        bits(places).map(|place| self.model.groups[group].vars[place]).collect()
    }

    /// The open cells with a digit, as a set.
    pub fn holders(&self, bit: usize) -> &[u64] {
        let stride = self.model.stride();
        let holders = self.holders.get_or_init(|| {
            let mut holders = vec![0; self.board.width() * stride];
            for var in self.board.open_vars() {
                bits(self.board.mask(var)).for_each(|bit| holders[bit * stride + var / 64] |= 1 << (var % 64));
            }
            holders
        });
        &holders[bit * stride..][..stride]
    }

    /// The candidates of a digit that see all of some cells; none if there are no cells.
    pub fn seeing_all(&self, cells: impl Iterator<Item = Var> + Clone, bit: usize) -> Vec<Mark> {
        let (model, mut marks) = (self.model, Vec::new());
        let Some(first) = cells.clone().next() else { return marks };
        let Some(sight) = &model.sight else {
            let sees_all =
                |&&var: &&Var| self.board.offers(var, bit) && cells.clone().all(|cell| model.sees(cell, var));
            return model.peers[first].iter().filter(sees_all).map(|&var| Mark { var, bit }).collect();
        };
        for (word, &holders) in self.holders(bit).iter().enumerate() {
            let narrow =
                |left: u64, cell: Var| Some(left & sight[cell * model.stride() + word]).filter(|&left| left != 0);
            if let Some(left) = cells.clone().try_fold(holders, narrow) {
                marks.extend(bits(left).map(|place| Mark { var: word * 64 + place, bit }));
            }
        }
        marks
    }

    /// What goes if each of some digits is sure to be in one of some cells.
    pub fn locked_out(&self, cells: &[Var], digits: u64) -> Vec<Mark> {
        let holders = |bit| cells.iter().copied().filter(move |&var| self.board.offers(var, bit));
        bits(digits).flat_map(|bit| self.seeing_all(holders(bit), bit)).collect()
    }

    /// The candidates that some cells have among some digits.
    pub fn marks(&self, cells: &[Var], digits: u64) -> Vec<Mark> {
        cells.iter().flat_map(|&var| marks_in(var, self.board.mask(var) & digits)).collect()
    }
}

/// What a deduction changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effect {
    pub placed: Vec<Mark>,
    pub removed: Vec<Mark>,
}

impl Effect {
    pub fn place(mark: Mark) -> Self {
        Self { placed: vec![mark], removed: Vec::new() }
    }

    /// An edge or a shaded cell has two values, so to remove one is to place the other. Where nobody keeps pencil marks,
    /// the same goes for any last value.
    pub fn remove(model: &Model, board: &Snapshot, mut marks: Vec<Mark>) -> Self {
        marks.sort_unstable();
        marks.dedup();
        if model.kind != Kind::Other {
            return Self { placed: Vec::new(), removed: marks };
        }
        let mut removed: Vec<Mark> = marks.extract_if(.., |mark| !model.is_binary(mark.var)).collect();
        let mut placed = marks;
        // A rule that wants both values gone is found broken once either is placed.
        placed.dedup_by_key(|mark| mark.var);
        placed.iter_mut().for_each(|mark| mark.bit ^= 1);
        if model.has_no_pencil_marks() {
            let leaves_one = |lost: &&[Mark]| board.count(lost[0].var) == lost.len() + 1;
            let last = |lost: &[Mark]| board.marks(lost[0].var).find(|mark| lost.binary_search(mark).is_err());
            placed.extend(removed.chunk_by(|a, b| a.var == b.var).filter(leaves_one).filter_map(last));
            placed.sort_unstable();
            removed.retain(|gone| placed.binary_search_by_key(&gone.var, |mark| mark.var).is_err());
        }
        Self { placed, removed }
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> + '_ {
        self.placed.iter().chain(&self.removed).copied()
    }

    /// Whether it changes the answer, and not just hidden unknowns.
    pub fn is_visible(&self, model: &Model) -> bool {
        self.marks().any(|mark| model.is_visible(mark.var))
    }

    /// The part of it that is about the answer, or else the rest.
    pub fn part(&self, model: &Model, visible: bool) -> Self {
        let part =
            |marks: &[Mark]| marks.iter().copied().filter(|mark| model.is_visible(mark.var) == visible).collect();
        Self { placed: part(&self.placed), removed: part(&self.removed) }
    }

    /// The end of a sentence, such as `, so r1c2=5`.
    pub fn conclusion(&self, model: &Model) -> String {
        let mut text = String::new();
        if !self.placed.is_empty() {
            text += &format!(", so {}", model.placements_text(&self.placed));
        }
        if !self.removed.is_empty() {
            text += if self.placed.is_empty() { ", so " } else { ", " };
            text += &model.removed_text(&self.removed);
        }
        text
    }
}

/// A part of the position or of the description that a deduction looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Read {
    Cell(Var),
    /// Some digits of a cell, as bits.
    Digits(Var, u64),
    /// Those of a digit in a house.
    Places(usize, usize),
    /// One of [`Model::rules`], with its cells and its sentences.
    Rule(usize),
    Sentence(usize),
}

/// A [`Link`], before its marks are given their keys.
pub(crate) struct Tie {
    pub from: Vec<Mark>,
    pub to: Vec<Mark>,
    pub from_holds: bool,
    pub to_holds: bool,
    /// The line of the working that tells it.
    pub line: usize,
}

impl Tie {
    /// Along a chain, a strong link leads from false to true and a weak one from true to false.
    pub fn of_chain(from: Vec<Mark>, to: Vec<Mark>, is_strong: bool, line: usize) -> Self {
        Self { from, to, from_holds: !is_strong, to_holds: is_strong, line }
    }
}

/// Why a deduction holds. Rating a puzzle never builds one.
#[derive(Default)]
pub(crate) struct Story {
    /// The sentence, up to its conclusion.
    pub text: String,
    pub premises: Vec<Mark>,
    /// The pattern's cells, besides those of the premises.
    pub cells: Vec<Var>,
    pub links: Vec<Tie>,
    /// What it looks at. If this is empty, that is plain from its premises.
    pub reads: Vec<Read>,
    pub proof: Vec<String>,
    /// The sentence of the description that it quotes.
    pub sentence: Option<usize>,
}

impl Story {
    pub fn new(text: String, premises: Vec<Mark>) -> Self {
        Self { text, premises, ..Self::default() }
    }
}

pub(crate) struct Finding {
    pub technique: Technique,
    pub rating: Tenths,
    pub effect: Effect,
    pub story: Option<Box<Story>>,
}

impl Finding {
    pub fn into_step(self, model: &Model, cleared: &[Mark]) -> Step {
        let single = crate::tidy::as_single(model, &self);
        let Story { mut text, premises, mut cells, mut links, proof, .. } = *self.story.unwrap_or_default();
        let is_visible = |mark: &&Mark| model.is_visible(mark.var);
        let named = |marks: &[Mark]| marks.iter().filter(is_visible).map(|&mark| model.open.candidate(mark)).collect();
        let effect = if model.hidden.is_empty() { self.effect } else { self.effect.part(model, true) };
        text += &effect.conclusion(model);
        let Effect { placed, removed } = effect;
        links.retain(|tie| tie.from.iter().chain(&tie.to).all(|mark| model.is_visible(mark.var)));
        cells.extend(premises.iter().map(|mark| mark.var));
        cells.retain(|&var| model.is_visible(var));
        cells.sort_unstable();
        cells.dedup();
        Step {
            technique: self.technique,
            rating: decimal(self.rating),
            reason: text + ".",
            premises: named(&premises),
            cells: cells.into_iter().map(|var| model.key(var)).collect(),
            links: links
                .iter()
                .map(|tie| Link {
                    from: named(&tie.from),
                    to: named(&tie.to),
                    strong: tie.to_holds,
                    from_holds: tie.from_holds,
                    line: tie.line,
                })
                .collect(),
            proof,
            placements: named(&placed),
            eliminations: named(&removed),
            cleared: named(cleared),
            offset: model.offset,
            single,
        }
    }
}

/// One hunt for the easiest step of a position, or for all steps.
pub(crate) struct Search<'a> {
    pub view: &'a View<'a>,
    pub budget: &'a Budget,
    pub memory: &'a mut Memory,
    /// Whether to keep every finding rather than the easiest.
    pub all: bool,
    /// Whether to build stories.
    pub wordy: bool,
    /// The technique being tried, and the lowest rating that it can give.
    pub technique: Technique,
    pub floor: Tenths,
    /// Only findings rated below this are wanted.
    pub limit: Tenths,
    /// Findings rated up to this are all kept, in place of the easiest.
    pub harmless: Tenths,
    pub found: Vec<Finding>,
}

impl Search<'_> {
    /// Reports a deduction.
    pub fn offer(&mut self, rating: Tenths, effect: Effect, story: impl FnOnce() -> Story) -> Flow {
        if rating >= self.limit || !self.memory.allows(self.technique, rating) {
            return GO_ON;
        }
        if rating <= self.harmless {
            self.found.retain(|finding| finding.rating <= self.harmless);
            self.limit = self.harmless + 1;
        } else if !self.all {
            self.found.clear();
            self.limit = rating;
        } else if !self.memory.listed.insert(effect.clone()) {
            return GO_ON;
        }
        let story = self.wordy.then(|| Box::new(story()));
        self.found.push(Finding { technique: self.technique, rating, effect, story });
        if self.limit <= self.floor { Flow::Break(()) } else { GO_ON }
    }

    /// Reports eliminations, if there are any.
    pub fn eliminate(&mut self, rating: Tenths, marks: Vec<Mark>, story: impl FnOnce() -> Story) -> Flow {
        if marks.is_empty() {
            GO_ON
        } else {
            self.offer(rating, Effect::remove(self.view.model, self.view.board, marks), story)
        }
    }

    /// For long loops: stops when time is up.
    pub fn tick(&self) -> Flow {
        if self.budget.has_expired() { Flow::Break(()) } else { GO_ON }
    }
}
