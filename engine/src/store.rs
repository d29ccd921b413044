//! The state of a search: domains, and a trail that records every removal with its cause.

use crate::bits::{self, Mask};
use crate::model::Kind;
use crate::plan::Plan;

/// The index of one domain. A variable is one word, or several if it is wide; rules add words of their own.
pub type Word = u32;

pub const NONE: u32 = u32::MAX;

/// "This word takes one of these values": a decision, or a part of a clause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, packed(4))]
pub struct Literal {
    pub values: Mask,
    pub word: Word,
}

impl Literal {
    /// Whether the word has values both inside and outside the literal.
    pub fn is_undecided(&self, domains: &[Mask]) -> bool {
        let domain = domains[self.word as usize];
        domain & self.values != 0 && domain & !self.values != 0
    }

    /// The removal that makes the literal false.
    #[inline(always)]
    pub fn falsified_by(self) -> Removal {
        Removal { word: self.word, values: self.values }
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { values: !self.values, ..self }
    }
}

/// "This word has lost all of these values": a part of a reason.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, packed(4))]
pub struct Removal {
    pub values: Mask,
    pub word: Word,
}

impl Removal {
    /// The literal that holds exactly when this removal does not.
    #[inline(always)]
    pub fn negated(self) -> Literal {
        Literal { word: self.word, values: self.values }
    }
}

/// Why values were removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    /// A propagator's number, or one of the constants below.
    pub source: u32,
    pub tag: u32,
}

impl Cause {
    pub const DECISION: Self = Self { source: NONE, tag: 0 };
    /// The tag is the word that was fixed to the value.
    pub const PEER: u32 = NONE - 1;
    /// The tag is the clause.
    pub const CLAUSE: u32 = NONE - 2;

    /// A decision that the caller imposed. The tag is its index among the assumptions.
    pub fn assumption(index: u32) -> Self {
        Self { tag: index, ..Self::DECISION }
    }

    #[inline(always)]
    pub fn is_decision(self) -> bool {
        self.source == NONE
    }
}

/// Values that one word lost in one step.
#[derive(Clone, Copy, Debug)]
pub struct TrailEntry {
    pub values: Mask,
    pub word: Word,
    /// The word's entry before this one, or `NONE`.
    pub previous: u32,
    pub cause: Cause,
    pub level: u32,
}

/// There is no solution below this point; [`Store::failure`] says why.
#[derive(Clone, Copy, Debug)]
pub struct Conflict;

/// An optional propagator is skipped for longer each time that it finds nothing.
#[derive(Clone, Copy, Default)]
pub struct Backoff {
    /// The calls still to skip, out of `length`.
    left: u16,
    length: u16,
}

impl Backoff {
    /// The most calls that it sits out.
    const LONGEST: u16 = 255;

    /// Whether to skip this call.
    pub fn skips(&mut self) -> bool {
        let skips = self.left > 0;
        self.left -= u16::from(skips);
        skips
    }

    pub fn record(&mut self, was_useful: bool) {
        self.length = if was_useful { self.length / 4 } else { Self::LONGEST.min(2 * self.length + 1) };
        self.left = self.length;
    }
}

#[derive(Clone)]
pub struct Store {
    pub domains: Vec<Mask>,
    pub trail: Vec<TrailEntry>,
    /// For each word its latest entry, or `NONE`.
    pub latest: Vec<u32>,
    /// Where each decision level starts, in the trail and in the log of slots.
    levels: Vec<(u32, u32)>,
    /// Numbers that global rules keep, which backtracking restores.
    slots: Vec<u32>,
    /// Each change to a slot, with its old number.
    slot_log: Vec<(u32, u32)>,
    /// The removal that would have emptied a word, or, with the word `NONE`, the propagator that failed outright.
    pub failure: TrailEntry,
    /// The entries before this one have woken their propagators and reached their peers.
    pub head: usize,
    /// A bit for each propagator that must run, and a bit for each word of those that is not zero.
    pub agenda: Vec<u64>,
    pub agenda_summary: Vec<u64>,
    /// The bits after the propagator that ran last. Taking turns within a word of the agenda saves reruns.
    pub turn: u64,
    /// For each global rule, how much of the trail it has seen, and its scratch space.
    pub globals: Vec<(Option<usize>, Vec<u32>)>,
    /// For each propagator.
    pub backoffs: Vec<Backoff>,
    /// Whether optional propagators may be skipped. None is until the first fixpoint.
    pub backs_off: bool,
    /// Whether they then never run.
    pub skips_optional: bool,
    /// Whether every literal has been probed against all of the rules.
    pub is_probed: bool,
    pub scratch: Vec<Mask>,
    /// Work done, in steps of roughly equal time. It stands in for a clock wherever a decision depends on effort.
    pub ticks: u64,
}

