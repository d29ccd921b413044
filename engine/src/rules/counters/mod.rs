//! Counts of literals on yes-or-no words. One propagator runs all of a model's, with a counter for each, so that a
//! change to a word costs a few instructions for each rule that it is in, however long the rule is.
//!
//! A rule may have a *switch*: a literal whose truth chooses between two sets of allowed counts. That serves for a
//! condition and for a reification. All literals of a count are alike, so it is enough for domain consistency to see
//! whether the only count within reach needs every open one to hold, or none.
//!
//! Clauses on such words are counts too, except that one of two literals is kept as a pair of implications.

mod lookahead;

pub(crate) use lookahead::Lookahead;

use crate::bits::{self, Mask};
use crate::filter::{Cost, Global, Run};
use crate::lists::Lists;
use crate::model::Kind;
use crate::reason::Past;
use crate::store::{Cause, Conflict, Literal, NONE, Removal, Store, Word};
use crate::{Lit, Model};

/// A set of counts is one bit set, so a rule has at most this many literals.
pub(crate) const LONGEST: usize = 63;
/// A change to a rule with at most this many open literals makes them worth probing again.
const MOST_PROBED: u32 = 4;
/// What a rule with one open literal would add to its weight.
const RULE_WEIGHT: f32 = 16.0;

/// A counter packs three numbers: the literals that hold, those that are open, and the state of the switch.
const HOLDING: u32 = 1;
const OPEN: u32 = 1 << 8;
const SWITCH: u32 = 1 << 16;
const SWITCH_OPEN: usize = 0;
const SWITCH_OFF: usize = 1;
const SWITCH_ON: usize = 2;
/// The counter of a rule that has nothing more to say.
const SETTLED: u32 = 3 * SWITCH;

/// Marks the tag of an implication, whose other bits are the literal that held. Any other tag is a rule.
const IMPLIED: u32 = 1 << 31;

/// A literal as twice its word, plus the bit at which it holds. Its opposite differs in the last bit.
type Code = u32;

fn word_of(code: Code) -> Word {
    code >> 1
}

fn values_of(code: Code) -> Mask {
    1 << (code & 1)
}

struct Rule {
    /// The counts that are allowed, for each state of the switch.
    allowed: [u64; 3],
    /// `NONE` counts as a switch that is on.
    switch: Code,
}

/// The rules of a model, as they are posted.
#[derive(Default)]
pub(crate) struct Counts {
    rules: Vec<Rule>,
    literals: Lists<Code>,
    /// The clauses of two literals.
    pairs: Vec<[Code; 2]>,
    /// The open literals of the rule that is being posted.
    pending: Vec<Code>,
    /// For each word, the last rule that begins with it.
    last_begun: Vec<u32>,
}

impl Counts {
    /// Adds a rule over the pending literals, unless the last that began alike implies it. A cycle's rule about the
    /// degree of a node often repeats one that is already there.
    fn push(&mut self, rule: Rule, words: usize) {
        if let Some(&first) = self.pending.first() {
            if self.last_begun.len() < words {
                // A model mostly has a rule or two for each word, and growing by steps would copy them all.
                let more = words - self.last_begun.len();
                self.rules.reserve(2 * more);
                self.literals.reserve(2 * more, 8 * more);
                self.last_begun.resize(words, NONE);
            }
            let last = std::mem::replace(&mut self.last_begun[word_of(first) as usize], self.rules.len() as u32);
            let allowed = rule.allowed[SWITCH_OFF] & rule.allowed[SWITCH_ON];
            let is_stricter = |earlier: &Rule| earlier.allowed[SWITCH_OPEN] & !allowed == 0;
            if self.rules.get(last as usize).is_some_and(is_stricter) && self.literals[last] == self.pending[..] {
                self.last_begun[word_of(first) as usize] = last;
                return;
            }
        }
        self.rules.push(rule);
        self.literals.push(self.pending.iter().copied());
    }
}

