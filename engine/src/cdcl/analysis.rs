//! Conflict analysis: turning a conflict into a clause, or into the assumptions behind it.
//!
//! The nogood says, for each word, which lost values the conflict depends on. Trail entries are replaced by their
//! reasons, latest first, until only one word depends on the conflict's level: the first unique implication point.
//! The clause then says that some word must keep one of those values.

use super::activity::Activity;
use super::clauses::Clauses;
use super::verifier::Verifier;
use crate::Heuristic;
use crate::bits::Mask;
use crate::plan::Plan;
use crate::reason::Past;
use crate::store::{Cause, Literal, NONE, Removal, Store, TrailEntry, Word};

/// How far back minimisation follows reasons.
const DEEPEST_PROOF: u32 = 24;

/// The trail, and all that is needed to explain its entries.
pub struct ImplicationGraph<'a> {
    pub plan: &'a Plan,
    pub store: &'a Store,
    pub clauses: &'a mut Clauses,
    /// The domains at level 0.
    pub root: &'a [Mask],
}

impl ImplicationGraph<'_> {
    /// The values that an entry's reason rules out, which can be more than were left.
    fn ruled_out(&self, entry: &TrailEntry) -> Mask {
        match entry.cause.source {
            Cause::CLAUSE => !self.clauses.asserted(entry.cause.tag, entry.word),
            _ => Past::covered(self.plan, entry),
        }
    }

    fn before(&self, position: usize) -> Past<'_> {
        Past { store: self.store, root: self.root, position }
    }

    /// The trail entry that completed a removal, unless it was complete at level 0.
    fn completion(&self, removal: Removal) -> Option<(usize, &TrailEntry)> {
        let values = removal.values & self.root[removal.word as usize];
        self.store.history(removal.word).find(|(_, entry)| entry.values & values != 0)
    }

    fn level_of(&self, removal: Removal) -> u32 {
        self.completion(removal).map_or(0, |(_, entry)| entry.level)
    }

    fn mark_used(&mut self, cause: Cause) {
        if cause.source == Cause::CLAUSE {
            self.clauses.mark_used(cause.tag);
        }
    }
}

/// One word's part of the nogood.
#[derive(Clone, Copy, Default)]
struct Part {
    values: Mask,
    /// The word's domain when the conflict's level began; 0 until the word is touched.
    at_level_start: Mask,
    /// The trail position of the latest entry among `values`, once they are final.
    position: usize,
}

impl Part {
    fn is_at_conflict_level(&self) -> bool {
        self.values & self.at_level_start != 0
    }
}

/// What minimisation has found out about one trail entry.
#[derive(Clone, Copy, Default)]
struct Proof {
    implied: Mask,
    failed: bool,
}

/// Facts about the clause in [`Analysis::clause`].
pub struct Learnt {
    /// The level at which it asserts its first literal.
    pub level: u32,
    /// The number of levels that it spans (its LBD).
    pub glue: u32,
}

pub struct Analysis {
    nogood: Vec<Part>,
    touched: Vec<Word>,
    /// The number of words that still depend on the conflict's level.
    at_conflict_level: usize,
    /// Reasons that are yet to be merged into the nogood; in minimisation, a stack.
    pending: Vec<Removal>,
    /// For each trail position.
    proofs: Vec<Proof>,
    tried: Vec<usize>,
    learnt: u32,
    deepest_proof: u32,
    level_in_clause: Vec<bool>,
    scratch: Vec<Mask>,
    verifier: Option<Box<Verifier>>,
    /// The result: the literal to assert, then the one that became false last, then the rest.
    pub clause: Vec<Literal>,
    pub ticks: u64,
}

impl Analysis {
    pub fn new(plan: &Plan, store: &Store) -> Self {
        Self {
            nogood: vec![Part::default(); store.domains.len()],
            touched: Vec::new(),
            at_conflict_level: 0,
            pending: Vec::new(),
            proofs: Vec::new(),
            tried: Vec::new(),
            learnt: 0,
            deepest_proof: 0,
            level_in_clause: Vec::new(),
            scratch: store.scratch.clone(),
            verifier: plan.config.verifies_reasons.then(|| Box::new(Verifier::new(store))),
            clause: Vec::new(),
            ticks: 0,
        }
    }

