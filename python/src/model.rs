//! The engine's own models, which `gridpuzzle.engine` sends as JSON.

use crate::errors::invalid;
use crate::limits::Limits;
use gridpuzzle::Value;
use gridpuzzle::engine::{Model, Rule, Search, Var, rules};
use pyo3::prelude::*;
use serde::Deserialize;
use std::collections::HashSet;
use std::time::Instant;

#[derive(Deserialize)]
struct ModelSpec {
    domains: Vec<Vec<Value>>,
    rules: Vec<RuleSpec>,
}

/// Named and laid out as the classes of `gridpuzzle.engine`. Variables are indices.
#[derive(Deserialize)]
enum RuleSpec {
    AtMostOnce { variables: Vec<usize> },
    AtLeastOnce { variables: Vec<usize>, values: Vec<Value> },
    SumAndAtMostOnce { variables: Vec<usize>, target: u64 },
    Sum { variables: Vec<usize>, target: u64 },
    Prod { variables: Vec<usize>, target: u64 },
    Diff { a: usize, b: usize, difference: u64 },
    Div { a: usize, b: usize, quotient: u64 },
    Ineq { smaller: usize, larger: usize },
    Uneq { a: usize, b: usize },
    DiffGe2 { a: usize, b: usize },
    Relation { a: usize, b: usize, fits: HashSet<(Value, Value)> },
    AllowedValueCount { variables: Vec<usize>, values: Vec<Value>, counts: Vec<usize> },
    ConsecutiveAdjacency { cells: Vec<usize>, adjacent: Vec<(usize, usize)> },
    SingleLoop { edges: Vec<(usize, usize, usize)> },
}

impl RuleSpec {
    fn build(self, made: &[Var]) -> PyResult<Box<dyn Rule>> {
        let one =
            |index: usize| made.get(index).copied().ok_or_else(|| invalid(format!("there is no variable {index}")));
        let all = |indices: Vec<usize>| indices.into_iter().map(one).collect::<PyResult<Vec<_>>>();
        Ok(match self {
            Self::AtMostOnce { variables } => Box::new(rules::AtMostOnce::new(all(variables)?)),
            Self::AtLeastOnce { variables, values } => Box::new(rules::AtLeastOnce::new(all(variables)?, values)),
            Self::SumAndAtMostOnce { variables, target } => {
                Box::new(rules::SumAndAtMostOnce::new(all(variables)?, target))
            }
            Self::Sum { variables, target } => Box::new(rules::Sum::new(all(variables)?, target)),
            Self::Prod { variables, target } => Box::new(rules::Prod::new(all(variables)?, target)),
            Self::Diff { a, b, difference } => Box::new(rules::Diff::new(one(a)?, one(b)?, difference)),
            Self::Div { a, b, quotient } => Box::new(rules::Div::new(one(a)?, one(b)?, quotient)),
            Self::Ineq { smaller, larger } => Box::new(rules::Ineq::new(one(smaller)?, one(larger)?)),
            Self::Uneq { a, b } => Box::new(rules::Uneq::new(one(a)?, one(b)?)),
            Self::DiffGe2 { a, b } => Box::new(rules::DiffGe2::new(one(a)?, one(b)?)),
            Self::Relation { a, b, fits } => {
                Box::new(rules::Relation::new(one(a)?, one(b)?, move |a, b| fits.contains(&(a, b))))
            }
            Self::AllowedValueCount { variables, values, counts } => {
                Box::new(rules::AllowedValueCount::new(all(variables)?, values, counts))
            }
            Self::ConsecutiveAdjacency { cells, adjacent } => {
                Box::new(rules::ConsecutiveAdjacency::new(all(cells)?, adjacent))
            }
            Self::SingleLoop { edges } => {
                let edges = edges.into_iter().map(|(edge, from, to)| Ok((one(edge)?, from, to)));
                Box::new(rules::SingleLoop::new(edges.collect::<PyResult<Vec<_>>>()?))
            }
        })
    }
}

fn model_of(json: &str) -> PyResult<Model> {
    let spec: ModelSpec = serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        invalid(format_args!("the model is not well formed: {}", message.split(" at line ").next().unwrap_or_default()))
    })?;
    let lowest = spec.domains.iter().flatten().copied().min().unwrap_or(0);
    let (mut model, mut made) = (Model::new(lowest), Vec::new());
    for values in spec.domains {
        let variable = model.variable(lowest..=values.iter().copied().max().unwrap_or(lowest));
        model.restrict(variable, values);
        made.push(variable);
    }
    for rule in spec.rules {
        model.add_boxed(rule.build(&made)?);
    }
    Ok(model)
}

/// Whether time ran out, the number of solutions, and the solutions if they are to be kept.
#[pyfunction]
pub fn search_model(py: Python, json: &str, keep: bool, limits: &Limits) -> PyResult<(bool, u64, Vec<Vec<Value>>)> {
    limits.run(py, || {
        let search = Search::new().threads(limits.work.threads).max_solutions(limits.max_solutions);
        let search = search
            .deadline(limits.work.timeout.map(|time| Instant::now() + time))
            .cancel(Some(limits.work.cancel.clone()));
        let model = model_of(json)?;
        let result = if keep { search.solve(model) } else { search.count(model).map(|summary| (Vec::new(), summary)) };
        result.map(|(solutions, summary)| (summary.interrupted, summary.count, solutions)).map_err(invalid)
    })?
}
