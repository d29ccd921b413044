//! Rules that come straight from the statements of a description, whatever the genre.

mod literal;
mod propagator;
mod renumber;
mod steps;
mod tally;

pub(super) use literal::Literal;
pub(super) use steps::offer;

use super::{Rules, shading};
use crate::model::Model;
use crate::snapshot::Var;
use crate::words;
use gridpuzzle_families::{Grid, Lattice, Source};
use gridpuzzle_model::{Primitive, Spec, Statement};
use petgraph::unionfind::UnionFind;
use propagator::Propagator;
use std::collections::BTreeMap;
use std::rc::Rc;
use tally::Tally;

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
    /// Adds a rule for each statement. Those that share auxiliary variables make one rule, since a position has no
    /// place to keep what one of them learns about such a variable.
    pub fn add(&self, statements: &[&Statement], rules: &mut Rules) {
        let (linked, alone): (Vec<&Statement>, Vec<&Statement>) =
            statements.iter().partition(|statement| self.auxiliaries(statement).next().is_some());
        for sentence in alone.chunk_by(|a, b| a.sentence == b.sentence) {
            self.add_sentence(sentence, rules);
        }
        for group in self.sharing_auxiliaries(&linked) {
            let parts: Vec<_> = group.iter().map(|statement| (self.quote(statement), &statement.primitive)).collect();
            rules.push(Box::new(Propagator::new(self, &parts)));
        }
    }

    fn add_sentence(&self, statements: &[&Statement], rules: &mut Rules) {
        let quote = self.quote(statements[0]);
        let mut facts = Vec::new();
        for Statement { primitive, .. } in statements {
            let tally = match primitive {
                Primitive::Clause(literals) => match self.literals(literals) {
                    Some(literals) if literals.len() == 1 => {
                        facts.extend(literals);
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
            rules.push(match tally {
                Some((allowed, literals)) => Box::new(Tally::new(quote.clone(), literals, allowed)),
                None => Box::new(Propagator::new(self, &[(quote.clone(), primitive)])),
            });
        }
        // What a sentence says outright is one step, however many cells it speaks of.
        if !facts.is_empty() {
            let all = vec![facts.len()];
            rules.push(Box::new(Tally::new(quote, facts, all)));
        }
    }

    /// `None` if the puzzle has too many values for a [`Literal`].
    pub fn literals(&self, literals: &[gridpuzzle_model::Lit]) -> Option<Vec<Literal>> {
        literals.iter().map(|&literal| Literal::of(self.model, literal)).collect()
    }

    fn auxiliaries(&self, statement: &Statement) -> impl Iterator<Item = Var> {
        let mut auxiliaries = Vec::new();
        statement.primitive.for_each_variable(&mut |variable| {
            auxiliaries.extend(variable.index().checked_sub(self.lattice.len()));
        });
        auxiliaries.into_iter()
    }

    fn sharing_auxiliaries<'s>(&self, statements: &[&'s Statement]) -> impl Iterator<Item = Vec<&'s Statement>> {
        let mut joined = UnionFind::new(self.spec.variables().len() - self.lattice.len());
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

    fn quote(&self, statement: &Statement) -> Quote {
        let sentence = self.spec.sentence(statement);
        let text = words::sentence(sentence.map_or("The rules hold", |sentence| &sentence.text));
        let clue = sentence.and_then(|sentence| sentence.clue);
        let text = match clue.map(|clue| self.grid.source(clue)) {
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
