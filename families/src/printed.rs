//! What a grid prints and what it asks for, whatever its family.

use crate::genre::{Frame, Genre, Givens};
use crate::grid::Slot;
use crate::{Cell, Custom, Grid, Key, Lattice, Layer, Value};
use gridpuzzle_model::Number;

#[doc(hidden)]
impl Grid {
    /// The description of its family.
    pub fn genre(&self) -> &'static Genre {
        self.family.genre()
    }

    /// What its author stated, if its family is [`Custom`](crate::Family::Custom).
    pub fn custom(&self) -> Option<&Custom> {
        self.custom.as_deref()
    }

    /// The name of its genre, in print.
    pub fn genre_title(&self) -> &str {
        self.custom().map_or(self.genre().title, |custom| &custom.genre)
    }

    /// The rules of its genre, as a puzzle book would print them. Empty if they go without saying.
    pub fn genre_rules(&self) -> String {
        let own = Some((self.genre().rules)(self)).filter(|rules| !rules.is_empty());
        own.into_iter().chain(self.layers.iter().map(crate::SudokuLayer::rules)).collect::<Vec<_>>().join(" ")
    }

    /// Whether the cells hold a few digits, which the clues of [`ClueKind`](crate::ClueKind) can speak of.
    pub fn has_digits(&self) -> bool {
        self.genre().shape.has_digits()
    }

    /// Its unknowns.
    pub fn lattice(&self) -> Lattice {
        if let Some(custom) = self.custom() {
            return custom.lattice.clone();
        }
        let genre = self.genre();
        if genre.answer == [Layer::Bridges] {
            return Lattice::bridged(self.rows, self.columns, self.printed_cells().map(|(cell, _)| cell));
        }
        let is_hole = |slot: &Slot| *slot == Slot::Blocked || genre.givens_block && *slot != Slot::Empty;
        let blocked = self.slots.iter().enumerate().filter(|(_, slot)| is_hole(slot));
        let holes: Vec<Cell> = blocked.map(|(index, _)| self.cell_at(index)).collect();
        let numbers =
            genre.numbers.map_or_else(|| self.digits().min().unwrap_or(1)..=self.max_value(), |numbers| numbers(self));
        let numbers = (*numbers.start()).into()..=(*numbers.end()).into();
        let lattice = Lattice::new(self.rows, self.columns, genre.answer, &holes);
        let lattice = lattice.ranging(numbers, self.colours.len() as Number);
        if self.layers.is_empty() { lattice } else { lattice.with_layers_of(self) }
    }

    /// What its givens stand for.
    pub fn kind_of_givens(&self) -> &Givens {
        self.custom().map_or(&self.genre().givens, |custom| &custom.givens)
    }

    /// Whether a given is its cell's answer, and not a clue about other things.
    pub fn givens_are_answers(&self) -> bool {
        matches!(self.kind_of_givens(), Givens::Answers)
    }

    /// The cells that have a given, in reading order.
    pub fn printed_cells(&self) -> impl Iterator<Item = (Cell, Value)> + '_ {
        self.slots.iter().enumerate().filter_map(|(index, slot)| match *slot {
            Slot::Given(value) => Some((self.cell_at(index), value)),
            Slot::Empty | Slot::Blocked => None,
        })
    }

    /// The part of the answer that the puzzle prints for a key.
    pub fn printed(&self, key: Key) -> Option<Value> {
        match key {
            Key::Cell(cell) => self.given(cell).filter(|_| self.givens_are_answers()),
            Key::Colour(cell) => self.given_colour(cell),
            Key::Horizontal(_) | Key::Vertical(_) | Key::Across(_) | Key::Down(_) | Key::Bridge(..) => None,
            Key::Flag(..) => None,
        }
    }

    /// The values that a [lone clue](Self::has_lone_clues) could have in a cell.
    pub fn clue_values(&self, cell: Cell) -> Vec<Value> {
        match (self.custom(), self.kind_of_givens()) {
            (Some(custom), _) => custom.clue_values(cell).collect(),
            (None, Givens::Numbers { .. }) if self.genre().frame == Frame::Corner => {
                let room = &self.rooms()[self.room_of(cell)];
                (0..=room.len() as Value).filter(|_| room[0] == cell).collect()
            }
            (None, Givens::None | Givens::Answers | Givens::Arrows) => Vec::new(),
            (None, Givens::Lists) => crate::genres::rings::every_list(),
            (None, &Givens::Numbers { low, high, .. }) => (low..=high.min(self.slots.len().max(4) as Value)).collect(),
            (None, Givens::Symbols(names)) => (1..=names.len() as Value).collect(),
        }
    }

    /// A given as a word or a number, such as `white`, `?` or `-3`.
    pub fn given_name(&self, value: Value) -> String {
        match self.kind_of_givens().name(value) {
            Some(name) => name,
            None if self.givens_are_answers() => self.genre().look.number(Number::from(value) + self.offset()),
            None => value.to_string(),
        }
    }

    /// The value that stands for a number, if one does: the reverse of [`Self::number`].
    pub fn value_for(&self, key: Key, number: Number) -> Option<Value> {
        number.checked_sub(self.number(key, 0))?.try_into().ok()
    }

    pub(crate) fn offset(&self) -> Number {
        self.custom().map_or(0, Custom::offset)
    }
}

impl Grid {
    /// The number that a solution's value stands for. They differ only in the cells of a [`Puzzle`](crate::Puzzle)
    /// whose numbers can be negative or above 65,534: there a value counts from the lowest number.
    pub fn number(&self, key: Key, value: Value) -> Number {
        Number::from(value).saturating_add(if matches!(key, Key::Cell(_)) { self.offset() } else { 0 })
    }
}
