//! Which lines of a text make one puzzle.

use super::board::Constraint;
use super::recognises;
use crate::classic::rows;
use crate::error::Parsed;
use crate::record::{self, Look};
use crate::text::offset;
use crate::{Entry, ReadOptions};
use std::collections::BTreeMap;

/// Whether the lines are puzzles of their own. Line ends mean nothing in a string, so it takes a contradiction.
pub(crate) fn is_batch(text: &str) -> bool {
    let mut stated = BTreeMap::new();
    let mut contradicts = false;
    for line in text.lines() {
        let mut depth = 0_usize;
        for constraint in line.split('.').skip(1).map(Constraint::new) {
            if ["Or", "And", "Replicate"].iter().any(|name| constraint.is(name)) {
                depth += 1;
            } else if constraint.is("End") {
                depth = depth.saturating_sub(1);
            }
            // Inside a group a given is only one of the choices.
            for (key, value) in facts(constraint, line).into_iter().filter(|_| depth == 0) {
                let (first_line, first_value) = *stated.entry(key).or_insert((line, value));
                contradicts |= first_line.as_ptr() != line.as_ptr() && first_value != value;
            }
        }
        if depth > 0 {
            return false;
        }
    }
    contradicts
}

/// What a puzzle can state only once: the digit of a cell, or the line on which its shape stands.
fn facts<'a>(constraint: Constraint<'a>, line: &'a str) -> Vec<(&'a str, &'a str)> {
    if constraint.is("Shape") {
        return vec![("Shape", line)];
    }
    let givens = constraint.arguments().filter(|_| constraint.is("Given")).filter_map(|given| given.split_once('_'));
    givens.filter(|(_, digits)| !digits.contains('_')).collect()
}

fn is_puzzle(line: &str) -> bool {
    matches!(record::look(line), Look::Puzzle | Look::Small(_))
}

/// A grid in another format, and the lines of constraints before or after it, if the text is these.
pub(crate) fn grid_and_rules<'a>(text: &'a str, options: &ReadOptions) -> Option<(&'a str, Vec<&'a str>)> {
    text.lines().find(|line| recognises(line.trim()))?;
    let mut rules = Vec::new();
    let mut others = Vec::new();
    let mut is_in_string = false;
    for line in text.lines() {
        // A string may be broken anywhere, so it runs on to a blank line or a puzzle.
        is_in_string = recognises(line.trim()) || is_in_string && !line.trim().is_empty() && !is_puzzle(line);
        if is_in_string {
            rules.push(line.trim());
        } else if !matches!(record::look(line), Look::Nothing | Look::Title) {
            others.push(line);
        }
    }
    let last = others.last()?;
    let span = offset(text, others[0])..offset(text, last) + last.len();
    let is_split = rules.iter().any(|line| span.contains(&offset(text, line)));
    let is_list = others.iter().filter(|line| record::look(line) == Look::Puzzle).count() > 1;
    let grid = &text[span];
    // Beside constraints without givens, a grid with a typing error is still meant as their grid.
    let has_givens = rules.iter().any(|line| line.contains(".~"));
    (!is_split && !is_list && (!has_givens || read_grid(grid, options).is_ok())).then_some((grid, rules))
}

pub(super) fn read_grid(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    if text.contains('\n') { rows::read(text, options) } else { record::read(text, options) }
}
