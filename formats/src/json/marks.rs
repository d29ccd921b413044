//! What a puzzle prints outside its cells, as JSON: `top` and the other sides, `points` and `dots`.

use super::node::{Node, Object};
use super::read::table;
use super::write::rows_of;
use crate::error::{Fault, Parsed};
use crate::values::letter_value;
use gridpuzzle_families::genre::{Look, Marks};
use gridpuzzle_families::{Genre, Grid, GridBuilder, Side, Spot, Value};
use serde_json::Value as Json;

/// The rows and the columns, as far as the marks tell them.
pub(super) fn size(object: &Object) -> [Option<usize>; 2] {
    let length = |side: Side| Some(object.peek(side.name())?.list().ok()?.len());
    let points = object.peek("points").and_then(|node| table(node).ok());
    match points {
        Some((_, rows, columns)) => [rows.checked_sub(1), columns.checked_sub(1)],
        None => [[Side::Left, Side::Right], [Side::Top, Side::Bottom]].map(|sides| sides.into_iter().find_map(length)),
    }
}

/// A number, or a letter where the genre has letters.
pub(super) fn number(genre: &Genre, node: Node) -> Parsed<Value> {
    let letter = letter_value(node.text.trim_matches('"')).filter(|_| genre.look == Look::Letters);
    letter.map_or_else(|| node.number(), Ok)
}

/// Takes the keys of the genre's marks.
pub(super) fn read(
    object: &mut Object,
    genre: &Genre,
    size: [usize; 2],
    mut builder: GridBuilder,
) -> Parsed<GridBuilder> {
    let [rows, columns] = size;
    for &side in genre.marks.sides() {
        // A side of lists that is left out is more likely a slip than a side of free lines.
        let node =
            if genre.marks == Marks::Lists { Some(object.require(side.name())?) } else { object.take(side.name()) };
        let Some(node) = node else { continue };
        let (count, lines) = if side.has_rows() { (rows, "rows") } else { (columns, "columns") };
        let items = node.list()?;
        if items.len() != count {
            let message = format!("expected a mark or null for each of {count} {lines}, found {}", items.len());
            return Err(Fault::new(node.text, message));
        }
        for (item, line) in items.into_iter().zip(0..).filter(|(item, _)| !item.is_null()) {
            let numbers = item.one_or_many().into_iter().map(|node| number(genre, node)).collect::<Parsed<Vec<_>>>()?;
            let is_empty_line = genre.marks == Marks::Lists && numbers == [0];
            builder = builder.mark(Spot::Outside(side, line), if is_empty_line { &[] } else { &numbers });
        }
    }
    if genre.marks == Marks::Points {
        let node = object.require("points")?;
        let (items, height, width) = table(node)?;
        if [height, width] != [rows + 1, columns + 1] {
            let message = format!("expected {} rows of {} points, found {height} of {width}", rows + 1, columns + 1);
            return Err(Fault::new(node.text, message));
        }
        for (point, item) in items.into_iter().filter(|(_, item)| !item.is_null()) {
            builder = builder.mark(Spot::Point(point), &[item.number()?]);
        }
    }
    if genre.marks == Marks::Dots {
        for node in object.require("dots")?.list()? {
            builder = builder.mark(dot(node)?, &[]);
        }
    }
    Ok(builder)
}

/// Any two opposite cells may name a dot.
fn dot(node: Node) -> Parsed<Spot> {
    match node.string().ok().and_then(|name| name.trim().parse().ok()) {
        Some(Spot::Between(mut first, mut last)) => {
            [first.row, last.row] = [first.row.min(last.row), first.row.max(last.row)];
            [first.column, last.column] = [first.column.min(last.column), first.column.max(last.column)];
            Ok(Spot::Between(first, last))
        }
        _ => Err(node.expected("a cell, or the two cells round a dot, such as \"r1c1+r2c2\"")),
    }
}

/// The keys of a grid's marks.
pub(super) fn fields(grid: &Grid) -> Vec<(&'static str, Json)> {
    let marks = grid.genre().marks;
    let mark = |spot| match grid.mark(spot) {
        None => Json::Null,
        Some(numbers) if marks == Marks::Lists => numbers.into(),
        Some(numbers) if marks == Marks::Letters => grid.mark_name(numbers).into(),
        Some(numbers) => numbers.first().copied().into(),
    };
    let side = |&side: &Side| {
        let lines = if side.has_rows() { grid.rows() } else { grid.columns() };
        (side.name(), (0..lines as u16).map(|line| mark(Spot::Outside(side, line))).collect())
    };
    match marks {
        Marks::Points => {
            vec![("points", rows_of(grid.rows() + 1, grid.columns() + 1, |at| mark(Spot::Point(at))).into())]
        }
        Marks::Dots => vec![("dots", grid.marks().map(|(spot, _)| spot.to_string()).collect())],
        Marks::None | Marks::Lists | Marks::Counts | Marks::Letters => marks.sides().iter().map(side).collect(),
    }
}
