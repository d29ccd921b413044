//! Rules that come straight from the statements of a description, whatever the genre.

mod forest;
mod line;
mod literal;
mod propagator;
mod renumber;
mod steps;
mod table;
mod tally;
mod total;

pub(super) use line::Line;
pub(super) use literal::Literal;
pub(super) use steps::offer;
pub(super) use tally::Tally;

use super::counts::{self, Count};
use super::{Rule, Rules, shading};
use crate::model::Model;
use crate::snapshot::Var;
use crate::words;
use forest::Forest;
use gridpuzzle_families::{Grid, Lattice, Source};
use gridpuzzle_model::{GraphRule, Primitive, Spec, Statement};
use petgraph::unionfind::UnionFind;
use propagator::Propagator;
use std::collections::BTreeMap;
use std::rc::Rc;
use table::Table;
use total::Total;

/// The sentence of a rule, ready to print.
#[derive(Clone)]
pub(crate) struct Quote {
    /// Its place among the description's sentences.
    sentence: usize,
    /// The clue that it comes from, in the description's numbering.
    pub clue: Option<usize>,
    pub text: Rc<str>,
}

impl Quote {
    /// A sentence that follows from those of the description.
    pub fn derived(text: String) -> Self {
        Self { sentence: usize::MAX, clue: None, text: text.into() }
    }

    /// Its place among the description's sentences, if it is one of them.
    pub fn sentence(&self) -> Option<usize> {
        Some(self.sentence).filter(|&sentence| sentence != usize::MAX)
    }

    /// A clause that says that the rule is broken at some unknowns.
    fn failure(&self, model: &Model, scope: &[Var]) -> String {
        match &scope[..scope.partition_point(|&var| model.is_visible(var))] {
            [] => format!("{} is broken", self.name()),
            visible => format!("{} is broken at {}", self.name(), model.cells_text(visible)),
        }
    }

    /// A noun phrase for the rule.
    pub fn name(&self) -> String {
        format!("the rule \"{}\"", self.text)
    }
}

/// A puzzle with its description.
pub(super) struct Stated<'a> {
    pub grid: &'a Grid,
    pub lattice: &'a Lattice,
    pub spec: &'a Spec,
    pub model: &'a Model,
}