impl Model {
    /// `None` if the literal's word has values other than its first two.
    #[inline(always)]
    fn code_or_truth(&self, lit: Lit) -> Option<Result<Code, bool>> {
        let Some(Literal { word, values }) = lit.as_literal() else { return Some(Err(lit == Lit::TRUE)) };
        let domain = *self.domains.get(word as usize)?;
        match domain & values {
            held @ (0b01 | 0b10) if domain == 0b11 => Some(Ok(2 * word + held as u32 / 2)),
            0 => Some(Err(false)),
            held => (held == domain).then_some(Err(true)),
        }
    }

    /// Requires that the number of literals that hold is in the first set if the switch is false, and in the second if
    /// it is true. Posts nothing and returns false unless they are all on yes-or-no words, and few enough.
    pub(crate) fn try_post_count(&mut self, literals: &[Lit], switch: Lit, allowed: [u64; 2]) -> bool {
        let Some(switch) = self.code_or_truth(switch).filter(|_| literals.len() <= LONGEST) else { return false };
        let mut holding = 0;
        self.counts.pending.clear();
        for &lit in literals {
            match self.code_or_truth(lit) {
                Some(Ok(code)) => self.counts.pending.push(code),
                Some(Err(holds)) => holding += u32::from(holds),
                None => return false,
            }
        }
        let reachable = bits::up_to(self.counts.pending.len() as i64);
        let [off, on] = allowed.map(|counts| counts >> holding & reachable);
        let rule = match switch {
            Ok(switch) => Rule { allowed: [off | on, off, on], switch },
            Err(is_on) => Rule { allowed: [if is_on { on } else { off }; 3], switch: NONE },
        };
        if rule.allowed[SWITCH_OFF] & rule.allowed[SWITCH_ON] != reachable {
            self.counts.push(rule, self.domains.len());
        }
        true
    }

    /// Like [`Self::try_post_count`], for a clause.
    #[inline]
    pub(crate) fn try_post_clause(&mut self, literals: &[Lit]) -> bool {
        if literals.len() > LONGEST {
            return false;
        }
        self.counts.pending.clear();
        for &lit in literals {
            match self.code_or_truth(lit) {
                Some(Ok(code)) => self.counts.pending.push(code),
                Some(Err(true)) => return true,
                Some(Err(false)) => {}
                None => return false,
            }
        }
        match self.counts.pending[..] {
            [] => self.impossible = true,
            [only] => self.keep(word_of(only), values_of(only)),
            [a, b] if word_of(a) == word_of(b) => return false,
            [a, b] => self.counts.pairs.push([a, b]),
            ref longer => {
                let rule = Rule { allowed: [bits::span(1, longer.len() as i64); 3], switch: NONE };
                self.counts.push(rule, self.domains.len());
            }
        }
        true
    }

    /// Like [`Self::post_literals`], with less work.
    #[doc(hidden)]
    #[inline]
    pub fn post_pair(&mut self, pair: [Lit; 2]) {
        match (self.code_or_truth(pair[0]), self.code_or_truth(pair[1])) {
            (Some(Ok(a)), Some(Ok(b))) if word_of(a) != word_of(b) => self.counts.pairs.push([a, b]),
            _ => self.post_literals(&pair),
        }
    }

    /// Posts the propagator for the counts so far.
    pub(crate) fn finish_counts(&mut self) {
        if self.counts.rules.is_empty() && self.counts.pairs.is_empty() {
            return;
        }
        let Counts { rules, literals, pairs, .. } = std::mem::take(&mut self.counts);
        let each_rule = || rules.iter().zip(literals.iter()).zip(0..);
        let uses = Lists::filled(self.domains.len(), |add| {
            for ((rule, codes), index) in each_rule() {
                for &code in codes {
                    add.push(word_of(code), Use::new(index, code, [OPEN.wrapping_neg(), HOLDING.wrapping_sub(OPEN)]));
                }
                if rule.switch != NONE {
                    let changes = [SWITCH_OFF, SWITCH_ON].map(|state| state as u32 * SWITCH);
                    add.push(word_of(rule.switch), Use::new(index, rule.switch, changes));
                }
            }
        });
        let implications = Lists::filled(2 * self.domains.len(), |add| {
            for &[a, b] in &pairs {
                add.push(a ^ 1, b);
                add.push(b ^ 1, a);
            }
        });
        let first_slot = self.slots.len() as u32;
        self.slots.resize(self.slots.len() + rules.len(), SETTLED);
        let counters = Counters { rules, literals, uses, implications, first_slot };
        let scope: Vec<Word> = (0..self.domains.len() as Word).filter(|&word| counters.reads(word)).collect();
        self.post_kind(scope, Kind::Global(Box::new(counters)));
    }
}

