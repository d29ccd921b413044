//! Patterns about the cells of one kind, such as the shaded ones: that they are connected, or form islands of known
//! sizes. They serve any statement about a graph of cells.

mod area;
mod connected;
pub(super) mod crossing;
mod islands;
mod reach;

use super::stated::{Literal, Quote, Stated};
use super::{Role, Rule, Rules};
use crate::Technique;
use crate::model::Model;
use crate::rating::Tenths;
use crate::snapshot::{Mark, Snapshot, Var};
use area::{Area, Node};
use gridpuzzle_model::{Graph, GraphRule, Size};
use islands::Islands;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Argument {
    OnlyExit,
    CutOff,
    Complete,
    Touch,
    Growth,
    Reach,
    Room,
}

/// Why a cell is decided. A group or an island goes by one of its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Why {
    OnlyExit(Node),
    /// The cell is the only way between these two.
    Between(Node, Node),
    WalledOff(Node),
    Complete(Node),
    Touch(Node, Node),
    TooLarge(Node),
    Growth(Node),
    OutOfReach,
    Room(Node),
    /// An island, and a cell that only it can reach.
    Way(Node, Node),
    Bordered(Node),
}

/// Why the statement cannot hold.
#[derive(Clone, Copy)]
enum Fault {
    CutOff(Node, Node),
    Joined(Node, Node),
    TooLarge(Node),
    Cramped(Node),
    Unreached(Node),
}

type Argued = Result<Vec<Deduction>, Fault>;

struct Deduction {
    node: Node,
    present: bool,
    why: Why,
}

struct Pattern {
    area: Rc<Area>,
    quote: Quote,
    argument: Argument,
    scope: Vec<Var>,
}

/// Adds the patterns of a statement, if they say all that it does.
pub(super) fn add(stated: &Stated, quote: &Quote, graph: &Graph, rule: &GraphRule, rules: &mut Rules) -> bool {
    use Argument::*;
    let any_graph = || (*rule == GraphRule::Connected).then(|| Area::of_any(stated, graph)).flatten();
    let Some(mut area) = Area::of_cells(stated, graph).or_else(any_graph) else { return false };
    let arguments: &[Argument] = match rule {
        GraphRule::Connected => &[OnlyExit, CutOff],
        // With every edge present, borders are exact anyway.
        GraphRule::Division { sizes, one_each, exact_borders: _ } => {
            for &(node, size) in sizes.iter() {
                let Size::Fixed(size) = size else { return false };
                let Ok(size @ 1..) = usize::try_from(size) else { return false };
                if area.sizes[node].replace(size).is_some_and(|other| other != size) {
                    return false;
                }
            }
            area.has_anchors = one_each.is_some();
            one_each.iter().flat_map(|nodes| nodes.iter()).for_each(|&node| area.is_anchor[node] = true);
            if area.has_anchors { &[Complete, Touch, Growth, Reach, Room] } else { &[Complete, Touch, Growth] }
        }
        GraphRule::Tree | GraphRule::Forest | GraphRule::Cycle | GraphRule::Path(_) => return false,
    };
    let scope = Literal::scope(&area.literals);
    let area = Rc::new(area);
    for &argument in arguments {
        rules.push(Box::new(Pattern { area: Rc::clone(&area), quote: quote.clone(), argument, scope: scope.clone() }));
    }
    true
}

impl Pattern {
    fn argue(&self, board: &Snapshot) -> Argued {
        self.argue_about(board, &|_| true)
    }

    /// It may leave out what it would find about cells that are not `wanted`.
    fn argue_about(&self, board: &Snapshot, wanted: &dyn Fn(Node) -> bool) -> Argued {
        let area = &*self.area;
        let groups = area.groups(board);
        match self.argument {
            Argument::OnlyExit => Ok(connected::only_exits(&groups)),
            Argument::CutOff => connected::cuts(area, &groups),
            Argument::Complete => Ok(Islands::new(area, &groups)?.complete()),
            Argument::Touch => Ok(Islands::new(area, &groups)?.touching()),
            Argument::Growth => Ok(Islands::new(area, &groups)?.growing()),
            Argument::Reach => reach::out_of_reach(&Islands::new(area, &groups)?),
            Argument::Room => reach::room(&Islands::new(area, &groups)?, wanted),
        }
    }

    fn marks(&self, board: &Snapshot, deduction: &Deduction) -> impl Iterator<Item = Mark> + use<> {
        self.area.literals[deduction.node].deciding(board, deduction.present)
    }

    fn island(&self, node: Node) -> String {
        match self.area.sizes[node] {
            Some(size) => format!("the island of {size} at {}", self.area.names[node]),
            None => format!("the island at {}", self.area.names[node]),
        }
    }

