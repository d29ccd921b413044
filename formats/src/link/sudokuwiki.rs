//! SudokuWiki links. The page names the variant, and `bd` holds the board in one of several codes.

use super::Link;
use crate::error::{Fault, Parsed, quote};
use crate::shapes::all_cells;
use crate::signs::inner_edges;
use crate::{Entry, Position, ReadOptions};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, Grid, GridBuilder, Value, ValueSet};
use petgraph::unionfind::UnionFind;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Classic,
    Diagonal,
    Jigsaw,
    Killer,
    Windoku,
}

/// The variant of each page, by its name in lower case and without `_solver` or `_player`.
const PAGES: [(&str, Variant); 9] = [
    ("sudoku", Variant::Classic),
    ("sudokux", Variant::Diagonal),
    ("sudoku_x", Variant::Diagonal),
    ("jigsaw", Variant::Jigsaw),
    ("jigsaw_sudoku", Variant::Jigsaw),
    ("killersudoku", Variant::Killer),
    ("killer_sudoku", Variant::Killer),
    ("windoku", Variant::Windoku),
    ("windokusudoku", Variant::Windoku),
];

/// A packed board names its variant itself.
const HEADERS: [(&str, Variant); 3] = [("S9B", Variant::Classic), ("X9B", Variant::Diagonal), ("J9B", Variant::Jigsaw)];

/// A packed jigsaw adds this many times the number of its region to a cell's code.
const REGION_STEP: u32 = 1024;

pub(super) fn read(link: &Link, text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let page = link.page().to_ascii_lowercase();
    let page = page.trim_end_matches("_solver").trim_end_matches("_player");
    let of_page = PAGES.iter().find(|(name, _)| *name == page).map(|(_, variant)| *variant);
    let of_header = HEADERS.iter().find(|(header, _)| text.starts_with(header)).map(|(_, variant)| *variant);
    if of_header.is_none() && text.starts_with(|ch: char| ch.is_ascii_uppercase()) && text.get(1..3) == Some("9B") {
        return Err(Fault::unsupported(text, format!("SudokuWiki's packed board `{}` is not supported", &text[..3])));
    }
    let known = of_header.filter(|&variant| variant != Variant::Classic).or(of_page);
    let variant = known.unwrap_or(Variant::Classic);
    if variant == Variant::Killer {
        return options.finish(killer(text)?, text);
    }
    if known.is_none() && text.contains(',') {
        return Err(Fault::unsupported(
            link.path,
            format!("SudokuWiki's page {} is not supported", quote(link.page())),
        ));
    }
    let board = Unpacked::read(text, of_header)?;
    let builder = Grid::builder(Family::Sudoku, 9, 9).givens(&board.givens);
    let builder = match variant {
        Variant::Diagonal => builder.clue(ClueKind::Diagonal).clue(ClueKind::AntiDiagonal),
        Variant::Windoku => builder.clue(ClueKind::Windoku),
        Variant::Jigsaw if of_header == Some(Variant::Jigsaw) => builder.regions(groups(board.regions)),
        Variant::Jigsaw => builder.regions(jigmap(link)?),
        Variant::Classic | Variant::Killer => builder,
    };
    let mut entry = options.finish(builder, text)?;
    entry.set_position(board.position);
    if known.is_none() {
        entry.note_unread(format!("the rules of SudokuWiki's page {}", quote(link.page())));
    }
    Ok(entry)
}

#[derive(Default)]
struct Unpacked {
    givens: Vec<Value>,
    /// The number of each cell's region, in a packed jigsaw.
    regions: Vec<u32>,
    position: Position,
}

impl Unpacked {
    fn read(text: &str, header: Option<Variant>) -> Parsed<Self> {
        let mut board = Self::default();
        match header {
            Some(Variant::Jigsaw) => {
                for (cell, code) in codes(&text[3..], 3, 36)? {
                    board.regions.push(code / REGION_STEP);
                    board.add_packed(cell, code % REGION_STEP);
                }
            }
            Some(_) => codes(&text[3..], 2, 36)?.for_each(|(cell, code)| board.add_packed(cell, code)),
            None if text.len() > 100 => {
                for (cell, mask) in codes(text, 2, 32)? {
                    board.add_mask(cell, mask).ok_or_else(|| Fault::new(text, format!("{cell} is no single digit")))?;
                }
            }
            None => board.givens = codes(text, 1, 10)?.map(|(_, digit)| digit as Value).collect(),
        }
        Ok(board)
    }

