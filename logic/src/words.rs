//! The notation of the sentences: `r1c2=5` places, `r1c2<>5` eliminates, `{1,2}` is a set.

use crate::model::Model;
use crate::snapshot::{Mark, Snapshot, Var, bits};
use gridpuzzle_families::genre::Shape;
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, House, HouseKind, Key};
use gridpuzzle_model::Number;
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

/// Such as `a, b and c`.
pub(crate) fn all_of<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<T> = items.into_iter().collect();
    match &items[..] {
        [others @ .., last] if (1..LISTED).contains(&others.len()) => format!("{} and {last}", list(others, ", ")),
        _ => list(items, ", "),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// A sentence of a description, ready to go inside another. Its author's control characters become visible.
pub(crate) fn sentence(text: &str) -> String {
    let mut printable = String::new();
    for symbol in text.trim_end_matches('.').chars() {
        if symbol.is_control() { printable.extend(symbol.escape_debug()) } else { printable.push(symbol) }
    }
    printable
}

/// Such as `The arrow clue at r1c1-r1c3 says that the digits along it add up to the bulb`.
pub(crate) fn says(name: &str, sentence: &str) -> String {
    format!("{} says that {}", capitalised(name), uncapitalised(sentence))
}

/// The name of some cells that a sentence says are different.
pub(crate) fn stated_group(cells: &[Cell], text: &str) -> String {
    format!("the group {} (\"{}\")", place(cells), sentence(text))
}

/// A value as the player knows it: a colour by its name.
pub(crate) fn value(colours: &[String], key: Key, number: Number) -> String {
    let name = colours.get((number as usize).wrapping_sub(1)).filter(|_| matches!(key, Key::Colour(_)));
    name.map_or_else(|| number.to_string(), |name| name.escape_debug().to_string())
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
        (ClueKind::Cage(_), Some(sum)) if grid.genre().shape == Shape::Runs => format!("the run of {sum} at {at}"),
        (ClueKind::AllDifferent, _) if grid.genre().shape == Shape::Countries => format!("the border {at}"),
        (ClueKind::Skyscraper(seen), _) => format!("the clue {seen} that looks along {at}"),
        (ClueKind::Less, _) => format!("the sign {}", list(&clue.cells, " < ")),
        _ if clue.cells.is_empty() => format!("the {name} rule at {at}"),
        (_, Some(target)) => format!("the {name} {target} at {at}"),
        _ => format!("the {name} clue at {at}"),
    }
}

impl Model {
    /// Such as `r1c1,r1c2`.
    pub fn cells_text(&self, vars: &[Var]) -> String {
        list(vars.iter().map(|&var| self.key(var)), ",")
    }

    /// Such as `{1,2}`.
    pub fn digits_text(&self, mask: u64) -> String {
        format!("{{{}}}", list(bits(mask).map(|bit| self.number(bit)), ","))
    }

    /// Such as `rows 1 and 4`, or `row 1 and box 2`.
    pub fn groups_text(&self, ids: impl IntoIterator<Item = usize>) -> String {
        let names: Vec<&str> = ids.into_iter().map(|id| &*self.groups[id].name).collect();
        let shared = [("row ", "rows"), ("column ", "columns"), ("box ", "boxes"), ("region ", "regions")]
            .into_iter()
            .find(|(kind, _)| names.len() > 1 && names.iter().all(|name| name.starts_with(kind)));
        match shared {
            Some((kind, plural)) => format!("{plural} {}", all_of(names.iter().map(|name| &name[kind.len()..]))),
            None => all_of(names),
        }
    }

    /// A candidate's number, or its colour's name.
    pub fn value_text(&self, mark: Mark) -> String {
        value(&self.colours, self.key(mark.var), self.number_at(mark))
    }

    /// Such as `r1c2=5`, `r1c2 is shaded`, `h1c2 is on` or `a line joins r1c1 and r1c2`.
    pub fn placed_text(&self, mark: Mark) -> String {
        let key = self.key(mark.var);
        match key.linked() {
            Some([a, b]) => format!("{} line joins {a} and {b}", ["no", "a"][mark.bit]),
            None if key.is_segment() => format!("{key} is {}", ["off", "on"][mark.bit]),
            None if self.is_binary(mark.var) => format!("{key} is {}", ["unshaded", "shaded"][mark.bit]),
            None => format!("{key}={}", self.value_text(mark)),
        }
    }

    /// What a position leaves of an unknown, such as `r1c2=5` or `r1c2 is one of {1,2}`.
    pub fn left_text(&self, board: &Snapshot, var: Var) -> String {
        let marks: Vec<Mark> = board.marks(var).collect();
        match marks[..] {
            [only] => self.placed_text(only),
            [first, _, _, .., last] if last.bit - first.bit + 1 == marks.len() => {
                format!("{} is from {} to {}", self.key(var), self.value_text(first), self.value_text(last))
            }
            _ => format!("{} is one of {{{}}}", self.key(var), list(marks.iter().map(|&it| self.value_text(it)), ",")),
        }
    }

    /// Such as `r1c2<>5,6, r1c3<>5`. The marks of one cell must be together.
    pub fn removed_text(&self, marks: &[Mark]) -> String {
        let cell = |marks: &[Mark]| match self.is_binary(marks[0].var) {
            true => self.placed_text(Mark { bit: 1 - marks[0].bit, ..marks[0] }),
            false => {
                format!("{}<>{}", self.key(marks[0].var), list(marks.iter().map(|&mark| self.value_text(mark)), ","))
            }
        };
        list(marks.chunk_by(|a, b| a.var == b.var).map(cell), ", ")
    }
}
