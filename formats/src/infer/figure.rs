//! Drawings as a player sees them: a dot between two cells, a line through some, a number beside a row.

use super::{shapes, strokes};
use crate::drawing::{Colour, Drawing, Form, List, Point, palette};
use gridpuzzle_families::{Cell, Grid};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
pub(super) struct Figure {
    pub(super) form: Form,
    /// In order along a line, from the clue's side for an outside clue, and the smaller first for an inequality.
    /// A closed line ends with its first cell.
    pub(super) cells: Vec<Cell>,
    pub(super) colour: Colour,
    /// That of a shape's outline, which a text may call it by too.
    pub(super) border: Option<Colour>,
    pub(super) label: String,
    /// The thickness of a line, or the width of a shape.
    pub(super) size: f64,
    /// How many of an arrow's cells are its circle or pill.
    pub(super) head: usize,
    /// A thermometer's cells, from its bulb to each tip.
    pub(super) from_bulb: Vec<Vec<Cell>>,
    /// Whether that bulb is only some circle.
    pub(super) is_stem: bool,
    /// The places, among the figures, of an arrow's circle or a thermometer's bulb.
    pub(super) parts: Vec<usize>,
    /// Whether a line runs straight from one corner cell to the opposite one.
    pub(super) spans_grid: bool,
    /// Where an outside clue stands.
    pub(super) spot: Option<Point>,
    /// What a cage's data says of whether its digits differ.
    pub(super) is_unique: Option<bool>,
    /// The places of its drawings.
    pub(super) drawings: Vec<usize>,
}

impl Figure {
    pub(super) fn new(form: Form, cells: Vec<Cell>, drawing: usize) -> Self {
        Self {
            form,
            cells,
            colour: Colour::WHITE,
            border: None,
            label: String::new(),
            size: 0.0,
            head: 0,
            from_bulb: Vec::new(),
            parts: Vec::new(),
            spans_grid: false,
            is_stem: false,
            spot: None,
            is_unique: None,
            drawings: vec![drawing],
        }
    }

    pub(super) fn is(&self, form: Form) -> bool {
        match form {
            Form::Thermometer | Form::Stem => !self.from_bulb.is_empty() && self.is_stem == (form == Form::Stem),
            Form::Diagonal => self.form == form || self.spans_grid,
            _ => self.form == form,
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.cells.len() > 2 && self.cells.first() == self.cells.last()
    }

    /// Such as `green lines`.
    pub(super) fn name(&self, count: usize) -> String {
        use Form::*;
        let form = if self.is(Thermometer) { Thermometer } else { self.form };
        match form {
            Line | Dot | Circle | Square | Diamond | Shade => {
                format!("{} {}", palette::name(self.colour), form.noun(count))
            }
            _ => form.noun(count).to_owned(),
        }
    }
}

/// The square that the drawings lie on.
#[derive(Clone, Copy)]
pub(super) struct Paper {
    pub(super) side: usize,
}

impl Paper {
    pub(super) fn cell(self, row: f64, column: f64) -> Option<Cell> {
        let is_inside = |at: f64| (0.0..self.side as f64).contains(&at);
        (is_inside(row) && is_inside(column)).then(|| Cell::new(row as usize, column as usize))
    }

    pub(super) fn cell_at(self, point: Point) -> Option<Cell> {
        self.cell(point.row, point.column)
    }
}

pub(super) fn centre(cell: Cell) -> Point {
    Point { row: f64::from(cell.row) + 0.5, column: f64::from(cell.column) + 0.5 }
}

/// What the drawings show. Those that cannot be seen, or only repeat the grid's own lines, show nothing.
pub(super) fn recognise(drawings: &[Drawing], grid: &Grid) -> Vec<Figure> {
    let paper = Paper { side: grid.side() };
    let of = |lists: &'static [List]| drawings.iter().enumerate().filter(move |(_, it)| lists.contains(&it.list));
    let mut figures = shapes::recognise(of(&[List::Underlays, List::Overlays]), paper);
    strokes::add(of(&[List::Lines, List::Arrows]), grid, &mut figures);
    figures.extend(of(&[List::Cages]).filter_map(|(place, drawing)| cage(drawing, place, paper)));
    take_labels(&mut figures);
    figures
}

fn cage(drawing: &Drawing, place: usize, paper: Paper) -> Option<Figure> {
    let points = drawing.points("cells").unwrap_or_default();
    let is_hidden = drawing.flag("hidden") == Some(true);
    let is_unique = drawing.flag("unique");
    let label = [drawing.text("value"), drawing.text("sum")].into_iter().find(|text| !text.is_empty());
    if points.is_empty() || is_hidden && is_unique != Some(true) {
        return None;
    }
    let Some(cells) = points.into_iter().map(|point| paper.cell_at(point)).collect::<Option<BTreeSet<_>>>() else {
        return Some(Figure::new(Form::Other, Vec::new(), place));
    };
    let has_no_outline = drawing.json["outlineC"].is_string() && drawing.colour("outlineC").is_none();
    let form = match cells.len() {
        _ if is_hidden => Form::Group,
        1 if has_no_outline && label.is_some() => Form::Text,
        _ => Form::Cage,
    };
    Some(Figure {
        colour: drawing.colour("outlineC").or(drawing.colour("borderColor")).unwrap_or(Colour::BLACK),
        label: label.filter(|_| !is_hidden).unwrap_or_default(),
        is_unique,
        ..Figure::new(form, Vec::from_iter(cells), place)
    })
}

/// A cage's total may be drawn apart from it, in one of its cells.
fn take_labels(figures: &mut [Figure]) {
    let texts = figures.iter().enumerate().filter(|(_, it)| it.form == Form::Text && it.label.parse::<u64>().is_ok());
    let mut texts: BTreeMap<_, _> = texts.filter_map(|(place, text)| Some((*text.cells.first()?, place))).collect();
    for cage in 0..figures.len() {
        let has_no_total = figures[cage].form == Form::Cage && figures[cage].label.is_empty();
        if let Some(text) = figures[cage].cells.iter().filter(|_| has_no_total).find_map(|cell| texts.remove(cell)) {
            let Figure { label, mut drawings, .. } = figures[text].clone();
            figures[text].form = Form::Grid;
            figures[cage].label = label;
            figures[cage].drawings.append(&mut drawings);
        }
    }
}
