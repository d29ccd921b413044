//! Which figure a shape or a text is, by its place, outline and size. To teach the reader a shape, add it to
//! [`SHAPES`] or [`SIGNS`].

use super::figure::{Figure, Paper};
use crate::drawing::{Colour, Drawing, Form, Point};
use crate::shapes::{all_cells, ray};
use gridpuzzle_families::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Cell,
    Edge,
    Corner,
    /// A cell's place beyond the grid.
    Outside,
}

#[derive(Clone, Copy, PartialEq)]
enum Outline {
    Round,
    Square,
    /// A square on its corner.
    Tilted,
}

/// The size is the width, in cells. The first row that fits is taken.
const SHAPES: [(Place, Outline, Range<f64>, Form); 8] = [
    (Place::Cell, Outline::Round, 0.1..1.1, Form::Circle),
    (Place::Cell, Outline::Square, 0.93..1.1, Form::Shade),
    (Place::Cell, Outline::Square, 0.2..0.93, Form::Square),
    (Place::Cell, Outline::Tilted, 0.2..1.0, Form::Diamond),
    (Place::Edge, Outline::Round, 0.12..0.6, Form::Dot),
    (Place::Corner, Outline::Round, 0.35..1.1, Form::Quadruple),
    (Place::Outside, Outline::Round, 0.0..1.1, Form::Outside),
    (Place::Outside, Outline::Square, 0.0..1.1, Form::Outside),
];

/// Text on an edge: whether the edge must lie between two rows, the form, and whether it points at the second cell.
const SIGNS: [(&str, Option<bool>, Form, bool); 6] = [
    ("Xx", None, Form::X, false),
    ("<‹＜", Some(false), Form::Inequality, false),
    (">›＞", Some(false), Form::Inequality, true),
    ("^∧Λ˄", Some(true), Form::Inequality, false),
    ("v∨˅", Some(true), Form::Inequality, true),
    ("Vv", None, Form::V, false),
];

/// How far a shape may be from the centre of its place.
const SLACK: f64 = 0.15;
const SIGN_SLACK: f64 = 0.22;

/// Arrows that are written beside a little killer's number, each with its step.
const POINTERS: [(char, (i16, i16)); 4] = [('↘', (1, 1)), ('↙', (1, -1)), ('↗', (-1, 1)), ('↖', (-1, -1))];

/// A place counted in half cells.
type Anchor = (i32, i32);

/// All that is drawn at one place.
#[derive(Default)]
struct Pile<'a> {
    shapes: Vec<(usize, &'a Drawing)>,
    texts: Vec<(usize, &'a Drawing)>,
}

pub(super) fn recognise<'a>(drawings: impl Iterator<Item = (usize, &'a Drawing)>, paper: Paper) -> Vec<Figure> {
    let mut figures = Vec::new();
    let mut piles: BTreeMap<Anchor, Pile> = BTreeMap::new();
    let mut texts = Vec::new();
    for (place, drawing) in drawings {
        let Some(centre) = drawing.centre() else {
            figures.push(Figure::new(Form::Other, Vec::new(), place));
            continue;
        };
        if !drawing.text("text").is_empty() {
            texts.push((place, drawing, centre));
        }
        match anchor(centre, SLACK) {
            _ if !can_be_seen(drawing) => {}
            Some(at) if is_regular(drawing) => piles.entry(at).or_default().shapes.push((place, drawing)),
            _ => figures.extend(long_shape(drawing, centre, place, paper)),
        }
    }
    for (place, drawing, centre) in texts {
        let is_sign = SIGNS.iter().any(|(signs, ..)| signs.contains(&drawing.text("text")));
        match text_anchor(centre, is_sign, &piles, paper) {
            Some(at) => piles.entry(at).or_default().texts.push((place, drawing)),
            None => figures.push(text(drawing.text("text"), paper.cell_at(centre), vec![place])),
        }
    }
    for (at, pile) in piles {
        pile.add_figures(at, paper, &mut figures);
    }
    figures
}

fn anchor(point: Point, slack: f64) -> Option<Anchor> {
    let nearest = |at: f64| Some((2.0 * at).round()).filter(|half| (half / 2.0 - at).abs() <= slack);
    Some((nearest(point.row)? as i32, nearest(point.column)? as i32))
}