    /// Finds the removals behind the store's failure, and returns the highest level among them.
    pub fn begin(&mut self, graph: &mut ImplicationGraph<'_>) -> u32 {
        let failure = graph.store.failure;
        let values = if failure.word == NONE { 0 } else { graph.ruled_out(&failure) };
        self.pending.clear();
        graph.mark_used(failure.cause);
        self.explain(graph, &failure, graph.store.trail.len(), values);
        if failure.word != NONE {
            self.pending.push(Removal { word: failure.word, values: !values });
        }
        self.pending.iter().map(|&removal| graph.level_of(removal)).max().unwrap_or(0)
    }

    /// Starts from one removal instead of from the store's failure.
    pub fn begin_with(&mut self, removal: Removal) {
        self.pending.clear();
        self.pending.push(removal);
    }

    /// Builds the clause, once the store is back at the level that [`Self::begin`] gave.
    pub fn learn(&mut self, graph: &mut ImplicationGraph<'_>, activity: &mut Activity) -> Learnt {
        self.at_conflict_level = 0;
        self.merge_pending(graph);
        let mut position = graph.store.trail.len();
        let uip = loop {
            position -= 1;
            let entry = &graph.store.trail[position];
            let part = &mut self.nogood[entry.word as usize];
            if part.values & entry.values == 0 {
                continue;
            }
            if self.at_conflict_level == 1 {
                break entry.word;
            }
            let values = part.values & graph.ruled_out(entry);
            part.values &= !values;
            self.at_conflict_level -= usize::from(!part.is_at_conflict_level());
            graph.mark_used(entry.cause);
            self.explain(graph, entry, position, values);
            self.merge_pending(graph);
        };
        if graph.plan.config.uses(Heuristic::Activity) {
            self.touched.iter().for_each(|&word| activity.bump(word));
        }
        self.learnt = self.learnt.saturating_add(1);
        self.deepest_proof = DEEPEST_PROOF.min(self.learnt / graph.plan.config.thresholds.clauses_a_proof_step);
        self.write_clause(graph, uip);
        if graph.plan.config.uses(Heuristic::ReasonBumping) && graph.plan.links().peers.total_len() > 0 {
            self.bump_peers(graph, activity);
        }
        self.clear_nogood();
        self.rank(graph)
    }

    /// Follows what was begun on back to the decisions, which must all be assumptions. Returns their indices.
    pub fn assumptions_behind(&mut self, graph: &mut ImplicationGraph<'_>) -> Vec<u32> {
        let mut core = Vec::new();
        self.merge_pending(graph);
        for (position, entry) in graph.store.trail.iter().enumerate().rev() {
            let part = &mut self.nogood[entry.word as usize];
            if part.values & entry.values == 0 {
                continue;
            }
            if entry.cause.is_decision() {
                core.push(entry.cause.tag);
                continue;
            }
            let values = part.values & graph.ruled_out(entry);
            part.values &= !values;
            graph.mark_used(entry.cause);
            self.explain(graph, entry, position, values);
            self.merge_pending(graph);
        }
        self.clear_nogood();
        core
    }

    /// Appends to `pending` the reason why `values` left an entry's word.
    #[inline]
    fn explain(&mut self, graph: &ImplicationGraph<'_>, entry: &TrailEntry, position: usize, values: Mask) {
        let start = self.pending.len();
        let past = graph.before(position);
        if entry.cause.source == Cause::CLAUSE {
            let literals = graph.clauses.literals(entry.cause.tag).iter();
            let others = literals.filter(|literal| { literal.word } != entry.word);
            self.pending.extend(others.map(|literal| literal.falsified_by()));
        } else {
            past.explain(graph.plan, entry, values, &mut self.scratch, &mut self.pending);
        }
        if let Some(verifier) = &mut self.verifier {
            verifier.verify(graph.plan, &past, entry, values, &self.pending[start..]);
        }
    }

    fn merge_pending(&mut self, graph: &ImplicationGraph<'_>) {
        let level_start = graph.before(graph.store.level_start(graph.store.level()));
        self.ticks += 2 + self.pending.len() as u64;
        for Removal { word, values } in self.pending.drain(..) {
            let part = &mut self.nogood[word as usize];
            let values = values & graph.root[word as usize] & !part.values;
            if values == 0 {
                continue;
            }
            debug_assert_eq!(values & graph.store.domain(word), 0, "a reason names a value that was not lost");
            if part.at_level_start == 0 {
                part.at_level_start = level_start.domain(word);
                self.touched.push(word);
            }
            self.at_conflict_level += usize::from(!part.is_at_conflict_level() && values & part.at_level_start != 0);
            part.values |= values;
        }
    }