impl Stated<'_> {
    /// Adds a rule for each statement. If the auxiliary variables are not hidden unknowns, those that share some make
    /// one rule, since a position then has no place to keep what one of them learns about such a variable.
    pub fn add(&self, statements: &[&Statement], rules: &mut Rules) {
        let (linked, alone): (Vec<&Statement>, Vec<&Statement>) =
            statements.iter().partition(|statement| self.auxiliaries(statement).next().is_some());
        let mut counts = Vec::new();
        for sentence in alone.chunk_by(|a, b| a.sentence == b.sentence) {
            self.add_sentence(sentence, rules, &mut counts);
        }
        counts::add(self.model, counts, rules);
        for group in self.sharing_auxiliaries(&linked) {
            let parts: Vec<_> = group.iter().map(|statement| (self.quote(statement), &statement.primitive)).collect();
            rules.push(Box::new(Propagator::new(self, &parts)));
        }
    }

    fn add_sentence(&self, statements: &[&Statement], rules: &mut Rules, counts: &mut Vec<Count>) {
        let quote = self.quote(statements[0]);
        let kind = self.spec.sentence(statements[0]).map_or("", |sentence| sentence.name);
        let mut facts = Vec::new();
        for Statement { primitive, .. } in statements {
            let tally = match primitive {
                Primitive::Clause(literals) => match self.literals(literals).map(Literal::merged) {
                    Some(literals) if literals.len() == 1 => {
                        facts.extend(literals.into_iter().filter(|literal| literal.constant() != Some(true)));
                        continue;
                    }
                    literals => literals.map(|literals| ((1..=literals.len()).collect(), literals)),
                },
                Primitive::Count { literals, allowed } => self.literals(literals).map(|it| (allowed.to_vec(), it)),
                Primitive::Among { variables, values, allowed } => {
                    let literals = variables.iter().map(|&variable| Literal::among(self.model, variable, values));
                    literals.collect::<Option<_>>().map(|literals| (allowed.to_vec(), literals))
                }
                Primitive::AllDifferent(variables) if self.model.is_within_a_group(variables) => continue,
                Primitive::Graph { graph, rule } if shading::add(self, &quote, graph, rule, rules) => continue,
                Primitive::AllDifferent(_)
                | Primitive::Linear { .. }
                | Primitive::Table { .. }
                | Primitive::Automaton { .. }
                | Primitive::Digits { .. }
                | Primitive::Graph { .. }
                | Primitive::Holding { .. }
                | Primitive::If(..)
                | Primitive::Iff(..) => None,
            };
            let Some((allowed, literals)) = tally else {
                let propagator = || Box::new(Propagator::new(self, &[(quote.clone(), primitive)])) as _;
                rules.push(self.own_rule(&quote, primitive).unwrap_or_else(propagator));
                continue;
            };
            let count = Count::new(&quote, kind, &literals, &allowed).filter(|_| self.model.is_stated);
            // A tally takes a literal that counts twice for two that are free of each other.
            let repeats = count.is_none() && literals.windows(2).any(|two| two[0] == two[1]);
            let listing = repeats.then(|| self.own_rule(&quote, primitive)).flatten();
            rules.push(listing.unwrap_or_else(|| Box::new(Tally::new(quote.clone(), literals, allowed))));
            counts.extend(count);
        }
        // What a sentence says outright is one step, however many cells it speaks of.
        if !facts.is_empty() {
            let all = vec![facts.len()];
            rules.push(Box::new(Tally::new(quote, facts, all)));
        }
    }

    /// A rule that is quicker than the engine's propagation, if there is one for the statement.
    fn own_rule(&self, quote: &Quote, primitive: &Primitive) -> Option<Box<dyn Rule>> {
        let model = Some(self.model).filter(|model| model.is_stated && model.open.width() <= 64)?;
        Some(match primitive {
            Primitive::Table { variables, rows } => Box::new(Table::new(model, quote, variables, rows)?),
            Primitive::Linear { terms, low, high } if !model.has_digits() => {
                Box::new(Total::new(model, quote, terms, *low, *high))
            }
            Primitive::Automaton { variables, automaton } => {
                Box::new(Line::new(model, quote, variables.iter().map(|it| it.index()).collect(), automaton)?)
            }
            Primitive::Graph { graph, rule: GraphRule::Forest } => Box::new(Forest::new(self, quote, graph)?),
            Primitive::Clause(_)
            | Primitive::Count { .. }
            | Primitive::Among { .. }
            | Primitive::Holding { .. }
            | Primitive::If(..)
            | Primitive::Iff(..) => Box::new(Table::listing(model, quote, primitive)?),
            Primitive::AllDifferent(_)
            | Primitive::Linear { .. }
            | Primitive::Digits { .. }
            | Primitive::Graph { .. } => return None,
        })
    }

    /// `None` if the puzzle has too many values for a [`Literal`].
    pub fn literals(&self, literals: &[gridpuzzle_model::Lit]) -> Option<Vec<Literal>> {
        literals.iter().map(|&literal| Literal::of(self.model, literal)).collect()
    }

    fn auxiliaries(&self, statement: &Statement) -> impl Iterator<Item = Var> {
        let mut auxiliaries = Vec::new();
        statement.primitive.for_each_variable(&mut |variable| {
            auxiliaries.extend(variable.index().checked_sub(self.model.open.vars().len()));
        });
        auxiliaries.into_iter()
    }

    fn sharing_auxiliaries<'s>(&self, statements: &[&'s Statement]) -> impl Iterator<Item = Vec<&'s Statement>> {
        let mut joined = UnionFind::new(self.spec.variables().len() - self.model.open.vars().len());
        let mut firsts = Vec::new();
        for statement in statements {
            let auxiliaries: Vec<Var> = self.auxiliaries(statement).collect();
            for &other in &auxiliaries {
                joined.union(auxiliaries[0], other);
            }
            firsts.push(auxiliaries[0]);
        }
        let mut groups: BTreeMap<Var, Vec<_>> = BTreeMap::new();
        for (&statement, first) in statements.iter().zip(firsts) {
            groups.entry(joined.find(first)).or_default().push(statement);
        }
        groups.into_values()
    }

    pub fn quote(&self, statement: &Statement) -> Quote {
        let sentence = self.spec.sentence(statement);
        let text = words::sentence(sentence.map_or("The rules hold", |sentence| &sentence.text));
        let clue = sentence.and_then(|sentence| sentence.clue);
        let text = match clue.filter(|&clue| clue < self.grid.clues().len()).map(|clue| self.grid.source(clue)) {
            // The sentence of such a clue calls it "it".
            Some(Source::Rule(clue)) => {
                let clue = &self.grid.clues()[clue];
                words::says(&words::clue(self.grid, clue, &clue.cells), &text)
            }
            Some(Source::Given(_) | Source::Mark(_)) | None => text,
        };
        Quote { sentence: statement.sentence.unwrap_or(usize::MAX), clue, text: text.into() }
    }
}
