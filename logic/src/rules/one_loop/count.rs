//! The two basic rules of a loop: the count round a clue, and none or two edges at a point.

use super::{Board, Place, UNDECIDED, deciding, tally};
use crate::Technique;
use crate::model::Model;
use crate::rules::{Rule, Rules};
use crate::snapshot::{Mark, Snapshot, Var};
use crate::words;
use std::rc::Rc;

struct Count {
    board: Rc<Board>,
    edges: Vec<Var>,
    /// The numbers of edges that may be on, as bits.
    allowed: u8,
    place: Place,
}

pub(super) fn add_clues(board: &Rc<Board>, rules: &mut Rules) {
    for (face, clue) in board.clued() {
        let edges = board.rims[face].clone();
        rules.push(Box::new(Count { board: Rc::clone(board), edges, allowed: 1 << clue, place: Place::Face(face) }));
    }
}

pub(super) fn add_points(board: &Rc<Board>, rules: &mut Rules) {
    for (point, edges) in board.spokes.iter().cloned().enumerate() {
        let allowed = board.degrees(point);
        rules.push(Box::new(Count { board: Rc::clone(board), edges, allowed, place: Place::Point(point) }));
    }
}

impl Count {
    /// How many of the undecided edges may be on, as bits, and how many of them there are.
    fn options(&self, position: &Snapshot) -> (u8, usize) {
        let (on, undecided) = tally(position, &self.edges);
        (self.allowed >> on & ((2 << undecided) - 1), undecided)
    }
}

impl Rule for Count {
    fn scope(&self) -> &[Var] {
        &self.edges
    }

    fn technique(&self) -> Technique {
        match self.place {
            Place::Face(_) => Technique::EdgeCount,
            Place::Point(_) => Technique::LoopPoint,
        }
    }

    fn narrow(&self, position: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let (options, undecided) = self.options(position);
        if options == 1 || options == 1 << undecided {
            let open = self.edges.iter().filter(|&&edge| position.mask(edge) == UNDECIDED);
            removed.extend(open.map(|&edge| deciding(edge, options != 1)));
        }
        options != 0
    }

    fn name(&self, _: &Model) -> String {
        match self.place {
            Place::Face(cell) => self.board.clue_name(cell),
            Place::Point(point) => self.board.point_name(point),
        }
    }

    fn failure(&self, model: &Model) -> String {
        match self.place {
            Place::Face(_) => format!("{} has too many edges or too few", self.name(model)),
            Place::Point(_) => format!("the loop breaks off or branches at {}", self.name(model)),
        }
    }

    /// The name of a cell would not say which rule is meant.
    fn because(&self, model: &Model, position: &Snapshot, target: Option<Mark>) -> Option<String> {
        (self.board.through_cells && target.is_some()).then(|| words::uncapitalised(&self.reason(model, position)))
    }

    fn reason(&self, model: &Model, position: &Snapshot) -> String {
        let (name, all_off) = (self.name(model), self.options(position).0 == 1);
        match (&self.place, all_off, tally(position, &self.edges).0) {
            (Place::Face(_), true, _) => format!("{} has all its edges", words::capitalised(&name)),
            (Place::Face(_), false, _) => format!("{} needs every edge that is left", words::capitalised(&name)),
            (_, true, 0) => format!("A line into {name} would have no way on"),
            (_, true, _) => format!("The loop cannot branch at {name}"),
            (_, false, _) => format!("The loop has one way through {name}"),
        }
    }
}
