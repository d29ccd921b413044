//! Turning a conflict into a clause.
//!
//! The working set says, for each word, which lost values the conflict depends on. Losses are replaced by their
//! reasons, latest first, until only one word depends on the conflict's level: the first unique implication point.
//! The clause then says that some word must keep one of those values.

use super::activity::Activity;
use super::clauses::Clauses;
use crate::bits::Mask;
use crate::plan::Plan;
use crate::reason::Past;
use crate::store::{Cause, Literal, NONE, Removal, Store, TrailEntry, Word};

/// How far back minimisation follows reasons.
const DEEPEST_PROOF: u32 = 24;

/// What the analysis reads.
pub struct Scene<'a> {
    pub plan: &'a Plan,
    pub store: &'a Store,
    pub clauses: &'a mut Clauses,
    /// The domains at level 0.
    pub root: &'a [Mask],
}

#[derive(Clone, Copy, Default)]
struct Blame {
    values: Mask,
    /// The word's domain when the conflict's level began; 0 until the word is touched.
    at_level_start: Mask,
    /// The trail position of the latest loss among `values`, once they are final.
    position: usize,
}

/// What minimisation has found out about one loss.
#[derive(Clone, Copy, Default)]
struct Proof {
    implied: Mask,
    failed: bool,
}

pub struct Analysis {
    blame: Vec<Blame>,
    touched: Vec<Word>,
    /// The number of words that still depend on the conflict's level.
    open: usize,
    reasons: Vec<Removal>,
    proofs: Vec<Proof>,
    tried: Vec<usize>,
    level_in_clause: Vec<bool>,
    scratch: Vec<Mask>,
    /// The result: the literal to assert, then the one that became false last, then the rest.
    pub clause: Vec<Literal>,
    pub ticks: u64,
}

impl Scene<'_> {
    fn covered(&self, entry: &TrailEntry) -> Mask {
        match entry.cause.source {
            Cause::CLAUSE => !self.clauses.asserted(entry.cause.tag, entry.word),
            _ => Past::covered(self.plan, entry),
        }
    }

    fn explain(
        &self,
        entry: &TrailEntry,
        position: usize,
        values: Mask,
        scratch: &mut [Mask],
        reason: &mut Vec<Removal>,
    ) {
        if entry.cause.source == Cause::CLAUSE {
            let others = self.clauses.literals(entry.cause.tag).iter().filter(|literal| { literal.word } != entry.word);
            reason.extend(others.map(|literal| literal.falsified_by()));
        } else {
            Past { store: self.store, root: self.root, position }.explain(self.plan, entry, values, scratch, reason);
        }
    }

    /// The latest loss among some values of a word, unless they were all gone at level 0.
    fn latest_entry(&self, literal: Removal) -> Option<(usize, &TrailEntry)> {
        let values = literal.values & self.root[literal.word as usize];
        self.store.history(literal.word).find(|(_, entry)| entry.values & values != 0)
    }
}

impl Analysis {
    pub fn new(store: &Store) -> Self {
        Self {
            blame: vec![Blame::default(); store.domains.len()],
            touched: Vec::new(),
            open: 0,
            reasons: Vec::new(),
            proofs: Vec::new(),
            tried: Vec::new(),
            level_in_clause: Vec::new(),
            scratch: store.scratch.clone(),
            clause: Vec::new(),
            ticks: 0,
        }
    }

    /// Finds the losses behind the store's failure, and returns the highest level among them.
    pub fn begin(&mut self, scene: &mut Scene<'_>) -> u32 {
        let failure = scene.store.failure;
        self.reasons.clear();
        if failure.cause.source == Cause::CLAUSE {
            scene.clauses.mark_used(failure.cause.tag);
        }
        scene.explain(&failure, scene.store.trail.len(), failure.values, &mut self.scratch, &mut self.reasons);
        if failure.word != NONE {
            self.reasons.push(Removal { word: failure.word, values: !scene.covered(&failure) });
        }
        self.reasons
            .iter()
            .filter_map(|&literal| scene.latest_entry(literal))
            .map(|(_, entry)| entry.level)
            .max()
            .unwrap_or(0)
    }

    /// Builds the clause, once the store is back at the level that [`Self::begin`] gave.
    /// Returns the level at which the clause asserts, and the number of levels that it spans.
    pub fn finish(&mut self, scene: &mut Scene<'_>, order: &mut Activity) -> (u32, u32) {
        self.open = 0;
        self.absorb_reasons(scene, order);
        let mut position = scene.store.trail.len();
        let pivot = loop {
            position -= 1;
            let entry = &scene.store.trail[position];
            let blame = &mut self.blame[entry.word as usize];
            if blame.values & entry.values == 0 {
                continue;
            }
            if self.open == 1 {
                break entry.word;
            }
            let values = blame.values & scene.covered(entry);
            blame.values &= !values;
            self.open -= usize::from(blame.values & blame.at_level_start == 0);
            if entry.cause.source == Cause::CLAUSE {
                scene.clauses.mark_used(entry.cause.tag);
            }
            scene.explain(entry, position, values, &mut self.scratch, &mut self.reasons);
            self.absorb_reasons(scene, order);
        };
        self.write_clause(scene, pivot);
        self.rank(scene)
    }

