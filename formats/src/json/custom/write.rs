//! Writing a custom puzzle, in the shortest forms that read back as the same one.

use super::names::{Test, is_boolean};
use super::{EACH_CELL, LAYERS, LINE};
use crate::json::write::{clue, names, rows_of};
use crate::shapes::all_cells;
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::{Cell, Custom, Grid, Key, Layer};
use gridpuzzle_model::{Automaton, Graph, GraphRule, Lit, Primitive, Size, Statement, Var};
use serde::Serialize;
use serde::ser::Serializer;
use serde_json::{Value as Json, json};

/// JSON whose keys keep their order, so that a constraint begins with its kind.
#[derive(Serialize)]
#[serde(untagged)]
pub(in crate::json) enum Item {
    Plain(Json),
    List(Vec<Item>),
    #[serde(serialize_with = "in_order")]
    Object(Fields),
}

type Fields = Vec<(String, Item)>;

fn in_order<S: Serializer>(fields: &Fields, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.iter().map(|(key, item)| (key, item)))
}

fn plain(key: impl Into<String>, value: impl Into<Json>) -> (String, Item) {
    (key.into(), Item::Plain(value.into()))
}

fn nested(key: &str, item: Item) -> (String, Item) {
    (key.to_owned(), item)
}

/// The keys that only a custom puzzle has.
pub(in crate::json) fn fields(grid: &Grid, custom: &Custom) -> Fields {
    let lattice = &custom.lattice;
    let mut fields = vec![plain("genre", &*custom.genre)];
    fields.extend(custom.prose.as_deref().map(|prose| plain("rules_text", prose)));
    fields.push(plain("size", [grid.rows(), grid.columns()]));
    let layers = LAYERS.into_iter().filter(|&(_, layer)| lattice.has(layer));
    fields.push(plain("answer", layers.map(|(name, _)| name).collect::<Json>()));
    if lattice.has(Layer::Numbers) {
        fields.push(plain("range", <[_; 2]>::from(lattice.range(Layer::Numbers).into_inner())));
    }
    let holes: Vec<Cell> = all_cells(grid.rows(), grid.columns()).filter(|&cell| !grid.contains(cell)).collect();
    fields.extend((!holes.is_empty()).then(|| plain("holes", names(&holes))));
    fields
        .extend(grid.custom_regions().map(|rooms| plain("rooms", rooms.iter().map(|it| names(it)).collect::<Json>())));
    if !custom.labels.is_empty() {
        let labels = custom.labels.iter().map(|(cell, text)| plain(cell.to_string(), &**text));
        fields.push(nested("labels", Item::Object(labels.collect())));
    }
    if let Givens::Symbols(symbols) = &custom.givens {
        fields.push(plain("symbols", symbols.iter().cloned().collect::<Json>()));
    }
    let given = |cell| match grid.given(cell)? {
        value if grid.givens_are_answers() => Some(grid.number(Key::Cell(cell), value).into()),
        value => Some(clue(grid, value)),
    };
    fields.push(plain("givens", rows_of(grid.rows(), grid.columns(), given)));
    if !custom.names.is_empty() {
        let declared = custom.names.iter().zip(&custom.spec.variables()[lattice.len()..]);
        let ranges = declared.map(|(name, variable)| plain(name, [variable.low, variable.high]));
        fields.push(nested("variables", Item::Object(ranges.collect())));
    }
    fields.push(nested("statements", Writer::new(grid, custom).statements()));
    fields
}

struct Writer<'a> {
    grid: &'a Grid,
    custom: &'a Custom,
    keys: Vec<Key>,
    cells: Vec<Cell>,
    line_graph: Option<Graph>,
    /// With every cell present.
    cell_graph: Graph,
}

impl<'a> Writer<'a> {
    fn new(grid: &'a Grid, custom: &'a Custom) -> Self {
        let lattice = &custom.lattice;
        Self {
            grid,
            custom,
            keys: lattice.keys(),
            cells: lattice.cells().collect(),
            line_graph: (lattice.has(Layer::Edges) || lattice.has(Layer::Links)).then(|| lattice.line_graph()),
            cell_graph: lattice.cell_graph(|_| Lit::TRUE),
        }
    }

