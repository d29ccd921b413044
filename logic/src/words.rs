//! The notation of the sentences: `r1c2=5` places, `r1c2<>5` eliminates, `{1,2}` is a set.

use crate::model::Model;
use crate::snapshot::{Mark, Snapshot, Var, bits};
use gridpuzzle_families::genre::{Look, Shape};
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, House, HouseKind, Key, Layer};
use gridpuzzle_model::Number;
use std::collections::BTreeSet;
use std::fmt::Display;

/// The most items that a sentence lists. The step's data has them all.
pub(crate) const LISTED: usize = 12;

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

/// A value as the player knows it: a colour by its name, or a letter.
pub(crate) fn value(colours: &[String], look: Look, key: Key, number: Number) -> String {
    let name = colours.get((number as usize).wrapping_sub(1)).filter(|_| matches!(key, Key::Colour(_)));
    name.map_or_else(|| look.number(number), |name| name.escape_debug().to_string())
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

/// The name of a house that a Windoku's windows imply.
pub(crate) fn implied_window(cells: &[Cell]) -> String {
    let numbers = |of: fn(&Cell) -> u16| list(cells.iter().map(|cell| of(cell) + 1).collect::<BTreeSet<_>>(), ",");
    format!("the hidden window of rows {} and columns {}", numbers(|cell| cell.row), numbers(|cell| cell.column))
}

/// What a setter calls a rule. One that is made of others goes by its parts.
fn rule_name(clue: &Clue) -> String {
    let mut parts: Vec<String> = clue.parts().iter().map(rule_name).collect();
    parts.dedup();
    match clue.kind {
        ClueKind::Not(_) => format!("broken {}", parts.concat()),
        ClueKind::AllOf(_) if !parts.is_empty() => all_of(parts),
        _ if !parts.is_empty() => list(parts, " or "),
        _ => clue.kind.name().to_owned(),
    }
}

/// The name of a clue, or of the part of it that covers `cells`.
pub(crate) fn clue(grid: &Grid, clue: &Clue, cells: &[Cell]) -> String {
    let (name, at) = (rule_name(clue), place(cells));
    match (&clue.kind, clue.kind.target()) {
        (ClueKind::Cage(_), Some(sum)) if grid.genre().shape == Shape::Runs => format!("the run of {sum} at {at}"),
        (ClueKind::AllDifferent, _) if grid.genre().shape == Shape::Countries => format!("the border {at}"),
        (ClueKind::Skyscraper(seen), _) => format!("the clue {seen} that looks along {at}"),
        (ClueKind::Less, _) => format!("the sign {}", list(&clue.cells, " < ")),
        _ if !clue.parts().is_empty() && !cells.is_empty() => format!("the {name} clue at {at}"),
        _ if cells.is_empty() => format!("the {name} rule"),
        _ if clue.cells.is_empty() => format!("the {name} rule at {at}"),
        (_, Some(target)) => format!("the {name} {target} at {at}"),
        _ => format!("the {name} clue at {at}"),
    }
}

impl Model {
    /// Such as `r1c2`, or `the rectangle r1c1-r2c3`.
    pub fn name(&self, var: Var) -> String {
        self.hidden(var).map_or_else(|| self.key(var).to_string(), |hidden| hidden.name.clone())
    }

    /// Such as `r1c1,r1c2`.
    pub fn cells_text(&self, vars: &[Var]) -> String {
        let separator = if vars.iter().all(|&var| self.is_visible(var)) { "," } else { ", " };
        list(vars.iter().map(|&var| self.name(var)), separator)
    }

    /// Such as `{1,2}`.
    pub fn digits_text(&self, mask: u64) -> String {
        format!("{{{}}}", list(bits(mask).map(|bit| self.look.number(self.number(bit))), ","))
    }

    /// Such as `{1,2,2}`.
    pub fn combination_text(&self, bits: impl Iterator<Item = usize>) -> String {
        format!("{{{}}}", list(bits.map(|bit| self.look.number(self.number(bit))), ","))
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

    /// A candidate's number, or its name.
    pub fn value_text(&self, mark: Mark) -> String {
        let number = self.number_at(mark);
        match self.hidden(mark.var) {
            Some(hidden) => hidden.values.get(mark.bit).map_or_else(|| number.to_string(), |&word| word.to_owned()),
            None => value(&self.colours, self.look, self.key(mark.var), number),
        }
    }

    /// Such as `r1c2=5`, `r1c2 is shaded`, `h1c2 is on` or `a line joins r1c1 and r1c2`.
    pub fn placed_text(&self, mark: Mark) -> String {
        match self.hidden(mark.var) {
            Some(it) if it.is_choice() => return format!("{} is {}", it.name, ["ruled out", "chosen"][mark.bit]),
            Some(hidden) => return format!("{} is {}", hidden.name, self.value_text(mark)),
            None => {}
        }
        let key = self.key(mark.var);
        if let Key::Flag(flag, cell) = key {
            return format!("{cell} is {}", flag.states()[mark.bit]);
        }
        match (key.linked(), parted(key), self.line) {
            (Some([a, b]), _, Some(Layer::Bridges)) => {
                format!("{} {a} and {b}", ["no bridge joins", "one bridge joins", "two bridges join"][mark.bit])
            }
            (Some([a, b]), _, _) => format!("{} line joins {a} and {b}", ["no", "a"][mark.bit]),
            (_, Some([a, b]), Some(Layer::Walls | Layer::Links)) => {
                format!("{} wall parts {a} and {b}", ["no", "a"][mark.bit])
            }
            _ if key.is_segment() => format!("{key} is {}", ["off", "on"][mark.bit]),
            _ if self.is_binary(mark.var) => format!("{key} is {}", self.look.states()[mark.bit]),
            _ => format!("{key}={}", self.value_text(mark)),
        }
    }

    /// Several placements. Cells of one kind go together, as in `r1c1 and r1c2 are shaded`.
    pub fn placements_text(&self, marks: &[Mark]) -> String {
        let is_shading = |mark: &Mark| {
            self.is_visible(mark.var) && self.is_binary(mark.var) && matches!(self.key(mark.var), Key::Cell(_))
        };
        let mut clauses = Vec::new();
        for bit in [1, 0] {
            let alike: Vec<Mark> = marks.iter().copied().filter(|mark| mark.bit == bit && is_shading(mark)).collect();
            clauses.extend(match alike[..] {
                [] => None,
                [only] => Some(self.placed_text(only)),
                _ => {
                    let cells = all_of(alike.iter().map(|mark| self.key(mark.var)));
                    Some(format!("{cells} are {}", self.look.plural_states()[bit]))
                }
            });
        }
        let others = marks.iter().filter(|mark| !is_shading(mark)).map(|&mark| self.placed_text(mark));
        list(clauses.into_iter().chain(others), ", ")
    }

    /// What a position leaves of several unknowns.
    pub fn facts_text(&self, board: &Snapshot, vars: &[Var]) -> String {
        if vars.iter().all(|&var| board.count(var) == 1) {
            return self.placements_text(&vars.iter().flat_map(|&var| board.marks(var)).collect::<Vec<_>>());
        }
        list(vars.iter().map(|&var| self.left_text(board, var)), ", ")
    }

    /// Such as `1,2,5`. If a puzzle of wide ranges has too many to list, such as `1,5..40`.
    fn values_text(&self, marks: &[Mark]) -> String {
        if marks.len() <= LISTED || !self.is_stated {
            return list(marks.iter().map(|&mark| self.value_text(mark)), ",");
        }
        let run = |run: &[Mark]| match *run {
            [first, .., last] => format!("{}..{}", self.value_text(first), self.value_text(last)),
            _ => self.value_text(run[0]),
        };
        list(marks.chunk_by(|a, b| a.bit + 1 == b.bit).map(run), ",")
    }

    /// Such as `at least one bridge joins r1c1 and r1c4`, if the candidate that is gone is no bridge or two.
    fn bridges_text(&self, gone: Mark) -> Option<String> {
        let [a, b] = self.open.keys().get(gone.var)?.linked().filter(|_| self.line == Some(Layer::Bridges))?;
        let bound = [Some("least"), None, Some("most")][gone.bit]?;
        Some(format!("at {bound} one bridge joins {a} and {b}"))
    }

    /// What a position leaves of an unknown, such as `r1c2=5` or `r1c2 is one of {1,2}`.
    pub fn left_text(&self, board: &Snapshot, var: Var) -> String {
        let marks: Vec<Mark> = board.marks(var).collect();
        let gone = self.open.marks(var).find(|&mark| !board.has(mark));
        let name = self.name(var);
        let are_numbers = self.look != Look::Letters && self.hidden(var).is_none_or(|it| it.values.is_empty());
        match marks[..] {
            [only] => self.placed_text(only),
            [first, _, _, .., last] if last.bit - first.bit + 1 == marks.len() && are_numbers => {
                format!("{name} is from {} to {}", self.value_text(first), self.value_text(last))
            }
            _ => gone
                .and_then(|gone| self.bridges_text(gone))
                .unwrap_or_else(|| format!("{name} is one of {{{}}}", self.values_text(&marks))),
        }
    }

    /// Such as `r1c2<>5,6, r1c3<>5`. The marks of one cell must be together.
    pub fn removed_text(&self, marks: &[Mark]) -> String {
        if marks.iter().all(|mark| self.is_binary(mark.var)) {
            let mut placed: Vec<Mark> = marks.iter().map(|&mark| Mark { bit: 1 - mark.bit, ..mark }).collect();
            placed.dedup_by_key(|mark| mark.var);
            return self.placements_text(&placed);
        }
        list(marks.chunk_by(|a, b| a.var == b.var).map(|marks| self.lost_text(marks)), ", ")
    }

    /// What follows for one unknown when some of its candidates go.
    fn lost_text(&self, marks: &[Mark]) -> String {
        let var = marks[0].var;
        if self.is_binary(var) {
            return self.placed_text(Mark { var, bit: 1 - marks[0].bit });
        }
        let mut others = self.open.marks(var).filter(|mark| marks.binary_search(mark).is_err());
        if let (Some(only), None, true) = (others.next(), others.next(), self.is_stated && marks.is_sorted()) {
            return self.placed_text(only);
        }
        let values = || self.values_text(marks);
        match self.hidden(var) {
            Some(hidden) => format!("{} is not {}", hidden.name, values()),
            None => self.bridges_text(marks[0]).unwrap_or_else(|| format!("{}<>{}", self.key(var), values())),
        }
    }
}

/// The cells on the two sides of an inner edge.
fn parted(key: Key) -> Option<[Cell; 2]> {
    match key {
        Key::Horizontal(cell) => Some([cell.offset(-1, 0)?, cell]),
        Key::Vertical(cell) => Some([cell.offset(0, -1)?, cell]),
        _ => None,
    }
}
