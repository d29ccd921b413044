//! A scratch position on which assumptions are followed up and taken back. Each fact keeps its cause.

use super::proof::Proof;
use super::what_if::Horizon;
use crate::model::Model;
use crate::rules::Role;
use crate::search::Search;
use crate::snapshot::{Mark, Snapshot, Var, bits, marks_in};
use crate::technique::Techniques;
use gridpuzzle_families::Budget;
use std::collections::VecDeque;

/// Candidates of which one is true.
#[derive(Clone, Copy)]
pub(super) enum Unit {
    Cell(Var),
    /// A group and a value.
    House(usize, usize),
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Assumed,
    /// It clashes with the placement at this place in the trail.
    Clash(usize),
    /// The rest of the unit is gone.
    Last(Unit),
    /// A rule, which saw the trail up to `seen`.
    Rule {
        id: usize,
        seen: usize,
    },
    /// An inner net.
    Net(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub mark: Mark,
    pub holds: bool,
    pub cause: Cause,
}

/// A contradiction: [`Cause::Last`] for an empty unit, or a rule that nothing satisfies.
type Followed = Result<(), Cause>;

/// How much of a proof is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// A quick bound on its size.
    Size,
    /// Its size, once cut to what each rule needs.
    Cut,
    /// That, and its lines.
    Lines,
}

impl Detail {
    pub fn finished(search: &Search) -> Self {
        if search.wordy { Self::Lines } else { Self::Cut }
    }
}

/// Which rules a net uses, and in what order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// No wide ones.
    Local,
    /// The wide ones only when the others have no more to say.
    WideLast,
    /// All in the order in which they wake.
    Mixed,
}

pub(super) struct Trial<'a> {
    pub model: &'a Model,
    pub board: Snapshot,
    pub trail: Vec<Fact>,
    /// For each candidate that the trail removes, one more than its place there.
    pub removed_at: Vec<u32>,
    pub inner: Vec<Proof>,
    /// Whether to follow only the assumed digit.
    pub one_digit: bool,
    /// The position before any assumption.
    pub(super) start: &'a Snapshot,
    pub effort_left: u64,
    /// How far [`Self::refute_briefly`] looks.
    pub horizon: Option<Horizon>,
    budget: &'a Budget,
    enabled: Techniques,
    order: Order,
    /// The places left for each value in each group.
    places: Vec<u16>,
    /// The placements in the trail whose clashes are not yet removed.
    pending: VecDeque<usize>,
    /// The rules to run, local ones first.
    woken: [VecDeque<usize>; 2],
    is_woken: Vec<bool>,
    /// For each candidate, the last round in which it followed from an assumption that was not refuted.
    cleared_in: Vec<u32>,
    rounds: u32,
    scratch: Vec<Mark>,
}

impl<'a> Trial<'a> {
    pub fn new(search: &Search<'a>) -> Self {
        let (model, board) = (search.view.model, search.view.board);
        let mut places = vec![0; model.groups.len() * board.width()];
        for (group, places) in model.groups.iter().zip(places.chunks_mut(board.width())) {
            group.vars.iter().flat_map(|&var| board.marks(var)).for_each(|mark| places[mark.bit] += 1);
        }
        Self {
            model,
            start: board,
            board: board.clone(),
            trail: Vec::new(),
            removed_at: vec![0; board.slots()],
            inner: Vec::new(),
            one_digit: false,
            effort_left: u64::MAX,
            horizon: None,
            budget: search.budget,
            enabled: search.memory.enabled,
            order: Order::Local,
            places,
            pending: VecDeque::new(),
            woken: Default::default(),
            is_woken: vec![false; model.rules.len()],
            cleared_in: vec![0; board.slots()],
            rounds: 0,
            scratch: Vec::new(),
        }
    }

    /// Brings in the wide rules, and says whether there are any.
    pub fn widen(&mut self) -> bool {
        self.order = Order::WideLast;
        self.model.rules.iter().any(|rule| rule.role() == Role::Wide && self.enabled.contains(rule.technique()))
    }

    pub fn is_wide(&self) -> bool {
        self.order != Order::Local
    }

    pub fn set_order(&mut self, order: Order) {
        self.order = order;
    }

    fn is_open(&self, mark: Mark) -> bool {
        self.board.has(mark) && !self.board.is_placed(mark.var)
    }

    pub fn is_spent(&self) -> bool {
        self.effort_left == 0 || self.budget.has_expired()
    }

    pub fn new_round(&mut self) -> u32 {
        self.rounds += 1;
        self.rounds
    }

