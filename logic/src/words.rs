//! The notation of the sentences: `r1c2=5` places, `r1c2<>5` eliminates, `{1,2}` is a set.

use crate::model::Model;
use crate::snapshot::{Mark, Var, bits};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, House, HouseKind, Key};
use std::fmt::Display;

/// The most items that a sentence lists. The step's data has them all.
const LISTED: usize = 12;

/// Items between separators, cut short with a count if there are many.
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut items = items.into_iter();
    let text = items.by_ref().take(LISTED).map(|item| item.to_string()).collect::<Vec<_>>().join(separator);
    match items.count() {
        0 => text,
        more => format!("{text} and {more} more"),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Where some cells are: a straight run by its ends, anything else in full.
fn place(cells: &[Cell]) -> String {
    let runs = |down, right| cells.windows(2).all(|two| two[0].offset(down, right) == Some(two[1]));
    match cells {
        [first, _, .., last] if runs(0, 1) || runs(1, 0) || runs(0, -1) || runs(-1, 0) => format!("{first}-{last}"),
        _ => list(cells, ","),
    }
}

/// The name of a house. If it is a region, it is the `regions`-th.
pub(crate) fn house(grid: &Grid, house: &House, regions: usize) -> String {
    let (first, last) = (house.cells[0], house.cells[house.cells.len() - 1]);
    let single = grid.grids().is_empty();
    match house.kind {
        HouseKind::Row if single => format!("row {}", first.row + 1),
        HouseKind::Column if single => format!("column {}", first.column + 1),
        HouseKind::Row => format!("row {first}-{last}"),
        HouseKind::Column => format!("column {first}-{last}"),
        HouseKind::Region if grid.custom_regions().is_some() => format!("region {regions}"),
        HouseKind::Region if single => format!("box {regions}"),
        HouseKind::Region => format!("box {first}-{last}"),
        HouseKind::Diagonal => format!("the diagonal {first}-{last}"),
        _ => format!("the house {}", place(&house.cells)),
    }
}

/// The name of a clue, or of the part of it that covers `cells`.
pub(crate) fn clue(grid: &Grid, clue: &Clue, cells: &[Cell]) -> String {
    let (name, at) = (clue.kind.name(), place(cells));
    match (&clue.kind, clue.kind.target()) {
        (ClueKind::Cage(_), Some(sum)) if grid.family() == Family::Kakuro => format!("the run of {sum} at {at}"),
        (ClueKind::AllDifferent, _) if grid.family() == Family::Map => format!("the border {at}"),
        (_, Some(target)) => format!("the {name} {target} at {at}"),
        _ => format!("the {name} clue at {at}"),
    }
}

impl Model {
    pub fn number(&self, bit: usize) -> u16 {
        self.open.number(bit)
    }

    /// Such as `r1c1,r1c2`.
    pub fn cells_text(&self, vars: &[Var]) -> String {
        list(vars.iter().map(|&var| self.key(var)), ",")
    }

    /// Such as `{1,2}`.
    pub fn digits_text(&self, mask: u64) -> String {
        format!("{{{}}}", list(bits(mask).map(|bit| self.number(bit)), ","))
    }

    /// Such as `row 1, row 4`.
    pub fn groups_text(&self, ids: impl IntoIterator<Item = usize>) -> String {
        list(ids.into_iter().map(|id| &self.groups[id].name), ", ")
    }

    /// Such as `r1c2=5`, or `h1c2 is on`.
    pub fn placed_text(&self, mark: Mark) -> String {
        match self.key(mark.var) {
            key @ (Key::Horizontal(_) | Key::Vertical(_)) => format!("{key} is {}", ["off", "on"][mark.bit]),
            _ => self.open.candidate(mark).to_string(),
        }
    }

    /// Such as `r1c2<>5,6, r1c3<>5`. The marks of one cell must be together.
    pub fn removed_text(&self, marks: &[Mark]) -> String {
        let cell = |marks: &[Mark]| match self.family {
            Family::Slitherlink => self.placed_text(Mark { bit: 1 - marks[0].bit, ..marks[0] }),
            _ => format!("{}<>{}", self.key(marks[0].var), list(marks.iter().map(|mark| self.number(mark.bit)), ",")),
        };
        list(marks.chunk_by(|a, b| a.var == b.var).map(cell), ", ")
    }
}
