//! Reading a puzzle from the native JSON.

use super::node::{Node, Object};
use super::{custom, read_solution, rules};
use crate::error::{Fault, Parsed, quote};
use crate::presentation::{Fog, Presentation};
use crate::{Entry, ReadOptions};
use gridpuzzle_families::genre::{Givens, Shape};
use gridpuzzle_families::{Cell, Family, Grid, GridBuilder, Value};

/// The only version so far. A later one is for a change of meaning; new keys and rule types need none.
const VERSION: u64 = 1;

/// Keys that describe a puzzle and never constrain it.
const NOTES: [&str; 24] = [
    "$schema",
    "comment",
    "count",
    "date",
    "description",
    "difficulty",
    "hardest",
    "id",
    "level",
    "licence",
    "license",
    "meta",
    "note",
    "notes",
    "outcome",
    "rating",
    "remark",
    "remarks",
    "seed",
    "solutions",
    "source",
    "steps",
    "tags",
    "url",
];

pub(super) fn is_note(key: &str, _: Node) -> bool {
    NOTES.contains(&key) || key.starts_with("x-") || key.starts_with('_')
}

pub(super) fn puzzle(mut object: Object, options: &ReadOptions) -> Parsed<Entry> {
    if let Some(node) = object.take("version")
        && node.number::<u64>()? > VERSION
    {
        return Err(Fault::unsupported(node.text, format!("version {} needs a later release", quote(node.text))));
    }
    let family = family(&mut object, options)?;
    let mut builder = board(&mut object, family)?;
    builder = layout(&mut object, builder)?;
    builder = colours(&mut object, builder)?;
    if let Some(name) = object.take("name").or_else(|| object.take("title")) {
        builder = builder.name(name.string().unwrap_or_else(|_| name.text.to_owned()));
    }
    if let Some(author) = object.optional("author", Node::string)? {
        builder = builder.author(author);
    }
    let rule_nodes = object.optional("rules", Node::list)?.unwrap_or_default();
    for &node in &rule_nodes {
        builder = builder.clue(rules::read(node, 0)?);
    }
    let (whole, solution) = (object.node, object.take("solution"));
    let inferred = strings(&mut object, "inferred")?;
    let unread = strings(&mut object, "unread")?;
    let rules_text = object.optional("rules_text", Node::string)?;
    let fog = object.optional("fog", fog)?;
    object.finish("a puzzle", is_note)?;
    let grid = builder.build().map_err(|error| {
        let place = error.clue().and_then(|index| rule_nodes.get(index)).unwrap_or(&whole);
        Fault::new(place.text, error.to_string())
    })?;
    let mut entry = Entry::from(grid);
    if let Some(node) = solution {
        entry.set_attempt(read_solution(entry.grid(), node));
    }
    entry.set_presentation(Presentation { rules_text, fog, ..Presentation::default() });
    inferred.into_iter().for_each(|reading| entry.note_inferred(reading));
    unread.into_iter().for_each(|what| entry.note_unread(what));
    Ok(entry)
}

fn fog(node: Node) -> Parsed<Fog> {
    let mut object = node.object()?;
    let lit = object.optional("lit", Node::cells)?.unwrap_or_default();
    let triggers = object.optional("triggers", |node| node.list_of(Node::to_json))?.unwrap_or_default();
    object.finish("the fog", is_note)?;
    Ok(Fog { lit: lit.into_iter().collect(), triggers })
}

fn strings(object: &mut Object, key: &str) -> Parsed<Vec<String>> {
    Ok(object.optional(key, |node| node.list_of(Node::string))?.unwrap_or_default())
}

fn family(object: &mut Object, options: &ReadOptions) -> Parsed<Family> {
    let Some(node) = object.take("family") else { return Ok(options.bare_family()) };
    let stated = node.string()?.parse::<Family>().map_err(|error| Fault::unsupported(node.text, error.to_string()))?;
    options.refine(stated, node.text)
}

/// The items of a rectangle, each with its cell, then its rows and its columns.
type Table<'a> = (Vec<(Cell, Node<'a>)>, usize, usize);

