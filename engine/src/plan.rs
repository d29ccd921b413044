//! A model laid out for search. It never changes, and threads share it.

use crate::bits::{self, Mask};
use crate::digits::Positional;
use crate::filter::{Cost, Global};
use crate::lists::Lists;
use crate::model::{Kind, Model, Wide};
use crate::projection::Projection;
use crate::rules::{ELSEWHERE, LockedCandidates, Matching};
use crate::store::{NONE, Store, Word};
use crate::{Config, Heuristic, ModelError, Value, presolve};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub struct Propagator {
    pub kind: Kind,
    /// Its list in [`Plan::scopes`].
    pub scope: u32,
    pub cost: Cost,
    pub idempotent: bool,
    /// Its entries in [`Plan::common_peers`].
    pub common_peers: std::ops::Range<u32>,
    /// For a global rule, its number among them.
    pub global: u32,
}

impl Propagator {
    /// Whether it only strengthens a house or a group, and is no rule of its own.
    pub fn is_implied(&self) -> bool {
        matches!(self.cost, Cost::Implied | Cost::Optional)
    }
}

/// Propagators to wake: bits of one word of the agenda.
#[derive(Clone, Copy, Default)]
pub struct Wake {
    pub index: u32,
    pub propagators: u64,
}

pub struct Plan {
    lowest: Value,
    variables: Vec<Word>,
    wide: BTreeMap<usize, Wide>,
    /// For each word, the words that must differ from it.
    pub peers: Lists<Word>,
    /// Cheapest first.
    pub propagators: Vec<Propagator>,
    pub scopes: Lists<Word>,
    houses: OnceLock<Lists<u32>>,
    /// For each word, the propagators to run when it changes.
    pub wakes: Lists<Wake>,
    /// The same as whole agendas, which is quicker, if the agenda has at most two words; otherwise empty.
    pub short_wakes: Vec<[u64; 2]>,
    /// For each propagator, the bits in its word of the agenda that cost no more than it does.
    pub as_cheap: Vec<u64>,
    /// Lists of words outside a scope that all differ from the same places in it.
    pub common_peers: Lists<Word>,
    /// For each of those lists, a bit for each such place.
    pub seen_places: Vec<u64>,
    /// `None` unless the model has auxiliary variables.
    pub projection: Option<Projection>,
    /// The integers that are held as digits, in the order of their words.
    pub positional: Vec<Positional>,
    pub config: Config,
}

impl Plan {
    /// The plan and the store at its first fixpoint, or `None` if that already shows that there is no solution.
    pub fn prepare(mut model: Model, config: &Config) -> Result<Option<(Arc<Self>, Store)>, ModelError> {
        model.finish();
        if let Some(fault) = model.fault {
            return Err(fault);
        }
        if model.impossible {
            return Ok(None);
        }
        if let Some((&index, _)) = model.wide.iter().find(|(_, wide)| wide.words.is_empty()) {
            return Err(ModelError::TooWide(index));
        }
        let mut groups = std::mem::take(&mut model.groups);
        if config.uses(Heuristic::Presolve) {
            let Some(open_groups) = presolve::settle(&mut model.domains, groups) else { return Ok(None) };
            groups = open_groups;
        }
        strengthen_groups(&mut model, &groups, config);
        let mut plan = Self {
            lowest: model.lowest(),
            variables: model.variables,
            wide: model.wide,
            peers: peers(&model.domains, &groups),
            propagators: order(model.kinds, &model.scopes),
            scopes: model.scopes,
            houses: OnceLock::new(),
            wakes: Lists::default(),
            short_wakes: Vec::new(),
            as_cheap: Vec::new(),
            common_peers: Lists::default(),
            seen_places: Vec::new(),
            projection: None,
            positional: model.positional,
            config: config.clone(),
        };
        plan.find_cost_classes();
        plan.find_wakes(&model.domains);
        if config.uses(Heuristic::RequiredValues) {
            plan.find_common_peers(&model.domains);
        }
        plan.projection = Projection::new(&plan, &model.auxiliary);
        let mut store = Store::new(&plan, model.domains, model.slots);
        if store.start(&plan).is_err() {
            return Ok(None);
        }
        Ok(Some((Arc::new(plan), store)))
    }

    pub fn global_rules(&self) -> impl Iterator<Item = &dyn Global> {
        self.propagators.iter().filter_map(|propagator| match &propagator.kind {
            Kind::Global(rule) => Some(rule.as_ref()),
            _ => None,
        })
    }

