//! Variables and rules, as they are declared.

use crate::bits::{self, Mask};
use crate::digits::Positional;
use crate::filter::{Filter, Global};
use crate::lists::Lists;
use crate::rules::{Counts, ELSEWHERE, WideGroup};
use crate::store::{Literal, NONE, Word};
use crate::{Lit, ModelError, Rule, Value};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// A variable of a [`Model`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    /// The variable's place in a solution: variables are numbered in the order they were made.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The variable that was made this many later.
    pub(crate) fn after(self, steps: u32) -> Self {
        Self(self.0 + steps)
    }
}

/// A variable too wide for one word.
#[derive(Clone, Debug)]
pub(crate) struct Wide {
    pub range: RangeInclusive<Value>,
    /// If it has been restricted, the values that are left.
    pub listed: Option<Vec<Value>>,
    /// The words that hold it, each with the value of its bit 0. For a plain [`Var`], empty until a path takes it.
    pub words: SmallVec<[(Word, Value); 2]>,
}

/// The forms in which the searches run a rule.
pub(crate) enum Kind {
    /// Each of these values occurs in the scope.
    House(Mask),
    Filter(Box<dyn Filter>),
    Global(Box<dyn Global>),
}

/// The words that a propagator reads.
pub(crate) type Scope = SmallVec<[Word; 12]>;

/// A set of variables and rules.
///
/// Add rules that make variables differ before sums and products: these use what is known to differ to deduce more.
pub struct Model {
    lowest: Value,
    /// For each word, the values that it has left.
    pub(crate) domains: Vec<Mask>,
    /// For each variable its word, or `NONE` if it is wide.
    pub(crate) variables: Vec<Word>,
    /// The wide variables, by their index.
    pub(crate) wide: BTreeMap<usize, Wide>,
    /// Sets of words that all differ.
    pub(crate) groups: Lists<Word>,
    /// For each word, the groups that it is in.
    memberships: Vec<SmallVec<[u32; 4]>>,
    /// The propagators, and at the same index in `scopes` the words of each.
    pub(crate) kinds: Vec<Kind>,
    pub(crate) scopes: Lists<Word>,
    /// Starting values of the numbers that global rules keep, which are restored on backtracking.
    pub(crate) slots: Vec<u32>,
    /// The words that do not tell solutions apart. Those of auxiliary variables are added by [`Self::finish`].
    pub(crate) auxiliary: Vec<Word>,
    pub(crate) auxiliary_variables: Vec<Var>,
    /// The integers that are held as digits.
    pub(crate) positional: Vec<Positional>,
    /// Clauses, counts and wide groups wait here, since one propagator runs all of each kind.
    pub(crate) clauses: Option<Lists<Literal>>,
    pub(crate) counts: Counts,
    pub(crate) wide_groups: Vec<WideGroup>,
    constant_word: Option<Word>,
    pub(crate) spans: crate::rules::Spans,
    /// Whether it is already known that there is no solution.
    pub(crate) impossible: bool,
    /// The first fault, which a search reports.
    pub(crate) fault: Option<ModelError>,
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Model").field("variables", &self.variables.len()).finish_non_exhaustive()
    }
}

impl Model {
    /// An empty model whose plain variables take values from `lowest` to `lowest + 63`. Only those of a
    /// [`ConsecutiveAdjacency`](crate::rules::ConsecutiveAdjacency) may go higher. [`Self::integer`] takes any range.
    pub fn new(lowest: Value) -> Self {
        Self {
            lowest,
            domains: Vec::new(),
            variables: Vec::new(),
            wide: BTreeMap::new(),
            groups: Lists::default(),
            memberships: Vec::new(),
            kinds: Vec::new(),
            scopes: Lists::default(),
            slots: Vec::new(),
            auxiliary: Vec::new(),
            auxiliary_variables: Vec::new(),
            positional: Vec::new(),
            clauses: None,
            counts: Counts::default(),
            wide_groups: Vec::new(),
            constant_word: None,
            spans: Default::default(),
            impossible: false,
            fault: None,
        }
    }

    /// Makes room for about this many more variables.
    #[doc(hidden)]
    pub fn reserve(&mut self, variables: usize) {
        self.domains.reserve(variables);
        self.variables.reserve(variables);
    }

