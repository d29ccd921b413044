//! The groups of cells that a description says are different.

use crate::limit::MOST_CANDIDATES;
use crate::model::{Group, Model};
use crate::snapshot::{Mark, Var};
use crate::words;
use gridpuzzle_families::{Cell, HouseKind, Key};
use gridpuzzle_model::{Primitive, Spec};

impl Model {
    /// Takes from the start what a sentence about a group says of single cells, such as that a room of three cells
    /// holds no 4. That makes a house of a group that is smaller than the range of the numbers.
    pub fn narrow_to_groups(&mut self, spec: &Spec) {
        for sentence in spec.statements().chunk_by(|a, b| a.sentence == b.sentence) {
            if !sentence.iter().any(|statement| matches!(statement.primitive, Primitive::AllDifferent(_))) {
                continue;
            }
            for statement in sentence {
                let Primitive::Clause(literals) = &statement.primitive else { continue };
                let [literal] = literals[..] else { continue };
                let var = literal.variable().map(|variable| variable.index());
                let Some(var) = var.filter(|var| self.open.vars().contains(var)) else { continue };
                let barred = self.open.marks(var).filter(|&mark| !literal.allows(self.number_at(mark)));
                let barred: Vec<Mark> = barred.collect();
                if barred.len() < self.open.count(var) {
                    barred.into_iter().for_each(|mark| self.open.remove(mark));
                }
            }
        }
    }

    /// A group for each statement that some cells differ. One that cannot be a group is left to be a rule.
    pub fn add_stated_groups(&mut self, spec: &Spec) {
        for statement in spec.statements() {
            let Primitive::AllDifferent(variables) = &statement.primitive else { continue };
            let cell = |variable: &gridpuzzle_model::Var| match self.open.keys().get(variable.index()) {
                Some(&Key::Cell(cell)) => Some(cell),
                _ => None,
            };
            let Some(cells) = variables.iter().map(cell).collect::<Option<Vec<Cell>>>() else { continue };
            let vars: Vec<Var> = variables.iter().map(|variable| variable.index()).collect();
            let values = self.values_among(&vars);
            let fits = (2..=values).contains(&cells.len()) && self.groups.len() * self.open.width() < MOST_CANDIDATES;
            if !fits || has_repeats(variables) || self.is_within_a_group(variables) {
                continue;
            }
            vars.iter().for_each(|&var| self.groups_of[var].push(self.groups.len()));
            let sentence = spec.sentence(statement);
            let (kind, name) = match sentence.and_then(|sentence| sentence.subject.as_ref()) {
                Some(subject) => (HouseKind::Region, words::sentence(subject)),
                None => (HouseKind::Extra, words::stated_group(&cells, sentence.map_or("", |it| &it.text))),
            };
            let full = vars.len() == values;
            self.groups.push(Group { vars, full, kind, name, crossings: Vec::new() });
        }
    }

    /// How many values some unknowns range over between them.
    fn values_among(&self, vars: &[Var]) -> usize {
        let words = vars.first().map_or(0, |&var| self.open.row(var).len());
        let union = |word: usize| vars.iter().fold(0, |union, &var| union | self.open.row(var)[word]);
        (0..words).map(|word| union(word).count_ones() as usize).sum()
    }

    /// Whether a group already says that some variables of the description differ.
    pub fn is_within_a_group(&self, variables: &[gridpuzzle_model::Var]) -> bool {
        let vars: Vec<Var> = variables.iter().map(|variable| variable.index()).collect();
        let are_unknowns = !vars.is_empty() && vars.iter().all(|var| self.open.vars().contains(var));
        are_unknowns && self.groups_with(&vars).next().is_some() && !has_repeats(variables)
    }
}

fn has_repeats(variables: &[gridpuzzle_model::Var]) -> bool {
    let mut sorted = variables.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).any(|two| two[0] == two[1])
}
