//! A statement that lists its fillings.

use super::Quote;
use crate::Technique;
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::Rule;
use crate::snapshot::{Mark, Snapshot, Var};
use gridpuzzle_model::{self as description, Number, Primitive};
use smallvec::{SmallVec, smallvec};

/// A statement with more fillings than this is not worth listing.
const MOST_FILLINGS: usize = 64;

/// A set of rows.
type Rows = SmallVec<[u64; 4]>;

pub(super) struct Table {
    quote: Quote,
    scope: Vec<Var>,
    /// The rows that have each candidate.
    supports: Vec<(Mark, Rows)>,
    all: Rows,
    /// Whether a person would read it at a glance, as a count.
    is_plain: bool,
}

impl Table {
    /// `None` if it names a variable twice.
    pub fn new(model: &Model, quote: &Quote, variables: &[description::Var], rows: &[Vec<Number>]) -> Option<Self> {
        let mut scope: Vec<Var> = variables.iter().map(|variable| variable.index()).collect();
        let mut supports = Vec::new();
        let mut all = set_of(rows.iter().map(|_| true));
        for (column, &var) in scope.iter().enumerate() {
            let mut in_range: Rows = smallvec![0; all.len()];
            for mark in model.open.marks(var) {
                let number = model.number_at(mark);
                let having = set_of(rows.iter().map(|row| row[column] == number));
                in_range.iter_mut().zip(&having).for_each(|(word, having)| *word |= having);
                supports.push((mark, having));
            }
            all.iter_mut().zip(in_range).for_each(|(word, in_range)| *word &= in_range);
        }
        scope.sort_unstable();
        scope.dedup();
        (scope.len() == variables.len()).then(|| Self { quote: quote.clone(), scope, supports, all, is_plain: false })
    }

    /// Any statement that has few fillings.
    pub fn listing(model: &Model, quote: &Quote, primitive: &Primitive) -> Option<Self> {
        let variables = primitive.scope();
        let mut rows = vec![Vec::new()];
        for variable in &variables {
            if rows.len() * model.open.count(variable.index()) > MOST_FILLINGS {
                return None;
            }
            let numbers = model.open.marks(variable.index()).map(|mark| model.number_at(mark));
            rows = numbers.flat_map(|number| rows.iter().map(move |row| [&row[..], &[number]].concat())).collect();
        }
        let column = |variable| variables.iter().position(|&own| own == variable).unwrap_or(0);
        rows.retain(|row| primitive.holds(&|variable| row[column(variable)]));
        Some(Self { is_plain: true, ..Self::new(model, quote, &variables, &rows)? })
    }

    fn rows_left(&self, board: &Snapshot) -> Rows {
        let mut left = self.all.clone();
        for (_, rows) in self.supports.iter().filter(|&&(mark, _)| !board.has(mark)) {
            left.iter_mut().zip(rows).for_each(|(word, gone)| *word &= !gone);
        }
        left
    }
}

fn set_of(members: impl ExactSizeIterator<Item = bool>) -> Rows {
    let mut set = smallvec![0; members.len().div_ceil(64)];
    for (row, is_member) in members.enumerate() {
        set[row / 64] |= u64::from(is_member) << (row % 64);
    }
    set
}

impl Rule for Table {
    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn technique(&self) -> Technique {
        Technique::Rule
    }

    fn narrow(&self, board: &Snapshot, removed: &mut Vec<Mark>) -> bool {
        let left = self.rows_left(board);
        if left.iter().all(|&word| word == 0) {
            return false;
        }
        let is_unused = |rows: &Rows| rows.iter().zip(&left).all(|(having, left)| having & left == 0);
        let unused = self.supports.iter().filter(|(mark, rows)| board.has(*mark) && is_unused(rows));
        removed.extend(unused.map(|&(mark, _)| mark));
        true
    }

    /// A person must look through the rows that are left.
    fn difficulty(&self, board: &Snapshot) -> Tenths {
        if self.is_plain {
            return 0;
        }
        match self.rows_left(board).iter().map(|word| word.count_ones()).sum() {
            0..=1u32 => 1,
            2..=4 => 3,
            5..=12 => 5,
            _ => 7,
        }
    }

    fn quote(&self) -> Option<&Quote> {
        Some(&self.quote)
    }

    fn name(&self, _: &Model) -> String {
        self.quote.name()
    }

    fn failure(&self, model: &Model) -> String {
        self.quote.failure(model, &self.scope)
    }

    fn reason(&self, _: &Model, _: &Snapshot) -> String {
        self.quote.text.to_string()
    }
}
