//! The things that a rules text speaks of.

/// What a player would call a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    /// Nothing drawn: the puzzle as a whole.
    Grid,
    Line,
    /// A line with a bulb.
    Thermometer,
    /// A line with a circle at one end that is not of its own colour.
    Stem,
    /// An arrow that starts in a circle or a pill.
    Arrow,
    Diagonal,
    Cage,
    /// Cells that the data groups without drawing anything.
    Group,
    Dot,
    X,
    V,
    Inequality,
    /// Digits at a corner of four cells.
    Quadruple,
    Circle,
    Square,
    Diamond,
    /// A long round shape over several cells.
    Pill,
    /// A cell with a colour.
    Shade,
    /// A number beside a row or a column.
    Outside,
    /// A number outside the grid, with an arrow along a diagonal.
    Ray,
    Text,
    /// A line along the edges of cells.
    Wall,
    Other,
}

/// Each form with its word in `phrases.txt`, and what one and several are called in a message.
const NAMES: [(Form, &str, &str, &str); 23] = [
    (Form::Grid, "grid", "grid", "grids"),
    (Form::Line, "line", "line", "lines"),
    (Form::Thermometer, "thermometer", "thermometer", "thermometers"),
    (Form::Stem, "stem", "line", "lines"),
    (Form::Arrow, "arrow", "arrow", "arrows"),
    (Form::Diagonal, "diagonal", "diagonal", "diagonals"),
    (Form::Cage, "cage", "cage", "cages"),
    (Form::Group, "group", "hidden group", "hidden groups"),
    (Form::Dot, "dot", "dot", "dots"),
    (Form::X, "x", "X mark", "X marks"),
    (Form::V, "v", "V mark", "V marks"),
    (Form::Inequality, "inequality", "inequality sign", "inequality signs"),
    (Form::Quadruple, "quadruple", "corner circle", "corner circles"),
    (Form::Circle, "circle", "circle", "circles"),
    (Form::Square, "square", "square", "squares"),
    (Form::Diamond, "diamond", "diamond", "diamonds"),
    (Form::Pill, "pill", "pill", "pills"),
    (Form::Shade, "shade", "cell", "cells"),
    (Form::Outside, "outside", "outside clue", "outside clues"),
    (Form::Ray, "ray", "diagonal clue", "diagonal clues"),
    (Form::Text, "text", "label", "labels"),
    (Form::Wall, "wall", "line between cells", "lines between cells"),
    (Form::Other, "other", "other drawing", "other drawings"),
];

impl Form {
    pub(crate) fn named(word: &str) -> Option<Self> {
        NAMES.iter().find(|(_, name, ..)| *name == word).map(|(form, ..)| *form)
    }

    /// The form that a word of a rules text means.
    pub(crate) fn spoken_of(word: &str) -> Option<Self> {
        use Form::*;
        Self::named(word).filter(|form| !matches!(form, Grid | Stem | Group | Pill | Shade | Ray | Text | Wall | Other))
    }

    pub(crate) fn noun(self, count: usize) -> &'static str {
        let (_, _, one, several) = NAMES[self as usize];
        if count == 1 { one } else { several }
    }
}
