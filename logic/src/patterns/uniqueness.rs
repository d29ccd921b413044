//! Arguments that a pattern would give a second solution. They need a puzzle proved to have one, and cells whose digits
//! could be swapped without any rule noticing.

use super::choose;
use crate::rating::Tenths;
use crate::search::{Flow, GO_ON, Search, Story, View};
use crate::snapshot::{Mark, Var, bits, marks_in};

const LONGEST_LOOP: usize = 10;

/// Cells that all have two digits, and that no clue reads.
struct Deadly<'a> {
    view: &'a View<'a>,
    digits: u64,
    cells: Vec<Var>,
}

/// Unique rectangles and longer loops, of types 1 to 5.
pub(crate) fn rectangles(search: &mut Search) -> Flow {
    let (view, unique) = (search.view, search.memory.unique);
    for start in view.board.open_vars().filter(|&var| unique && view.board.count(var) == 2) {
        search.tick()?;
        let mut deadly = Deadly { view, digits: view.board.mask(start), cells: Vec::new() };
        deadly.try_with(search, start)?;
    }
    GO_ON
}

impl Deadly<'_> {
    fn extras(&self, var: Var) -> u64 {
        self.view.board.mask(var) & !self.digits
    }

    fn members_of(&self, group: usize) -> usize {
        self.cells.iter().filter(|&&var| self.view.model.groups_of[var].contains(&group)).count()
    }

    /// Adds a cell, then a partner for it in some group that has only one, until every group has none or two.
    fn try_with(&mut self, search: &mut Search, var: Var) -> Flow {
        let (model, board) = (self.view.model, self.view.board);
        let fits = board.open_mask(var) & self.digits == self.digits
            && model.watchers[var].is_empty()
            && !self.cells.contains(&var)
            && (self.extras(var) != 0 || self.cells.first().is_none_or(|&first| first < var))
            && model.groups_of[var].iter().all(|&group| self.members_of(group) < 2);
        if !fits {
            return GO_ON;
        }
        self.cells.push(var);
        let roofs = self.cells.iter().map(|&var| self.extras(var)).filter(|&extras| extras != 0);
        if roofs.clone().count() <= 2 || roofs.fold(0, |all, extras| all | extras).count_ones() == 1 {
            let mut groups = self.cells.iter().flat_map(|&var| &model.groups_of[var]);
            match groups.find(|&&group| self.members_of(group) == 1) {
                None if self.cells.len() > 1 => self.conclude(search)?,
                Some(&group) if self.cells.len() < LONGEST_LOOP => {
                    model.groups[group].vars.iter().try_for_each(|&next| self.try_with(search, next))?;
                }
                _ => {}
            }
        }
        self.cells.pop();
        GO_ON
    }

    /// Some cell of the roof holds one of its extra digits.
    fn conclude(&self, search: &mut Search) -> Flow {
        let (view, model) = (self.view, self.view.model);
        let roof: Vec<Var> = self.cells.iter().copied().filter(|&var| self.extras(var) != 0).collect();
        let extras = roof.iter().fold(0, |all, &var| all | self.extras(var));
        if let [_] = roof[..] {
            return self.offer(search, 0, view.marks(&roof, self.digits), &|| String::new());
        }
        if extras.count_ones() == 1 {
            self.offer(search, 0, view.locked_out(&roof, extras), &|| String::new())?;
        }
        for id in shared_groups(view, &roof) {
            let group = &model.groups[id];
            for bit in bits(self.digits).filter(|&bit| group.full && view.places(id)[bit].count_ones() == 2) {
                let also = || format!(", and one of those is the {} of {}", model.number(bit), group.name);
                self.offer(search, 0, view.marks(&roof, self.digits & !(1 << bit)), &also)?;
            }
            self.with_subset(search, &roof, extras, id)?;
        }
        GO_ON
    }

    /// Type 3: the roof's extra digits act as one cell of a naked subset.
    fn with_subset(&self, search: &mut Search, roof: &[Var], extras: u64, id: usize) -> Flow {
        let (view, model) = (self.view, self.view.model);
        let joined = |var: &Var| match view.board.open_mask(*var) {
            mask if mask == 0 || roof.contains(var) => 0,
            mask => mask | extras,
        };
        let masks: Vec<u64> = model.groups[id].vars.iter().map(joined).collect();
        for size in 1..=3 {
            choose(&masks, size, size + 1, &mut |places, digits| {
                let (partners, rest) = (view.cells_at(id, places), model.groups[id].vars.iter().copied());
                let rest: Vec<Var> = rest.filter(|var| joined(var) != 0 && !partners.contains(var)).collect();
                let also =
                    || format!(", which with {} uses up {}", model.cells_text(&partners), model.digits_text(digits));
                self.offer(search, size as Tenths, view.marks(&rest, digits), &also)
            })?;
        }
        GO_ON
    }

    fn offer(&self, search: &mut Search, harder: Tenths, removed: Vec<Mark>, also: &dyn Fn() -> String) -> Flow {
        let (view, model) = (self.view, self.view.model);
        let longer = match self.cells.len() {
            ..=4 => 0,
            6 => 1,
            8 => 2,
            _ => 5,
        };
        search.eliminate(search.floor + longer + harder, removed, || {
            let (cells, digits) = (model.cells_text(&self.cells), model.digits_text(self.digits));
            let escape = one_of(view, &view.marks(&self.cells, !self.digits));
            let text =
                format!("With only {digits}, {cells} could be swapped for a second solution; hence {escape}{}", also());
            Story::new(text, view.marks(&self.cells, !0))
        })
    }
}

