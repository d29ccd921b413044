//! What makes a description that a user wrote well formed.

use crate::{Graph, GraphRule, Lowered, Primitive, Spec, Statement, Var};

/// The largest descriptions that are accepted.
pub mod limits {
    /// Variables.
    pub const VARIABLES: usize = 200_000;
    /// Variables, table entries, transitions, nodes and edges that the statements list, added up.
    pub const ENTRIES: usize = 4_000_000;
    /// Depth of constraints within constraints.
    pub const NESTING: usize = 16;
    /// The size of a weighted sum, with every term at its largest.
    pub const SUM: i64 = 1 << 60;
}

/// Why a description is not well formed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct SpecError {
    cause: String,
    sentence: Option<usize>,
}

impl SpecError {
    /// The index of the sentence at fault, if one is.
    pub fn sentence(&self) -> Option<usize> {
        self.sentence
    }
}

macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if $condition {} else { return Err(format!($($cause)+)) }
    };
}

impl Spec {
    /// Finds the first fault. Statements that merely contradict each other are no fault.
    pub fn validate(&self) -> Result<(), SpecError> {
        self.validate_variables().map_err(|cause| SpecError { cause, sentence: None })?;
        let mut checker = Checker { spec: self, entries: 0 };
        for statement in self.statements() {
            checker.primitive(&statement.primitive, 0).map_err(|cause| self.blame(statement, &cause))?;
        }
        // The engine has limits of its own, such as the size of an unrolled automaton.
        let mut lowered = Lowered::new(self);
        for statement in self.statements() {
            lowered.post(&statement.primitive);
            if let Some(fault) = lowered.model.fault() {
                return Err(self.blame(statement, &fault.to_string()));
            }
        }
        Ok(())
    }

    fn validate_variables(&self) -> Result<(), String> {
        require!(self.variables().len() <= limits::VARIABLES, "there are more than {} variables", limits::VARIABLES);
        for (index, variable) in self.variables().iter().enumerate() {
            let (low, high) = (variable.low, variable.high);
            require!(low <= high, "variable {} has the empty range {low} to {high}", index + 1);
        }
        Ok(())
    }

    fn blame(&self, statement: &Statement, cause: &str) -> SpecError {
        let cause = match statement.sentence {
            Some(index) => format!("statement {} ({:?}): {cause}", index + 1, self.sentences()[index].text),
            None => cause.to_owned(),
        };
        SpecError { cause, sentence: statement.sentence }
    }
}

struct Checker<'a> {
    spec: &'a Spec,
    entries: usize,
}

impl Checker<'_> {
    fn primitive(&mut self, primitive: &Primitive, depth: usize) -> Result<(), String> {
        require!(depth <= limits::NESTING, "constraints are nested more than {} deep", limits::NESTING);
        match primitive {
            Primitive::Holding { parts, least, most } => {
                require!(least <= most, "its range of counts is empty");
                self.spend(1)?;
                return parts.iter().try_for_each(|part| self.primitive(part, depth + 1));
            }
            Primitive::If(literal, part) | Primitive::Iff(literal, part) => {
                literal.variable().map_or(Ok(()), |variable| self.variable(variable))?;
                return self.primitive(part, depth + 1);
            }
            Primitive::Clause(_) | Primitive::Count { .. } | Primitive::AllDifferent(_) => self.spend(1)?,
            Primitive::Among { values, .. } => self.spend(values.len())?,
            Primitive::Linear { terms, low, high } => self.linear(terms, *low, *high)?,
            Primitive::Table { variables, rows } => {
                for (row, number) in rows.iter().zip(1..) {
                    let (found, wanted) = (row.len(), variables.len());
                    require!(found == wanted, "row {number} of its table has {found} values for {wanted} variables");
                    self.spend(found)?;
                }
            }
            Primitive::Automaton { automaton, .. } => self.spend(automaton.transitions().len())?,
            Primitive::Digits { .. } => return Err("only the built-in families can use this constraint".to_owned()),
            Primitive::Graph { graph, rule } => self.graph(graph, rule)?,
        }
        let mut result = Ok(());
        primitive.for_each_variable(&mut |variable| {
            if result.is_ok() {
                result = self.variable(variable);
            }
        });
        result
    }

    fn spend(&mut self, entries: usize) -> Result<(), String> {
        self.entries += entries;
        require!(self.entries <= limits::ENTRIES, "the statements list more than {} entries in all", limits::ENTRIES);
        Ok(())
    }

    fn variable(&mut self, variable: Var) -> Result<(), String> {
        let is_known = variable.index() < self.spec.variables().len();
        require!(is_known, "it names a cell or a variable that the puzzle does not have");
        self.spend(1)
    }

    fn linear(&mut self, terms: &[(i64, Var)], low: i64, high: i64) -> Result<(), String> {
        require!(low <= high, "its range of totals, {low} to {high}, is empty");
        let mut largest = 0u128;
        for &(weight, variable) in terms {
            self.variable(variable)?;
            let declared = self.spec.variables()[variable.index()];
            let farthest = declared.low.unsigned_abs().max(declared.high.unsigned_abs()).max(1);
            largest += u128::from(weight.unsigned_abs()) * u128::from(farthest);
            require!(largest <= limits::SUM as u128, "its sum could overflow: it may not pass {}", limits::SUM);
        }
        Ok(())
    }

    fn graph(&mut self, graph: &Graph, rule: &GraphRule) -> Result<(), String> {
        let len = graph.nodes().len();
        self.spend(len + graph.edges().len())?;
        let mut named: Vec<usize> = Vec::new();
        for &(a, b, _) in graph.edges() {
            require!(a != b, "an edge of its graph joins node {a} to itself");
            named.extend([a, b]);
        }
        match rule {
            GraphRule::Connected | GraphRule::Tree | GraphRule::Forest | GraphRule::Cycle | GraphRule::Path(None) => {}
            GraphRule::Path(Some([a, b])) => {
                require!(a != b, "the two ends of its path are the same");
                named.extend([a, b]);
            }
            GraphRule::Division { sizes, one_each, .. } => {
                named.extend(sizes.iter().map(|&(node, _)| node));
                named.extend(one_each.iter().flat_map(|nodes| nodes.iter()));
            }
        }
        require!(named.iter().all(|&node| node < len), "it names a node that its graph of {len} nodes does not have");
        Ok(())
    }
}
