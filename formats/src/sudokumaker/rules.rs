//! The constraint types that are clues of ours.

use super::Reading;
use crate::error::{Fault, Parsed};
use crate::fpuzzles::{entries, text_of};
use crate::json::node::{Node, Object};
use crate::text::is_digits;
use gridpuzzle_families::ClueKind::*;
use gridpuzzle_families::{Cell, Clue, ClueKind, Value, ValueSet, limits};
use std::collections::{BTreeMap, BTreeSet};

const ALONG_A_LINE: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn without_repeats(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut seen = BTreeSet::new();
    cells.retain(|&cell| seen.insert(cell));
    cells
}

fn is_closed(line: &[Cell]) -> bool {
    line.len() > 2 && line.first() == line.last()
}

impl Reading {
    /// False if the type is unknown.
    pub(super) fn rule(&mut self, code: u32, object: &mut Object) -> Parsed<bool> {
        match code {
            10 => self.clues.push(Diagonal.into()),
            11 => self.clues.push(AntiDiagonal.into()),
            12 => self.clues.push(AntiKing.into()),
            13 => self.clues.push(AntiKnight.into()),
            14 => self.clues.push(DisjointGroups.into()),
            15 => self.clues.push(NonConsecutive.into()),
            16 => self.clues.push(GlobalEntropy(self.digit_groups(object)?).into()),
            100 => self.marked_cells(Even, object)?,
            101 => self.marked_cells(Odd, object)?,
            102 => self.marked_cells(Maximum, object)?,
            103 => self.marked_cells(Minimum, object)?,
            300 => {
                let is_slow = object.optional("slow", Node::boolean)? == Some(true);
                self.lines(if is_slow { SlowThermometer } else { Thermometer }, object.take("thermometers"))?;
            }
            301 => self.cages(object, killer)?,
            302 => self.clones(object)?,
            303 => self.quadruples(object)?,
            304 => self.cages(object, look_and_say)?,
            305 => self.marked_cells(AllDifferent, object)?,
            400 => self.lines(Renban, object.take("lines"))?,
            401 => {
                let german = self.board.digits.len().div_ceil(2) as Value;
                let gap = object.optional("minDifference", Node::number)?.unwrap_or(german);
                self.lines(Whispers(gap), object.take("lines"))?;
            }
            402 => self.lines(Palindrome, object.take("lines"))?,
            403 => self.lines(Between, object.take("lines"))?,
            404 => self.region_sums(object)?,
            405 => self.lines(Sequence, object.take("lines"))?,
            406 => self.group_lines(object)?,
            407 => {
                let gap = self.board.digits.len() / 2;
                if gap != 4 {
                    self.assume("the lockout lines: their ends differ by at least half the number of digits");
                }
                self.lines(Lockout(gap as Value), object.take("lines"))?;
            }
            408 => self.arrows(object)?,
            409 => self.lines(DoubleArrow, object.take("lines"))?,
            500 => self.outside(object, |node| node.number().map(LittleKiller))?,
            501 => self.outside(object, |node| node.number().map(Sandwich))?,
            502 => self.outside(object, |node| node.number().map(XSum))?,
            503 => self.outside(object, |node| node.number().map(Skyscraper))?,
            504 => self.outside(object, |node| node.number().map(NumberedRoom))?,
            600 => self.marked_cells(RowIndex, object)?,
            601 => self.marked_cells(ColumnIndex, object)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn marked_cells(&mut self, kind: ClueKind, object: &mut Object) -> Parsed<()> {
        let cells = object.optional("cells", |node| self.board.cells(node))?.unwrap_or_default();
        self.add(Clue::new(kind, without_repeats(cells)));
        Ok(())
    }

    /// The lists of at least two cells. A shorter one says nothing.
    fn paths(&self, list: Option<Node>) -> Parsed<Vec<Vec<Cell>>> {
        let mut paths = entries(list)?.into_iter().map(|node| self.board.cells(node)).collect::<Parsed<Vec<_>>>()?;
        paths.retain(|path| path.len() > 1);
        Ok(paths)
    }

    fn lines(&mut self, kind: ClueKind, list: Option<Node>) -> Parsed<()> {
        for path in self.paths(list)? {
            // A renban is a set of cells, however often the pen went over one.
            self.add(Clue::new(kind.clone(), if kind == Renban { without_repeats(path) } else { path }));
        }
        Ok(())
    }

    fn digit_groups(&self, object: &mut Object) -> Parsed<Vec<ValueSet>> {
        let node = object.require("groups")?;
        let groups = node.list_of(|mask| Ok(ValueSet::from_bits(mask.number()?) & self.board.digits))?;
        if groups.len() > limits::SYMBOLS { Err(node.expected("fewer groups of digits")) } else { Ok(groups) }
    }

    /// The usual groups have rules of their own.
    fn group_lines(&mut self, object: &mut Object) -> Parsed<()> {
        let groups = self.digit_groups(object)?;
        let digits = self.board.digits;
        let are_classes = |count: usize, class_of: fn(Value) -> Value| {
            let class = |class| digits.iter().filter(|&digit| usize::from(class_of(digit)) == class).collect();
            groups.len() == count && (0..count).all(|at| groups.contains(&class(at)))
        };
        let kind = match () {
            () if digits == (1..=9).collect() && are_classes(3, |digit| (digit - 1) / 3) => Entropic,
            () if are_classes(3, |digit| digit % 3) => Modular(3),
            () if are_classes(2, |digit| digit % 2) => ParityLine,
            () => GroupLine(groups),
        };
        self.lines(kind, object.take("lines"))
    }

    fn region_sums(&mut self, object: &mut Object) -> Parsed<()> {
        let is_one_total = object.optional("singleRegionTotals", Node::boolean)? == Some(true);
        let numbered = self.houses.regions.iter().enumerate();
        let region_of: BTreeMap<Cell, usize> =
            numbered.flat_map(|(number, cells)| cells.iter().map(move |&cell| (cell, number))).collect();
        for mut path in self.paths(object.take("lines"))? {
            if is_closed(&path) {
                // A loop has no ends, so it is opened where it crosses a border.
                path.pop();
                let crossing = path.windows(2).position(|two| region_of.get(&two[0]) != region_of.get(&two[1]));
                path.rotate_left(crossing.map_or(0, |at| at + 1));
            }
            let mut totals = BTreeMap::<_, Vec<Cell>>::new();
            without_repeats(path.clone())
                .into_iter()
                .for_each(|cell| totals.entry(region_of.get(&cell)).or_default().push(cell));
            let visits = path.chunk_by(|a, b| region_of.get(a) == region_of.get(b)).count();
            match totals.len() {
                1 => {}
                regions if is_one_total && visits > regions => {
                    self.add(Clue::equal_sums(&Vec::from_iter(totals.into_values())));
                }
                _ => self.add(Clue::new(RegionSum, path)),
            }
        }
        Ok(())
    }

    fn cages(&mut self, object: &mut Object, kind: fn(Node) -> Parsed<Option<ClueKind>>) -> Parsed<()> {
        for node in entries(object.take("cages"))? {
            let mut cage = node.object()?;
            let cells = without_repeats(self.board.cells(cage.require("cells")?)?);
            if let Some(kind) = kind(cage.take("value").unwrap_or(Node { text: "\"\"" }))? {
                self.add(Clue::new(kind, cells));
            }
        }
        Ok(())
    }

    fn clones(&mut self, object: &mut Object) -> Parsed<()> {
        for group in self.paths(object.take("groups"))? {
            self.assume("the clones: the cells of each group are equal");
            self.clues.extend(group.windows(2).map(|pair| Clue::new(Clone, pair.to_vec())));
        }
        Ok(())
    }

    fn quadruples(&mut self, object: &mut Object) -> Parsed<()> {
        for node in entries(object.take("clues"))? {
            let mut clue = node.object()?;
            let digits = clue.require("digits")?.list_of(Node::number)?;
            if !digits.is_empty() {
                self.add(Clue::new(Quadruple(digits), self.board.corner(clue.require("corner")?)?));
            }
        }
        Ok(())
    }

    fn arrows(&mut self, object: &mut Object) -> Parsed<()> {
        for node in entries(object.take("bulbsWithArrows"))? {
            let mut arrow = node.object()?;
            let mut bulb = self.board.cells(arrow.require("bulbCells")?)?;
            if !(1..=9).contains(&bulb.len()) {
                return Err(node.expected("a bulb of 1 to 9 cells"));
            }
            // The schema lists the units first. Players read a pill like any number, whichever way it was drawn.
            if !bulb.is_sorted_by(|a, b| a > b) {
                self.assume("the pills: each is read from left to right, or from the top down");
            }
            bulb.sort_unstable();
            for path in self.paths(arrow.take("arrows"))? {
                let shaft = &path[usize::from(bulb.contains(&path[0]))..];
                self.add(Clue::new(Arrow(bulb.len()), [&bulb, shaft].concat()));
            }
        }
        Ok(())
    }

    /// A clue with no value says nothing.
    fn outside(&mut self, object: &mut Object, kind: fn(Node) -> Parsed<ClueKind>) -> Parsed<()> {
        for node in entries(object.take("clues"))? {
            let mut clue = node.object()?;
            let Some(kind) = clue.optional("value", kind)? else { continue };
            let steps: &[_] = match clue.optional("diagonal", Node::integer::<i8>)? {
                Some(1) => &[(-1, 1), (1, -1)],
                Some(-1) => &[(1, 1), (-1, -1)],
                None if !matches!(kind, LittleKiller(_)) => &ALONG_A_LINE,
                _ => return Err(node.expected("a clue whose diagonal is 1 or -1")),
            };
            self.add(Clue::new(kind, self.board.seen_from(clue.require("outerCell")?, steps)?));
        }
        Ok(())
    }
}

/// A sum of 0 is no sum.
fn killer(value: Node) -> Parsed<Option<ClueKind>> {
    let sum = if value.token().is_empty() { 0 } else { value.number()? };
    Ok(Some(Cage((sum > 0).then_some(sum))))
}

fn look_and_say(value: Node) -> Parsed<Option<ClueKind>> {
    let text = text_of(value);
    if text.is_empty() {
        return Ok(None);
    } else if !is_digits(&text) || text.len() % 2 == 1 {
        return Err(Fault::expected("pairs of a count and a digit", value.text));
    }
    let counts = text.as_bytes().chunks(2).map(|pair| ((pair[0] - b'0').into(), (pair[1] - b'0').into()));
    Ok(Some(LookAndSay(counts.collect())))
}
