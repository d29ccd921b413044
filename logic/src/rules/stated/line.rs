//! Line logic: what all the fillings of a line that an automaton accepts have in common.

use super::Quote;
use crate::Technique;
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::{Rule, undecided};
use crate::snapshot::{Mark, Snapshot, Var, marks_in};
use gridpuzzle_model::Automaton;
use smallvec::SmallVec;

/// A set of states.
type States = u128;

pub(crate) struct Line {
    quote: Quote,
    technique: Technique,
    cells: Vec<Var>,
    scope: Vec<Var>,
    /// For each bit of a cell, the transitions that read it, gathered by how far they move the state.
    moves: Vec<Vec<Move>>,
    accepting: States,
}

struct Move {
    from: States,
    /// To the left, wrapping round.
    rotation: u32,
}

impl Line {
    /// `None` if the automaton has too many states, or the cells repeat or are of different kinds.
    pub fn new(model: &Model, quote: &Quote, cells: Vec<Var>, automaton: &Automaton) -> Option<Self> {
        let base = |var: Var| model.number_at(Mark { var, bit: 0 });
        let first = base(*cells.first()?);
        let mut scope = cells.clone();
        scope.sort_unstable();
        scope.dedup();
        if scope.len() < cells.len() || cells.iter().any(|&var| base(var) != first) {
            return None;
        }
        let bits = cells.iter().fold(1, |all, &var| all | model.open.mask(var)).ilog2() + 1;
        let mut moves: Vec<Vec<Move>> = (0..bits).map(|_| Vec::new()).collect();
        for (from, read, to) in automaton.transitions() {
            let rotation = to.wrapping_sub(*from) % States::BITS;
            let from = (1 as States).checked_shl(*from).filter(|_| *to < States::BITS)?;
            let reading = (0..).zip(&mut moves).filter(|&(bit, _)| read.contains(&first.saturating_add(bit)));
            for (_, moves) in reading {
                match moves.iter_mut().find(|known| known.rotation == rotation) {
                    Some(known) => known.from |= from,
                    None => moves.push(Move { from, rotation }),
                }
            }
        }
        let accepting = automaton.accepting().iter().filter_map(|&state| (1 as States).checked_shl(state));
        let accepting = accepting.fold(0, |all, state| all | state);
        Some(Self { quote: quote.clone(), technique: Technique::Line, cells, scope, moves, accepting })
    }

    pub fn under(self, technique: Technique) -> Self {
        Self { technique, ..self }
    }
}

impl Rule for Line {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn technique(&self) -> Technique {
        self.technique
    }

    fn effort(&self) -> u64 {
        20 + 2 * self.cells.len() as u64
    }

    /// To look ahead through a whole line is harder than through a few cells.
    fn moves(&self) -> usize {
        2
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let mut before: SmallVec<[States; 64]> = SmallVec::with_capacity(self.cells.len());
        let mut states: States = 1;
        for &var in &self.cells {
            before.push(states);
            let moves = marks_in(var, board.mask(var)).flat_map(|mark| &self.moves[mark.bit]);
            states = moves.fold(0, |next, step| next | (states & step.from).rotate_left(step.rotation));
        }
        states &= self.accepting;
        if states == 0 {
            return false;
        }
        for (&var, reached) in self.cells.iter().zip(before).rev() {
            let mut earlier = 0;
            for mark in marks_in(var, board.mask(var)) {
                let sources = self.moves[mark.bit].iter().map(|step| states.rotate_right(step.rotation) & step.from);
                let sources = reached & sources.fold(0, |all, source| all | source);
                if sources == 0 {
                    removed.push(mark);
                }
                earlier |= sources;
            }
            states = earlier;
        }
        true
    }

    fn difficulty(&self, board: &Snapshot) -> Tenths {
        (undecided(board, &self.scope) / 4).min(if self.technique == Technique::Line { 6 } else { 2 }) as Tenths
    }

    fn quote(&self) -> Option<&Quote> {
        Some(&self.quote)
    }

    fn name(&self, _: &Model) -> String {
        self.quote.name()
    }

    fn failure(&self, _: &Model) -> String {
        format!("{} is broken", self.quote.name())
    }

    fn reason(&self, model: &Model, board: &Snapshot) -> String {
        let text = &self.quote.text;
        if self.technique != Technique::Line {
            return text.to_string();
        }
        let mut removed = Vec::new();
        self.narrow(board, &mut removed);
        if model.has_numbers || removed.is_empty() {
            return format!("{text}, and all the ways to fill the line agree");
        }
        let placed = |value: usize| removed.iter().any(|mark| mark.bit != value);
        let argument = match (placed(0), placed(1)) {
            _ if removed.len() == undecided(board, &self.scope) => "one way to fill the line is left",
            (false, _) => "all the ways to fill the line overlap",
            (true, false) => "some cells are out of reach, however the line is filled",
            (true, true) => "all the ways to fill the line overlap, and leave the same gaps",
        };
        format!("{text}, and {argument}")
    }
}
