//! The layers of a grid of digits, and the marks of the rules about them.

use super::Page;
use super::board::{WALL, squares};
use super::pen::{BLACK, BLUE, CELL, Point, centre, corner, fill, point, rectangle, stroke, text_width, through};
use super::pencil::segment_ends;
use gridpuzzle_families::{Cell, Clue, ClueKind, Flag, Key, LayerRule, Tally, Total};

/// Light, so that digits and clues show on it.
const SHADE: &str = "#b9c3d4";
const LINE: &str = "#8fb4ee";
const NAME_SIZE: f64 = 16.0;

impl Page<'_> {
    pub fn draw_layers(&mut self) {
        let mut line = String::new();
        let mut walls = String::new();
        for key in self.grid.keys() {
            match key {
                _ if self.value(key) != Some(1) => {}
                Key::Flag(Flag::Shaded, cell) => self.shades.path(&squares([cell]), fill(SHADE)),
                Key::Flag(flag, cell) => self.draw_modifier(flag, cell),
                Key::Across(_) | Key::Down(_) => line.extend(segment_ends(key).map(through)),
                Key::Horizontal(_) | Key::Vertical(_) => walls.extend(segment_ends(key).map(through)),
                _ => {}
            }
        }
        self.lines.path(&line, stroke(LINE, 12.0));
        self.walls.path(&walls, stroke(BLUE, WALL + 1.5));
        self.draw_extra_cells();
    }

    fn draw_modifier(&mut self, flag: Flag, cell: Cell) {
        let (text, down) = if flag == Flag::Doubler { ("×2", 11.0) } else { ("×−1", CELL - 11.0) };
        self.shades.path(&squares([cell]), fill(if flag == Flag::Doubler { "#fbe9a8" } else { "#f6c9c4" }));
        self.marks.text(corner(cell) + point(CELL - 14.0, down), 12.0, BLUE, text);
    }

    /// The groups stand below each other, to the right of the grid and clear of any clues outside it.
    fn draw_extra_cells(&mut self) {
        let mut origin = point((self.grid.columns() as f64 + 1.5) * CELL, 0.0);
        for (name, cells) in self.grid.extra_groups() {
            let name = format!("{name} (from {})", cells[0]);
            let width = text_width(&name, NAME_SIZE);
            self.marks.text(origin + point(width / 2.0, NAME_SIZE / 2.0), NAME_SIZE, BLACK, &name);
            self.include(origin + point(width, 0.0), 0.0);
            origin.y += 1.5 * NAME_SIZE;
            let at = |cell: Cell| -> Point { origin + corner(Cell { row: cell.row - cells[0].row, ..cell }) };
            for &cell in &cells {
                self.walls.path(&rectangle(at(cell), point(CELL, CELL)), stroke("#888", 1.0));
                self.include(at(cell) + point(CELL, CELL), 0.0);
                if let Some(value) = self.value(Key::Cell(cell)) {
                    self.draw_number(at(cell) + point(CELL, CELL) * 0.5, value, false);
                }
            }
            origin.y = at(cells[cells.len() - 1]).y + 1.5 * CELL;
        }
    }

    /// A cell that counts what it sees or touches gets a ring or a frame. `None` if that would not tell the whole rule.
    pub fn draw_layer_rule(&mut self, clue: &Clue) -> Option<()> {
        let ClueKind::Layered(rule) = &clue.kind else { return None };
        let mark = stroke("#555", 1.5);
        let shape = match (&**rule, &clue.cells[..]) {
            (_, []) => "",
            (LayerRule::Sight(_, Tally { total: Total::Own, .. }), &[cell]) => {
                self.taken.claim_mark("Ring", rule)?;
                self.bulbs.circle(centre(cell), 24.0, mark);
                "Ring: "
            }
            (LayerRule::Count(_, Tally { total: Total::Own, .. }), &[cell]) => {
                self.taken.claim_mark("Frame", rule)?;
                self.bulbs.square(centre(cell), point(22.0, 22.0), mark);
                "Frame: "
            }
            _ => return None,
        };
        self.legend.note(format!("{shape}{}.", clue.kind.meaning()));
        Some(())
    }
}
