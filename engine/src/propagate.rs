//! Running the rules to a fixpoint.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, Run};
use crate::links::Links;
use crate::model::Kind;
use crate::plan::{Plan, Propagator};
use crate::store::{Cause, Conflict, Store, TrailEntry, Word};

/// Something that hears of each trail entry before any propagator runs: the learnt clauses, if there are any.
pub trait Listener {
    fn on_removal(&mut self, entry: TrailEntry, store: &mut Store) -> Result<(), Conflict>;
}

impl Listener for () {
    #[inline(always)]
    fn on_removal(&mut self, _: TrailEntry, _: &mut Store) -> Result<(), Conflict> {
        Ok(())
    }
}

impl Store {
    /// Reaches the first fixpoint.
    pub fn start(&mut self, plan: &Plan) -> Result<(), Conflict> {
        let links = plan.links();
        for word in (0..self.domains.len() as Word).take_while(|_| links.peers.total_len() > 0) {
            if bits::is_fixed(self.domain(word)) {
                self.clear_peers(links, word)?;
            }
        }
        for id in 0..plan.propagators.len() {
            self.agenda[id / 64] |= 1 << (id % 64);
            self.agenda_summary[id / 4096] |= 1 << (id / 64 % 64);
        }
        self.propagate(plan, &mut ())?;
        self.forget_trail();
        Ok(())
    }

    pub fn propagate(&mut self, plan: &Plan, listener: &mut impl Listener) -> Result<(), Conflict> {
        let links = plan.links();
        let has_peers = links.peers.total_len() > 0;
        loop {
            while let Some(&entry) = self.trail.get(self.head) {
                self.ticks += 1;
                if !plan.is_idempotent(entry.cause) {
                    self.wake(links, entry.word);
                }
                if has_peers {
                    let is_latest = self.latest[entry.word as usize] as usize == self.head;
                    if is_latest & bits::is_fixed(self.domain(entry.word)) {
                        self.clear_peers(links, entry.word)?;
                    }
                }
                self.head += 1;
                listener.on_removal(entry, self)?;
            }
            let Some(id) = self.next_propagator(links) else { return Ok(()) };
            let propagator = &plan.propagators[id as usize];
            if propagator.cost == Cost::Optional && self.backs_off {
                self.run_with_backoff(plan, id, propagator)?;
            } else {
                self.run(plan, id, propagator)?;
            }
        }
    }

    #[inline(always)]
    fn wake(&mut self, links: &Links, word: Word) {
        if let (Some(wakes), [first, second]) = (links.short_wakes.get(word as usize), &mut self.agenda[..]) {
            *first |= wakes[0];
            *second |= wakes[1];
            self.agenda_summary[0] = 0b11;
            return;
        }
        for wake in &links.wakes[word] {
            self.agenda[wake.index as usize] |= wake.propagators;
            self.agenda_summary[wake.index as usize / 64] |= 1 << (wake.index % 64);
        }
    }

    #[inline(always)]
    fn next_propagator(&mut self, links: &Links) -> Option<u32> {
        for (high, summary) in self.agenda_summary.iter_mut().enumerate() {
            while *summary != 0 {
                let index = 64 * high + summary.trailing_zeros() as usize;
                let waiting = &mut self.agenda[index];
                if *waiting != 0 {
                    // Only equals take turns: some global rules count on cheaper rules being at their fixpoint.
                    let ahead = *waiting & self.turn & links.as_cheap[64 * index + waiting.trailing_zeros() as usize];
                    let next = bits::lowest(if ahead == 0 { *waiting } else { ahead });
                    *waiting &= !next;
                    self.turn = next.wrapping_neg() << 1;
                    return Some(64 * index as u32 + next.trailing_zeros());
                }
                *summary &= *summary - 1;
            }
        }
        None
    }

    #[inline(always)]
    fn clear_peers(&mut self, links: &Links, word: Word) -> Result<(), Conflict> {
        self.take_from_others(word, &links.peers[word], Cause { source: Cause::PEER, tag: word })
    }

    /// Removes the value of a fixed word from every other word of a list.
    #[inline(always)]
    pub fn take_from_others(&mut self, word: Word, others: &[Word], cause: Cause) -> Result<(), Conflict> {
        let value = self.domain(word);
        for others in others.chunks(64) {
            // Finding the holders first, without branches, saves a misprediction for most words.
            let holders =
                others.iter().rev().fold(0, |found, &other| found << 1 | u64::from(self.domain(other) & value != 0));
            for other in bits::ones(holders).map(|place| others[place]).filter(|&other| other != word) {
                self.keep(other, !value, cause)?;
            }
        }
        Ok(())
    }

    fn run_with_backoff(&mut self, plan: &Plan, id: u32, propagator: &Propagator) -> Result<(), Conflict> {
        if self.skips_optional || self.backoffs[id as usize].skips() {
            return Ok(());
        }
        let before = self.trail.len();
        let result = self.run(plan, id, propagator);
        let was_useful = result.is_err() || self.trail.len() > before;
        self.backoffs[id as usize].record(was_useful);
        result
    }