    /// For each word, the scopes of the houses that it is in. Few searches ask, so it is built on first use.
    #[inline]
    pub fn houses(&self) -> &Lists<u32> {
        self.houses.get_or_init(|| {
            let houses = self.propagators.iter().filter(|propagator| matches!(propagator.kind, Kind::House(_)));
            let members = houses.flat_map(|house| self.scopes[house.scope].iter().map(|&word| (word, house.scope)));
            Lists::grouped(self.word_count(), members)
        })
    }

    /// Whether every rule is an all-different group or a house.
    pub fn is_all_houses(&self) -> bool {
        self.propagators.iter().all(|propagator| propagator.is_implied() || matches!(propagator.kind, Kind::House(_)))
    }

    /// Whether some word lies in more than two houses, as in a Sudoku and not in a Latin square.
    pub fn has_third_houses(&self) -> bool {
        self.houses().iter().any(|houses| houses.len() > 2)
    }

    pub fn word_count(&self) -> usize {
        self.peers.len()
    }

    pub fn variable_count(&self) -> usize {
        self.variables.len()
    }

    /// The variables that are not auxiliary.
    pub fn answer_variables(&self) -> impl Iterator<Item = usize> {
        let is_auxiliary = |variable| self.projection.as_ref().is_some_and(|answer| answer.is_auxiliary(variable));
        (0..self.variable_count()).filter(move |&variable| !is_auxiliary(variable))
    }

    /// Appends the value of each variable, given domains that are all fixed.
    pub fn decode(&self, domains: &[Mask], values: &mut Vec<Value>) {
        values.extend(self.variables.iter().enumerate().map(|(index, &word)| match word {
            NONE => self.values_of(index, domains).next().unwrap_or_default(),
            _ => self.lowest + bits::first(domains[word as usize]) as Value,
        }));
    }

    /// The words that hold a variable, each with the bits that are values and the value of its bit 0.
    pub fn words_of(&self, variable: usize) -> impl Iterator<Item = (Word, Mask, Value)> {
        let plain = Some((self.variables[variable], Mask::MAX, self.lowest)).filter(|&(word, ..)| word != NONE);
        let wide = self.wide.get(&variable).into_iter().flat_map(|wide| &wide.words);
        plain.into_iter().chain(wide.map(|&(word, first)| (word, !ELSEWHERE, first)))
    }

    /// The values of a variable whose bits are set in `masks`.
    pub fn values_of(&self, variable: usize, masks: &[Mask]) -> impl Iterator<Item = Value> {
        self.words_of(variable).flat_map(|(word, real, first)| {
            bits::ones(masks[word as usize] & real).map(move |bit| first + bit as Value)
        })
    }

    #[inline]
    pub fn is_fixed(&self, variable: usize, domains: &[Mask]) -> bool {
        match self.variables[variable] {
            NONE => self.values_of(variable, domains).nth(1).is_none(),
            word => bits::is_fixed(domains[word as usize]),
        }
    }

    fn find_cost_classes(&mut self) {
        for class in self.propagators.chunks(64).flat_map(|word| word.chunk_by(|a, b| a.cost == b.cost)) {
            let end = self.as_cheap.len() + class.len();
            self.as_cheap.resize(end, bits::up_to((end as i64 - 1) % 64));
        }
    }

    fn find_wakes(&mut self, domains: &[Mask]) {
        let watched = self.propagators.iter().zip(0u32..).flat_map(|(propagator, id)| {
            let open = self.scopes[propagator.scope].iter().filter(|&&word| !bits::is_fixed(domains[word as usize]));
            open.map(move |&word| (word, id))
        });
        self.wakes.reserve(domains.len(), domains.len());
        for ids in Lists::grouped(domains.len(), watched).iter() {
            self.wakes.push(ids.chunk_by(|a, b| a / 64 == b / 64).map(|run| Wake {
                index: run[0] / 64,
                propagators: run.iter().fold(0, |mask, id| mask | 1 << (id % 64)),
            }));
        }
        if self.propagators.len() <= 128 {
            self.short_wakes = vec![[0; 2]; domains.len()];
            for (short, wakes) in self.short_wakes.iter_mut().zip(self.wakes.iter()) {
                wakes.iter().for_each(|wake| short[wake.index as usize] = wake.propagators);
            }
        }
    }

