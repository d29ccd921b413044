//! Reading all but the constraints.

use super::LAYERS;
use super::constraints::Scope;
use crate::error::{Fault, Parsed, quote};
use crate::json::node::{Node, Object};
use crate::json::read::{clue, is_note, table};
use crate::values::require_size;
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::{Cell, Grid, Lattice, Layer, Puzzle, limits};
use gridpuzzle_model::Number;
use std::ops::RangeInclusive;

/// Takes the keys that only a custom puzzle has.
pub(in crate::json) fn read(object: &mut Object) -> Parsed<Grid> {
    let lattice = lattice(object)?;
    let genre = object.optional("genre", Node::string)?;
    let mut puzzle = Puzzle::new(genre.unwrap_or_else(|| "Custom puzzle".to_owned()), &lattice);
    if let Some(prose) = object.optional("rules_text", Node::string)? {
        puzzle.rules(prose);
    }
    let symbols = object.optional("symbols", |node| node.list_of(Node::string))?.unwrap_or_default();
    puzzle.symbols(&symbols);
    let symbols = (!symbols.is_empty()).then(|| Givens::Symbols(symbols.into_iter().map(Into::into).collect()));
    for (cell, node) in object.optional("givens", |node| by_cell(node, &lattice))?.unwrap_or_default() {
        let given = symbols.as_ref().map_or_else(|| node.integer(), |symbols| clue(symbols, node).map(Number::from))?;
        puzzle.given(cell, given);
    }
    for (cell, node) in object.optional("labels", |node| by_cell(node, &lattice))?.unwrap_or_default() {
        puzzle.label(cell, node.string().or_else(|_| node.integer::<i64>().map(|number| number.to_string()))?);
    }
    if let Some(rooms) = object.optional("rooms", |node| rooms(node, &lattice))? {
        puzzle.rooms(rooms);
    }

    let mut scope = Scope::new(&lattice);
    for (name, node) in object.optional("variables", Node::entries)?.unwrap_or_default() {
        let values = range(node)?;
        scope.declare(name.clone(), puzzle.variable(name, values.clone()), values);
    }
    let statements = object.require("statements")?.list()?;
    for (&node, number) in statements.iter().zip(1..) {
        statement(node, &mut scope, symbols.as_ref(), &mut puzzle).map_err(|fault| {
            let sentence = node.object().ok().and_then(|object| object.peek("say")?.string().ok());
            fault.within(&sentence.map_or(format!("statement {number}"), |it| format!("statement {number} ({it:?})")))
        })?;
    }
    puzzle.build().map_err(|error| {
        let place = error.statement().and_then(|index| statements.get(index)).unwrap_or(&object.node);
        Fault::new(place.text, error.to_string())
    })
}

fn lattice(object: &mut Object) -> Parsed<Lattice> {
    let side = |node: Node| require_size(node.number()?, limits::SIDE, node.text);
    let [rows, columns] = object.require("size")?.array("the rows and the columns, such as [6, 8]")?;
    let (rows, columns) = (side(rows)?, side(columns)?);
    let answer = object.require("answer")?;
    let layer = |node: Node| {
        let name = node.string()?;
        let known = LAYERS.into_iter().find(|&(known, _)| known == name);
        known.map(|(_, layer)| layer).ok_or_else(|| node.expected("numbers, shading, edges or links"))
    };
    let mut layers = answer.one_or_many().into_iter().map(layer).collect::<Parsed<Vec<_>>>()?;
    layers.sort_unstable();
    let wrong = || answer.expected("at most one of numbers and shading, and at most one of edges and links");
    let first = match layers.first() {
        Some(Layer::Numbers) => Lattice::numbers(rows, columns, range(object.require("range")?)?),
        Some(Layer::Shading) => Lattice::shading(rows, columns),
        Some(Layer::Edges) => Lattice::edges(rows, columns),
        Some(Layer::Links) => Lattice::links(rows, columns),
        Some(Layer::Colours | Layer::Walls | Layer::Bridges | Layer::Extra | Layer::Flags(_)) | None => {
            return Err(answer.expected("numbers, shading, edges or links"));
        }
    };
    let whole = match layers[..] {
        [_] => first,
        [Layer::Numbers | Layer::Shading, Layer::Edges] => first.with_edges(),
        [Layer::Numbers | Layer::Shading, Layer::Links] => first.with_links(),
        _ => return Err(wrong()),
    };
    let hole =
        |node: Node| node.cell().ok().filter(|&cell| whole.contains(cell)).ok_or(node.expected("a cell of the grid"));
    let holes = object.optional("holes", |node| node.list_of(hole))?.unwrap_or_default();
    Ok(whole.without(holes))
}

