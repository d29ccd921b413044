//! The rules of a puzzle that shows them only as drawings and prose.
//!
//! Drawings are recognised as figures, and sentences as statements. Each statement chooses its figures and makes
//! clues of them. Figures that are left get their customary meaning, if they have one. The stored solution plays no
//! part in any of it.

mod binding;
mod figure;
mod joins;
mod lines;
mod meaning;
mod pairs;
mod select;
mod shapes;
mod strokes;
mod whole_grid;

use crate::drawing::Drawing;
use crate::error::{Fault, Parsed, quote};
use crate::limits::RULES_TEXT_BYTES;
use crate::prose::{self, Sentence, Statement};
use crate::{ReadOptions, error};
use binding::Binding;
use figure::Figure;
use gridpuzzle_families::{Clue, ClueKind, Grid, GridBuilder, Value, ValueSet};
use meaning::Scene;
use std::collections::{BTreeMap, BTreeSet};

/// The characters of a sentence that are shown.
const SHOWN_CHARS: usize = 300;
/// The places of so many figures of a kind are named.
const SHOWN_PLACES: usize = 3;

/// What is shown to a player.
pub(crate) struct Page<'a> {
    /// With the clues that the data states outright.
    pub(crate) grid: &'a Grid,
    pub(crate) rules_text: &'a str,
    pub(crate) drawings: &'a [Drawing],
    pub(crate) has_fog: bool,
    /// The editor has every customary clue and negative rule as data, so a setter who only drew one meant another rule.
    pub(crate) rules_are_data: bool,
}

#[derive(Default)]
pub(crate) struct Inference {
    /// The grid with the inferred rules, if there are any.
    pub(crate) grid: Option<Grid>,
    pub(crate) inferred: Vec<String>,
    pub(crate) unread: Vec<String>,
    /// The places of the drawings that were given no meaning.
    pub(crate) unread_drawings: BTreeSet<usize>,
}

/// The digits that a rules text names, which a reader needs before it can build a grid with its givens.
pub(crate) fn digits(rules_text: &str, side: usize, options: &ReadOptions) -> Option<ValueSet> {
    let sentences = sentences(rules_text, side as Value, options, &mut Vec::new());
    let mut statements = sentences.iter().flat_map(|sentence| &sentence.statements);
    statements.find_map(|statement| whole_grid::digits(statement, side))
}

/// The user's sentences, then the setter's. Those that the user ignores go to `ignored`.
fn sentences<'a>(
    text: &'a str,
    highest: Value,
    options: &'a ReadOptions,
    ignored: &mut Vec<String>,
) -> Vec<Sentence<'a>> {
    let mut sentences: Vec<_> = options.read_as.iter().flat_map(|text| prose::read(text, highest, |_| false)).collect();
    let skip = |sentence: &str| {
        let is_ignored = options.ignores(sentence);
        ignored.extend(is_ignored.then(|| format!("the sentence {}: ignored", shown(sentence))));
        is_ignored
    };
    sentences.extend(prose::read(if text.len() > RULES_TEXT_BYTES { "" } else { text }, highest, skip));
    sentences
}

/// `place` is blamed for a fault.
pub(crate) fn read(page: &Page, options: &ReadOptions, place: &str) -> Parsed<Inference> {
    let mut inference = Inference::default();
    if page.rules_text.len() > RULES_TEXT_BYTES {
        inference.unread.push(format!("a rules text of more than {RULES_TEXT_BYTES} bytes"));
    }
    let sentences = sentences(page.rules_text, page.grid.max_value(), options, &mut inference.inferred);
    let figures = figure::recognise(page.drawings, page.grid);
    let scene = Scene { grid: page.grid, figures: &figures };
    let mut binding = Binding::new(scene, page.has_fog);
    binding.rules_are_data = page.rules_are_data && options.read_as.is_empty();
    let outcomes = binding.bind(&sentences, |figure| options.ignores(&figure.name(2)));
    for (sentence, outcome) in sentences.iter().zip(outcomes) {
        let is_users =
            options.read_as.iter().any(|text| text.as_bytes().as_ptr_range().contains(&sentence.text.as_ptr()));
        let is_read = sentence.is_understood && outcome.is_whole;
        if is_users && !is_read {
            let cause = if sentence.is_understood { "fits nothing in this puzzle" } else { "was not understood" };
            return Err(Fault::new(place, format!("your sentence {} {cause}", quote(sentence.text))));
        }
        let name = format!("{} sentence {}", if is_users { "your" } else { "the" }, shown(sentence.text));
        if !outcome.readings.is_empty() {
            inference.inferred.push(format!("{name}: {}", outcome.readings.join("; ")));
        }
        if !is_read && !inference.unread.contains(&name) {
            inference.unread.push(name);
        }
    }
    inference.inferred.append(&mut binding.customs);
    let left: Vec<_> = binding.unread_figures().collect();
    inference.unread_drawings = left.iter().flat_map(|figure| figure.drawings.iter().copied()).collect();
    inference.unread.extend(describe(&left));
    if !binding.clues.is_empty() || !binding.layers.is_empty() {
        let builder = page.grid.to_builder().clues(as_cages(binding.clues));
        let builder = binding.layers.into_iter().fold(builder, GridBuilder::layer);
        let fault = |fault: Fault| format!("an inferred rule does not fit the grid: {}", fault.into_message());
        inference.grid = Some(error::build(builder, place).map_err(|it| Fault::unsupported(place, fault(it)))?);
    }
    Ok(inference)
}

/// Whether a statement is about what is drawn.
fn is_about_figures(statement: &Statement) -> bool {
    statement.forms() != [crate::drawing::Form::Grid]
        && !["all-given", "unmarked-pairs"].contains(&statement.topic.rule)
}

fn shown(sentence: &str) -> String {
    let shown: String = sentence.chars().take(SHOWN_CHARS).collect();
    format!("`{shown}{}`", if shown.len() < sentence.len() { "…" } else { "" })
}

/// Such as `2 green lines at r1c1, r4c2`, for each kind of figure.
fn describe(figures: &[&Figure]) -> Vec<String> {
    let mut kinds: BTreeMap<String, Vec<&Figure>> = BTreeMap::new();
    for figure in figures {
        kinds.entry(figure.name(2)).or_default().push(figure);
    }
    let describe = |figures: &Vec<&Figure>| {
        let places = figures.iter().filter_map(|figure| figure.cells.first()).take(SHOWN_PLACES);
        let places = places.map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let more = if figures.len() > SHOWN_PLACES { ", …" } else { "" };
        let places = if places.is_empty() { places } else { format!(" at {places}{more}") };
        format!("{} {}{places}", figures.len(), figures[0].name(figures.len()))
    };
    kinds.values().map(describe).collect()
}

/// A sum and an all-different rule on the same cells are a cage.
fn as_cages(clues: Vec<Clue>) -> Vec<Clue> {
    let cells_of = |wanted: fn(&ClueKind) -> bool| -> BTreeSet<_> {
        clues.iter().filter(|clue| wanted(&clue.kind)).map(|clue| clue.cells.clone()).collect()
    };
    let distinct = cells_of(|kind| *kind == ClueKind::Cage(None));
    let summed = cells_of(|kind| matches!(kind, ClueKind::Sum(_)));
    let merge = |clue: Clue| match clue.kind {
        ClueKind::Sum(total) if distinct.contains(&clue.cells) => {
            Some(Clue::new(ClueKind::Cage(Some(total)), clue.cells))
        }
        ClueKind::Cage(None) if summed.contains(&clue.cells) => None,
        _ => Some(clue),
    };
    clues.into_iter().filter_map(merge).collect()
}