    /// What follows from an assumption that was not refuted cannot be refuted either, until the position changes.
    pub fn is_cleared(&self, mark: Mark, round: u32) -> bool {
        self.cleared_in[self.board.slot(mark)] == round
    }

    /// The fewest other options in a cell or a house of the candidate.
    pub fn rivals(&self, mark: Mark) -> usize {
        let houses = self.model.groups_of[mark.var].iter().filter(|&&id| self.model.groups[id].full);
        let places = houses.map(|id| usize::from(self.places[id * self.board.width() + mark.bit]));
        places.fold(self.board.count(mark.var), usize::min) - 1
    }

    /// How many facts follow from a candidate.
    pub fn consequences(&mut self, mark: Mark) -> usize {
        let level = self.trail.len();
        let _ = self.assume(mark);
        let count = self.trail.len() - level;
        self.undo(level);
        count
    }

    /// Looks for a contradiction from a candidate, with inner nets `depth` deep.
    pub fn refute(&mut self, mark: Mark, depth: usize, detail: Detail) -> Option<Proof> {
        let round = self.new_round();
        self.probe(mark, depth, detail, round)
    }

    /// As [`Self::refute`], clearing for the round whatever follows without a contradiction.
    pub fn probe(&mut self, mark: Mark, depth: usize, detail: Detail, round: u32) -> Option<Proof> {
        let (level, nets) = (self.trail.len(), self.inner.len());
        let followed = self.assume(mark).and_then(|()| self.use_inner_nets(depth, detail));
        let proof = followed.err().map(|conflict| self.cut(level, conflict, detail));
        for fact in self.trail[level..].iter().filter(|fact| fact.holds && proof.is_none()) {
            self.cleared_in[self.board.slot(fact.mark)] = round;
        }
        self.undo(level);
        self.inner.truncate(nets);
        proof
    }

    /// Looks for a contradiction from the cell of a candidate holding that or one of some `others`.
    pub fn refute_any(&mut self, mark: Mark, others: u64) -> Option<Proof> {
        let level = self.trail.len();
        self.trail.push(Fact { mark, holds: true, cause: Cause::Assumed });
        let mut excluded = marks_in(mark.var, self.board.mask(mark.var) & !others & !(1 << mark.bit));
        let followed = excluded.try_for_each(|gone| self.remove(gone, Cause::Assumed)).and_then(|()| self.follow());
        let proof = followed.err().map(|conflict| self.cut(level, conflict, Detail::Lines));
        self.undo(level);
        proof.map(|mut proof| {
            proof.assumed_with = others;
            proof
        })
    }

    /// Looks for a contradiction within the horizon, and notes the unknowns that the assumption changes.
    pub fn refute_briefly(&mut self, mark: Mark, detail: Detail, touched: &mut Vec<Var>) -> Option<Proof> {
        let horizon = self.horizon?;
        self.place(mark, Cause::Assumed);
        let followed = self.remove_pending_clashes().and_then(|()| (0..horizon.depth).try_for_each(|_| self.wave()));
        touched.extend(self.trail.iter().map(|fact| fact.mark.var));
        let proof = followed.err().map(|conflict| self.cut(0, conflict, detail));
        self.undo(0);
        proof.filter(|proof| proof.moves <= horizon.moves)
    }

    /// Runs the rules that are awake now, and not those that they wake.
    fn wave(&mut self) -> Followed {
        for (queue, waiting) in self.woken.each_ref().map(VecDeque::len).into_iter().enumerate() {
            for _ in 0..waiting {
                let Some(id) = self.woken[queue].pop_front() else { break };
                self.is_woken[id] = false;
                self.run_rule(id)?;
                self.remove_pending_clashes()?;
            }
        }
        Ok(())
    }

    fn remove_pending_clashes(&mut self) -> Followed {
        while let Some(at) = self.pending.pop_front() {
            self.remove_clashes(at)?;
        }
        Ok(())
    }

    /// Shortens a net whose inner nets are direct, by doing without each in turn: without one, others often change.
    pub fn shorten(&mut self, mut best: Proof, detail: Detail) -> Proof {
        for spared in best.lemmas.clone().into_iter().rev() {
            if !best.lemmas.contains(&spared) || self.is_spent() {
                continue;
            }
            let mut others = best.lemmas.iter().filter(|&&lemma| lemma != spared);
            let followed = self.assume(best.assumed).and_then(|()| {
                let round = self.new_round();
                others.try_for_each(|&lemma| self.try_inner_net(lemma, 0, detail, round).map(drop))
            });
            let proof = followed.err().map(|conflict| self.cut(0, conflict, detail));
            self.undo(0);
            self.inner.clear();
            best = proof.filter(|proof| proof.size < best.size).unwrap_or(best);
        }
        best
    }

