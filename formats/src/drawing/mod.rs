//! What is drawn on a grid, in SudokuPad's notation. The other sites' drawings are turned into it.

mod colour;
mod form;
pub(crate) mod palette;

pub(crate) use colour::Colour;
pub(crate) use form::Form;

use serde_json::Value as Json;

/// The list of a SudokuPad puzzle that a drawing belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    Lines,
    Arrows,
    Underlays,
    Overlays,
    Cages,
}

impl List {
    pub(crate) const ALL: [Self; 5] = [Self::Lines, Self::Arrows, Self::Underlays, Self::Overlays, Self::Cages];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Arrows => "arrows",
            Self::Underlays => "underlays",
            Self::Overlays => "overlays",
            Self::Cages => "cages",
        }
    }
}

/// A place, in cells from the top left corner of the grid. The centre of the first cell is at 0.5, 0.5.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub(crate) row: f64,
    pub(crate) column: f64,
}

impl Point {
    fn from_json(json: &Json) -> Option<Self> {
        Some(Self { row: number(json.get(0)?)?, column: number(json.get(1)?)? })
    }

    pub(crate) fn distance(self, other: Self) -> f64 {
        (self.row - other.row).hypot(self.column - other.column)
    }
}

/// One entry of such a list, as it came, so that it can be written again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drawing {
    pub(crate) list: List,
    pub(crate) json: Json,
}

impl Drawing {
    /// A string or a number as text, and nothing for a key that is absent.
    pub(crate) fn text(&self, key: &str) -> String {
        match self.json.get(key) {
            Some(Json::String(text)) => text.trim().to_owned(),
            Some(Json::Number(number)) => number.to_string(),
            _ => String::new(),
        }
    }

    pub(crate) fn number(&self, key: &str) -> Option<f64> {
        number(self.json.get(key)?)
    }

    pub(crate) fn flag(&self, key: &str) -> Option<bool> {
        self.json.get(key)?.as_bool()
    }

    /// The colour under a key, unless it is absent or cannot be seen.
    pub(crate) fn colour(&self, key: &str) -> Option<Colour> {
        Colour::parse(self.json.get(key)?.as_str()?)
    }

    pub(crate) fn centre(&self) -> Option<Point> {
        Point::from_json(self.json.get("center")?)
    }

    /// A list of points, such as the `cells` of a cage.
    pub(crate) fn points(&self, key: &str) -> Option<Vec<Point>> {
        self.json.get(key)?.as_array()?.iter().map(Point::from_json).collect()
    }

    /// The points of a line. One that is an SVG path must be a single stroke in absolute coordinates, and its control
    /// points count too, since they lie in the cells where it bends.
    pub(crate) fn way_points(&self) -> Option<Vec<Point>> {
        let path = self.text("d");
        let Some(path) = path.strip_prefix('M') else { return self.points("wayPoints") };
        let words = path.split([' ', ',', 'L', 'Q', 'C']).filter(|word| !word.is_empty());
        let numbers: Vec<_> = words.map(|word| number(&word.into())).collect::<Option<_>>()?;
        Some(numbers.chunks_exact(2).map(|xy| Point { row: xy[1] / PATH_CELL, column: xy[0] / PATH_CELL }).collect())
    }

    /// Makes `origin` the top left corner, for a grid inside a frame.
    pub(crate) fn move_origin(&mut self, origin: Point) {
        let moved = |point: Point| {
            let pair = [point.row - origin.row, point.column - origin.column];
            pair.map(|at| if at.fract() == 0.0 { Json::from(at as i64) } else { at.into() }).to_vec()
        };
        if let Some(centre) = self.centre() {
            self.json["center"] = moved(centre).into();
        }
        if let Some(points) = self.points("cells") {
            self.json["cells"] = points.into_iter().map(moved).collect();
        }
        if let Some((points, fields)) = self.way_points().zip(self.json.as_object_mut()) {
            fields.remove("d");
            fields.insert("wayPoints".to_owned(), points.into_iter().map(moved).collect());
        }
    }
}

/// The side of a cell in an SVG path.
const PATH_CELL: f64 = 64.0;
/// No drawing reaches this far, so the arithmetic on cells cannot overflow.
const FARTHEST: f64 = 10_000.0;

fn number(json: &Json) -> Option<f64> {
    json.as_f64().or_else(|| json.as_str()?.parse().ok()).filter(|number| number.abs() < FARTHEST)
}
