//! A model laid out for search. It never changes, and threads share it.

use crate::bits::{self, Mask};
use crate::copying::Layout;
use crate::digits::Positional;
use crate::filter::{Cost, Global};
use crate::links::Links;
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
    /// For a global rule, its number among them.
    pub global: u32,
}

impl Propagator {
    /// Whether it only strengthens a house or a group, and is no rule of its own.
    pub fn is_implied(&self) -> bool {
        matches!(self.cost, Cost::Implied | Cost::Optional)
    }
}

pub struct Plan {
    lowest: Value,
    variables: Vec<Word>,
    wide: BTreeMap<usize, Wide>,
    words: usize,
    /// Sets of words that all differ.
    pub groups: Lists<Word>,
    /// Cheapest first.
    pub propagators: Vec<Propagator>,
    pub scopes: Lists<Word>,
    houses: OnceLock<Lists<u32>>,
    links: OnceLock<Links>,
    /// The tables for depth-first search by copying, if that is how it runs.
    pub layout: Option<Layout>,
    /// `None` unless the model has auxiliary variables.
    pub projection: Option<Projection>,
    /// The integers that are held as digits, in the order of their words.
    pub positional: Vec<Positional>,
    pub config: Config,
}

impl Plan {
    /// The plan and the store at its first fixpoint, or `None` if that already shows that there is no solution.
    pub fn prepare(model: Model, config: &Config) -> Result<Option<(Arc<Self>, Store)>, ModelError> {
        Self::lay_out(model, config, false)
    }

    /// The same for the portfolio, whose depth-first search copies a small model in place of keeping a trail.
    pub fn for_portfolio(model: Model, config: &Config) -> Result<Option<(Arc<Self>, Store)>, ModelError> {
        Self::lay_out(model, config, config.uses(Heuristic::Copying) && config.uses(Heuristic::DepthFirst))
    }

    fn lay_out(mut model: Model, config: &Config, may_copy: bool) -> Result<Option<(Arc<Self>, Store)>, ModelError> {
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
        let houses = strengthen_groups(&mut model, &groups, config);
        let copies = may_copy && Layout::suits(&model);
        if !copies && config.uses(Heuristic::LockedCandidates) {
            post_locked_candidates(&mut model, &houses);
        }
        let mut plan = Self {
            lowest: model.lowest(),
            variables: model.variables,
            wide: model.wide,
            words: model.domains.len(),
            groups,
            propagators: order(model.kinds, &model.scopes),
            scopes: model.scopes,
            houses: OnceLock::new(),
            links: OnceLock::new(),
            layout: None,
            projection: None,
            positional: model.positional,
            config: config.clone(),
        };
        plan.projection = Projection::new(&plan, &model.auxiliary);
        let mut store = Store::new(&plan, model.domains, model.slots);
        let started = if copies {
            Layout::start(&plan, &mut store).map(|layout| plan.layout = Some(layout))
        } else {
            plan.links = Links::new(&plan, &store.domains).into();
            store.start(&plan)
        };
        store.backs_off = config.uses(Heuristic::Backoff);
        Ok(started.ok().map(|()| (Arc::new(plan), store)))
    }

    /// A search by copying needs none until CDCL joins it.
    #[inline]
    pub fn links(&self) -> &Links {
        self.links.get_or_init(|| Links::new(self, &self.layout.iter().flat_map(Layout::root).collect::<Vec<_>>()))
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
        self.words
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
}

/// Posts what all-different groups imply. One with no value to spare is a *house*: it must hold them all.
/// Returns the houses.
fn strengthen_groups<'a>(model: &mut Model, groups: &'a Lists<Word>, config: &Config) -> Vec<&'a [Word]> {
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
    houses
}

fn post_locked_candidates(model: &mut Model, houses: &[&[Word]]) {
    if let Some(rule) = LockedCandidates::new(houses, &model.domains) {
        let mut words = houses.concat();
        words.sort_unstable();
        words.dedup();
        model.post_kind(words, Kind::Global(Box::new(rule)));
    }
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
        Propagator { kind, scope, cost, idempotent, global }
    };
    let mut propagators: Vec<Propagator> = kinds.into_iter().zip(0..).map(describe).collect();
    propagators.sort_by_key(|propagator| {
        (propagator.cost, if propagator.cost == Cost::Low { 0 } else { scopes[propagator.scope].len() })
    });
    propagators
}