    /// Removes a candidate if a net refutes it, and says whether one did.
    fn try_inner_net(&mut self, mark: Mark, depth: usize, detail: Detail, round: u32) -> Result<bool, Cause> {
        let worth_trying = self.is_open(mark) && !self.is_cleared(mark, round);
        let Some(proof) = worth_trying.then(|| self.probe(mark, depth, detail, round)).flatten() else {
            return Ok(false);
        };
        self.inner.push(proof);
        self.remove(mark, Cause::Net(self.inner.len() - 1))?;
        self.follow().map(|()| true)
    }

    /// Removes what shallower nets refute, the shallowest first, until none does.
    fn use_inner_nets(&mut self, depth: usize, detail: Detail) -> Followed {
        let mut inner_depth = 0;
        while inner_depth < depth {
            let (round, before) = (self.new_round(), self.trail.len());
            for mark in self.nearby_candidates() {
                if self.is_spent() {
                    return Ok(());
                }
                if self.try_inner_net(mark, inner_depth, detail, round)? && inner_depth > 0 {
                    break;
                }
            }
            inner_depth = if self.trail.len() > before { 0 } else { inner_depth + 1 };
        }
        Ok(())
    }

    /// The open candidates that share a group or a rule with a fact of the trail, those with fewest rivals first.
    fn nearby_candidates(&self) -> Vec<Mark> {
        let model = self.model;
        let mut touched: Vec<Var> = self.trail.iter().map(|fact| fact.mark.var).collect();
        touched.sort_unstable();
        touched.dedup();
        let mut near = fixedbitset::FixedBitSet::with_capacity(self.board.vars().len());
        for var in touched {
            let rules =
                model.watchers[var].iter().map(|&id| &model.rules[id]).filter(|rule| rule.role() == Role::Local);
            near.extend(rules.flat_map(|rule| rule.scope()).chain(&model.peers[var]).copied());
        }
        let open = near.ones().filter(|&var| !self.board.is_placed(var)).flat_map(|var| self.board.marks(var));
        let open = open.filter(|&mark| model.is_worth_assuming(&self.board, mark, true));
        let mut ranked: Vec<_> = open.map(|mark| (self.rivals(mark), mark)).collect();
        ranked.sort_by_key(|&(rivals, _)| rivals);
        ranked.into_iter().map(|(_, mark)| mark).collect()
    }

    fn assume(&mut self, mark: Mark) -> Followed {
        self.place(mark, Cause::Assumed);
        self.follow()
    }

    fn place(&mut self, mark: Mark, cause: Cause) {
        self.board.set_placed(mark.var, true);
        self.pending.push_back(self.trail.len());
        self.trail.push(Fact { mark, holds: true, cause });
    }

    /// Removes a live candidate, and places any single that this leaves.
    fn remove(&mut self, mark: Mark, cause: Cause) -> Followed {
        let (model, width) = (self.model, self.board.width());
        self.board.remove(mark);
        self.trail.push(Fact { mark, holds: false, cause });
        self.removed_at[self.board.slot(mark)] = self.trail.len() as u32;
        let mut followed = Ok(());
        for &id in &model.groups_of[mark.var] {
            let places = &mut self.places[id * width + mark.bit];
            *places -= 1;
            if *places <= 1 && model.groups[id].full {
                let last =
                    model.groups[id].vars.iter().map(|&var| Mark { var, ..mark }).find(|&other| self.board.has(other));
                followed = followed.and(self.settle(last, Unit::House(id, mark.bit)));
            }
        }
        if self.one_digit {
            return followed;
        }
        model.watchers[mark.var].iter().for_each(|&id| self.wake(id));
        if self.board.has_at_most_one(mark.var) {
            let last = self.board.marks(mark.var).next();
            followed = followed.and(self.settle(last, Unit::Cell(mark.var)));
        }
        followed
    }

    fn settle(&mut self, last: Option<Mark>, unit: Unit) -> Followed {
        let last = last.ok_or(Cause::Last(unit))?;
        if !self.board.is_placed(last.var) {
            self.place(last, Cause::Last(unit));
        }
        Ok(())
    }

