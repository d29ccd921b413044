//! The rules of an f-puzzles puzzle.

use super::metadata::hidden_note;
use super::{Findings, clue, entries, is_empty, value_text};
use crate::error::{Fault, Parsed, quote};
use crate::json::node::{Node, Object};
use crate::shapes::ray;
use crate::text::Scanner;
use gridpuzzle_families::{Cell, Clue, ClueKind, Value};
use nom::character::complete::{i16, one_of};
use nom::combinator::all_consuming;
use std::collections::BTreeSet;

/// The rules that are `true` or `false`.
pub(super) const SWITCHES: [(&str, ClueKind); 5] = [
    ("diagonal+", ClueKind::AntiDiagonal),
    ("diagonal-", ClueKind::Diagonal),
    ("antiknight", ClueKind::AntiKnight),
    ("antiking", ClueKind::AntiKing),
    ("disjointgroups", ClueKind::DisjointGroups),
];

/// The rules that have `lines` and no number.
pub(super) const LINES: [(&str, ClueKind); 11] = [
    ("thermometer", ClueKind::Thermometer),
    ("palindrome", ClueKind::Palindrome),
    ("betweenline", ClueKind::Between),
    ("renban", ClueKind::Renban),
    ("regionsumline", ClueKind::RegionSum),
    ("entropicline", ClueKind::Entropic),
    ("modularline", ClueKind::Modular(3)),
    ("nabner", ClueKind::Nabner),
    ("doublearrow", ClueKind::DoubleArrow),
    ("zipperline", ClueKind::Zipper),
    ("slowthermometer", ClueKind::SlowThermometer),
];

/// The rules that have `cells` and no number.
pub(super) const GROUPS: [(&str, ClueKind); 4] = [
    ("extraregion", ClueKind::AllDifferent),
    ("rowindexer", ClueKind::RowIndex),
    ("columnindexer", ClueKind::ColumnIndex),
    ("boxindexer", ClueKind::BoxIndex),
];

/// The rules that have one `cell` in each entry. All entries of a key make one clue.
pub(super) const MARKS: [(&str, ClueKind); 4] =
    [("odd", ClueKind::Odd), ("even", ClueKind::Even), ("minimum", ClueKind::Minimum), ("maximum", ClueKind::Maximum)];

const OTHERS: [&str; 13] = [
    "whispers",
    "lockout",
    "xsum",
    "skyscraper",
    "killercage",
    "arrow",
    "difference",
    "ratio",
    "xv",
    "littlekillersum",
    "sandwichsum",
    "quadruple",
    "clone",
];

/// Whether the key comes from an add-on, so that the site itself shows the rule only through a drawing.
pub(super) fn is_add_on(key: &str) -> bool {
    LINES[3..].iter().chain(&GROUPS[1..]).any(|(name, _)| *name == key) || OTHERS[..4].contains(&key)
}

/// Takes every known rule out of the object.
pub(super) fn read(object: &mut Object, side: usize, findings: &mut Findings) -> Parsed<Vec<Clue>> {
    let mut rules = Rules { side, clues: Vec::new(), findings };
    for (key, kind) in SWITCHES {
        rules.clues.extend(is_on(object, key)?.then(|| kind.into()));
    }
    for (key, kind) in MARKS {
        let cells = entries(object.take(key))?.into_iter().map(|node| node.object()?.require("cell")?.cell());
        rules.clues.extend(clue(kind, cells.collect::<Parsed<_>>()?));
    }
    for key in LINES.iter().chain(&GROUPS).map(|(key, _)| *key).chain(OTHERS) {
        for node in entries(object.take(key))? {
            rules.add(key, node.object()?)?;
        }
    }
    rules.negatives(object)?;
    Ok(rules.clues)
}

fn is_on(object: &mut Object, key: &str) -> Parsed<bool> {
    match object.take(key).filter(|node| !is_empty(*node)) {
        Some(node) if node.text != "true" => Err(node.expected(format_args!("`true` or `false` for {key}"))),
        node => Ok(node.is_some()),
    }
}

