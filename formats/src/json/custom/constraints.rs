//! Reading constraints. Each is a literal, or an object with one key that names its kind.

use super::names::{Test, is_boolean};
use super::read::range;
use super::{EACH_CELL, LINE};
use crate::error::{Fault, Parsed, quote};
use crate::json::node::{Node, Object};
use crate::json::read::is_note;
use gridpuzzle_families::{Cell, Key, Lattice, Layer};
use gridpuzzle_model::constraint::{self as is, Constraint};
use gridpuzzle_model::{Automaton, Division, Graph, Lit, Number, Size, Var, limits};
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// The variables that constraints can name.
pub(super) struct Scope<'a> {
    pub(super) lattice: &'a Lattice,
    auxiliaries: HashMap<String, Named>,
    /// What the short forms have been expanded to so far, so that a little text cannot fill the memory.
    entries: usize,
}

#[derive(Clone, Copy)]
struct Named {
    variable: Var,
    is_boolean: bool,
}

/// A graph, and whether its nodes are the cells, so that they can be named.
struct Nodes {
    graph: Graph,
    are_cells: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn new(lattice: &'a Lattice) -> Self {
        Self { lattice, auxiliaries: HashMap::new(), entries: 0 }
    }

    pub(super) fn declare(&mut self, name: String, variable: Var, values: RangeInclusive<Number>) {
        self.auxiliaries.insert(name, Named { variable, is_boolean: is_boolean(*values.start(), *values.end()) });
    }

    pub(super) fn constraint(&mut self, node: Node, depth: usize) -> Parsed<Constraint> {
        if depth > limits::NESTING {
            return Err(Fault::new(node.text, format!("constraints are nested more than {} deep", limits::NESTING)));
        }
        if !node.text.starts_with('{') {
            return Ok(self.literal(node)?.into());
        }
        let mut object = node.object()?;
        for (kind, subject) in object.fields.clone() {
            if let Some(constraint) = self.of_kind(&kind, subject, &mut object, depth + 1)? {
                object.take(&kind);
                object.finish(&format!("a constraint with \"{kind}\""), is_note)?;
                return Ok(constraint);
            }
        }
        let (key, _) = object.fields.first().ok_or_else(|| node.expected("a constraint"))?;
        Err(Fault::unsupported(node.text, format!("the constraint {} is not supported", quote(key))))
    }

    /// `None` if the key is not a kind of constraint. `depth` is that of any parts.
    fn of_kind(&mut self, kind: &str, subject: Node, rest: &mut Object, depth: usize) -> Parsed<Option<Constraint>> {
        let mut parts = || subject.list_of(|part| self.constraint(part, depth));
        Ok(Some(match kind {
            "all_of" => is::all_of(parts()?),
            "any_of" => is::any_of(parts()?),
            "holding" => is::holding(parts()?, counts(rest)?),
            "not" => !self.constraint(subject, depth)?,
            "if" => is::implies(self.literal(subject)?, self.constraint(rest.require("then")?, depth)?),
            "iff" => is::iff(self.literal(subject)?, self.constraint(rest.require("then")?, depth)?),
            "clause" => is::clause(self.literals(subject)?),
            "count" => match rest.take("in") {
                Some(list) => is::count_in(self.literals(subject)?, list.list_of(Node::number)?),
                None => is::count(self.literals(subject)?, counts(rest)?),
            },
            "among" => is::among(self.variables(subject)?, integers(rest.require("values")?)?, counts(rest)?),
            "all_different" => is::all_different(self.variables(subject)?),
            "sum" => self.sum(subject, rest)?,
            "table" => is::table(self.variables(subject)?, rest.require("rows")?.list_of(integers)?),
            "accepted" => is::accepted(self.variables(subject)?, automaton(rest)?),
            "connected" => is::connected(self.graph(subject)?.graph),
            "tree" => is::tree(self.graph(subject)?.graph),
            "forest" => is::forest(self.graph(subject)?.graph),
            "cycle" => is::cycle(self.graph(subject)?.graph),
            "path" => self.path(subject, rest)?,
            "division" => self.division(subject, rest)?.into(),
            _ => return Ok(None),
        }))
    }

    fn sum(&mut self, subject: Node, rest: &mut Object) -> Parsed<Constraint> {
        let variables = self.variables(subject)?;
        let weights = match rest.take("weights") {
            None => vec![1; variables.len()],
            Some(node) => Some(node.list_of(Node::integer)?)
                .filter(|weights| weights.len() == variables.len())
                .ok_or_else(|| node.expected(format_args!("{} weights, one for each variable", variables.len())))?,
        };
        Ok(is::linear(weights.into_iter().zip(variables), bounds(rest, i64::MIN..=i64::MAX)?))
    }