    fn clear_nogood(&mut self) {
        for word in self.touched.drain(..) {
            self.nogood[word as usize] = Part::default();
        }
    }

    fn removal_of(&self, word: Word) -> Removal {
        Removal { word, values: self.nogood[word as usize].values }
    }

    /// Writes the nogood as a clause, without the literals that the others imply.
    fn write_clause(&mut self, graph: &ImplicationGraph<'_>, uip: Word) {
        self.level_in_clause.clear();
        self.level_in_clause.resize(graph.store.level() as usize + 1, false);
        self.proofs.resize(self.proofs.len().max(graph.store.trail.len()), Proof::default());
        for &word in &self.touched {
            if let Some((position, entry)) = graph.completion(self.removal_of(word)) {
                self.nogood[word as usize].position = position;
                self.level_in_clause[entry.level as usize] = true;
            }
        }
        self.clause.clear();
        self.clause.push(self.removal_of(uip).negated());
        let minimises = graph.plan.config.uses(Heuristic::ClauseMinimisation);
        for index in 0..self.touched.len() {
            let removal = self.removal_of(self.touched[index]);
            if { removal.word } == uip || removal.values == 0 {
                continue;
            }
            if !(minimises && self.is_implied(graph, removal, 0)) {
                self.clause.push(removal.negated());
            }
        }
        for position in self.tried.drain(..) {
            self.proofs[position] = Proof::default();
        }
    }

    /// Most literals of a clause were made false by a few fixed peers, which are what a decision could change.
    fn bump_peers(&mut self, graph: &ImplicationGraph<'_>, activity: &mut Activity) {
        for literal in &self.clause[1..] {
            for (_, entry) in graph.store.history(literal.word) {
                if entry.cause.source != Cause::PEER || entry.values & literal.values == 0 {
                    continue;
                }
                let part = &mut self.nogood[entry.cause.tag as usize];
                if part.at_level_start == 0 {
                    part.at_level_start = Mask::MAX;
                    self.touched.push(entry.cause.tag);
                    activity.bump(entry.cause.tag);
                }
            }
        }
    }

    /// Whether a removal follows from parts of the nogood that were complete before it.
    fn is_implied(&mut self, graph: &ImplicationGraph<'_>, removal: Removal, depth: u32) -> bool {
        let mut unproved = removal.values;
        for (position, entry) in graph.store.history(removal.word) {
            if unproved == 0 {
                break;
            }
            if entry.values & unproved != 0 {
                let values = unproved & graph.ruled_out(entry);
                if !self.is_entry_implied(graph, position, values, depth) {
                    return false;
                }
                unproved &= !values;
            }
        }
        true
    }

    fn is_entry_implied(&mut self, graph: &ImplicationGraph<'_>, position: usize, values: Mask, depth: u32) -> bool {
        let entry = &graph.store.trail[position];
        let proof = self.proofs[position];
        if values & !proof.implied == 0 {
            return true;
        }
        let hopeless = proof.failed || entry.cause.is_decision() || !self.level_in_clause[entry.level as usize];
        if hopeless || depth > self.deepest_proof {
            return false;
        }
        let start = self.pending.len();
        self.explain(graph, entry, position, values);
        self.ticks += 2 + (self.pending.len() - start) as u64 / 2;
        let implied = (start..self.pending.len()).all(|index| {
            let Removal { word, values } = self.pending[index];
            let part = self.nogood[word as usize];
            // Only an earlier part may serve, or two parts could excuse each other.
            let granted = if part.position < position { part.values } else { 0 };
            let unproved = values & graph.root[word as usize] & !granted;
            self.is_implied(graph, Removal { word, values: unproved }, depth + 1)
        });
        self.pending.truncate(start);
        self.tried.push(position);
        self.proofs[position] = Proof { implied: proof.implied | if implied { values } else { 0 }, failed: !implied };
        implied
    }

    /// Moves the literal of the highest level into second place, where it will be watched.
    fn rank(&mut self, graph: &ImplicationGraph<'_>) -> Learnt {
        let mut learnt = Learnt { level: 0, glue: 1 };
        for place in 1..self.clause.len() {
            let level = graph.level_of(self.clause[place].falsified_by());
            learnt.glue += u32::from(std::mem::take(&mut self.level_in_clause[level as usize]));
            if level > learnt.level {
                learnt.level = level;
                self.clause.swap(1, place);
            }
        }
        learnt
    }
}