struct Rules<'a> {
    side: usize,
    clues: Vec<Clue>,
    findings: &'a mut Findings,
}

impl Rules<'_> {
    fn add(&mut self, key: &str, mut entry: Object) -> Parsed<()> {
        use ClueKind::*;
        let named =
            |table: &[(&str, ClueKind)]| table.iter().find(|(name, _)| *name == key).map(|(_, kind)| kind.clone());
        if key == "killercage" && hidden_note(&entry).is_some() {
            return Ok(());
        }
        let text = value_text(&entry);
        let half = self.side as Value / 2;
        if text.is_empty() && key == "littlekillersum" {
            self.findings.note_unread("a `littlekillersum` that has no sum".to_owned());
        }
        let number = if key == "xv" { None } else { self.number(key, &text) };
        let small = number.map(|number| Value::try_from(number).unwrap_or(Value::MAX));
        let line_kind = match key {
            "whispers" => Some(Whispers(small.unwrap_or(self.side.div_ceil(2) as Value))),
            "lockout" => Some(Lockout(small.unwrap_or_else(|| self.lockout_gap(half)))),
            _ => named(&LINES),
        };
        if let Some(kind) = line_kind {
            let lines = entry.require("lines")?.list_of(Node::cells)?.into_iter().filter(|line| line.len() > 1);
            self.clues.extend(lines.map(|line| Clue::new(kind.clone(), line)));
            return Ok(());
        }
        let kind = match key {
            "arrow" => return self.arrow(entry),
            "killercage" if entry.take("unique").is_some_and(|node| node.text == "false") => {
                return Err(Fault::unsupported(entry.node.text, "a killercage that is not `unique` is not supported"));
            }
            "killercage" => Some(Cage(number.filter(|&sum| sum > 0))),
            "difference" => Some(WhiteDot(small.unwrap_or(1))),
            "ratio" => Some(BlackDot(small.unwrap_or(2))),
            "xv" => xv(&text, entry.node)?,
            "littlekillersum" => number.map(LittleKiller),
            "sandwichsum" => number.map(Sandwich),
            "xsum" => number.map(XSum),
            "skyscraper" => small.map(Skyscraper),
            "quadruple" => entry.optional("values", |node| node.list_of(Node::number))?.map(Quadruple),
            "clone" => Some(Clone),
            _ => named(&GROUPS),
        };
        if let Some(kind) = kind {
            let cells = self.cells(&kind, entry)?;
            self.clues.extend(clue(kind, cells));
        }
        Ok(())
    }

    fn number(&mut self, key: &str, text: &str) -> Option<u64> {
        let number = text.parse().ok();
        if number.is_none() && !text.is_empty() {
            self.findings.note_unread(format!("the value {} of a `{key}`", quote(text)));
        }
        number
    }

    fn lockout_gap(&mut self, half: Value) -> Value {
        if self.side.is_multiple_of(2) {
            self.findings.warn(format!(
                "programs disagree on lockout lines in a grid of even size; the ends differ by {half} or more"
            ));
        }
        half
    }

    fn cells(&self, kind: &ClueKind, mut entry: Object) -> Parsed<Vec<Cell>> {
        use ClueKind::*;
        match kind {
            LittleKiller(_) => {
                let direction = entry.require("direction")?;
                let step = match direction.string()?.to_ascii_uppercase().as_str() {
                    "UL" => (-1, -1),
                    "UR" => (-1, 1),
                    "DL" => (1, -1),
                    "DR" => (1, 1),
                    _ => return Err(direction.expected("`UL`, `UR`, `DL` or `DR`")),
                };
                self.line_from(entry.require("cell")?, Some(step))
            }
            Sandwich(_) | XSum(_) | Skyscraper(_) => self.line_from(entry.require("cell")?, None),
            Clone => match [entry.require("cells")?.cells()?, entry.require("cloneCells")?.cells()?] {
                halves if halves[0].len() == halves[1].len() => Ok(halves.concat()),
                _ => Err(entry.node.expected("as many `cloneCells` as `cells`")),
            },
            _ => entry.require("cells")?.cells(),
        }
    }

    /// The cells that a clue outside the grid looks at: straight in, unless it has a step of its own.
    fn line_from(&self, node: Node, step: Option<(i16, i16)>) -> Parsed<Vec<Cell>> {
        let (name, beyond) = (node.string()?, self.side as i16 + 1);
        let place = Scanner::new(&name).accept(all_consuming((one_of("Rr"), i16, one_of("Cc"), i16)));
        let inward = |at: i16| i16::from(at == 0) - i16::from(at == beyond);
        let line = place.and_then(|(_, row, _, column)| {
            let straight = (inward(row), inward(column));
            let (down, right) = step.or((straight.0 == 0 || straight.1 == 0).then_some(straight))?;
            let start = Cell::new(0, 0).offset(row.checked_add(down - 1)?, column.checked_add(right - 1)?);
            Some(ray(self.side, start, (down, right))).filter(|line| !line.is_empty() && straight != (0, 0))
        });
        line.ok_or_else(|| node.expected("a cell just outside the grid that looks into it"))
    }

    fn arrow(&mut self, mut entry: Object) -> Parsed<()> {
        let bulb = entry.require("cells")?.cells()?;
        if bulb.len() > 9 {
            return Err(entry.node.expected("an arrow whose bulb has at most 9 cells"));
        }
        for line in entry.require("lines")?.list_of(Node::cells)?.iter().filter(|line| line.len() > 1) {
            self.clues.push(Clue::new(ClueKind::Arrow(bulb.len()), bulb.iter().chain(&line[1..]).copied()));
        }
        Ok(())
    }

    fn negatives(&mut self, object: &mut Object) -> Parsed<()> {
        use ClueKind::*;
        let has_dots = self.clues.iter().any(|clue| matches!(clue.kind, WhiteDot(_) | BlackDot(_)));
        if is_on(object, "nonconsecutive")? {
            self.clues.push(if has_dots { NegativeWhiteDot(1) } else { NonConsecutive }.into());
        }
        let mut seen = BTreeSet::new();
        for node in entries(object.take("negative"))?.into_iter().filter(|node| seen.insert(node.text)) {
            match node.string()?.as_str() {
                "xv" => self.clues.push(NegativeXv.into()),
                "ratio" => self.negative_ratios(),
                "foglight" => {}
                name => {
                    return Err(Fault::unsupported(
                        node.text,
                        format!("the negative rule {} is not supported", quote(name)),
                    ));
                }
            }
        }
        Ok(())
    }

    /// Forbids the ratios that the black dots use, or else 2.
    fn negative_ratios(&mut self) {
        let ratio = |clue: &Clue| if let ClueKind::BlackDot(ratio) = clue.kind { Some(ratio) } else { None };
        let mut ratios: BTreeSet<_> = self.clues.iter().filter_map(ratio).collect();
        if ratios.is_empty() {
            ratios.insert(2);
        } else if ratios.iter().any(|&ratio| ratio != 2) {
            self.findings.warn("the negative ratio rule was taken to forbid the ratios that the dots use".to_owned());
        }
        self.clues.extend(ratios.into_iter().map(|ratio| ClueKind::NegativeBlackDot(ratio).into()));
    }
}

fn xv(letter: &str, entry: Node) -> Parsed<Option<ClueKind>> {
    match letter {
        "" => Ok(None),
        "X" | "x" => Ok(Some(ClueKind::Xv(10))),
        "V" | "v" => Ok(Some(ClueKind::Xv(5))),
        _ => Err(Fault::unsupported(entry.text, format!("the xv value {} is not supported", quote(letter)))),
    }
}