    /// Makes a variable.
    #[inline]
    pub fn variable(&mut self, values: RangeInclusive<Value>) -> Var {
        let index = self.variables.len();
        let low = self.bit(*values.start());
        let high = self.bit(*values.end());
        self.impossible |= values.is_empty();
        if low < 0 {
            self.reject(ModelError::BelowLowest(index));
        }
        let word = if high > 63 {
            self.wide.insert(index, Wide { range: values, listed: None, words: SmallVec::new() });
            NONE
        } else {
            self.word(bits::span(low, high))
        };
        self.declare(word)
    }

    /// Makes the variable that a word holds, or with `NONE` a wide one.
    pub(crate) fn declare(&mut self, word: Word) -> Var {
        self.variables.push(word);
        Var(self.variables.len() as u32 - 1)
    }

    /// The variables, in the order they were made.
    pub fn variables(&self) -> impl Iterator<Item = Var> + use<> {
        (0..self.variables.len() as u32).map(Var)
    }

    /// Keeps only these values of a variable.
    pub fn restrict(&mut self, variable: Var, values: impl IntoIterator<Item = Value>) {
        if !self.accepts(&[variable]) {
            return;
        }
        let Some(wide) = self.wide.get_mut(&variable.index()) else {
            return self.keep(self.variables[variable.index()], self.mask(values));
        };
        let is_left = |value: &Value| {
            wide.range.contains(value) && wide.listed.as_ref().is_none_or(|listed| listed.contains(value))
        };
        let values: Vec<Value> = values.into_iter().filter(is_left).collect();
        if wide.words.is_empty() {
            wide.listed = Some(values);
            return;
        }
        for (word, first) in wide.words.clone() {
            let bit = |value: Value| bits::only(i64::from(value) - i64::from(first));
            let kept = values.iter().fold(0, |mask, &value| mask | bit(value));
            self.keep(word, kept | ELSEWHERE);
        }
    }

    /// Adds a rule. A fault in it is reported when the model is searched.
    pub fn add(&mut self, rule: impl Rule) {
        self.add_boxed(Box::new(rule));
    }

    /// Adds a rule whose type is not known until run time.
    pub fn add_boxed(&mut self, rule: Box<dyn Rule>) {
        if self.accepts(rule.scope()) {
            rule.post(self);
        }
    }

    /// The first fault so far, which a search would report.
    pub fn fault(&self) -> Option<&ModelError> {
        self.fault.as_ref()
    }

    /// Whether the rules added so far say outright that two variables differ.
    pub fn must_differ(&self, a: Var, b: Var) -> bool {
        let groups = |variable: Var| {
            let word = self.variables.get(variable.index());
            word.and_then(|&word| self.memberships.get(word as usize)).map_or(&[][..], |groups| groups)
        };
        a != b && groups(a).iter().any(|group| groups(b).contains(group))
    }

    /// The same for each two of some variables.
    pub(crate) fn must_all_differ(&self, variables: &[Var]) -> bool {
        variables.iter().enumerate().all(|(place, &a)| variables[..place].iter().all(|&b| self.must_differ(a, b)))
    }

    /// Up to `most` ways to cut the places of a scope into cliques, each by groups that share no place, as rows do.
    pub(crate) fn partitions(&self, variables: &[Var], most: usize) -> Vec<Vec<Vec<usize>>> {
        let mut cliques: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
        for (place, variable) in variables.iter().enumerate().filter(|&(at, it)| !variables[..at].contains(it)) {
            let groups = self.memberships.get(self.variables[variable.index()] as usize);
            groups.into_iter().flatten().for_each(|&group| cliques.entry(group).or_default().push(place));
        }
        let mut left: Vec<Vec<usize>> = cliques.into_values().collect();
        let mut partitions = Vec::new();
        while partitions.len() < most && left.iter().any(|clique| clique.len() > 1) {
            let mut is_free = vec![true; variables.len()];
            let take = |clique: &mut Vec<usize>| {
                let fits = clique.iter().all(|&place| is_free[place]);
                clique.iter().for_each(|&place| is_free[place] &= !fits);
                fits
            };
            let mut partition: Vec<Vec<usize>> = left.extract_if(.., take).collect();
            partition.extend((0..variables.len()).filter(|&place| is_free[place]).map(|place| vec![place]));
            partitions.extend((partition.len() < variables.len()).then_some(partition));
        }
        partitions
    }

    pub(crate) fn lowest(&self) -> Value {
        self.lowest
    }

    /// The index of a value's bit, which may lie outside a mask.
    pub(crate) fn bit(&self, value: Value) -> i64 {
        i64::from(value) - i64::from(self.lowest)
    }

