//! What the layers of a grid of digits add to its text, besides walls and a line.

use super::canvas::{Canvas, Ink};
use super::{View, printable};
use crate::{Cell, Flag, Key, Layer};

/// What follows the digit of a cell that has each flag.
pub const FLAG_MARKS: [(Flag, char); 3] = [(Flag::Shaded, '▓'), (Flag::Doubler, '*'), (Flag::Negator, '¬')];

/// A mark or a space for each flag that a solution has.
pub(super) fn flag_marks(view: &View, cell: Cell) -> String {
    if view.grid.layers().is_empty() || view.answer.is_none() {
        return String::new();
    }
    let present = FLAG_MARKS.into_iter().filter(|&(flag, _)| view.lattice.has(Layer::Flags(flag)));
    present.map(|(flag, mark)| if view.value(Key::Flag(flag, cell)) == Some(1) { mark } else { ' ' }).collect()
}

/// Each group of a solution's extra cells under its name, to follow the grid.
pub(super) fn extra_cells(view: &View) -> String {
    let mut text = String::new();
    for (name, cells) in view.grid.extra_groups().into_iter().filter(|_| view.answer.is_some()) {
        let pitch = view.grid.max_value().to_string().len() + 1;
        let mut canvas = Canvas::default();
        for &cell in &cells {
            let digit = view.value(Key::Cell(cell)).map_or(".".to_owned(), |digit| digit.to_string());
            let end = pitch * (usize::from(cell.column) + 1) + 1;
            canvas.write_before((cell.row - cells[0].row).into(), end, &digit, Ink::Found);
        }
        text += &format!("\n{}:\n{}", printable(name), canvas.finish(view.coloured));
    }
    text
}