/// A word's place in a rule.
#[derive(Clone, Copy, Default)]
struct Use {
    rule: u32,
    /// What is added to the counter, for each bit that the word can take.
    changes: [u32; 2],
}

impl Use {
    /// From the changes when the literal fails and when it holds.
    fn new(rule: u32, code: Code, [fails, holds]: [u32; 2]) -> Self {
        Self { rule, changes: if code & 1 == 1 { [fails, holds] } else { [holds, fails] } }
    }
}

pub struct Counters {
    rules: Vec<Rule>,
    literals: Lists<Code>,
    uses: Lists<Use>,
    /// For each literal, those that it implies.
    implications: Lists<Code>,
    /// From here on, the slots hold each rule's counter.
    first_slot: u32,
}

/// The allowed counts from `holding` to `holding + open`, with the first as bit 0.
#[inline(always)]
fn within_reach(allowed: u64, holding: u32, open: u32) -> u64 {
    allowed >> holding & u64::MAX >> (63 - open)
}

/// What some domains say of a rule. Bit `n` of a set stands for its literal `n`.
struct Reading {
    counter: u32,
    holding: u64,
    open: u64,
}

impl Reading {
    #[inline(always)]
    fn new(rule: &Rule, codes: &[Code], domain: impl Fn(Word) -> Mask) -> Self {
        let switch = match rule.switch {
            NONE => SWITCH_ON,
            code if domain(word_of(code)) == 0b11 => SWITCH_OPEN,
            code if domain(word_of(code)) == values_of(code) => SWITCH_ON,
            _ => SWITCH_OFF,
        };
        let mut reading = Self { counter: switch as u32 * SWITCH, holding: 0, open: 0 };
        for &code in codes.iter().rev() {
            let domain = domain(word_of(code));
            let holds = domain == values_of(code);
            let is_open = domain == 0b11;
            // A portable build has no instruction that counts bits.
            reading.counter += u32::from(holds) * HOLDING + u32::from(is_open) * OPEN;
            reading.holding = reading.holding << 1 | u64::from(holds);
            reading.open = reading.open << 1 | u64::from(is_open);
        }
        reading
    }
}

/// The literals that hold, those that are open, and the state of the switch.
#[inline(always)]
fn unpack(counter: u32) -> (u32, u32, usize) {
    (counter % 64, counter / OPEN % 64, (counter / SWITCH % 4) as usize)
}

/// What a rule needs, going by its counter.
#[derive(PartialEq, Eq)]
enum Need {
    Nothing,
    /// It holds whatever happens.
    Retiring,
    /// It forces something, or fails.
    Enforcing,
}

impl Rule {
    #[inline(always)]
    fn need(&self, counter: u32) -> Need {
        let (holding, open, switch) = unpack(counter);
        let reach = |state: usize| within_reach(self.allowed[state], holding, open);
        let mut surely = reach(switch);
        let counts = surely;
        if switch == SWITCH_OPEN {
            if reach(SWITCH_OFF) == 0 || reach(SWITCH_ON) == 0 {
                return Need::Enforcing;
            }
            surely = reach(SWITCH_OFF) & reach(SWITCH_ON);
        }
        let ends = 1 | 1 << open;
        if surely == within_reach(u64::MAX, 0, open) {
            Need::Retiring
        } else if counts & !ends == 0 && counts != ends {
            Need::Enforcing
        } else {
            Need::Nothing
        }
    }
}

