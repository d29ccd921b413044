//! A KenKen or a Killer as a map of letters, then a line such as `a: 12+` for each cage.

use super::cages::{self, Target};
use super::notes;
use crate::error::{Fault, Parsed, quote};
use crate::text::{characters, cut_before, has_word, is_comment, is_digits, number, offset};
use crate::values::{TOO_MANY_CELLS, cell_at, tokens};
use crate::{Entry, ReadOptions, remarks};
use gridpuzzle_families::{Cell, Grid, limits};
use std::collections::BTreeMap;

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line))
}

/// The labels of a row, with or without spaces between them.
fn labels(row: &str) -> Vec<&str> {
    let words: Vec<_> = tokens(row).take(limits::SYMBOLS + 1).collect();
    if words.len() > 1 { words } else { characters(row).take(limits::SYMBOLS + 1).collect() }
}

/// The labels and the targets of a line, if it has nothing else.
fn targets(line: &str) -> Option<Vec<(&str, Target<'_>)>> {
    let items = line.split([',', ';']).map(str::trim).filter(|item| !item.is_empty());
    items.take(TOO_MANY_CELLS).map(target).collect::<Option<Vec<_>>>().filter(|targets| !targets.is_empty())
}

fn target(item: &str) -> Option<(&str, Target<'_>)> {
    let (label, rest) = item.split_at(item.find([':', '=', ' ', '\t'])?);
    let marked = rest.trim_start().strip_prefix([':', '=']);
    let target = Target::parse(marked.unwrap_or(rest).trim())?;
    // Without a colon, `1 - 9` is a row of a grid.
    let is_plain = marked.is_some() || target.has_sign() && label.chars().all(char::is_alphabetic);
    ((1..=2).contains(&label.chars().count()) && is_plain).then_some((label, target))
}

/// The rows of the first map, and the text from its first target on.
fn first_map(text: &str) -> Option<(Vec<&str>, &str)> {
    let (line, targets) = lines(text).find_map(|line| Some((line, targets(line)?)))?;
    let (above, rest) = text.split_at(offset(text, line));
    let side = labels(lines(above).next_back()?).len();
    let mut rows: Vec<_> = lines(above).rev().take(side).collect();
    rows.reverse();
    let has_label = rows.iter().any(|row| labels(row).contains(&targets[0].0));
    let is_plain = |row: &&str| !row.contains(':');
    let is_cage = targets[0].1.has_sign() || !is_digits(targets[0].0);
    (side > 1 && has_label && is_cage && rows.iter().all(is_plain)).then_some((rows, rest))
}

pub(crate) fn recognises(text: &str, options: &ReadOptions) -> bool {
    options.bare_family().is_latin() && first_map(text).is_some()
}

/// The lines of targets that the text begins with, and what follows them.
fn split_targets(text: &str) -> (&str, &str) {
    text.split_at(lines(text).find(|line| targets(line).is_none()).map_or(text.len(), |line| offset(text, line)))
}

/// One part for each map.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let mut starts = Vec::new();
    let mut rest = text;
    while let Some((_, from_targets)) = first_map(rest) {
        starts.push(rest);
        rest = split_targets(from_targets).1;
    }
    cut_before(text, starts.into_iter())
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let (rows, rest) = first_map(text).ok_or_else(|| Fault::expected("a map of cages and their targets", text))?;
    let (listed, below) = split_targets(rest);
    if let Some(line) = lines(below).find(|line| !has_word(line)) {
        return Err(Fault::expected("a cage's label and target, such as `a: 12+`", line));
    }
    let side = labels(rows[rows.len() - 1]).len();
    let mut cages = cages_of(&rows, side, options)?;
    let listed: Vec<_> = lines(listed).filter_map(targets).flatten().collect();
    let family = cages::family(&listed.iter().map(|&(_, target)| target).collect::<Vec<_>>(), options.class, rest)?;
    let mut builder = Grid::builder(family, side, side);
    for (label, target) in listed {
        let cells = cages.remove(label).ok_or_else(|| Fault::expected("a label of the map that is new", label))?;
        builder = builder.clue(target.clue(family, cells)?);
    }
    for (label, cells) in cages.into_iter().filter(|(label, _)| *label != ".") {
        if !is_digits(label) {
            return Err(Fault::new(label, format!("the cage {} has no target", quote(label))));
        }
        for cell in cells {
            builder = builder.given(cell, number(label, "a given")?);
        }
    }
    let mut entry = options.finish(builder, rows[0])?;
    remarks::note_rules(&mut entry, notes(&text[..offset(text, rows[0])]).chain(notes(below)));
    Ok(entry)
}

fn cages_of<'a>(rows: &[&'a str], side: usize, options: &ReadOptions) -> Parsed<BTreeMap<&'a str, Vec<Cell>>> {
    if rows.len() != side {
        return Err(Fault::new(rows[0], format!("expected {side} rows of {side} labels, found {}", rows.len())));
    }
    let mut cages = BTreeMap::<&str, Vec<Cell>>::new();
    for (index, &row) in rows.iter().enumerate() {
        let labels = labels(row);
        if labels.len() != side {
            return Err(Fault::expected(format_args!("a row of {side} labels"), row));
        }
        for (place, label) in labels.into_iter().enumerate() {
            cages.entry(label).or_default().push(cell_at(index * side + place, side, options));
        }
    }
    Ok(cages)
}
