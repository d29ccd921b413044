//! A puzzle's variables and statements.

use crate::constraint::{clause, count_in, implies};
use crate::packed::Packed;
use crate::{Constraint, Lit, Number, Primitive, Role, Var, Variable};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// What a person would read for one or more statements.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sentence {
    /// The rule in words, with no full stop.
    pub text: String,
    /// The kind of rule, for programs: `row`, `loop` or the type of a clue.
    pub name: &'static str,
    /// What it speaks of, if that has a name, such as `row 3`.
    pub subject: Option<String>,
    /// The clue that it comes from, in the numbering of whoever wrote the description.
    pub clue: Option<usize>,
}

/// One thing that every solution obeys.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    /// What it says.
    pub primitive: Primitive,
    /// Its place in [`Spec::sentences`]. `None` if it only helps search, or the description has no words.
    pub sentence: Option<usize>,
}

/// What an explanation calls a variable that is no part of the answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    /// A noun phrase.
    pub text: String,
    /// The words for its values, lowest first. With none they are numbers.
    pub values: &'static [&'static str],
}

/// The description of one puzzle. Its answer variables come first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spec {
    variables: Vec<Variable>,
    statements: Vec<Statement>,
    sentences: Vec<Sentence>,
    labels: Vec<(Var, Label)>,
    wordless: bool,
    for_search: bool,
    /// If there is one, it has the clauses and short counts in place of `statements`.
    pub(crate) packed: Option<Packed>,
}

impl Spec {
    /// An empty description.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty description that drops its sentences unformatted.
    pub fn wordless() -> Self {
        Self { wordless: true, ..Self::default() }
    }

    /// An empty description that nobody will read, and so has no words.
    pub fn for_search() -> Self {
        Self { for_search: true, ..Self::wordless() }
    }

    /// Like [`Self::for_search`], and quicker, for one that will only be lowered. [`Self::statements`] leaves some out.
    pub fn for_lowering() -> Self {
        Self { packed: Some(Packed::default()), ..Self::for_search() }
    }

    /// If so, a rule may be stated in a form that is quicker to search and harder to follow.
    pub fn is_for_search(&self) -> bool {
        self.for_search
    }

    /// Makes room for this many more variables and statements.
    pub fn reserve(&mut self, variables: usize, statements: usize) {
        self.variables.reserve(variables);
        match &mut self.packed {
            Some(packed) => packed.reserve(statements),
            None => self.statements.reserve(statements),
        }
    }

    /// Makes a variable.
    #[inline]
    pub fn variable(&mut self, values: RangeInclusive<Number>, role: Role) -> Var {
        let (low, high) = values.into_inner();
        self.variables.push(Variable { low, high, given: None, role });
        Var::from_index(self.variables.len() - 1)
    }

    /// Makes a variable that is no part of the answer, with a noun phrase for explanations.
    pub fn labelled(&mut self, values: RangeInclusive<Number>, role: Role, text: impl Display) -> Var {
        let variable = self.variable(values, role);
        if !self.wordless {
            self.labels.push((variable, Label { text: text.to_string(), values: &[] }));
        }
        variable
    }