    fn path(&mut self, subject: Node, rest: &mut Object) -> Parsed<Constraint> {
        let nodes = self.graph(subject)?;
        let ends = rest.optional("ends", |node| {
            let [first, last] = node.array("the two ends")?;
            Ok([self.node(first, &nodes)?, self.node(last, &nodes)?])
        })?;
        Ok(is::path(nodes.graph, ends))
    }

    fn division(&mut self, subject: Node, rest: &mut Object) -> Parsed<Division> {
        let nodes = self.graph(subject)?;
        let mut division = Division::new(nodes.graph.clone());
        for pair in rest.optional("sizes", Node::list)?.unwrap_or_default() {
            let [node, size] = pair.array("a node and the size of its region")?;
            let size = match size.string() {
                Ok(name) => Size::Of(self.named(&name, size)?.variable),
                Err(_) => Size::Fixed(size.integer()?),
            };
            division = division.size(self.node(node, &nodes)?, size);
        }
        if let Some(list) = rest.take("one_each") {
            division = division.one_each(list.list_of(|node| self.node(node, &nodes))?);
        }
        let is_exact = rest.optional("exact_borders", Node::boolean)? == Some(true);
        Ok(if is_exact { division.exact_borders() } else { division })
    }

    fn graph(&mut self, node: Node) -> Parsed<Nodes> {
        let lattice = self.lattice;
        let nodes = if node.string().is_ok_and(|name| name == LINE) {
            if !lattice.has(Layer::Edges) && !lattice.has(Layer::Links) {
                return Err(Fault::new(node.text, "the answer has no line: it needs edges or links"));
            }
            Nodes { graph: lattice.line_graph(), are_cells: lattice.has(Layer::Links) }
        } else {
            let mut object = node.object().map_err(|_| node.expected(format_args!("\"{LINE}\" or a graph")))?;
            let nodes = match object.take("cells") {
                Some(present) => Nodes { graph: self.cell_graph(present)?, are_cells: true },
                None => Nodes { graph: self.listed_graph(&mut object)?, are_cells: false },
            };
            object.finish("a graph", is_note)?;
            nodes
        };
        self.spend(nodes.graph.nodes().len() + nodes.graph.edges().len(), node)?;
        Ok(nodes)
    }

    /// From one literal about [`EACH_CELL`], or a literal for each cell.
    fn cell_graph(&mut self, node: Node) -> Parsed<Graph> {
        let lattice = self.lattice;
        let literals = if node.text.starts_with('[') {
            self.literals(node)?
        } else {
            let text = node.string().unwrap_or_default();
            let test = Test::parse(&text).filter(|&(name, _)| name == EACH_CELL);
            let (_, test) = test.ok_or_else(|| node.expected("a list of literals, or one such as \"*\" or \"!*\""))?;
            let literal = |cell: Cell| apply(test, self.of_key(Key::Cell(cell), node)?, node);
            lattice.cells().map(literal).collect::<Parsed<_>>()?
        };
        let count = lattice.cells().count();
        if literals.len() != count {
            return Err(node.expected(format_args!("{count} literals, one for each cell")));
        }
        Ok(lattice.cell_graph(|cell| literals[lattice.node(cell)]))
    }

    fn listed_graph(&mut self, object: &mut Object) -> Parsed<Graph> {
        let nodes = self.literals(object.require("nodes")?)?;
        let edges = object.require("edges")?.list_of(|edge| match edge.list()?[..] {
            [a, b] => Ok((a.number()?, b.number()?, Lit::TRUE)),
            [a, b, present] => Ok((a.number()?, b.number()?, self.literal(present)?)),
            _ => Err(edge.expected("two nodes, and perhaps a literal")),
        })?;
        Ok(Graph::new(nodes, edges))
    }

    /// A number from 0, or a cell.
    fn node(&self, node: Node, nodes: &Nodes) -> Parsed<usize> {
        match node.cell() {
            Ok(cell) if nodes.are_cells && self.lattice.contains(cell) => Ok(self.lattice.node(cell)),
            Ok(_) => Err(node.expected("a node of the graph")),
            Err(_) => node.number(),
        }
    }

    fn literal(&self, node: Node) -> Parsed<Lit> {
        if let Ok(constant) = node.boolean() {
            return Ok(if constant { Lit::TRUE } else { Lit::FALSE });
        }
        let text = node.string().map_err(|_| not_a_literal(node))?;
        let (name, test) = Test::parse(&text).ok_or_else(|| not_a_literal(node))?;
        apply(test, self.named(name, node)?, node)
    }

    fn literals(&mut self, list: Node) -> Parsed<Vec<Lit>> {
        let mut literals = Vec::new();
        for node in list.list()? {
            let text = node.string().unwrap_or_default();
            match Test::parse(&text).filter(|(name, _)| name.contains(':')) {
                Some((name, test)) => {
                    for named in self.rectangle(name, node)? {
                        literals.push(apply(test, named, node)?);
                    }
                }
                None => literals.push(self.literal(node)?),
            }
        }
        Ok(literals)
    }