    fn wake(&mut self, id: usize) {
        if self.is_woken[id] {
            return;
        }
        let queue = match self.model.roles[id] {
            Role::Local => 0,
            Role::Global if self.horizon.is_none_or(|horizon| horizon.is_global) => 1,
            Role::Wide if self.order != Order::Local && self.enabled.contains(self.model.rules[id].technique()) => {
                usize::from(self.order == Order::WideLast)
            }
            _ => return,
        };
        self.is_woken[id] = true;
        self.woken[queue].push_back(id);
    }

    /// Follows placements, then rules, breadth first so that proofs are short.
    fn follow(&mut self) -> Followed {
        loop {
            if let Some(at) = self.pending.pop_front() {
                self.remove_clashes(at)?;
            } else if let Some(id) = self.woken.iter_mut().find_map(VecDeque::pop_front) {
                self.is_woken[id] = false;
                self.run_rule(id)?;
            } else {
                return Ok(());
            }
        }
    }

    fn remove_clashes(&mut self, at: usize) -> Followed {
        let (model, mark) = (self.model, self.trail[at].mark);
        if model.has_no_pencil_marks() {
            self.clear_cell(at);
            return Ok(());
        }
        let words = if self.one_digit { 0 } else { self.board.row(mark.var).len() };
        for word in 0..words {
            for bit in bits(self.board.row(mark.var)[word]).map(|bit| word * 64 + bit).filter(|&bit| bit != mark.bit) {
                self.remove(Mark { bit, ..mark }, Cause::Clash(at))?;
            }
        }
        let peers = if model.is_path() { &model.groups[0].vars } else { &model.peers[mark.var] };
        for &var in peers {
            if var != mark.var && self.board.has(Mark { var, ..mark }) {
                self.remove(Mark { var, ..mark }, Cause::Clash(at))?;
            }
        }
        Ok(())
    }

    fn run_rule(&mut self, id: usize) -> Followed {
        let (cause, mut removed) = (Cause::Rule { id, seen: self.trail.len() }, std::mem::take(&mut self.scratch));
        self.effort_left = self.effort_left.saturating_sub(self.model.rules[id].effort());
        removed.clear();
        let mut followed = if self.model.rules[id].narrow(&self.board, &mut removed) { Ok(()) } else { Err(cause) };
        for marks in removed.chunk_by(|a, b| a.var == b.var) {
            if let Some(last) = self.last_left(marks).filter(|_| followed.is_ok()) {
                self.place(last, cause);
                self.clear_cell(self.trail.len() - 1);
            }
            for &mark in marks {
                if followed.is_ok() && self.board.has(mark) {
                    followed = self.remove(mark, cause);
                }
            }
        }
        self.scratch = removed;
        followed
    }

    /// The value that is left of a number or a bridge without some of its candidates, if that is told as a placement.
    fn last_left(&self, gone: &[Mark]) -> Option<Mark> {
        let var = gone[0].var;
        let is_told = self.model.has_no_pencil_marks() && !self.model.is_binary(var) && gone.is_sorted();
        if !is_told || self.board.has_at_most_one(var) {
            return None;
        }
        let mut left = self.board.marks(var).filter(|mark| gone.binary_search(mark).is_err());
        left.next().filter(|_| left.next().is_none())
    }

    /// Removes the other values of a placement that is in no group, all at once, as there may be thousands.
    fn clear_cell(&mut self, at: usize) {
        let (model, placed) = (self.model, self.trail[at].mark);
        let first = self.trail.len();
        let others = self.board.marks(placed.var).filter(|&mark| mark != placed);
        self.trail.extend(others.map(|mark| Fact { mark, holds: false, cause: Cause::Clash(at) }));
        for (place, fact) in self.trail.iter().enumerate().skip(first) {
            self.board.remove(fact.mark);
            self.removed_at[self.board.slot(fact.mark)] = place as u32 + 1;
        }
        if self.trail.len() > first {
            model.watchers[placed.var].iter().for_each(|&id| self.wake(id));
        }
    }

    fn undo(&mut self, level: usize) {
        self.effort_left = self.effort_left.saturating_sub((self.trail.len() - level) as u64);
        for Fact { mark, holds, .. } in self.trail.drain(level..) {
            if holds {
                self.board.set_placed(mark.var, false);
                continue;
            }
            self.board.restore(mark);
            self.removed_at[self.board.slot(mark)] = 0;
            self.model.groups_of[mark.var].iter().for_each(|id| self.places[id * self.board.width() + mark.bit] += 1);
        }
        self.pending.clear();
        self.woken.iter_mut().flat_map(|queue| queue.drain(..)).for_each(|id| self.is_woken[id] = false);
    }
}