/// Reads a list of equally long lists.
pub(crate) fn table(node: Node<'_>) -> Parsed<Table<'_>> {
    let (rows, mut items, mut columns) = (node.list()?, Vec::new(), None);
    for (row, line) in rows.iter().enumerate() {
        let values = line.list()?;
        let width = *columns.get_or_insert(values.len());
        if values.len() != width {
            let message = format!("expected {width} cells in row {} as in row 1, found {}", row + 1, values.len());
            return Err(Fault::new(line.text, message));
        }
        if items.len() + width >= crate::values::TOO_MANY_CELLS {
            let most = gridpuzzle_families::limits::SIDE;
            let message = format!("the grid is past the limit of {most}x{most}, apart from a Kakuro's clue border");
            return Err(Fault::new(node.text, message));
        }
        items.extend(values.into_iter().enumerate().map(|(column, value)| (Cell::new(row, column), value)));
    }
    Ok((items, rows.len(), columns.unwrap_or(0)))
}

fn board(object: &mut Object, family: Family) -> Parsed<GridBuilder> {
    if family.genre().shape == Shape::Any {
        return custom::read(object).map(GridBuilder::from);
    }
    if family.genre().givens != Givens::Answers {
        let (items, rows, columns) = table(object.require("clues")?)?;
        let print = |builder: GridBuilder, (cell, node)| Ok(builder.given(cell, clue(&family.genre().givens, node)?));
        let mut printed = items.into_iter().filter(|(_, node)| !node.is_null());
        return printed.try_fold(Grid::builder(family, rows, columns), print);
    }
    let (items, rows, columns) = table(object.require("givens")?)?;
    let mut builder = Grid::builder(family, rows, columns);
    let mut blanks = Vec::new();
    for (cell, node) in items {
        match if node.is_null() { None } else { Some(node.number::<Value>()?) } {
            None => builder = builder.block(cell),
            Some(0) => blanks.push(cell),
            Some(value) => builder = builder.given(cell, value),
        }
    }
    for node in object.optional("given_zeros", Node::list)?.unwrap_or_default() {
        let cell = node.cell()?;
        blanks.binary_search(&cell).map_err(|_| node.expected("a cell that is 0 in \"givens\""))?;
        builder = builder.given(cell, 0);
    }
    Ok(builder)
}

/// A printed clue: a number, or the name of a symbol.
pub(super) fn clue(givens: &Givens, node: Node) -> Parsed<Value> {
    if let Some(value) = node.string().ok().and_then(|name| givens.named(&name)) {
        return Ok(value);
    }
    match givens {
        Givens::Symbols(names) => {
            let number = node.number().ok().filter(|&number| givens.name(number).is_some());
            number.ok_or_else(|| node.expected(format_args!("one of the symbols {}", quote(&names.join(", ")))))
        }
        Givens::None => Err(node.expected("null, as this genre prints nothing in its cells")),
        Givens::Lists => {
            let numbers: Vec<_> = node.one_or_many().iter().map(|number| number.text.trim_matches('"')).collect();
            givens.named(&numbers.join(" ")).ok_or_else(|| node.expected("up to four numbers, such as \"1 3\""))
        }
        Givens::Arrows => Err(node.expected("an arrow such as \"2>\", \"0^\" or \"?v\", or \"?\"")),
        Givens::Answers | Givens::Numbers { .. } => match node.number()? {
            number if givens.name(number).is_some() => Err(node.expected("a smaller number")),
            number => Ok(number),
        },
    }
}

fn layout(object: &mut Object, mut builder: GridBuilder) -> Parsed<GridBuilder> {
    if let Some(digits) = object.optional("digits", rules::digit_set)? {
        builder = builder.digits(digits);
    }
    if let Some(regions) = object.optional("regions", |node| node.list_of(Node::cells))? {
        builder = builder.regions(regions);
    }
    Ok(builder.grids(object.optional("grids", Node::cells)?.unwrap_or_default()))
}

fn colours(object: &mut Object, mut builder: GridBuilder) -> Parsed<GridBuilder> {
    let names = object.optional("colours", |node| node.list_of(Node::string))?.unwrap_or_default();
    if let Some((items, ..)) = object.optional("given_colours", table)? {
        for (cell, node) in items {
            builder = builder.given_colour(cell, colour(&names, node)?);
        }
    }
    Ok(builder.colours(names))
}

/// The number of a named colour, from 1, or none for `null`.
pub(super) fn colour(names: &[String], node: Node) -> Parsed<Option<Value>> {
    if node.is_null() {
        return Ok(None);
    }
    let name = node.string()?;
    let found = names.iter().zip(1..=64).find(|(known, _)| **known == name);
    found.map(|(_, number)| Some(number)).ok_or_else(|| node.expected("one of the puzzle's colours"))
}