    fn variables(&mut self, list: Node) -> Parsed<Vec<Var>> {
        let mut variables = Vec::new();
        for node in list.list()? {
            let name = node.string()?;
            if name.contains(':') {
                variables.extend(self.rectangle(&name, node)?.iter().map(|named| named.variable));
            } else {
                variables.push(self.named(&name, node)?.variable);
            }
        }
        Ok(variables)
    }

    /// The cells from a top left one to a bottom right one, such as `r1c1:r3c3`, without any holes.
    fn rectangle(&mut self, name: &str, place: Node) -> Parsed<Vec<Named>> {
        let lattice = self.lattice;
        let is_inside =
            |cell: &Cell| usize::from(cell.row) < lattice.rows() && usize::from(cell.column) < lattice.columns();
        let corner = |name: &str| name.trim().parse::<Cell>().ok().filter(is_inside);
        let corners = name.split_once(':').and_then(|(first, last)| corner(first).zip(corner(last)));
        let (first, last) = corners
            .filter(|(first, last)| first.row <= last.row && first.column <= last.column)
            .ok_or_else(|| place.expected("a rectangle of the grid from its top left, such as \"r1c1:r3c3\""))?;
        let rows = first.row..=last.row;
        let columns = first.column..=last.column;
        self.spend(rows.len() * columns.len(), place)?;
        let cells = rows.flat_map(|row| columns.clone().map(move |column| Cell { row, column }));
        cells.filter(|&cell| lattice.contains(cell)).map(|cell| self.of_key(Key::Cell(cell), place)).collect()
    }

    fn named(&self, name: &str, place: Node) -> Parsed<Named> {
        match (self.auxiliaries.get(name), name.parse()) {
            (Some(&named), _) => Ok(named),
            (None, Ok(key)) => self.of_key(key, place),
            (None, Err(_)) => Err(Fault::new(place.text, format!("the puzzle has no variable {}", quote(name)))),
        }
    }

    fn of_key(&self, key: Key, place: Node) -> Parsed<Named> {
        let layer = self.lattice.index(key).and(self.lattice.layer_of(key));
        let layer = layer.ok_or_else(|| Fault::new(place.text, format!("the puzzle has no variable `{key}`")))?;
        let (low, high) = self.lattice.range(layer).into_inner();
        Ok(Named { variable: self.lattice.variable(key), is_boolean: is_boolean(low, high) })
    }

    fn spend(&mut self, entries: usize, place: Node) -> Parsed<()> {
        self.entries += entries;
        let message = || format!("the statements list more than {} entries in all", limits::ENTRIES);
        if self.entries <= limits::ENTRIES { Ok(()) } else { Err(Fault::new(place.text, message())) }
    }
}

fn not_a_literal(node: Node) -> Fault {
    node.expected("a literal such as \"r1c2\", \"!r1c2\" or \"r1c2=3\"")
}

fn apply(test: Test, named: Named, place: Node) -> Parsed<Lit> {
    if test.values.is_none() && !named.is_boolean {
        return Err(place.expected("a comparison such as `=1`, as the variable is not just 0 or 1"));
    }
    Ok(test.on(named.variable))
}

fn integers(list: Node) -> Parsed<Vec<Number>> {
    list.list_of(Node::integer)
}

fn counts(object: &mut Object) -> Parsed<RangeInclusive<usize>> {
    bounds(object, 0..=usize::MAX)
}

/// `is`, or either or both of `min` and `max`.
fn bounds<T>(object: &mut Object, widest: RangeInclusive<T>) -> Parsed<RangeInclusive<T>>
where
    T: TryFrom<i128> + Copy + Ord + std::fmt::Display,
{
    let exact = object.optional("is", Node::integer)?;
    let low = object.optional("min", Node::integer)?;
    let high = object.optional("max", Node::integer)?;
    match (exact, low, high) {
        (Some(exact), None, None) => Ok(exact..=exact),
        (Some(_), ..) | (None, None, None) => Err(object.node.expected("either \"is\", or \"min\" or \"max\"")),
        (None, Some(low), Some(high)) if low > high => {
            Err(Fault::new(object.node.text, format!("its range, {low} to {high}, is empty")))
        }
        (None, low, high) => Ok(low.unwrap_or(*widest.start())..=high.unwrap_or(*widest.end())),
    }
}

pub(in crate::json) fn automaton(object: &mut Object) -> Parsed<Automaton> {
    let transitions = object.require("transitions")?.list_of(|node| {
        let [from, read, to] = node.array("a state, a value or a range, and the next state")?;
        let values = if read.text.starts_with('[') { range(read)? } else { read.integer()?..=read.integer()? };
        Ok((from.number()?, values, to.number()?))
    })?;
    Ok(Automaton::new(transitions, object.require("accepting")?.list_of(Node::number)?))
}