/// The lowest and the highest value.
pub(super) fn range(node: Node) -> Parsed<RangeInclusive<Number>> {
    let [low, high] = node.array("the lowest and the highest value, such as [1, 9]")?;
    Ok(low.integer()?..=high.integer()?)
}

/// Rows with `null` for nothing, or an object whose keys are cells.
fn by_cell<'a>(node: Node<'a>, lattice: &Lattice) -> Parsed<Vec<(Cell, Node<'a>)>> {
    let mut items = if node.text.starts_with('[') {
        let (items, rows, columns) = table(node)?;
        require_shape(node, (rows, columns), lattice)?;
        items
    } else {
        let named = |(name, item): (String, Node<'a>)| match name.parse() {
            Ok(cell) => Ok((cell, item)),
            Err(_) => Err(Fault::new(item.text, format!("expected a cell such as \"r1c2\", found {}", quote(&name)))),
        };
        node.entries()?.into_iter().map(named).collect::<Parsed<_>>()?
    };
    items.retain(|(_, item)| !item.is_null());
    match items.iter().find(|&&(cell, _)| !lattice.contains(cell)) {
        Some((cell, item)) => Err(Fault::new(item.text, format!("{cell} is not a cell of the grid"))),
        None => Ok(items),
    }
}

fn require_shape(node: Node, (rows, columns): (usize, usize), lattice: &Lattice) -> Parsed<()> {
    if (rows, columns) == (lattice.rows(), lattice.columns()) {
        return Ok(());
    }
    let wanted = format!("{} rows of {}", lattice.rows(), lattice.columns());
    Err(Fault::new(node.text, format!("expected {wanted}, found {rows} rows of {columns}")))
}

/// Lists of cells, or a string for each row with a character for each cell's room, and `.` for none.
fn rooms(node: Node, lattice: &Lattice) -> Parsed<Vec<Vec<Cell>>> {
    let Ok(rows) = node.list_of(Node::string) else { return node.list_of(Node::cells) };
    let mut labels = Vec::new();
    for (row, text) in rows.iter().enumerate() {
        require_shape(node, (rows.len(), text.chars().count()), lattice)?;
        let labelled = text.chars().enumerate().filter(|&(_, label)| label != '.');
        labels.extend(labelled.map(|(column, label)| (Cell::new(row, column), label)));
    }
    Ok(crate::rooms::by_label(labels))
}

fn statement(node: Node, scope: &mut Scope, symbols: Option<&Givens>, puzzle: &mut Puzzle) -> Parsed<()> {
    let mut object = node.object()?;
    let sentence = object.require("say")?.string()?;
    let mut saying = match object.optional("clue", Node::object)? {
        None => puzzle.say(sentence),
        Some(mut printed) => {
            let place = printed.require("cell")?;
            let cell = Some(place.cell()?).filter(|&cell| scope.lattice.contains(cell));
            let cell = cell.ok_or_else(|| place.expected("a cell of the grid"))?;
            let value = printed.require("value")?;
            let value = symbols.map_or_else(|| value.number(), |symbols| clue(symbols, value))?;
            printed.finish("a clue", is_note)?;
            puzzle.clue(cell, value, sentence)
        }
    };
    for part in object.require("that")?.one_or_many() {
        saying.that(scope.constraint(part, 0)?);
    }
    object.finish("a statement", is_note)
}