/// The groups that hold both of just two cells.
fn shared_groups(view: &View, cells: &[Var]) -> Vec<usize> {
    if cells.len() == 2 { view.model.groups_with(cells).collect() } else { Vec::new() }
}

fn one_of(view: &View, marks: &[Mark]) -> String {
    crate::words::list(marks.iter().map(|&mark| view.model.placed_text(mark)), " or ")
}

/// A bivalue universal grave: if every open cell had two candidates, and every candidate two places in each of its
/// groups, the candidates that one solution leaves would be another. So one of the surplus candidates is true.
pub(crate) fn bug(search: &mut Search) -> Flow {
    let (view, model) = (search.view, search.view.model);
    let Some(surplus) = search.memory.unique.then(|| surplus(view)).flatten() else { return GO_ON };
    let mut cells: Vec<Var> = surplus.iter().map(|mark| mark.var).collect();
    cells.dedup();
    let digits = surplus.iter().fold(0u64, |digits, mark| digits | 1 << mark.bit);
    let others = |var: Var| marks_in(var, view.board.mask(var)).filter(|mark| !surplus.contains(mark));
    let story = |also: String| {
        let escape = one_of(view, &surplus);
        let text = format!("Two candidates in every cell would allow a second solution; hence {escape}{also}");
        Story::new(text, surplus.clone())
    };
    if let [var] = cells[..] {
        return search.eliminate(search.floor, others(var).collect(), || story(String::new()));
    }
    if digits.count_ones() == 1 {
        search.eliminate(search.floor + 1, view.locked_out(&cells, digits), || story(String::new()))?;
    }
    for id in shared_groups(view, &cells).into_iter().filter(|&id| model.groups[id].full) {
        let locked = view.board.mask(cells[0]) & view.board.mask(cells[1]) & !digits;
        for bit in bits(locked).filter(|&bit| view.places(id)[bit].count_ones() == 2) {
            let removed = cells.iter().flat_map(|&var| others(var)).filter(|mark| mark.bit != bit).collect();
            let also = || format!(", and one of those is the {} of {}", model.number(bit), model.groups[id].name);
            search.eliminate(search.floor + 1, removed, || story(also()))?;
        }
    }
    GO_ON
}

/// The candidates without which the position is a grave, if it then is one.
fn surplus(view: &View) -> Option<Vec<Mark>> {
    let (model, board) = (view.model, view.board);
    let mut grave = board.clone();
    let mut surplus = Vec::new();
    for var in board.open_vars() {
        let crowded = |mark: &Mark| model.groups_of[var].iter().all(|&id| view.places(id)[mark.bit].count_ones() > 2);
        for mark in board.marks(var).filter(crowded).filter(|_| board.count(var) > 2) {
            grave.remove(mark);
            surplus.push(mark);
        }
        if grave.count(var) != 2 || !model.watchers[var].is_empty() {
            return None;
        }
    }
    let grave = View::new(model, &grave);
    let paired = model.groups.iter().enumerate().all(|(id, group)| {
        let open = group.vars.iter().filter(|&&var| !board.is_placed(var)).count();
        let places = grave.places(id).iter().filter(|&&places| places != 0);
        places.clone().all(|places| places.count_ones() == 2) && places.count() == open
    });
    (paired && !surplus.is_empty()).then_some(surplus)
}
