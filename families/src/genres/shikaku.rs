//! Shikaku: rectangles of given areas.

use super::walls;
use crate::genre::{Body, Frame, Genre, Givens, Link};
use crate::recipe::{Finish, Printed, Sample, Sampled};
use crate::{Cell, Grid, Key, Lattice, Layer, Value, limits};
use gridpuzzle_model::constraint::clause;
use gridpuzzle_model::{Lit, Number, Role, Spec};
use smallvec::SmallVec;

pub(super) static GENRE: Genre = Genre {
    name: "shikaku",
    aliases: &["rectangles", "rect"],
    title: "Shikaku",
    rules: |_| "Cut the grid into rectangles that each hold one number, which is the rectangle's area.".to_owned(),
    givens: Givens::Numbers { low: 1, high: 40_000, may_hide: true },
    frame: Frame::Circle,
    answer: &[Layer::Walls],
    state,
    restate,
    literals: Some(literals),
    link: Some(Link { names: &["shikaku"], body: Body::Hexadecimal }),
    recipe: Sampled::new(print, Finish::AsPrinted).recipe(10, 3..=40),
    ..Genre::PLAIN
};

/// The top left cell and the bottom right one.
type Rectangle = [Cell; 2];

/// Those that hold this number and no other. It stops at more than any puzzle may have.
fn rectangles(grid: &Grid, lattice: &Lattice, clue: Cell, area: Value) -> Vec<Rectangle> {
    let reach = |cell: Cell, step| {
        lattice.ray(cell, step).take_while(|&it| grid.given(it).is_none()).take(area.into()).count() as u16
    };
    // For each row that it can reach, how far it can go left and right there.
    let first_row = clue.row - reach(clue, (-1, 0));
    let rows = (first_row..=clue.row + reach(clue, (1, 0))).map(|row| Cell { row, ..clue });
    let room: Vec<[u16; 2]> = rows.map(|cell| [reach(cell, (0, -1)), reach(cell, (0, 1))]).collect();
    let mut found = Vec::new();
    for top in first_row..=clue.row {
        let [mut left, mut right] = [u16::MAX; 2];
        for (own, bottom) in room[usize::from(top - first_row)..].iter().zip(top..) {
            left = left.min(own[0]);
            right = right.min(own[1]);
            let height = bottom - top + 1;
            let widths = match area {
                _ if bottom < clue.row => continue,
                Givens::HIDDEN => 1..=left + right + 1,
                _ if area.is_multiple_of(height) => area / height..=area / height,
                _ => continue,
            };
            for width in widths {
                if found.len() > limits::LITERALS {
                    return found;
                }
                let starts = (width.saturating_sub(right + 1)..=left.min(width - 1)).map(|back| clue.column - back);
                found.extend(
                    starts.map(|column| [Cell { row: top, column }, Cell { row: bottom, column: column + width - 1 }]),
                );
            }
        }
    }
    found
}

fn literals(grid: &Grid) -> usize {
    let lattice = grid.lattice();
    let area =
        |[first, last]: Rectangle| usize::from(last.row - first.row + 1) * usize::from(last.column - first.column + 1);
    let mut literals = 0;
    for (clue, number) in grid.printed_cells() {
        literals += rectangles(grid, &lattice, clue, number).into_iter().map(area).sum::<usize>();
        if literals > limits::LITERALS {
            break;
        }
    }
    literals
}

fn state(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let mut covering: Vec<SmallVec<[Lit; 6]>> = lattice.cells().map(|_| SmallVec::new()).collect();
    // For each wall, the rectangles that begin just after it.
    let mut beginning = vec![SmallVec::<[Lit; 3]>::new(); lattice.len()];
    for (clue, area) in grid.printed_cells() {
        for [first, last] in rectangles(grid, lattice, clue, area) {
            let chosen = spec.labelled(0..=1, Role::Determined, format_args!("the rectangle {first}-{last}")).into();
            for row in first.row..=last.row {
                for cell in (first.column..=last.column).map(|column| Cell { row, column }) {
                    covering[lattice.node(cell)].push(chosen);
                    let above = (row == first.row).then_some(Key::Horizontal(cell));
                    let left = (cell.column == first.column).then_some(Key::Vertical(cell));
                    for wall in above.into_iter().chain(left).filter_map(|key| lattice.index(key)) {
                        beginning[wall].push(chosen);
                    }
                }
            }
        }
    }
    for (cell, rectangles) in lattice.cells().zip(covering) {
        spec.say(format_args!("Just one number's rectangle covers {cell}")).named("rectangle").count(rectangles, &[1]);
    }
    let mut saying = spec.say("The walls are the sides of the rectangles").named("wall");
    for (key, rectangles) in lattice.keys().into_iter().zip(beginning) {
        saying.count(rectangles.into_iter().chain([!Lit::from(lattice.variable(key))]), &[1]);
    }
}

fn restate(grid: &Grid, lattice: &Lattice, spec: &mut Spec) {
    let mut regions = walls::regions(lattice).one_each(grid.printed_cells().map(|(cell, _)| lattice.node(cell)));
    for (cell, area) in grid.printed_cells().filter(|&(_, area)| area != Givens::HIDDEN) {
        regions = regions.size(lattice.node(cell), Number::from(area));
    }
    spec.say("Each region holds one number, which is its area").named("area").that(regions);

    let mut saying =
        spec.say("Each region is a rectangle, so a wall never turns a corner by itself").named("rectangle");
    for [a, b, c, d] in lattice.blocks() {
        let [up, down, left, right] = [[a, b], [c, d], [a, c], [b, d]].map(|[one, other]| lattice.wall(one, other));
        // Where one wall ends, the other goes straight on.
        for [ends, absent, one_way, other_way] in
            [[up, down, left, right], [down, up, left, right], [left, right, up, down], [right, left, up, down]]
        {
            saying.each([one_way, other_way].map(|across| clause([!ends, absent, across])));
        }
    }
}

fn print(sample: &Sample) -> Printed {
    let mut builder = sample.builder();
    for cells in sample.rectangles(&[2, 3, 4, 5, 6, 8, 9, 12])? {
        let numbered = cells.iter().copied().max_by_key(|&cell| sample.roll(cell, 0)).unwrap_or(cells[0]);
        builder = builder.given(numbered, cells.len() as Value);
    }
    Ok(builder)
}