    fn statements(&self) -> Item {
        let spec = &self.custom.spec;
        let mut parts = spec.statements().iter().peekable();
        let statements = spec.sentences().iter().enumerate().map(|(index, sentence)| {
            let mut fields = vec![plain("say", &*sentence.text)];
            if let Some(&(cell, value)) = sentence.clue.and_then(|clue| self.custom.clues.get(clue)) {
                fields.push(plain("clue", json!({"cell": cell.to_string(), "value": clue(self.grid, value)})));
            }
            let own = std::iter::from_fn(|| parts.next_if(|part: &&Statement| part.sentence == Some(index)));
            let mut own: Vec<Item> = own.map(|part| self.constraint(&part.primitive)).collect();
            fields.push(nested("that", if own.len() == 1 { own.remove(0) } else { Item::List(own) }));
            Item::Object(fields)
        });
        Item::List(statements.collect())
    }

    fn constraint(&self, primitive: &Primitive) -> Item {
        Item::Object(match primitive {
            Primitive::Clause(literals) if literals.len() == 1 => return Item::Plain(self.literal(literals[0])),
            Primitive::Clause(literals) => vec![plain("clause", self.literals(literals))],
            Primitive::Count { literals, allowed } => {
                let mut fields = vec![plain("count", self.literals(literals))];
                fields.extend(run(allowed, literals.len()).unwrap_or_else(|| vec![plain("in", &allowed[..])]));
                fields
            }
            Primitive::Among { variables, values, allowed } => {
                let mut fields = vec![plain("among", self.variables(variables)), plain("values", &values[..])];
                // Its counts come from a range, so they are no run only if none is possible.
                fields.extend(run(allowed, variables.len()).unwrap_or_else(|| vec![plain("min", variables.len() + 1)]));
                fields
            }
            Primitive::AllDifferent(variables) => vec![plain("all_different", self.variables(variables))],
            Primitive::Linear { terms, low, high } => {
                let (weights, variables): (Vec<i64>, Vec<Var>) = terms.iter().copied().unzip();
                let mut fields = vec![plain("sum", self.variables(&variables))];
                fields.extend(weights.iter().any(|&weight| weight != 1).then(|| plain("weights", weights)));
                fields.extend(bounds([*low, *high], [i64::MIN, i64::MAX]));
                fields
            }
            Primitive::Table { variables, rows } => {
                vec![plain("table", self.variables(variables)), plain("rows", &rows[..])]
            }
            Primitive::Automaton { variables, automaton } => vec![
                plain("accepted", self.variables(variables)),
                plain("transitions", transitions(automaton)),
                plain("accepting", automaton.accepting()),
            ],
            Primitive::Digits { .. } => unreachable!("a custom puzzle with a digit rule is refused when it is built"),
            Primitive::Graph { graph, rule } => self.graph_rule(graph, rule),
            Primitive::Holding { parts, least, most } => self.holding(parts, [*least, *most]),
            Primitive::If(literal, part) => {
                vec![plain("if", self.literal(*literal)), nested("then", self.constraint(part))]
            }
            Primitive::Iff(literal, part) => {
                vec![plain("iff", self.literal(*literal)), nested("then", self.constraint(part))]
            }
        })
    }

    fn holding(&self, parts: &[Primitive], counts: [usize; 2]) -> Fields {
        let list = |kind| nested(kind, Item::List(parts.iter().map(|part| self.constraint(part)).collect()));
        match (parts, counts) {
            ([part], [0, 0]) => vec![nested("not", self.constraint(part))],
            (_, [1, usize::MAX]) => vec![list("any_of")],
            _ if parts.len() != 1 && counts == [parts.len(); 2] => vec![list("all_of")],
            _ => [list("holding")].into_iter().chain(bounds(counts, [0, usize::MAX])).collect(),
        }
    }

