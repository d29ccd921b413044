//! Clues taken whole, as variant solvers take them: all the ways to fill one, and what those mean for the cells round it.
//!
//! A clue here is one sentence of the description, so a user's own rules are served too.

mod chained;
mod fillings;
mod houses;
mod meeting;
mod onlookers;
mod pointing;
mod sharing;

pub(crate) use fillings::{Fillings, Rows};
pub(crate) use pointing::by_trial;

use crate::Technique;
use crate::model::Model;
use crate::rules::{Role, Rule};
use crate::snapshot::{Snapshot, Var};
use onlookers::Onlookers;
use std::cell::{Cell, OnceCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The fillings of a clue with more cells are never listed.
const MOST_CELLS: usize = 12;

/// A clue, or a part of a long one.
pub(crate) struct Whole {
    /// In the order of its statements.
    pub vars: Vec<Var>,
    /// The rules of its statements.
    pub parts: Vec<Rc<dyn Rule>>,
    /// Whether it is only one statement of a clue that is also taken whole.
    pub is_minor: bool,
    fillings: OnceCell<Fillings>,
    /// The product of its numbers of candidates when listing last failed.
    failed_at: Cell<f64>,
    onlookers: OnceCell<Onlookers>,
}

impl Whole {
    fn new(parts: Vec<Rc<dyn Rule>>, is_minor: bool) -> Rc<Self> {
        Rc::new(Self {
            vars: scope_of(&parts),
            parts,
            is_minor,
            fillings: OnceCell::new(),
            failed_at: Cell::new(f64::INFINITY),
            onlookers: OnceCell::new(),
        })
    }

    /// Lists its fillings, once they are few enough. The position must be the solve's own, not one of a net.
    pub fn prepare(&self, model: &Model, board: &Snapshot) {
        self.onlookers.get_or_init(|| Onlookers::new(model, &self.vars));
        let product: f64 = self.vars.iter().map(|&var| board.count(var) as f64).product();
        if self.fillings.get().is_none() && 3.0 * product < self.failed_at.get() {
            match Fillings::list(model, board, self, product) {
                Some(fillings) => _ = self.fillings.set(fillings),
                None => self.failed_at.set(product),
            }
        }
    }

    /// Its fillings with those that a position allows, if they have been listed for such a position.
    pub fn fillings(&self, board: &Snapshot) -> Option<(&Fillings, Rows)> {
        let fillings = self.fillings.get()?;
        Some((fillings, fillings.allowed(board)?))
    }

    fn onlookers(&self) -> &Onlookers {
        self.onlookers.get().expect("a clue is prepared before its fillings are listed")
    }

    pub fn name(&self, model: &Model) -> String {
        self.parts[0].name_at(model, &self.vars)
    }

    pub fn sentence(&self) -> Option<usize> {
        self.parts[0].sentence()
    }
}

fn scope_of(rules: &[Rc<dyn Rule>]) -> Vec<Var> {
    let mut seen = BTreeSet::new();
    rules.iter().flat_map(|rule| rule.scope()).copied().filter(|&var| seen.insert(var)).collect()
}

impl Model {
    /// Takes the rules of a puzzle of digits, and adds those that read a clue whole.
    pub fn add_wholes(&mut self) {
        self.linking = self.rules.iter().filter(|rule| rule.role() == Role::Local).cloned().collect();
        if self.rules.is_empty() {
            return;
        }
        let mut sentences: BTreeMap<usize, Vec<Rc<dyn Rule>>> = BTreeMap::new();
        for rule in self.rules.iter().filter(|rule| matches!(rule.role(), Role::Local | Role::Global)) {
            rule.sentence().into_iter().for_each(|it| sentences.entry(it).or_default().push(Rc::clone(rule)));
        }
        let is_chained = |parts: &[Rc<dyn Rule>]| parts.len() > 1 && parts.iter().all(|part| part.is_part_of_a_mark());
        let has_joined =
            |rule: &Rc<dyn Rule>| rule.sentence().and_then(|it| sentences.get(&it)).is_some_and(|it| is_chained(it));
        self.rules.retain(|rule| !has_joined(rule));
        for parts in sentences.into_values() {
            if is_chained(&parts) {
                self.rules.push(Rc::new(chained::Chained::new(self, parts.clone())));
            }
            let wholes = self.cut_up(parts);
            self.wholes.extend(wholes);
        }
        let mut rules = Vec::new();
        for whole in self.wholes.iter().filter(|whole| !whole.is_minor) {
            pointing::add(whole, &mut rules);
            sharing::add(self, whole, &mut rules);
        }
        meeting::add(self, &mut rules);
        houses::add(self, &mut rules);
        self.rules.extend(rules);
        self.rules.sort_by_key(|rule| rule.technique() as usize);
    }

    /// A sentence as one whole if it is short. Otherwise each statement is one, and so is what it says within a house.
    fn cut_up(&self, parts: Vec<Rc<dyn Rule>>) -> Vec<Rc<Whole>> {
        let cells = scope_of(&parts).len();
        let is_short = |cells: usize| (2..=MOST_CELLS).contains(&cells);
        if parts.len() == 1 {
            return is_short(cells).then(|| Whole::new(parts, false)).into_iter().collect();
        }
        // Clues of up to this many cells mostly have few enough fillings from the start.
        let is_small = cells <= 5;
        let alone = parts.iter().filter(|part| is_short(part.scope().len()));
        let mut wholes: Vec<_> = alone.map(|part| Whole::new(vec![Rc::clone(part)], is_small)).collect();
        if !is_small && parts[0].is_part_of_a_mark() {
            for (id, _) in self.houses() {
                let is_inside = |part: &&Rc<dyn Rule>| part.scope().iter().all(|&it| self.groups_of[it].contains(&id));
                let inside: Vec<_> = parts.iter().filter(is_inside).cloned().collect();
                if (2..parts.len()).contains(&inside.len()) && is_short(scope_of(&inside).len()) {
                    wholes.push(Whole::new(inside, false));
                }
            }
        }
        wholes.extend(is_short(cells).then(|| Whole::new(parts, false)));
        wholes
    }
}

/// Whether the statements of a clue of this technique already say all that its fillings would.
fn is_exact(technique: Technique) -> bool {
    matches!(technique, Technique::CageCombinations | Technique::Inequality)
}