    #[inline(always)]
    fn run(&mut self, plan: &Plan, id: u32, propagator: &Propagator) -> Result<(), Conflict> {
        let scope = &plan.scopes[propagator.scope];
        match &propagator.kind {
            Kind::House(required) => self.run_house(id, scope, *required),
            Kind::Filter(filter) => {
                let mut scratch = std::mem::take(&mut self.scratch);
                let result = self.run_filter(plan, id, filter.as_ref(), &mut scratch);
                self.scratch = scratch;
                result
            }
            Kind::Global(rule) => {
                let (seen, mut scratch) = std::mem::take(&mut self.globals[propagator.global as usize]);
                let result = rule.propagate(Run { id, seen, scratch: &mut scratch }, self);
                self.globals[propagator.global as usize] = (Some(self.trail.len()), scratch);
                result
            }
        }
    }

    /// Hidden singles. The tag is the bit of the value concerned.
    #[inline(always)]
    fn run_house(&mut self, id: u32, scope: &[Word], required: Mask) -> Result<(), Conflict> {
        self.ticks += 1 + scope.len() as u64 / 16;
        let mut once = 0;
        let mut twice = 0;
        let mut placed = 0;
        for &word in scope {
            let domain = self.domain(word);
            twice |= once & domain;
            once |= domain;
            placed |= bits::if_fixed(domain);
        }
        if required & !once != 0 {
            return Err(self.fail(Cause { source: id, tag: (required & !once).trailing_zeros() }));
        }
        let hidden = required & !twice & !placed;
        if hidden != 0 {
            for &word in scope {
                let own = self.domain(word) & hidden;
                if own != 0 {
                    self.keep(word, bits::lowest(own), Cause { source: id, tag: own.trailing_zeros() })?;
                }
            }
        }
        Ok(())
    }

    /// The tag is 0 for removals from the filter's own scope, and for those from common peers one more than their list.
    ///
    /// Caching the results of short filters saved under 2% of the instructions.
    #[inline(always)]
    fn run_filter(&mut self, plan: &Plan, id: u32, filter: &dyn Filter, scratch: &mut [Mask]) -> Result<(), Conflict> {
        let propagator = &plan.propagators[id as usize];
        let scope = &plan.scopes[propagator.scope];
        let cause = Cause { source: id, tag: 0 };
        self.ticks += 1 + scope.len() as u64 * if propagator.cost == Cost::Low { 0 } else { 1 };
        let (domains, scratch) = scratch.split_at_mut(scope.len());
        domains.iter_mut().zip(scope).for_each(|(domain, &word)| *domain = self.domain(word));
        let Some(required) = filter.narrow(domains, scratch) else { return Err(self.fail(cause)) };
        let before = self.trail.len();
        let mut placed = 0;
        for (scope, domains) in scope.chunks(64).zip(domains.chunks(64)) {
            let mut changed = 0;
            for (&word, &domain) in scope.iter().zip(domains).rev() {
                changed = changed << 1 | u64::from(self.domain(word) != domain);
                placed |= bits::if_fixed(domain);
            }
            bits::ones(changed).try_for_each(|place| self.keep(scope[place], domains[place], cause))?;
        }
        if propagator.idempotent {
            self.wake_others(plan.links(), id, before);
        }
        if required & !placed != 0 {
            self.clear_common_peers(plan.links(), id, domains, required & !placed)?;
        }
        Ok(())
    }

    /// An idempotent propagator need not hear of its own removals, so it passes them on itself.
    #[inline(always)]
    fn wake_others(&mut self, links: &Links, id: u32, from: usize) {
        for position in from..self.trail.len() {
            self.wake(links, self.trail[position].word);
        }
        self.agenda[id as usize / 64] &= !(1 << (id % 64));
    }

    /// A value that the scope needs leaves every word that differs from all of its possible places.
    fn clear_common_peers(&mut self, links: &Links, id: u32, domains: &[Mask], required: Mask) -> Result<(), Conflict> {
        for list in links.own_lists[id as usize].clone() {
            let unseen = !links.seen_places[list as usize] & bits::up_to(domains.len() as i64 - 1);
            let trapped = bits::ones(unseen).fold(required, |trapped, place| trapped & !domains[place]);
            let common_peers = &links.common_peers[list];
            if trapped != 0 && common_peers.iter().fold(0, |union, &word| union | self.domain(word)) & trapped != 0 {
                for &word in common_peers {
                    self.keep(word, !trapped, Cause { source: id, tag: list + 1 })?;
                }
            }
        }
        Ok(())
    }
}

impl Plan {
    /// Whether a removal is an idempotent filter's own, which has already woken the other propagators.
    #[inline(always)]
    fn is_idempotent(&self, cause: Cause) -> bool {
        cause.tag == 0 && self.propagators.get(cause.source as usize).is_some_and(|propagator| propagator.idempotent)
    }
}