    /// Makes a labelled variable whose values, from 0, go by some words.
    pub fn one_of(&mut self, words: &'static [&'static str], role: Role, text: impl Display) -> Var {
        let variable = self.labelled(0..=words.len() as Number - 1, role, text);
        if let Some((_, label)) = self.labels.last_mut() {
            label.values = words;
        }
        variable
    }

    /// The variables that have labels, in order.
    pub fn labels(&self) -> &[(Var, Label)] {
        &self.labels
    }

    /// Prints a value for a variable, or takes it away.
    pub fn give(&mut self, variable: Var, value: Option<Number>) {
        self.variables[variable.index()].given = value;
    }

    /// Starts the statements of one sentence.
    pub fn say(&mut self, text: impl Display) -> Saying<'_> {
        if self.wordless {
            return self.imply();
        }
        self.sentences.push(Sentence { text: text.to_string(), name: "rule", subject: None, clue: None });
        Saying { sentence: Some(self.sentences.len() - 1), spec: self }
    }

    /// Starts statements that follow from the others, and are made only because they help search.
    pub fn imply(&mut self) -> Saying<'_> {
        Saying { spec: self, sentence: None }
    }

    /// Marks the sentences from the `first` on as coming from a clue.
    pub fn attribute(&mut self, first: usize, clue: usize) {
        for sentence in &mut self.sentences[first..] {
            sentence.clue = Some(clue);
        }
    }

    /// The variables, at [`Var::index`].
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    /// How many variables are part of the answer.
    pub fn answer_len(&self) -> usize {
        self.variables.partition_point(|variable| variable.role == Role::Answer)
    }

    /// The statements, in the order they were made. Those of one sentence are together.
    pub fn statements(&self) -> &[Statement] {
        &self.statements
    }

    /// The sentences, in the order they were said.
    pub fn sentences(&self) -> &[Sentence] {
        &self.sentences
    }

    /// What a person would read for a statement.
    pub fn sentence(&self, statement: &Statement) -> Option<&Sentence> {
        Some(&self.sentences[statement.sentence?])
    }

    /// Takes out the statements from the `first` on.
    pub fn split_off(&mut self, first: usize) -> Vec<Statement> {
        self.statements.split_off(first)
    }

    /// Keeps only the statements that pass the test.
    pub fn retain(&mut self, keep: impl FnMut(&Statement) -> bool) {
        self.statements.retain(keep);
    }
}

/// A sentence, to which statements can be added.
#[derive(Debug)]
pub struct Saying<'a> {
    spec: &'a mut Spec,
    sentence: Option<usize>,
}

impl Saying<'_> {
    /// Adds what the sentence means, or a part of it.
    #[inline]
    pub fn that(&mut self, constraint: impl Into<Constraint>) -> &mut Self {
        let primitive = constraint.into().into_primitive();
        if !self.spec.packed.as_mut().is_some_and(|packed| packed.push(&primitive)) {
            self.spec.statements.push(Statement { primitive, sentence: self.sentence });
        }
        self
    }

    /// Like `that(clause(literals))`, and quicker in a description [for lowering](Spec::for_lowering).
    #[doc(hidden)]
    #[inline]
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        match &mut self.spec.packed {
            Some(packed) => packed.push_clause(literals),
            None => _ = self.that(clause(literals)),
        }
    }

    /// The same for `that(count_in(literals, counts))`.
    #[doc(hidden)]
    #[inline]
    pub fn count(&mut self, literals: impl IntoIterator<Item = Lit>, counts: &[usize]) {
        self.count_if(Lit::TRUE, literals, counts);
    }

    /// The same for `that(implies(condition, count_in(literals, counts)))`.
    #[doc(hidden)]
    #[inline]
    pub fn count_if(&mut self, condition: Lit, literals: impl IntoIterator<Item = Lit>, counts: &[usize]) {
        let count = match &mut self.spec.packed {
            Some(packed) => match packed.push_count(condition, literals, counts) {
                Ok(()) => return,
                Err(literals) => count_in(literals, counts.iter().copied()),
            },
            None => count_in(literals, counts.iter().copied()),
        };
        self.that(if condition == Lit::TRUE { count } else { implies(condition, count) });
    }

    /// Adds several parts of what the sentence means. Each is checked and explained by itself.
    pub fn each(&mut self, constraints: impl IntoIterator<Item = Constraint>) -> &mut Self {
        constraints.into_iter().for_each(|constraint| {
            self.that(constraint);
        });
        self
    }

    /// Names the kind of rule, for programs that read a check.
    #[doc(hidden)]
    #[inline]
    pub fn named(self, name: &'static str) -> Self {
        if let Some(index) = self.sentence {
            self.spec.sentences[index].name = name;
        }
        self
    }

    /// Names what the sentence speaks of.
    #[doc(hidden)]
    pub fn about(self, subject: impl Display) -> Self {
        if let Some(index) = self.sentence {
            self.spec.sentences[index].subject = Some(subject.to_string());
        }
        self
    }

    /// Names the clue that the sentence comes from.
    #[doc(hidden)]
    pub fn of_clue(self, clue: usize) -> Self {
        if let Some(index) = self.sentence {
            self.spec.sentences[index].clue = Some(clue);
        }
        self
    }
}
