//! Fog of war. Paper cannot lift it, so it is a veil through which the clues show.

use super::Page;
use super::board::squares;
use gridpuzzle_families::genre::Shape;

impl Page<'_> {
    pub fn draw_fog(&mut self) {
        let Some(fog) = self.grid.fog().filter(|_| self.grid.genre().shape != Shape::Countries) else { return };
        let veil = squares(self.grid.cells_under_fog(&[]));
        self.marks.svg += &format!("<path d=\"{veil}\" fill=\"#4a5a70\" fill-opacity=\"0.35\"/>\n");
        let clearing = if fog.triggers.is_empty() {
            "a correct digit clears the cells round it"
        } else {
            "certain correct digits clear it"
        };
        self.legend.note(format!("The veiled cells start under fog; {clearing}."));
    }
}
