//! Reading a puzzle from the native JSON.

use super::node::{Node, Object};
use super::{custom, drawings, layers, marks, read_solution, rules};
use crate::error::{Fault, Parsed, quote};
use crate::presentation::{Fog, Presentation};
use crate::shapes::all_cells;
use crate::text::characters;
use crate::values::require_size;
use crate::{Entry, ReadOptions, rooms};
use gridpuzzle_families::genre::{Givens, Marks, Shape};
use gridpuzzle_families::{Cell, Family, Genre, Grid, GridBuilder, Value, limits};

/// The only version so far. A later one is for a change of meaning; new keys and rule types need none.
const VERSION: u64 = 1;

/// Keys that describe a puzzle and never constrain it.
const NOTES: [&str; 25] = [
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
    "techniques",
    "url",
];

/// Notes that are too bulky to be passed on with each result.
const RESULTS: [&str; 2] = ["solutions", "steps"];

pub(super) fn is_note(key: &str, _: Node) -> bool {
    is_note_key(key)
}

/// Whether a key of a puzzle's JSON is read past.
pub fn is_note_key(key: &str) -> bool {
    NOTES.contains(&key) || key.starts_with("x-") || key.starts_with('_')
}

pub(crate) fn puzzle(mut object: Object, options: &ReadOptions) -> Parsed<Entry> {
    if let Some(node) = object.take("version")
        && node.number::<u64>()? > VERSION
    {
        return Err(Fault::unsupported(node.text, format!("version {} needs a later release", quote(node.text))));
    }
    let family = family(&mut object, options)?;
    let side = object.peek("layers").and_then(|_| object.peek("givens")).and_then(|rows| table(rows).ok());
    let side = side.map_or(0, |(_, rows, columns)| rows.max(columns));
    let mut builder = board(&mut object, family)?;
    // A custom puzzle has read its own layers by now.
    for node in object.optional("layers", Node::list)?.unwrap_or_default() {
        builder = builder.layer(layers::read_layer(node, side)?);
    }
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
    let unread_drawings = object.optional("drawings", drawings::read)?.unwrap_or_default();
    let success_message = object.optional("success_message", Node::string)?;
    let is_column = |key: &str| options.keeps_columns && is_note_key(key) && !RESULTS.contains(&key);
    let columns =
        object.fields().filter(|(key, _)| is_column(key)).map(|(key, node)| Ok((key.to_owned(), node.to_json()?)));
    let columns = columns.collect::<Parsed<_>>()?;
    object.finish("a puzzle", is_note)?;
    let grid = builder.build().map_err(|error| {
        let place = error.clue().and_then(|index| rule_nodes.get(index)).unwrap_or(&whole);
        Fault::new(place.text, error.to_string())
    })?;
    let mut entry = Entry::from(grid);
    entry.set_columns(columns);
    if let Some(node) = solution {
        entry.set_attempt(read_solution(entry.grid(), node));
    }
    entry.set_presentation(Presentation {
        rules_text,
        fog,
        unread_drawings,
        success_message,
        ..Presentation::default()
    });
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
    let is_no_square =
        object.peek("givens").is_none() && ["clues", "size", "top"].iter().any(|key| object.peek(key).is_some());
    let node =
        if is_no_square && options.class.is_none() { Some(object.require("family")?) } else { object.take("family") };
    let Some(node) = node else { return Ok(options.bare_family()) };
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
            let most = limits::SIDE;
            let message = format!("the grid is past the limit of {most}x{most}, apart from a Kakuro's clue border");
            return Err(Fault::new(node.text, message));
        }
        items.extend(values.into_iter().enumerate().map(|(column, value)| (Cell::new(row, column), value)));
    }
    Ok((items, rows.len(), columns.unwrap_or(0)))
}

/// Reads rows of labels: a list for each row, or a string with a character for each cell.
pub(super) fn labels(node: Node<'_>) -> Parsed<(Vec<&str>, [usize; 2])> {
    let rows = node.list()?;
    if !rows.iter().all(|row| row.text.starts_with('"')) {
        let (items, rows, columns) = table(node)?;
        return Ok((items.into_iter().map(|(_, item)| item.token()).collect(), [rows, columns]));
    }
    let mut labels = Vec::new();
    let width = rows.first().map_or(0, |row| row.text.chars().count() - 2);
    for row in &rows {
        if row.text.chars().count() - 2 != width || row.text.contains('\\') || rows.len().max(width) > limits::SIDE {
            return Err(row.expected(format_args!("a row of {width} plain characters, in a grid within the limits")));
        }
        labels.extend(characters(&row.text[1..row.text.len() - 1]));
    }
    Ok((labels, [rows.len(), width]))
}

