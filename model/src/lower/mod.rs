//! From a description to an engine model.

mod graph;
mod narrow;

use crate::packed::{Tally, count_bits};
use crate::{Automaton, DigitRule, Lit, Number, Primitive, Role, Spec, Var};
use gridpuzzle_engine as engine;
use gridpuzzle_engine::rules::{Cardinality, Clause, Distinct, Equal, Linear, Nfa, Steps, Table, Uneq};
use gridpuzzle_engine::{Int, Model};
use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// About a millisecond of work. A small puzzle needs less, and so never asks whether to go on.
const WORK_BETWEEN_POLLS: usize = 1 << 20;

/// An engine model, and where a description's variables are in it.
#[derive(Debug)]
pub struct Lowered {
    /// The model. Take it with [`Self::into_parts`] to search it.
    pub model: Model,
    variables: Vec<Int>,
    /// For each variable, the literal that says it is 1, which is by far the commonest. `FALSE` until it is made.
    ones: Vec<engine::Lit>,
    /// The literals of the statement that is being posted.
    literals: Vec<engine::Lit>,
    /// With its table, if it is small. The lines that share an automaton mostly come together.
    latest_automaton: RefCell<Option<(Arc<Automaton>, Option<Steps>)>>,
}

impl Spec {
    /// The engine's model of a well-formed description. `None` if `keep_going`, which is asked only for a large one,
    /// says no.
    pub fn lower(&self, keep_going: &dyn Fn() -> bool) -> Option<Lowered> {
        let mut lowered = Lowered::new(self);
        let widest = self.variables().first().map_or(0, |first| first.high.abs_diff(first.low).min(64) as usize);
        let mut work = 0;
        // Tables and sums are built tighter once it is known what variables can hold and which of them differ.
        for is_early in [true, false] {
            if !is_early && let Some(packed) = &self.packed {
                packed.iter().for_each(|(tally, literals)| lowered.post_tally(tally, literals));
            }
            for statement in self.statements().iter().filter(|it| informs_others(&it.primitive) == is_early) {
                lowered.post(&statement.primitive);
                // A rule may build a table over two variables' values, and look at each pair of its variables.
                work += widest * widest + breadth(&statement.primitive).pow(2);
                if work >= WORK_BETWEEN_POLLS {
                    work = 0;
                    if !keep_going() {
                        return None;
                    }
                }
            }
        }
        Some(lowered)
    }
}

fn informs_others(primitive: &Primitive) -> bool {
    let is_distinct = matches!(
        primitive,
        Primitive::AllDifferent(_)
            | Primitive::Digits {
                rule: DigitRule::DistinctSum(_)
                    | DigitRule::Consecutive
                    | DigitRule::OneOfSets(_)
                    | DigitRule::Lunchbox(_),
                ..
            }
    );
    is_distinct || as_restriction(primitive).is_some()
}

/// The variable and its values, if all that is said is that it takes one of them.
fn as_restriction(primitive: &Primitive) -> Option<(Var, &[Number])> {
    let Primitive::Among { variables, values, allowed } = primitive else { return None };
    (variables.len() == 1 && allowed[..] == [1]).then(|| (variables[0], &values[..]))
}

fn as_equality(primitive: &Primitive) -> Option<[Var; 2]> {
    let Primitive::Linear { terms, low: 0, high: 0 } = primitive else { return None };
    if let [(1, a), (-1, b)] | [(-1, a), (1, b)] = terms[..] { Some([a, b]) } else { None }
}

fn breadth(primitive: &Primitive) -> usize {
    if let Primitive::AllDifferent(variables) | Primitive::Digits { variables, .. } = primitive {
        return variables.len();
    }
    // Their cost grows only with their length, which the limits on a description bound.
    if let Primitive::Clause(_) | Primitive::Count { .. } | Primitive::Graph { .. } = primitive {
        return 0;
    }
    if let Primitive::If(_, part) = primitive {
        return breadth(part);
    }
    let mut count = 0;
    primitive.for_each_variable(&mut |_| count += 1);
    count
}

fn widened(values: &RangeInclusive<Number>) -> RangeInclusive<i64> {
    (*values.start()).into()..=(*values.end()).into()
}