    fn absorb_reasons(&mut self, scene: &Scene<'_>, order: &mut Activity) {
        let level_start =
            Past { store: scene.store, root: scene.root, position: scene.store.level_start(scene.store.level()) };
        self.ticks += 2 + self.reasons.len() as u64;
        for Removal { word, values } in self.reasons.drain(..) {
            let blame = &mut self.blame[word as usize];
            let values = values & scene.root[word as usize] & !blame.values;
            if values == 0 {
                continue;
            }
            debug_assert_eq!(values & scene.store.domain(word), 0, "a reason names a value that was not lost");
            if blame.at_level_start == 0 {
                blame.at_level_start = level_start.domain(word);
                self.touched.push(word);
                order.bump(word);
            }
            self.open += usize::from(blame.values & blame.at_level_start == 0 && values & blame.at_level_start != 0);
            blame.values |= values;
        }
    }

    /// Writes the working set as a clause, without the literals that the others imply.
    fn write_clause(&mut self, scene: &Scene<'_>, pivot: Word) {
        self.level_in_clause.clear();
        self.level_in_clause.resize(scene.store.level() as usize + 1, false);
        self.proofs.resize(self.proofs.len().max(scene.store.trail.len()), Proof::default());
        self.clause.clear();
        self.clause.push(Literal { word: pivot, values: self.blame[pivot as usize].values });
        let mut touched = std::mem::take(&mut self.touched);
        for &word in &touched {
            let blame = &mut self.blame[word as usize];
            if let Some((position, entry)) = scene.latest_entry(Removal { word, values: blame.values }) {
                blame.position = position;
                self.level_in_clause[entry.level as usize] = true;
            }
        }
        for &word in &touched {
            let literal = Removal { word, values: self.blame[word as usize].values };
            if word != pivot && !self.is_implied(scene, literal, 0) {
                self.clause.push(literal.negated());
            }
        }
        touched.drain(..).for_each(|word| self.blame[word as usize] = Blame::default());
        self.tried.drain(..).for_each(|position| self.proofs[position] = Proof::default());
        self.touched = touched;
    }

    /// Whether these losses follow from literals of the clause that were complete before them.
    fn is_implied(&mut self, scene: &Scene<'_>, Removal { word, mut values }: Removal, depth: u32) -> bool {
        for (position, entry) in scene.store.history(word) {
            if values == 0 {
                break;
            }
            if entry.values & values != 0 {
                let covered = values & scene.covered(entry);
                if !self.follows(scene, position, covered, depth) {
                    return false;
                }
                values &= !covered;
            }
        }
        true
    }

    fn follows(&mut self, scene: &Scene<'_>, position: usize, values: Mask, depth: u32) -> bool {
        let (entry, proof) = (&scene.store.trail[position], self.proofs[position]);
        if values & !proof.implied == 0 {
            return true;
        }
        let hopeless = proof.failed || entry.cause == Cause::DECISION || !self.level_in_clause[entry.level as usize];
        if hopeless || depth > DEEPEST_PROOF {
            return false;
        }
        let start = self.reasons.len();
        scene.explain(entry, position, values, &mut self.scratch, &mut self.reasons);
        self.ticks += 2 + (self.reasons.len() - start) as u64 / 2;
        let follows = (start..self.reasons.len()).all(|index| {
            let Removal { word, values } = self.reasons[index];
            let blame = self.blame[word as usize];
            // Only an earlier literal may serve, or two literals could excuse each other.
            let granted = if blame.position < position { blame.values } else { 0 };
            self.is_implied(scene, Removal { word, values: values & scene.root[word as usize] & !granted }, depth + 1)
        });
        self.reasons.truncate(start);
        self.tried.push(position);
        self.proofs[position] = Proof { implied: proof.implied | if follows { values } else { 0 }, failed: !follows };
        follows
    }

    /// Moves the literal of the highest level into second place. Returns that level and the number of levels.
    fn rank(&mut self, scene: &Scene<'_>) -> (u32, u32) {
        let (mut highest, mut glue) = (0, 1);
        for place in 1..self.clause.len() {
            let level = scene.latest_entry(self.clause[place].falsified_by()).map_or(0, |(_, entry)| entry.level);
            glue += u32::from(std::mem::take(&mut self.level_in_clause[level as usize]));
            if level > highest {
                highest = level;
                self.clause.swap(1, place);
            }
        }
        (highest, glue)
    }
}
