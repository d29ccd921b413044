//! Regions to be found. The answer is their walls.
//!
//! Each two cells that could share a region have a flag that says whether they do. Flags name no region, so there is no
//! symmetry among the regions to break, and what search learns about some cells holds whatever goes on elsewhere.

use super::{DEFINITION, Derivation, Describer};
use crate::{Cell, Clue, ClueKind, Layer};
use gridpuzzle_model::constraint::{accepted, all_different, count, equal, iff, implies};
use gridpuzzle_model::{Automaton, Constraint, Division, Graph, Lit, Number, Role};
use petgraph::unionfind::UnionFind;

impl Describer<'_> {
    /// Whether two cells are in one region.
    pub(super) fn together(&self, a: Cell, b: Cell) -> Lit {
        self.together[self.lattice.node(a) * self.grid.slots.len() + self.lattice.node(b)]
    }

    /// Each two cells that could be in one region.
    pub(super) fn pairs(&self) -> impl Iterator<Item = [Cell; 2]> + '_ {
        let later = move |a: Cell| self.grid.cells().filter(move |&b| a < b && self.together(a, b) != Lit::FALSE);
        self.grid.cells().flat_map(move |a| later(a).map(move |b| [a, b]))
    }

    pub(super) fn state_regions(&mut self, size: usize) {
        self.declare_flags(size);
        let lattice = &self.lattice;
        let open = lattice.side_pairs().map(|[a, b]| (lattice.node(a), lattice.node(b), !lattice.wall(a, b)));
        let regions = Division::new(Graph::new(lattice.cells().map(|_| Lit::TRUE), open)).exact_borders();
        let regions = lattice.cells().fold(regions, |regions, cell| regions.size(lattice.node(cell), size as Number));
        self.spec.say(format_args!("The walls cut the grid into regions of {size} cells")).named("size").that(regions);
        self.define_flags(size);
        self.state_digits();
    }

    fn declare_flags(&mut self, size: usize) {
        let cells: Vec<Cell> = self.grid.cells().collect();
        self.together = vec![Lit::TRUE; cells.len() * cells.len()];
        for (first, &a) in cells.iter().enumerate() {
            for (second, &b) in cells.iter().enumerate().skip(first + 1) {
                let distance = usize::from(a.row.abs_diff(b.row) + a.column.abs_diff(b.column));
                let flag = if distance == 1 {
                    !self.lattice.wall(a, b)
                } else if distance < size {
                    let states = &["in two regions", "in one region"];
                    let flag = self.spec.one_of(states, Role::Determined, format_args!("the pair {a},{b}"));
                    self.derivations.push((flag, Derivation::Together([a, b])));
                    flag.into()
                } else {
                    Lit::FALSE
                };
                self.together[first * cells.len() + second] = flag;
                self.together[second * cells.len() + first] = flag;
            }
        }
    }

    /// Flags spread between neighbours, which sets those within a region. The count then clears the rest.
    fn define_flags(&mut self, size: usize) {
        let cells = self.grid.slots.len();
        let flags_of = |cell: Cell| &self.together[self.lattice.node(cell) * cells..][..cells];
        let mut saying = self.spec.say("Two cells that share a region with a third share it too").named(DEFINITION);
        for [b, c] in self.lattice.side_pairs() {
            let are_joined = flags_of(b)[self.lattice.node(c)];
            for (&with_b, &with_c) in flags_of(b).iter().zip(flags_of(c)) {
                if ![with_b, with_c].contains(&Lit::TRUE) && [with_b, with_c] != [Lit::FALSE; 2] {
                    saying.count([with_b, with_c, are_joined], &[0, 1, 3]);
                }
            }
        }
        for a in self.grid.cells() {
            let flags = self.grid.cells().filter(|&b| b != a).map(|b| self.together(a, b));
            let others = count(flags.filter(|&flag| flag != Lit::FALSE), size - 1..size);
            self.spec.say(format_args!("The region of {a} has {size} cells")).named(DEFINITION).that(others);
        }
    }

    fn state_digits(&mut self) {
        let has_lines = self.grid.family_houses().iter().any(|house| house.kind == crate::HouseKind::Row);
        let pairs = self.pairs().filter(|[a, b]| !has_lines || a.row != b.row && a.column != b.column);
        let differ =
            |[a, b]: [Cell; 2]| implies(self.together(a, b), all_different([a, b].map(|it| self.lattice.number(it))));
        let differing: Vec<Constraint> = pairs.map(differ).collect();
        self.spec.say("No digit repeats in a region").named("region").each(differing);
    }

    /// What a clue says, if all that it does is to tell regions apart. It then needs no numbers for them.
    pub(super) fn comparing_regions(&mut self, clue: &Clue) -> Option<Vec<Constraint>> {
        let compared = clue.cells.get(usize::from(clue.kind == ClueKind::CountDistinct)..)?;
        if compared.is_empty() || !compared.iter().all(|cell| cell.is_region()) {
            return None;
        }
        let cells: Vec<Cell> = compared.iter().map(|cell| cell.place()).collect();
        let with_earlier =
            |at: usize| -> Vec<Lit> { cells[..at].iter().map(|&it| self.together(it, cells[at])).collect() };
        let flags: Vec<Vec<Lit>> = (0..cells.len()).map(with_earlier).collect();
        Some(match clue.kind {
            ClueKind::AllDifferent | ClueKind::Cage(None) => {
                flags.concat().into_iter().map(|it| (!it).into()).collect()
            }
            ClueKind::SameValues(groups) if groups == cells.len() => {
                flags.concat().into_iter().map(Into::into).collect()
            }
            ClueKind::Clone => {
                let (first, second) = cells.split_at(cells.len() / 2);
                first.iter().zip(second).map(|(&a, &b)| self.together(a, b).into()).collect()
            }
            ClueKind::CountDistinct => {
                let mut firsts = Vec::new();
                for (cell, flags) in cells.iter().zip(flags) {
                    let apart: Vec<Lit> = flags.into_iter().map(|flag| !flag).collect();
                    let name = format_args!("{cell}, in the count of {},", clue.cells[0]);
                    let sentence = "A region is counted at the first of its cells";
                    firsts.push(self.all(&apart, name, &["in an earlier region", "in a new region"], sentence));
                }
                let counter = self.digit(clue.cells[0]);
                vec![self.counted_by(firsts, counter)]
            }
            _ => return None,
        })
    }

    /// Numbers the regions in reading order, from the lowest digit, unless that has been done.
    pub(super) fn number_regions(&mut self) {
        if self.derivations.iter().any(|(_, derivation)| matches!(derivation, Derivation::RegionNumber(_))) {
            return;
        }
        let lowest = *self.lattice.range(Layer::Numbers).start();
        let regions = (self.grid.slots.len() / self.grid.found_region_size().unwrap_or(1)) as u32;
        let mut numbers = Vec::new();
        for cell in self.grid.cells() {
            let range = lowest..=lowest + regions as Number - 1;
            numbers.push(self.spec.labelled(
                range,
                Role::Determined,
                format_args!("the number of the region of {cell}"),
            ));
            self.derivations.push((numbers[numbers.len() - 1], Derivation::RegionNumber(cell)));
        }
        self.lattice.number_regions_from(numbers[0]);
        let number = |cell| numbers[self.lattice.node(cell)];
        let mut definition: Vec<_> =
            self.pairs().map(|[a, b]| iff(self.together(a, b), equal(number(a), number(b)))).collect();
        // The state is how many regions have been met. Every number must be used, so far cells differ too.
        let again = (1..=regions).map(|met| (met, lowest..=lowest + met as Number - 1, met));
        let new = (0..regions).map(|met| (met, lowest + met as Number..=lowest + met as Number, met + 1));
        definition.push(accepted(numbers.iter().copied(), Automaton::new(again.chain(new), [regions])));
        self.spec.say("The regions are numbered in reading order").named(DEFINITION).each(definition);
    }

    /// The region of each cell, from 0 in reading order, if every wall is known.
    pub(super) fn regions_drawn(&self, numbers: &[Option<Number>]) -> Option<Vec<usize>> {
        self.grid.found_region_size()?;
        let mut regions = UnionFind::new(self.grid.slots.len());
        for [a, b] in self.lattice.side_pairs() {
            if numbers[self.lattice.wall(a, b).variable()?.index()]? == 0 {
                regions.union(self.lattice.node(a), self.lattice.node(b));
            }
        }
        let mut met = Vec::new();
        let number = |root: usize| {
            met.iter().position(|&known| known == root).unwrap_or_else(|| {
                met.push(root);
                met.len() - 1
            })
        };
        Some(regions.into_labeling().into_iter().map(number).collect())
    }
}