impl Lowered {
    /// A model with the variables and the givens of a description, and none of its statements.
    pub fn new(spec: &Spec) -> Self {
        let answer = &spec.variables()[..spec.answer_len()];
        let starts_at_one = answer.iter().all(|variable| variable.low > 0);
        let mut model = Model::new(starts_at_one.into());
        // A numbered path keeps its numbers in a form of its own, and has the whole description to itself.
        let is_path =
            |primitive: &Primitive| matches!(primitive, Primitive::Digits { rule: DigitRule::NumberedPath(_), .. });
        let for_path = spec.statements().first().is_some_and(|statement| is_path(&statement.primitive));
        model.reserve(spec.variables().len());
        let mut variables = Vec::with_capacity(spec.variables().len());
        let mut ones = vec![engine::Lit::FALSE; spec.variables().len()];
        for (variable, one) in spec.variables().iter().zip(&mut ones) {
            let values = variable.given.map_or(variable.low..=variable.high, |value| value..=value);
            let integer = if for_path {
                model.variable(*values.start() as u16..=*values.end() as u16).into()
            } else if values == (0..=1) && !starts_at_one {
                model.zero_or_one(one).into()
            } else {
                model.integer(widened(&values))
            };
            if variable.role == Role::Auxiliary {
                model.auxiliary(integer);
            }
            variables.push(integer);
        }
        Self { model, variables, ones, literals: Vec::new(), latest_automaton: RefCell::default() }
    }

    /// The model, and the engine's variable for each of the description's.
    pub fn into_parts(self) -> (Model, Vec<Int>) {
        (self.model, self.variables)
    }

    /// The engine's variable.
    pub fn integer(&self, variable: Var) -> Int {
        self.variables[variable.index()]
    }

    /// The engine's literal.
    #[inline]
    pub fn literal(&mut self, literal: Lit) -> engine::Lit {
        let positive = match self.ones.get(literal.variable.index()) {
            _ if literal.is_constant => engine::Lit::TRUE,
            Some(&one) if literal.bounds() == (1, 1) && one != engine::Lit::FALSE => one,
            _ => self.new_literal(literal),
        };
        if literal.negated { !positive } else { positive }
    }

    #[inline(never)]
    fn new_literal(&mut self, literal: Lit) -> engine::Lit {
        let made = self.model.literal(self.integer(literal.variable), [widened(&(literal.low..=literal.high))]);
        if literal.bounds() == (1, 1) {
            self.ones[literal.variable.index()] = made;
        }
        made
    }

    /// Puts the engine's literals in [`Self::literals`].
    fn gather(&mut self, literals: &[Lit]) {
        let mut gathered = std::mem::take(&mut self.literals);
        gathered.clear();
        gathered.extend(literals.iter().map(|&literal| self.literal(literal)));
        self.literals = gathered;
    }

    /// Posts a clause, or a short count, table or automaton, with the least work. False for anything else.
    fn post_short_if(&mut self, condition: engine::Lit, primitive: &Primitive) -> bool {
        if let Primitive::Clause(literals) = primitive {
            self.post_clause_if(condition, literals);
            return true;
        }
        if let Primitive::Table { variables, rows } = primitive {
            return self.scope(variables).is_some_and(|scope| self.model.post_short_table(&scope, rows, condition));
        }
        if let Primitive::Automaton { variables, automaton } = primitive {
            let Some(scope) = self.scope(variables) else { return false };
            return self.model.post_short_nfa(&scope, automaton.transitions(), automaton.accepting(), condition);
        }
        let Primitive::Count { literals, allowed } = primitive else { return false };
        self.gather(literals);
        self.model.post_short_count(&self.literals, count_bits(allowed, literals.len()), condition)
    }

    #[inline]
    fn post_clause_if(&mut self, condition: engine::Lit, literals: &[Lit]) {
        if let ([a, b], engine::Lit::TRUE) = (literals, condition) {
            let pair = [self.literal(*a), self.literal(*b)];
            return self.model.post_pair(pair);
        }
        self.gather(literals);
        if condition != engine::Lit::TRUE {
            self.literals.push(!condition);
        }
        self.model.post_literals(&self.literals);
    }

    #[inline]
    fn post_tally(&mut self, tally: Tally, literals: &[Lit]) {
        let condition = self.literal(tally.condition);
        let Some(counts) = tally.counts else { return self.post_clause_if(condition, literals) };
        self.gather(literals);
        if !self.model.post_short_count(&self.literals, counts, condition) {
            let allowed = (0..=literals.len()).filter(|count| counts >> count & 1 == 1);
            self.post_constraint_if(condition, Cardinality::new(self.literals.iter().copied(), allowed).into());
        }
    }

    fn post_constraint_if(&mut self, condition: engine::Lit, constraint: engine::Constraint) {
        match condition {
            engine::Lit::TRUE => self.model.post(constraint),
            _ => self.model.post_if(condition, constraint),
        }
    }

    /// Makes a primitive hold.
    pub fn post(&mut self, primitive: &Primitive) {
        if let Primitive::If(condition, part) = primitive {
            let condition = self.literal(*condition);
            self.post_if(condition, part);
        } else if !self.post_short_if(engine::Lit::TRUE, primitive) && !self.post_directly(primitive) {
            self.post_if(engine::Lit::TRUE, primitive);
        }
    }