    fn find_common_peers(&mut self, domains: &[Mask]) {
        // For each word, the places of the scope that it differs from.
        let mut seen = Vec::new();
        let mut found = Vec::new();
        for propagator in &mut self.propagators {
            let scope = &self.scopes[propagator.scope];
            if !matches!(&propagator.kind, Kind::Filter(filter) if filter.reports_required()) || scope.len() > 64 {
                continue;
            }
            seen.resize(domains.len(), 0u64);
            for (place, &word) in scope.iter().enumerate() {
                for &peer in &self.peers[word] {
                    if seen[peer as usize] == 0 {
                        found.push((0, peer));
                    }
                    seen[peer as usize] |= 1 << place;
                }
            }
            scope.iter().for_each(|&word| seen[word as usize] = 0);
            found.retain_mut(|(places, word)| {
                *places = std::mem::take(&mut seen[*word as usize]);
                *places & places.wrapping_sub(1) != 0
            });
            found.sort_unstable();
            let start = self.common_peers.len() as u32;
            for alike in found.chunk_by(|a, b| a.0 == b.0) {
                self.seen_places.push(alike[0].0);
                self.common_peers.push(alike.iter().map(|&(_, word)| word));
            }
            propagator.common_peers = start..self.common_peers.len() as u32;
            found.clear();
        }
    }
}

/// Posts what all-different groups imply. One with no value to spare is a *house*: it must hold them all.
fn strengthen_groups(model: &mut Model, groups: &Lists<Word>, config: &Config) {
    let mut houses = Vec::new();
    for group in groups.iter() {
        let values = group.iter().fold(0, |union, &word| union | model.domains[word as usize]);
        if values.count_ones() as usize == group.len() && group.len() > 2 {
            if config.uses(Heuristic::HiddenSingles) {
                model.post_kind(group.iter().copied(), Kind::House(values));
            }
            houses.push(group);
        }
        if group.len() >= config.thresholds.smallest_matched_group && config.uses(Heuristic::Matching) {
            model.post_filter(group.iter().copied(), Box::new(Matching));
        }
    }
    if config.uses(Heuristic::LockedCandidates)
        && let Some(rule) = LockedCandidates::new(&houses, &model.domains)
    {
        let mut words = houses.concat();
        words.sort_unstable();
        words.dedup();
        model.post_kind(words, Kind::Global(Box::new(rule)));
    }
}

fn peers(domains: &[Mask], groups: &Lists<Word>) -> Lists<Word> {
    if groups.len() == 0 {
        return Lists::filled(domains.len(), |_| {});
    }
    let members = groups.iter().zip(0u32..).flat_map(|(group, index)| group.iter().map(move |&word| (word, index)));
    let mut peers = Lists::default();
    peers.reserve(domains.len(), groups.iter().map(|group| group.len().pow(2)).sum());
    // For each word, the last word among whose peers it was put.
    let mut listed_for = vec![NONE; domains.len()];
    for (memberships, word) in Lists::grouped(domains.len(), members).iter().zip(0u32..) {
        listed_for[word as usize] = word;
        peers.push(memberships.iter().flat_map(|&group| &groups[group]).copied().filter(|&peer| {
            domains[peer as usize] & domains[word as usize] != 0
                && std::mem::replace(&mut listed_for[peer as usize], word) != word
        }));
    }
    peers
}

fn order(kinds: Vec<Kind>, scopes: &Lists<Word>) -> Vec<Propagator> {
    let mut globals = 0;
    let describe = |(kind, scope): (Kind, u32)| {
        let repeats = |words: &[Word]| words.iter().enumerate().any(|(place, word)| words[..place].contains(word));
        let (cost, idempotent, global) = match &kind {
            // Taking turns with the sums saves running each house again after every one of them.
            Kind::House(_) => (Cost::Medium, false, NONE),
            Kind::Filter(filter) => (filter.cost(), filter.is_idempotent() && !repeats(&scopes[scope]), NONE),
            Kind::Global(rule) => {
                globals += 1;
                (rule.cost(), false, globals - 1)
            }
        };
        Propagator { kind, scope, cost, idempotent, common_peers: 0..0, global }
    };
    let mut propagators: Vec<Propagator> = kinds.into_iter().zip(0..).map(describe).collect();
    propagators.sort_by_key(|propagator| {
        (propagator.cost, if propagator.cost == Cost::Low { 0 } else { scopes[propagator.scope].len() })
    });
    propagators
}