    /// 1 to 9 is a given, 10 to 18 an entered digit, and anything higher 18 plus a mask of pencil marks.
    fn add_packed(&mut self, cell: Cell, code: u32) {
        self.givens.push(if code <= 9 { code as Value } else { 0 });
        match code {
            0..=9 => {}
            10..=18 => self.position.placed.push((cell, code as Value - 9)),
            _ => self.position.candidates.push((cell, digits((code - 18) << 1))),
        }
    }

    /// Bit d is the candidate d, and bit 0 marks a given. `None` for a given that is not one digit.
    fn add_mask(&mut self, cell: Cell, mask: u32) -> Option<()> {
        let digits = digits(mask);
        let is_given = mask & 1 == 1;
        self.givens.push(if is_given { digits.min().filter(|_| digits.len() == 1)? } else { 0 });
        match digits.min() {
            Some(digit) if !is_given && digits.len() == 1 => self.position.placed.push((cell, digit)),
            Some(_) if !is_given => self.position.candidates.push((cell, digits)),
            _ => {}
        }
        Some(())
    }
}

fn digits(mask: u32) -> ValueSet {
    (1..=9).filter(|digit| mask >> digit & 1 == 1).collect()
}

/// A number of `width` characters for each of the 81 cells.
fn codes(text: &str, width: usize, base: u32) -> Parsed<impl Iterator<Item = (Cell, u32)>> {
    let digit = move |ch: char| if ch == '.' { Some(0) } else { ch.to_digit(base) };
    if let Some(at) = text.find(|ch| digit(ch).is_none()) {
        return Err(Fault::expected(format_args!("a digit in base {base}"), &text[at..]));
    }
    if text.len() != 81 * width {
        let message = format!("expected {} characters in a SudokuWiki board, found {}", 81 * width, text.len());
        return Err(Fault::new(text, message));
    }
    let number = move |at: usize| text[at * width..][..width].chars().filter_map(digit).fold(0, |n, d| n * base + d);
    Ok(all_cells(9, 9).zip((0..81).map(number)))
}

/// The cells that share a label, ordered by their first cells.
fn groups<T: Ord>(labels: impl IntoIterator<Item = T>) -> Vec<Vec<Cell>> {
    let mut groups = BTreeMap::<T, Vec<Cell>>::new();
    for (label, cell) in labels.into_iter().zip(all_cells(9, 9)) {
        groups.entry(label).or_default().push(cell);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_unstable();
    groups
}

fn jigmap(link: &Link) -> Parsed<Vec<Vec<Cell>>> {
    let Some(labels) = link.word("jigmap") else {
        let cause = "its `shape` only refers to the site's own list of layouts";
        return Err(Fault::unsupported(link.text, format!("this SudokuWiki jigsaw link has no `jigmap`; {cause}")));
    };
    Ok(groups(codes(labels, 1, 10)?.map(|(_, label)| label)))
}

/// A colour for each cell, a comma, and two digits for each cell. A cage is a connected area of one colour.
fn killer(text: &str) -> Parsed<GridBuilder> {
    let (colours, sums) = text.split_once(',').ok_or_else(|| Fault::expected("colours, a comma and sums", text))?;
    let colour: BTreeMap<_, _> = codes(colours, 1, 10)?.collect();
    let sum: BTreeMap<_, _> = codes(sums, 2, 10)?.collect();
    let index = |cell: Cell| usize::from(9 * cell.row + cell.column);
    let mut areas = UnionFind::new(81);
    for [a, b] in inner_edges(9).filter(|[a, b]| colour[a] == colour[b]) {
        areas.union(index(a), index(b));
    }
    let mut builder = Grid::builder(Family::KillerSudoku, 9, 9);
    for cage in groups(areas.into_labeling()) {
        let shown: Vec<_> = cage.iter().map(|cell| sum[cell]).filter(|&sum| sum > 0).collect();
        let [target] = shown[..] else {
            return Err(Fault::new(
                sums,
                format!("expected one sum in the cage at {}, found {}", cage[0], shown.len()),
            ));
        };
        builder = builder.clue(Clue::new(ClueKind::Cage(Some(target.into())), cage));
    }
    Ok(builder)
}
