//! An answer that is written place by place, as the tables of a lattice or as the labels of regions.

use super::symbols::{Notation, is_undecided};
use crate::error::{Fault, Parsed, quote};
use crate::rooms;
use crate::shapes::all_cells;
use gridpuzzle_families::draw::given_text;
use gridpuzzle_families::genre::Shape;
use gridpuzzle_families::{Cell, Grid, Lattice, Layer, Table, Value};

/// Reads a token for each place of a table, in reading order, into `found`.
pub(crate) fn read_table(
    grid: &Grid,
    lattice: &Lattice,
    table: &Table,
    tokens: &[&str],
    found: &mut [Option<Value>],
) -> Parsed<()> {
    let places = all_cells(table.rows, table.columns).zip(tokens.iter().copied());
    let notation = Notation::of(grid, lattice, places.clone().filter_map(|(at, token)| Some((table.key(at)?, token))));
    for (place, token) in places {
        let Some((key, index)) = table.key(place).and_then(|key| Some((key, lattice.index(key)?))) else {
            require_nothing(grid, &notation, table, place, token)?;
            continue;
        };
        let Some(value) = notation.value(key, token)? else { continue };
        let earlier = *found[index].get_or_insert(value);
        if earlier != value {
            return Err(Fault::new(token, format!("the bridge {key} is {value} here, and {earlier} further back")));
        }
    }
    Ok(())
}

/// Where a pencil puzzle has no unknown, an answer may repeat what is printed, but must add nothing.
fn require_nothing(grid: &Grid, notation: &Notation, table: &Table, place: Cell, token: &str) -> Parsed<()> {
    let is_line = matches!(table.layer, Layer::Links | Layer::Bridges);
    let is_empty = token == "0" || is_undecided(token) || token == "false";
    if is_line && !is_empty {
        let way = if table.name == "horizontal" { "right of" } else { "below" };
        return Err(Fault::new(token, format!("no line can lie {way} {place}, but the answer has {}", quote(token))));
    }
    let is_printed = grid.given(place).is_some_and(|given| given_text(grid, given) == token);
    if table.layer == Layer::Shading
        && grid.genre().shape == Shape::Rectangle
        && !is_printed
        && notation.is_filled(token)
    {
        return Err(Fault::new(token, format!("nothing can be put in {place}, but the answer has {}", quote(token))));
    }
    Ok(())
}

/// The walls between different labels. There is a label for each cell, in reading order.
pub(crate) fn read_regions(lattice: &Lattice, labels: &[&str]) -> Vec<Option<Value>> {
    let label = |cell: Cell| {
        let label = labels[usize::from(cell.row) * lattice.columns() + usize::from(cell.column)];
        Some(label).filter(|label| !is_undecided(label))
    };
    let mut found = vec![None; lattice.len()];
    for cells in rooms::inner_edges(lattice.rows(), lattice.columns()) {
        if let (Some(index), [Some(a), Some(b)]) = (lattice.index(rooms::edge_between(cells)), cells.map(label)) {
            found[index] = Some((a != b).into());
        }
    }
    found
}