    fn graph_rule(&self, graph: &Graph, rule: &GraphRule) -> Fields {
        let (subject, are_cells) = self.graph(graph);
        let node = |node: usize| if are_cells { Json::from(self.cells[node].to_string()) } else { node.into() };
        let nodes = |nodes: &[usize]| nodes.iter().copied().map(node).collect::<Json>();
        let mut details = Fields::new();
        let kind = match rule {
            GraphRule::Connected => "connected",
            GraphRule::Tree => "tree",
            GraphRule::Forest => "forest",
            GraphRule::Cycle => "cycle",
            GraphRule::Path(ends) => {
                details.extend(ends.map(|ends| plain("ends", nodes(&ends))));
                "path"
            }
            GraphRule::Division { sizes, one_each, exact_borders } => {
                let sized = sizes.iter().map(|&(at, size)| match size {
                    Size::Fixed(size) => json!([node(at), size]),
                    Size::Of(variable) => json!([node(at), self.name(variable)]),
                });
                details.extend((!sizes.is_empty()).then(|| plain("sizes", sized.collect::<Json>())));
                details.extend(one_each.as_ref().map(|each| plain("one_each", nodes(each))));
                details.extend(exact_borders.then(|| plain("exact_borders", true)));
                "division"
            }
        };
        [nested(kind, subject)].into_iter().chain(details).collect()
    }

    /// The graph, and whether its nodes are the cells.
    fn graph(&self, graph: &Graph) -> (Item, bool) {
        if self.line_graph.as_ref() == Some(graph) {
            return (Item::Plain(LINE.into()), self.custom.lattice.has(Layer::Links));
        }
        if graph.nodes().len() == self.cells.len() && graph.edges() == self.cell_graph.edges() {
            let present = self.same_for_each_cell(graph.nodes()).unwrap_or_else(|| self.literals(graph.nodes()));
            return (Item::Object(vec![plain("cells", present)]), true);
        }
        let edges = graph.edges().iter().map(|&(a, b, present)| match present {
            Lit::TRUE => json!([a, b]),
            _ => json!([a, b, self.literal(present)]),
        });
        (
            Item::Object(vec![plain("nodes", self.literals(graph.nodes())), plain("edges", edges.collect::<Json>())]),
            false,
        )
    }

    fn same_for_each_cell(&self, literals: &[Lit]) -> Option<Json> {
        let test = self.test(*literals.first()?)?;
        let expected = self.cells.iter().map(|&cell| test.on(self.custom.lattice.number(cell)));
        expected.eq(literals.iter().copied()).then(|| test.written(EACH_CELL).into())
    }

    fn test(&self, literal: Lit) -> Option<Test> {
        let declared = self.custom.spec.variables()[literal.variable()?.index()];
        Some(Test::of(literal, is_boolean(declared.low, declared.high)))
    }

    fn literal(&self, literal: Lit) -> Json {
        match literal.variable().zip(self.test(literal)) {
            Some((variable, test)) => test.written(&self.name(variable)).into(),
            None => (literal == Lit::TRUE).into(),
        }
    }

    fn literals(&self, literals: &[Lit]) -> Json {
        literals.iter().map(|&literal| self.literal(literal)).collect()
    }

    fn name(&self, variable: Var) -> String {
        match self.keys.get(variable.index()) {
            Some(key) => key.to_string(),
            None => self.custom.names[variable.index() - self.keys.len()].clone(),
        }
    }

    fn variables(&self, variables: &[Var]) -> Json {
        variables.iter().map(|&variable| self.name(variable)).collect()
    }
}

/// `is`, or `min` and `max` without those that say nothing. One of them is always written.
fn bounds<T: Copy + PartialEq + Into<Json>>([low, high]: [T; 2], [lowest, highest]: [T; 2]) -> Fields {
    if low == high {
        return vec![plain("is", low)];
    }
    let low = (low != lowest || high == highest).then(|| plain("min", low));
    low.into_iter().chain((high != highest).then(|| plain("max", high))).collect()
}

/// The bounds of some counts of `len` things, if they follow one another and are all possible.
fn run(counts: &[usize], len: usize) -> Option<Fields> {
    let (&least, &most) = counts.first().zip(counts.last())?;
    (most <= len && most - least + 1 == counts.len()).then(|| bounds([least, most], [0, len]))
}

fn transitions(automaton: &Automaton) -> Json {
    let written = automaton.transitions().iter().map(|(from, values, to)| match values.clone().into_inner() {
        (low, high) if low == high => json!([from, low, to]),
        (low, high) => json!([from, [low, high], to]),
    });
    written.collect()
}