/// The digits of a quadruple are spread round its corner, and outside clues are often moved towards the grid.
fn text_anchor(point: Point, is_sign: bool, piles: &BTreeMap<Anchor, Pile>, paper: Paper) -> Option<Anchor> {
    let corner = Point { row: point.row.round(), column: point.column.round() };
    let corner_anchor = (2 * corner.row as i32, 2 * corner.column as i32);
    if paper.cell_at(point).is_none() {
        Some((2 * point.row.floor() as i32 + 1, 2 * point.column.floor() as i32 + 1))
    } else if point.distance(corner) < 0.35 && piles.contains_key(&corner_anchor) {
        Some(corner_anchor)
    } else {
        anchor(point, if is_sign { SIGN_SLACK } else { SLACK })
    }
}

fn fill(shape: &Drawing) -> Option<Colour> {
    shape.colour("backgroundColor")
}

fn border(shape: &Drawing) -> Option<Colour> {
    shape.colour("borderColor").filter(|_| shape.number("thickness") != Some(0.0))
}

fn extent(shape: &Drawing) -> [f64; 2] {
    ["height", "width"].map(|key| shape.number(key).unwrap_or(0.0))
}

/// White on white is only the backing of a text, or hides a line.
fn can_be_seen(shape: &Drawing) -> bool {
    let has_ink = [fill(shape), border(shape)].into_iter().flatten().any(|colour| !colour.is_white());
    has_ink && extent(shape).iter().all(|&length| length > 0.0)
}

fn is_regular(shape: &Drawing) -> bool {
    let [height, width] = extent(shape);
    (height - width).abs() < 0.12 && width < 1.1
}

fn outline(shape: &Drawing) -> Outline {
    let is_tilted = shape.number("angle").is_some_and(|angle| (angle.rem_euclid(90.0) - 45.0).abs() < 5.0);
    match shape.flag("rounded") {
        Some(true) => Outline::Round,
        _ if is_tilted => Outline::Tilted,
        _ => Outline::Square,
    }
}

fn painted(figure: Figure, shape: &Drawing) -> Figure {
    Figure { colour: fill(shape).unwrap_or(Colour::WHITE), border: border(shape), size: extent(shape)[1], ..figure }
}

fn text(label: String, cell: Option<Cell>, drawings: Vec<usize>) -> Figure {
    Figure { label, drawings, ..Figure::new(Form::Text, Vec::from_iter(cell), 0) }
}

/// A pill, or a rectangle that colours several cells.
fn long_shape(shape: &Drawing, centre: Point, place: usize, paper: Paper) -> Vec<Figure> {
    let [height, width] = extent(shape);
    let span = |middle: f64, length: f64| (middle - length / 2.0).floor() + 0.5..middle + length / 2.0;
    let is_whole =
        |middle: f64, length: f64| length > 0.5 && (middle - length.round() / 2.0 + 0.1).rem_euclid(1.0) < 0.2;
    let is_upright = shape.number("angle").is_none_or(|angle| angle % 180.0 == 0.0);
    let (rows, columns) = (span(centre.row, height.round()), span(centre.column, width.round()));
    let count = height.round() * width.round();
    let fits = is_upright && is_whole(centre.row, height) && is_whole(centre.column, width) && count <= 81.0;
    let offsets = all_cells(height.round() as usize, width.round() as usize).take(81);
    let cells = offsets.map(|at| paper.cell(rows.start + f64::from(at.row), columns.start + f64::from(at.column)));
    let figure = |form, cells| painted(Figure::new(form, cells, place), shape);
    match (cells.collect::<Option<Vec<_>>>().filter(|_| fits), outline(shape)) {
        (Some(cells), Outline::Round) if height.min(width) < 1.1 => vec![figure(Form::Pill, cells)],
        (Some(cells), Outline::Square) if fill(shape).is_some_and(|colour| !colour.is_white()) => {
            cells.into_iter().map(|cell| figure(Form::Shade, vec![cell])).collect()
        }
        _ => vec![figure(Form::Other, Vec::from_iter(paper.cell_at(centre)))],
    }
}