    fn fault_words(&self, fault: Fault) -> String {
        match fault {
            Fault::CutOff(a, b) => format!("{} is cut off from {}", self.area.names[a], self.area.names[b]),
            Fault::Joined(a, b) => format!("{} joins {}", self.island(a), self.island(b)),
            Fault::TooLarge(at) => format!("{} is too large", self.island(at)),
            Fault::Cramped(at) => format!("{} has too little room", self.island(at)),
            Fault::Unreached(at) => format!("no island can reach {}", self.area.names[at]),
        }
    }

    fn words(&self, Deduction { node, why, .. }: &Deduction) -> String {
        let cell = |node: Node| &self.area.names[node];
        let here = cell(*node);
        let island = |node: Node| self.island(node);
        match *why {
            Why::OnlyExit(group) => format!("{here} is the only way out for the group at {}", cell(group)),
            Why::Between(a, b) => format!("without {here}, {} would be cut off from {}", cell(a), cell(b)),
            Why::WalledOff(from) => format!("there is no way to {here} from {}", cell(from)),
            Why::Complete(at) => format!("{} is complete", island(at)),
            Why::Touch(a, b) => format!("{here} would join {} to {}", island(a), island(b)),
            Why::TooLarge(at) => format!("{here} would make {} too large", island(at)),
            Why::Growth(at) => format!("{} must grow and has one way out", island(at)),
            Why::OutOfReach => "some cells are beyond the reach of every island".to_owned(),
            Why::Room(at) => format!("{} has too little room to do without {here}", island(at)),
            Why::Way(at, far) => format!("only {} can reach {}, by way of {here}", island(at), cell(far)),
            Why::Bordered(at) => format!("{} cannot take {here} but will touch it, however it grows", island(at)),
        }
    }
}

impl Rule for Pattern {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn technique(&self) -> Technique {
        match self.argument {
            Argument::OnlyExit | Argument::CutOff => Technique::CutOff,
            Argument::Complete => Technique::IslandComplete,
            Argument::Touch => Technique::IslandsTouch,
            Argument::Growth => Technique::IslandGrowth,
            Argument::Reach => Technique::IslandReach,
            Argument::Room => Technique::IslandRoom,
        }
    }

    fn role(&self) -> Role {
        match self.argument {
            Argument::OnlyExit | Argument::Complete => Role::Pattern,
            Argument::CutOff | Argument::Touch | Argument::Growth | Argument::Reach => Role::Global,
            Argument::Room => Role::Wide,
        }
    }

    fn effort(&self) -> u64 {
        2 * self.area.names.len() as u64
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let Ok(deductions) = self.argue(board) else { return false };
        removed.extend(deductions.iter().flat_map(|deduction| self.marks(board, deduction)));
        true
    }

    fn removes_all(&self, board: &Snapshot, wanted: &[Mark]) -> bool {
        let is_wanted = |node: Node| wanted.iter().any(|mark| self.area.literals[node].reads(mark.var));
        let Ok(deductions) = self.argue_about(board, &is_wanted) else { return true };
        let mut removed: Vec<Mark> = deductions.iter().flat_map(|deduction| self.marks(board, deduction)).collect();
        removed.sort_unstable();
        wanted.iter().all(|mark| removed.binary_search(mark).is_ok())
    }

    fn difficulty(&self, _: &Snapshot) -> Tenths {
        if self.argument == Argument::CutOff { 4 } else { 0 }
    }

    fn quote(&self) -> Option<&Quote> {
        Some(&self.quote)
    }

    fn keep_first_argument(&self, board: &Snapshot, removed: &mut Vec<Mark>) {
        let deductions = self.argue(board).unwrap_or_default();
        let Some(first) = deductions.first() else { return };
        let names_no_cell = matches!(first.why, Why::Complete(_) | Why::OutOfReach | Why::WalledOff(_));
        let same = deductions.iter().filter(|it| it.why == first.why && (names_no_cell || it.node == first.node));
        *removed = same.flat_map(|deduction| self.marks(board, deduction)).collect();
    }

    fn name(&self, _: &Model) -> String {
        self.quote.name()
    }

    fn failure(&self, _: &Model) -> String {
        format!("{} is broken", self.quote.name())
    }

    fn because(&self, _: &Model, board: &Snapshot, target: Option<Mark>) -> Option<String> {
        match self.argue(board) {
            Ok(all) => {
                all.iter().find(|it| self.marks(board, it).any(|mark| Some(mark) == target)).map(|it| self.words(it))
            }
            Err(fault) => Some(self.fault_words(fault)),
        }
    }

    fn reason(&self, _: &Model, board: &Snapshot) -> String {
        match self.argue(board).unwrap_or_default().first() {
            Some(first) => format!("{}, and {}", self.quote.text, self.words(first)),
            None => self.quote.text.to_string(),
        }
    }
}