impl Counters {
    /// Adds weight to the words of the rules that have few open literals, which are the best to guess at first.
    pub fn add_weights(&self, store: &Store, weights: &mut [f32]) {
        for (codes, slot) in self.literals.iter().zip(self.first_slot..) {
            let counter = store.slot(slot);
            if counter != SETTLED {
                let share = RULE_WEIGHT / unpack(counter).1.max(1).pow(2) as f32;
                codes.iter().for_each(|&code| weights[word_of(code) as usize] += share);
            }
        }
    }

    fn reads(&self, word: Word) -> bool {
        let implies = |code: Code| !self.implications[code].is_empty();
        !self.uses[word].is_empty() || implies(2 * word) || implies(2 * word + 1)
    }

    /// Draws a rule's consequences from the domains, which may be ahead of its counter. A failure is put down to the
    /// word that has just changed, if there is one.
    fn enforce(&self, index: u32, changed: Word, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let rule = &self.rules[index as usize];
        let codes = &self.literals[index];
        let cause = Cause { source: id, tag: index };
        let reading = Reading::new(rule, codes, |word| store.domain(word));
        let (holding, open, switch) = unpack(reading.counter);
        let reach = |state: usize| within_reach(rule.allowed[state], holding, open);
        let counts = reach(switch);
        if counts == 0 {
            return if changed == NONE {
                Err(store.fail(cause))
            } else {
                store.keep(changed, !store.domain(changed), cause)
            };
        }
        if switch == SWITCH_OPEN && (reach(SWITCH_OFF) == 0 || reach(SWITCH_ON) == 0) {
            let switch = rule.switch ^ u32::from(reach(SWITCH_ON) == 0);
            store.keep(word_of(switch), values_of(switch), cause)?;
        }
        if counts == 1 || counts == 1 << open {
            let flip = u32::from(counts == 1);
            for code in bits::ones(reading.open).map(|place| codes[place] ^ flip) {
                store.keep(word_of(code), values_of(code), cause)?;
            }
            store.set_slot(self.first_slot + index, SETTLED);
        }
        Ok(())
    }

    #[inline(always)]
    fn imply(&self, held: Code, id: u32, store: &mut Store) -> Result<(), Conflict> {
        let cause = Cause { source: id, tag: IMPLIED | held };
        self.implications[held].iter().try_for_each(|&code| store.keep(word_of(code), values_of(code), cause))
    }

    fn start(&self, id: u32, store: &mut Store) -> Result<(), Conflict> {
        for ((rule, codes), slot) in self.rules.iter().zip(self.literals.iter()).zip(self.first_slot..) {
            let switch = if rule.switch == NONE { SWITCH_ON } else { SWITCH_OPEN };
            store.set_first_slot(slot, codes.len() as u32 * OPEN + switch as u32 * SWITCH);
        }
        let is_decided = |word: &Word| bits::is_fixed(store.domain(*word)) && self.reads(*word);
        let held = (0..self.uses.len() as Word).filter(is_decided).map(|word| 2 * word + store.domain(word) as u32 / 2);
        let held: Vec<Code> = held.collect();
        for &code in &held {
            for &Use { rule, changes } in &self.uses[word_of(code)] {
                let slot = self.first_slot + rule;
                store.set_first_slot(slot, store.slot(slot).wrapping_add(changes[code as usize & 1]));
            }
        }
        self.meet_needs(id, store)?;
        held.into_iter().try_for_each(|code| self.imply(code, id, store))
    }

    /// Looks at every rule, at the root.
    fn meet_needs(&self, id: u32, store: &mut Store) -> Result<(), Conflict> {
        for ((rule, index), slot) in self.rules.iter().zip(0..).zip(self.first_slot..) {
            let counter = store.slot(slot);
            match if counter == SETTLED { Need::Nothing } else { rule.need(counter) } {
                Need::Nothing => {}
                Need::Retiring => store.set_first_slot(slot, SETTLED),
                Need::Enforcing => self.enforce(index, NONE, id, store)?,
            }
        }
        Ok(())
    }
}

