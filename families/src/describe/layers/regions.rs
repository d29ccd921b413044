//! Regions to be found. The answer is their walls.
//!
//! Two cells that could share a region can have a flag that says whether they do. Flags name no region, so there is no
//! symmetry among the regions to break, and what search learns about some cells holds whatever goes on elsewhere.

use super::{DEFINITION, Derivation, Describer};
use crate::describe::searched::HIGHEST_DIGIT;
use crate::{Cell, Clue, ClueKind, Layer};
use gridpuzzle_engine::rules::FoundRegions;
use gridpuzzle_model::constraint::{accepted, all_different, count, digits, equal, iff, implies};
use gridpuzzle_model::{Automaton, Constraint, DigitRule, Division, Graph, Lit, Number, Role, Var};
use petgraph::unionfind::UnionFind;

fn distance(a: Cell, b: Cell) -> usize {
    usize::from(a.row.abs_diff(b.row) + a.column.abs_diff(b.column))
}

impl Describer<'_> {
    /// Whether two cells are in one region.
    pub(super) fn together(&mut self, a: Cell, b: Cell) -> Lit {
        let (a, b) = (a.min(b), a.max(b));
        match distance(a, b) {
            0 => Lit::TRUE,
            1 => !self.lattice.wall(a, b),
            far if far >= self.region_size => Lit::FALSE,
            _ => (*self.flags.entry([a, b]).or_insert_with(|| {
                let states = &["in two regions", "in one region"];
                let flag = self.spec.one_of(states, Role::Determined, format_args!("the pair {a},{b}"));
                self.derivations.push((flag, Derivation::Together([a, b])));
                flag
            }))
            .into(),
        }
    }

    /// Each two cells that could be in one region, and whether they are.
    pub(super) fn pairs(&mut self) -> Vec<([Cell; 2], Lit)> {
        let cells: Vec<Cell> = self.grid.cells().collect();
        let all = cells.iter().enumerate().flat_map(|(at, &a)| cells[at + 1..].iter().map(move |&b| [a, b]));
        all.map(|[a, b]| ([a, b], self.together(a, b))).filter(|&(_, flag)| flag != Lit::FALSE).collect()
    }

    /// Whether one rule of the engine's is to say it all. Only the pairs that clues speak of then get a flag.
    fn has_rule_for_regions(&self) -> bool {
        let fits = self.grid.slots.len() <= FoundRegions::MOST_NODES && self.grid.max_value() <= HIGHEST_DIGIT;
        self.region_size > 0 && self.spec.is_for_search() && fits
    }

    pub(super) fn state_regions(&mut self, size: usize) {
        if self.has_rule_for_regions() {
            return;
        }
        let pairs = self.pairs();
        let lattice = &self.lattice;
        let open = lattice.side_pairs().map(|[a, b]| (lattice.node(a), lattice.node(b), !lattice.wall(a, b)));
        let regions = Division::new(Graph::new(lattice.cells().map(|_| Lit::TRUE), open)).exact_borders();
        let regions = lattice.cells().fold(regions, |regions, cell| regions.size(lattice.node(cell), size as Number));
        self.spec.say(format_args!("The walls cut the grid into regions of {size} cells")).named("size").that(regions);
        self.define_flags(size, &pairs);
        self.state_digits(pairs);
    }

    /// States the engine's rule, if it is used, once the clues have asked for their flags.
    pub(in crate::describe) fn finish_regions(&mut self) {
        if !self.has_rule_for_regions() {
            return;
        }
        let lattice = &self.lattice;
        let walls = lattice.side_pairs().filter_map(|[a, b]| Some(([a, b], lattice.wall(a, b).variable()?)));
        let mut links: Vec<([Cell; 2], Var)> = walls.collect();
        let edges = links.len();
        links.extend(self.flags.iter().map(|(&pair, &flag)| (pair, flag)));
        let variables = lattice.cells().map(|cell| lattice.number(cell)).chain(links.iter().map(|link| link.1));
        let nodes = links.iter().map(|(pair, _)| pair.map(|cell| lattice.node(cell) as u8)).collect();
        self.spec.imply().that(digits(variables, DigitRule::Regions { size: self.region_size, links: nodes, edges }));
    }

    /// Flags spread between neighbours, which sets those within a region. The count then clears the rest.
    fn define_flags(&mut self, size: usize, pairs: &[([Cell; 2], Lit)]) {
        let cells = self.grid.slots.len();
        let mut table = vec![Lit::FALSE; cells * cells];
        table.iter_mut().step_by(cells + 1).for_each(|own| *own = Lit::TRUE);
        for &(pair, flag) in pairs {
            let [a, b] = pair.map(|cell| self.lattice.node(cell));
            [table[a * cells + b], table[b * cells + a]] = [flag; 2];
        }
        let flags_of = |cell: Cell| &table[self.lattice.node(cell) * cells..][..cells];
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
            let others = count(flags_of(a).iter().copied().filter(|flag| flag.variable().is_some()), size - 1..size);
            self.spec.say(format_args!("The region of {a} has {size} cells")).named(DEFINITION).that(others);
        }
    }

    fn state_digits(&mut self, pairs: Vec<([Cell; 2], Lit)>) {
        let has_lines = self.grid.family_houses().iter().any(|house| house.kind == crate::HouseKind::Row);
        let pairs = pairs.into_iter().filter(|([a, b], _)| !has_lines || a.row != b.row && a.column != b.column);
        let differ =
            |(pair, flag): ([Cell; 2], Lit)| implies(flag, all_different(pair.map(|it| self.lattice.number(it))));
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
        let pairs = self.pairs();
        let number = |cell| numbers[self.lattice.node(cell)];
        let mut definition: Vec<_> =
            pairs.into_iter().map(|([a, b], flag)| iff(flag, equal(number(a), number(b)))).collect();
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