    /// Posts the commonest forms with the least work. False for anything else.
    fn post_directly(&mut self, primitive: &Primitive) -> bool {
        if let Some((variable, values)) = as_restriction(primitive)
            && let Some(variable) = self.narrow(variable)
        {
            self.model.restrict(variable, narrow::digits_in(values));
            return true;
        }
        if let Primitive::AllDifferent(variables) = primitive
            && let [a, b] = variables[..]
            && let Some((a, b)) = self.narrow(a).zip(self.narrow(b))
        {
            if !self.model.must_differ(a, b) {
                self.model.add(Uneq::new(a, b));
            }
            return true;
        }
        if let Primitive::Iff(literal, part) = primitive
            && let Some([a, b]) = as_equality(part)
        {
            let literal = self.literal(*literal);
            self.model.post_equal_iff(literal, Equal::new(self.integer(a), self.integer(b)));
            return true;
        }
        if primitive.parts().is_empty()
            && let Some(rule) = self.narrow_rule(primitive)
        {
            self.model.add_boxed(rule);
            return true;
        }
        false
    }

    /// Makes a primitive hold whenever the condition does.
    pub fn post_if(&mut self, condition: engine::Lit, primitive: &Primitive) {
        match primitive {
            Primitive::Holding { parts, least, most } if *least == parts.len() && least <= most => {
                parts.iter().for_each(|part| self.post_if(condition, part));
            }
            Primitive::If(literal, part) if condition == engine::Lit::TRUE => {
                let literal = self.literal(*literal);
                self.post_if(literal, part);
            }
            _ if self.post_short_if(condition, primitive) => {}
            _ => {
                let constraint = self.constraint(primitive);
                self.post_constraint_if(condition, constraint);
            }
        }
    }

    /// A literal that holds exactly when the primitive does.
    fn reify(&mut self, primitive: &Primitive) -> engine::Lit {
        if let Primitive::Clause(literals) = primitive
            && let [only] = literals[..]
        {
            return self.literal(only);
        }
        let constraint = self.constraint(primitive);
        self.model.reify(constraint)
    }

    fn constraint(&mut self, primitive: &Primitive) -> engine::Constraint {
        if let Some(rule) = self.narrow_rule(primitive) {
            return rule.into();
        }
        match primitive {
            Primitive::Clause(literals) => Clause::new(literals.iter().map(|&it| self.literal(it))).into(),
            Primitive::Count { literals, allowed } => {
                Cardinality::new(literals.iter().map(|&it| self.literal(it)), allowed.iter().copied()).into()
            }
            Primitive::Among { variables, values, allowed } => {
                let ranges = || values.iter().map(|&value| widened(&(value..=value)));
                let literals = variables.iter().map(|&it| self.model.literal(self.variables[it.index()], ranges()));
                Cardinality::new(literals, allowed.iter().copied()).into()
            }
            Primitive::AllDifferent(variables) => Distinct::new(self.integers(variables)).into(),
            Primitive::Linear { terms, low, high } => {
                Linear::new(terms.iter().map(|&(weight, it)| (weight, self.integer(it))), *low..=*high).into()
            }
            Primitive::Table { variables, rows } => {
                let rows = rows.iter().map(|row| row.iter().map(|&value| value.into()).collect());
                Table::new(self.integers(variables), rows.collect()).into()
            }
            Primitive::Automaton { variables, automaton } => {
                if let Some(rule) = self.small_nfa(variables, automaton) {
                    return rule.into();
                }
                let transitions = automaton.transitions().iter().map(|(from, read, to)| (*from, widened(read), *to));
                Nfa::new(self.integers(variables), vec![0], transitions.collect(), automaton.accepting().to_vec())
                    .into()
            }
            Primitive::Digits { rule, .. } => unreachable!("{rule:?} was stated of numbers that are not digits"),
            Primitive::Graph { graph, rule } => self.graph_constraint(graph, rule),
            Primitive::Holding { parts, least, most } => {
                Cardinality::new(parts.iter().map(|part| self.reify(part)), *least..=parts.len().min(*most)).into()
            }
            Primitive::If(condition, part) => Clause::new([!self.literal(*condition), self.reify(part)]).into(),
            Primitive::Iff(literal, part) => Cardinality::new([!self.literal(*literal), self.reify(part)], [1]).into(),
        }
    }

    fn integers<'a>(&'a self, variables: &'a [Var]) -> impl Iterator<Item = Int> + 'a {
        variables.iter().map(|&variable| self.integer(variable))
    }
}