impl Global for Counters {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        let mut next = run.seen.unwrap_or(store.trail.len());
        if run.seen.is_none() {
            self.start(run.id, store)?;
        }
        while let Some(entry) = store.trail.get(next) {
            next += 1;
            let word = entry.word;
            // It has lost bit 0, and so takes bit 1, or the reverse.
            let taken = (entry.values & 1) as usize;
            self.imply(2 * word + taken as u32, run.id, store)?;
            let uses = &self.uses[word];
            store.ticks += uses.len() as u64 / 2;
            for &Use { rule, changes } in uses {
                let counter = store.slot(self.first_slot + rule);
                if counter == SETTLED {
                    continue;
                }
                let counter = counter.wrapping_add(changes[taken]);
                let need = self.rules[rule as usize].need(counter);
                store.set_slot(self.first_slot + rule, if need == Need::Retiring { SETTLED } else { counter });
                if need == Need::Enforcing {
                    self.enforce(rule, word, run.id, store)?;
                }
            }
        }
        Ok(())
    }

    /// Just enough literals, holding and failing, to keep the count inside the gap between two allowed ones.
    fn explain(&self, word: Word, values: Mask, tag: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        if tag & IMPLIED != 0 {
            return reason.push(Removal { word: word_of(tag ^ IMPLIED), values: values_of(tag ^ 1) });
        }
        let rule = &self.rules[tag as usize];
        let codes = &self.literals[tag];
        let reading = Reading::new(rule, codes, |other| if other == word { values & 0b11 } else { past.domain(other) });
        let (least, open, switch) = unpack(reading.counter);
        let mut allowed = rule.allowed[SWITCH_OPEN];
        let mut cite = |code: Code| reason.push(Removal { word: word_of(code), values: values_of(code ^ 1) });
        let is_free = |code: Code| word_of(code) == word || past.root[word_of(code) as usize] != 0b11;
        if rule.switch != NONE && (is_free(rule.switch) || within_reach(allowed, least, open) != 0) {
            allowed = rule.allowed[switch];
            if !is_free(rule.switch) && switch != SWITCH_OPEN {
                cite(rule.switch ^ u32::from(switch == SWITCH_OFF));
            }
        }
        let below = allowed & bits::up_to(i64::from(least) - 1);
        let above = allowed & !bits::up_to(i64::from(least + open));
        let holding_needed = 64 - below.leading_zeros();
        let failing_needed = (codes.len() as u32 + 1).saturating_sub(above.trailing_zeros());
        let failing = bits::up_to(codes.len() as i64 - 1) & !reading.holding & !reading.open;
        let mut cite_enough = |places: u64, count: u32, needed: u32, flip: u32| {
            let known = bits::ones(if needed > 0 { places } else { 0 }).map(|place| codes[place] ^ flip);
            known.filter(|&code| !is_free(code)).skip(count.saturating_sub(needed) as usize).for_each(&mut cite);
        };
        cite_enough(reading.holding, least, holding_needed, 0);
        cite_enough(failing, codes.len() as u32 - least - open, failing_needed, 1);
    }

    fn scratch_len(&self) -> usize {
        0
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn as_counters(&self) -> Option<&Counters> {
        Some(self)
    }

    fn wants_probing(&self) -> bool {
        true
    }

    fn visit_neighbours(&self, word: Word, store: &Store, visit: &mut dyn FnMut(Word)) {
        for &Use { rule, .. } in &self.uses[word] {
            let counter = store.slot(self.first_slot + rule);
            if counter != SETTLED && counter / OPEN % 64 <= MOST_PROBED {
                self.literals[rule].iter().for_each(|&code| visit(word_of(code)));
                let switch = self.rules[rule as usize].switch;
                if switch != NONE {
                    visit(word_of(switch));
                }
            }
        }
    }
}