    /// The bits of those values that lie in the window.
    pub(crate) fn mask(&self, values: impl IntoIterator<Item = Value>) -> Mask {
        values.into_iter().fold(0, |mask, value| mask | bits::only(self.bit(value)))
    }

    /// The domain of a variable; empty for a wide one.
    pub(crate) fn domain(&self, variable: Var) -> Mask {
        self.domains.get(self.variables[variable.index()] as usize).copied().unwrap_or(0)
    }

    /// Every value that one of the variables can take.
    pub(crate) fn union(&self, variables: &[Var]) -> Mask {
        variables.iter().fold(0, |union, &variable| union | self.domain(variable))
    }

    /// Makes a word that is no variable of the user's. The variables must determine it, or counts go wrong.
    pub(crate) fn word(&mut self, domain: Mask) -> Word {
        self.domains.push(domain);
        self.domains.len() as Word - 1
    }

    /// A word that is always bit 0.
    pub(crate) fn constant_word(&mut self) -> Word {
        let word = self.constant_word.unwrap_or_else(|| self.word(1));
        self.constant_word = Some(word);
        word
    }

    /// The words of variables that are not wide. A wide one is a fault, and gets a stand-in.
    pub(crate) fn words(&mut self, variables: &[Var]) -> Scope {
        let word_of = |&variable: &Var| match self.variables[variable.index()] {
            NONE => {
                self.reject(ModelError::TooWide(variable.index()));
                self.word(1)
            }
            word => word,
        };
        variables.iter().map(word_of).collect()
    }

    /// Removes from a word every value outside `mask`.
    pub(crate) fn keep(&mut self, word: Word, mask: Mask) {
        self.domains[word as usize] &= mask;
        self.impossible |= self.domains[word as usize] == 0;
    }

    /// Requires that the words all take different bits.
    pub(crate) fn post_group(&mut self, words: Scope) {
        if words.len() > 64 {
            self.impossible = true;
            return;
        }
        let group = self.groups.len() as u32;
        if self.memberships.len() < self.domains.len() {
            // Most words of a model with groups are in two or three.
            self.groups.reserve(0, 3 * (self.domains.len() - self.memberships.len()));
            self.memberships.resize_with(self.domains.len(), SmallVec::new);
        }
        for &word in &words {
            let groups = &mut self.memberships[word as usize];
            // A word named twice would have to differ from itself.
            self.impossible |= groups.last() == Some(&group);
            groups.push(group);
        }
        self.groups.push(words.iter().copied());
    }

    pub(crate) fn post_filter(&mut self, scope: impl IntoIterator<Item = Word>, filter: Box<dyn Filter>) {
        self.post_kind(scope, Kind::Filter(filter));
    }

    /// Posts a rule on how many words take bit 1, unless they are too many or have a higher bit.
    pub(crate) fn try_post_ones(&mut self, words: &[Word], allowed: impl Fn(usize) -> bool) -> bool {
        let ones: SmallVec<[Lit; 8]> =
            words.iter().map(|&word| Lit::from_literal(Literal { word, values: 0b10 })).collect();
        let counts = (0..=words.len().min(63)).fold(0, |counts, count| counts | u64::from(allowed(count)) << count);
        words.iter().all(|&word| self.domains[word as usize] <= 0b11)
            && self.try_post_count(&ones, Lit::TRUE, [counts; 2])
    }

    pub(crate) fn post_kind(&mut self, scope: impl IntoIterator<Item = Word>, kind: Kind) {
        self.scopes.push(scope);
        self.kinds.push(kind);
    }

    /// Records a fault, unless there is one already.
    pub(crate) fn reject(&mut self, fault: ModelError) {
        self.fault.get_or_insert(fault);
    }

    /// Whether the variables are this model's. If not, that is a fault.
    pub(crate) fn accepts(&mut self, variables: &[Var]) -> bool {
        let foreign = variables.iter().find(|variable| variable.index() >= self.variables.len());
        if let Some(variable) = foreign {
            self.reject(ModelError::ForeignVariable(variable.index()));
        }
        foreign.is_none()
    }

    /// Posts what had to wait until every rule was known. No word may be made after this.
    pub(crate) fn finish(&mut self) {
        std::mem::take(&mut self.spans).post(self);
        self.finish_wide_groups();
        self.finish_clauses();
        self.finish_counts();
        for variable in std::mem::take(&mut self.auxiliary_variables) {
            let words: Scope = self.words_of(variable).collect();
            self.auxiliary.extend(words);
        }
    }
}