impl Store {
    pub fn new(plan: &Plan, domains: Vec<Mask>, slots: Vec<u32>) -> Self {
        let mut globals = Vec::new();
        let mut scratch_len = 0;
        for propagator in &plan.propagators {
            match &propagator.kind {
                Kind::House(_) => {}
                Kind::Filter(filter) => {
                    scratch_len = scratch_len.max(4 * plan.scopes[propagator.scope].len() + filter.scratch_len());
                }
                Kind::Global(rule) => {
                    globals.resize(globals.len().max(propagator.global as usize + 1), (None, Vec::new()));
                    globals[propagator.global as usize].1 = vec![0; rule.scratch_len()];
                }
            }
        }
        let agenda_len = plan.propagators.len().div_ceil(64).max(2);
        Self {
            latest: vec![NONE; domains.len()],
            trail: Vec::with_capacity(2 * domains.len()),
            domains,
            levels: Vec::new(),
            slots,
            slot_log: Vec::new(),
            failure: TrailEntry { values: 0, word: NONE, previous: NONE, cause: Cause::DECISION, level: 0 },
            head: 0,
            turn: 0,
            agenda: vec![0; agenda_len],
            agenda_summary: vec![0; agenda_len.div_ceil(64)],
            globals,
            backoffs: vec![Backoff::default(); plan.propagators.len()],
            scratch: vec![0; scratch_len],
            ticks: 0,
            backs_off: false,
            skips_optional: false,
            is_probed: false,
        }
    }

    #[inline(always)]
    pub fn domain(&self, word: Word) -> Mask {
        self.domains[word as usize]
    }

    pub fn open_words(&self) -> impl Iterator<Item = Word> {
        self.domains.iter().zip(0..).filter(|&(&domain, _)| !bits::is_fixed(domain)).map(|(_, word)| word)
    }

    /// Removes from a word every value outside `mask`.
    #[inline(always)]
    pub fn keep(&mut self, word: Word, mask: Mask, cause: Cause) -> Result<(), Conflict> {
        let domain = &mut self.domains[word as usize];
        let values = *domain & !mask;
        if values == 0 {
            return Ok(());
        }
        let latest = &mut self.latest[word as usize];
        let entry = TrailEntry { values, word, previous: *latest, cause, level: self.levels.len() as u32 };
        if values == *domain {
            self.failure = entry;
            return Err(Conflict);
        }
        *domain &= mask;
        *latest = self.trail.len() as u32;
        self.trail.push(entry);
        Ok(())
    }

    /// Records that a propagator has no solution left.
    pub fn fail(&mut self, cause: Cause) -> Conflict {
        self.failure = TrailEntry { values: 0, word: NONE, previous: NONE, cause, level: self.level() };
        Conflict
    }

    #[inline(always)]
    pub fn slot(&self, slot: u32) -> u32 {
        self.slots[slot as usize]
    }

    /// Sets a slot before the search has begun, when there is nothing to go back to.
    pub fn set_first_slot(&mut self, slot: u32, number: u32) {
        self.slots[slot as usize] = number;
    }

    #[inline(always)]
    pub fn set_slot(&mut self, slot: u32, number: u32) {
        let old = std::mem::replace(&mut self.slots[slot as usize], number);
        self.slot_log.push((slot, old));
    }

    pub fn level(&self) -> u32 {
        self.levels.len() as u32
    }

    /// The trail position of the decision that opened a level above 0.
    pub fn level_start(&self, level: u32) -> usize {
        self.levels[level as usize - 1].0 as usize
    }

    /// Opens a decision level. The store must be at a fixpoint.
    pub fn push_level(&mut self) {
        self.levels.push((self.trail.len() as u32, self.slot_log.len() as u32));
    }

    /// Undoes every level above `level`.
    pub fn backtrack(&mut self, level: u32) {
        let Some(&(trail_len, log_len)) = self.levels.get(level as usize) else { return };
        self.levels.truncate(level as usize);
        for entry in self.trail.drain(trail_len as usize..).rev() {
            self.domains[entry.word as usize] |= entry.values;
            self.latest[entry.word as usize] = entry.previous;
        }
        for (slot, old) in self.slot_log.drain(log_len as usize..).rev() {
            self.slots[slot as usize] = old;
        }
        self.head = self.trail.len();
        for (seen, _) in &mut self.globals {
            *seen = seen.map(|seen| seen.min(self.head));
        }
        for (index, summary) in self.agenda_summary.iter_mut().enumerate() {
            bits::ones(std::mem::take(summary)).for_each(|bit| self.agenda[64 * index + bit] = 0);
        }
    }

    /// Forgets how the present fixpoint at level 0 came about.
    pub fn forget_trail(&mut self) {
        for entry in self.trail.drain(..) {
            self.latest[entry.word as usize] = NONE;
        }
        self.slot_log.clear();
        self.head = 0;
        self.globals.iter_mut().for_each(|(seen, _)| *seen = Some(0));
    }

    /// A word's entries, latest first, each with its trail position.
    #[inline(always)]
    pub fn history(&self, word: Word) -> impl Iterator<Item = (usize, &TrailEntry)> {
        let mut next = self.latest[word as usize] as usize;
        std::iter::from_fn(move || {
            let position = next;
            let entry = self.trail.get(position)?;
            next = entry.previous as usize;
            Some((position, entry))
        })
    }
}