impl Pile<'_> {
    fn add_figures(self, at: Anchor, paper: Paper, figures: &mut Vec<Figure>) {
        let (place, mut cells) = locate(at, paper);
        let label = self.texts.iter().map(|(_, text)| text.text("text")).collect::<Vec<_>>().join(" ");
        let text_drawings: Vec<_> = self.texts.iter().map(|&(drawing, _)| drawing).collect();
        let mut here: Vec<Figure> = Vec::new();
        for (drawing, shape) in self.shapes {
            let fits = |row: &&(Place, Outline, Range<f64>, Form)| {
                (Some(row.0), row.1) == (place, outline(shape)) && row.2.contains(&extent(shape)[1])
            };
            let form = SHAPES.iter().find(fits).map_or(Form::Other, |row| row.3);
            let figure = painted(Figure::new(form, cells.clone(), drawing), shape);
            // A shape may be drawn twice, or in layers.
            match here.iter_mut().find(|it| it.form == form && (form != Form::Circle || it.colour == figure.colour)) {
                Some(twin) => *twin = Figure { drawings: [&twin.drawings[..], &[drawing]].concat(), ..figure },
                None => here.push(figure),
            }
        }
        if !label.is_empty() {
            let is_sign = |(signs, between_rows, ..): &&(&str, Option<bool>, Form, bool)| {
                label.chars().count() == 1
                    && signs.contains(&label)
                    && between_rows.is_none_or(|it| it == (at.0 % 2 == 0))
            };
            let form = match (place, SIGNS.iter().find(is_sign)) {
                (Some(Place::Edge), Some(&(_, _, form, is_reversed))) => {
                    cells.rotate_left(is_reversed.into());
                    form
                }
                (Some(Place::Edge), None) if here.iter().any(|it| it.form == Form::Dot) => Form::Dot,
                (Some(Place::Corner), _) => Form::Quadruple,
                (Some(Place::Outside), _) => Form::Outside,
                _ => Form::Text,
            };
            let backing = here.iter().position(|it| form != Form::Text && [form, Form::Dot].contains(&it.form));
            let mut figure = backing.map_or_else(|| text(String::new(), None, Vec::new()), |it| here.remove(it));
            if backing.is_none() {
                figure.colour = self.texts[0].1.colour("color").unwrap_or(Colour::BLACK);
            }
            figure.drawings.extend(text_drawings);
            let is_sign = matches!(form, Form::X | Form::V | Form::Inequality);
            here.push(Figure { form, cells, label: if is_sign { String::new() } else { label }, ..figure });
        }
        for figure in here.iter_mut().filter(|figure| figure.form == Form::Outside) {
            let spot = Point { row: f64::from(at.0) / 2.0, column: f64::from(at.1) / 2.0 };
            figure.spot = Some(spot);
            if let Some(&(pointer, step)) = POINTERS.iter().find(|(pointer, _)| figure.label.contains(*pointer)) {
                figure.form = Form::Ray;
                figure.label = figure.label.replace([pointer, ' '], "");
                figure.cells =
                    ray(paper.side, paper.cell(spot.row + f64::from(step.0), spot.column + f64::from(step.1)), step);
            }
        }
        figures.append(&mut here);
    }
}

/// The kind of place and its cells. An outside place has those of its row or column, if it has one.
fn locate((row, column): Anchor, paper: Paper) -> (Option<Place>, Vec<Cell>) {
    let around = |half: i32| if half % 2 == 0 { vec![half / 2 - 1, half / 2] } else { vec![half.div_euclid(2)] };
    let pairs = around(row).into_iter().flat_map(|row| around(column).into_iter().map(move |column| (row, column)));
    let cells: Option<Vec<_>> = pairs.map(|(row, column)| paper.cell(row.into(), column.into())).collect();
    match cells {
        Some(cells) if cells.len() == 1 => (Some(Place::Cell), cells),
        Some(cells) if cells.len() == 2 => (Some(Place::Edge), cells),
        Some(cells) => (Some(Place::Corner), cells),
        None if row % 2 == 0 || column % 2 == 0 => (None, Vec::new()),
        None => {
            let inward = |half: i32| i16::from(half == -1) - i16::from(half == 2 * paper.side as i32 + 1);
            let step = (inward(row), inward(column));
            let first =
                paper.cell(f64::from(row) / 2.0 + f64::from(step.0), f64::from(column) / 2.0 + f64::from(step.1));
            (Some(Place::Outside), ray(paper.side, first.filter(|_| step.0 * step.1 == 0), step))
        }
    }
}