/// Whether some regions are lists of cells, and not rows of labels.
fn lists_cells(regions: Node) -> bool {
    let first = regions.list().ok().and_then(|lists| lists.first()?.list().ok()?.first().copied());
    first.is_some_and(|first| first.cell().is_ok())
}

/// The size of a grid that has no table of givens, from `size` or else from its marks or its rooms.
fn size(object: &mut Object) -> Parsed<[usize; 2]> {
    if let Some(node) = object.take("size") {
        let [rows, columns] = node.array("the rows and the columns, such as [6, 8]")?;
        let side = |node: Node| require_size(node.number()?, limits::SIDE, node.text);
        return Ok([side(rows)?, side(columns)?]);
    }
    match (object.peek("regions").filter(|&regions| !lists_cells(regions)), marks::size(object)) {
        (Some(regions), _) => Ok(labels(regions)?.1),
        (None, [Some(rows), Some(columns)]) => Ok([rows, columns]),
        _ => Err(object.node.expected("the key \"size\" in this object")),
    }
}

/// The grid with all that is printed on it.
fn board(object: &mut Object, family: Family) -> Parsed<GridBuilder> {
    let genre = family.genre();
    if genre.shape == Shape::Any {
        return custom::read(object).map(GridBuilder::from);
    }
    let key = if genre.givens == Givens::Answers { "givens" } else { "clues" };
    let may_be_empty = genre.givens == Givens::None || genre.rooms || genre.marks != Marks::None;
    let printed = if may_be_empty { object.take(key) } else { Some(object.require(key)?) };
    let (items, [rows, columns]) = match printed.map(table).transpose()? {
        Some((items, rows, columns)) => (items, [rows, columns]),
        None => (Vec::new(), size(object)?),
    };
    if let Some(node) = object.peek("size").filter(|_| genre.shape == Shape::Rectangle)
        && size(object)? != [rows, columns]
    {
        return Err(node.expected(format_args!("[{rows}, {columns}], the size of \"{key}\"")));
    }
    let mut builder = Grid::builder(family, rows, columns);
    if genre.givens == Givens::Answers {
        builder = with_answers(object, genre, items, builder)?;
    } else {
        for (cell, node) in items.into_iter().filter(|(_, node)| !node.is_null()) {
            builder = builder.given(cell, clue(&genre.givens, node)?);
        }
    }
    if let Some(parameter) = genre.parameter.and_then(|parameter| object.take(parameter.name)) {
        builder = builder.parameter(parameter.number()?);
    }
    if genre.rooms {
        builder = builder.regions(rooms(object.require("regions")?, [rows, columns])?);
    }
    marks::read(object, genre, [rows, columns], builder)
}

/// Lists of cells, or rows of labels.
fn rooms(node: Node, [rows, columns]: [usize; 2]) -> Parsed<Vec<Vec<Cell>>> {
    if lists_cells(node) {
        return node.list_of(Node::cells);
    }
    let (labels, [height, width]) = labels(node)?;
    if [height, width] != [rows, columns] {
        return Err(Fault::new(
            node.text,
            format!("expected {rows} rows of {columns}, found {height} rows of {width}"),
        ));
    }
    Ok(rooms::by_label(all_cells(rows, columns).zip(labels)))
}

/// Prints givens that are answers. 0 is a blank, and `null` is no cell unless the genre has all its cells.
fn with_answers(
    object: &mut Object,
    genre: &Genre,
    items: Vec<(Cell, Node)>,
    mut builder: GridBuilder,
) -> Parsed<GridBuilder> {
    let mut blanks = Vec::new();
    for (cell, node) in items {
        match if node.is_null() { None } else { Some(marks::number(genre, node)?) } {
            None if genre.shape != Shape::Rectangle => builder = builder.block(cell),
            None | Some(0) => blanks.push(cell),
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
    if let Some(value) =
        node.string().ok().and_then(|name| givens.named(&name).or(givens.named(&name.trim().to_lowercase())))
    {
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
