//! Regions to be found, through the harness. The variables are the walls, the flags of some pairs, and then the digits.

use super::Dice;
use super::harness::{Case, Form, Statement, Variable};
use crate::rules::{Clause, FoundRegions};
use crate::{Int, Lit, Model};

const COLUMNS: usize = 4;
const PAIRS: usize = 3;

#[derive(Clone)]
struct Board {
    cells: usize,
    size: usize,
    links: Vec<[usize; 2]>,
    edges: usize,
}

impl Board {
    fn new(dice: &mut Dice) -> Self {
        let (rows, size) = [(3, 4), (3, 6), (3, 3), (2, 4), (3, 4)][dice.below(5)];
        let cells: Vec<usize> = (0..rows * COLUMNS).collect();
        let across = cells.iter().filter(|&cell| cell % COLUMNS > 0).map(|&cell| [cell - 1, cell]);
        let mut links: Vec<_> = across.chain(cells[COLUMNS..].iter().map(|&cell| [cell - COLUMNS, cell])).collect();
        let edges = links.len();
        links.extend((0..PAIRS).map(|_| dice.some(&cells, 2, 2)).map(|pair| [pair[0], pair[1]]));
        Self { cells: cells.len(), size, links, edges }
    }

    /// For each cell, the lowest cell of its region.
    fn regions(&self, walls: &[i64]) -> Vec<usize> {
        let mut regions: Vec<usize> = (0..self.cells).collect();
        for (&[a, b], _) in self.links[..self.edges].iter().zip(walls).filter(|(_, wall)| **wall == 0) {
            let (kept, dropped) = (regions[a].min(regions[b]), regions[a].max(regions[b]));
            regions.iter_mut().filter(|region| **region == dropped).for_each(|region| *region = kept);
        }
        regions
    }

    /// The plain definition, on the walls and as many more values as there are.
    fn allows(&self, values: &[i64]) -> bool {
        let regions = self.regions(values);
        let digits = values.get(self.links.len()..).unwrap_or_default();
        let mut links = self.links.iter().zip(values).enumerate();
        regions.iter().all(|own| regions.iter().filter(|&other| other == own).count() == self.size)
            && links
                .all(|(link, (&[a, b], &value))| (regions[a] == regions[b]) == (value == i64::from(link >= self.edges)))
            && (0..digits.len()).all(|a| (0..a).all(|b| regions[a] != regions[b] || digits[a] != digits[b]))
    }

    fn statements(&self, ints: &[Int]) -> Vec<Statement> {
        let (links, digits) = ints.split_at(self.links.len());
        let variables = digits.iter().chain(links).map(|int| int.as_var().unwrap());
        let ends = self.links.iter().map(|ends| ends.map(|cell| cell as u8)).collect();
        let rule = FoundRegions::new(variables, self.size, ends, self.edges);
        let definition = || {
            let board = self.clone();
            move |values: &[i64]| board.allows(values)
        };
        // These say nothing to the engine, and let brute force prune.
        let prefixes =
            (self.edges..ints.len()).map(|len| Statement::new(Clause::new([Lit::TRUE]), definition()).reading(len));
        prefixes.chain([Statement::new(rule, definition())]).collect()
    }
}

fn case(seed: u64) -> Case<impl Fn(&mut Dice, &mut Model, &[Int]) -> Vec<Statement>> {
    let mut dice = Dice::new(seed);
    let board = Board::new(&mut dice);
    // The regions along a snake are always a solution.
    let along = |cell: usize| if (cell / COLUMNS).is_multiple_of(2) { cell } else { cell ^ (COLUMNS - 1) };
    let mut variables = Vec::new();
    for (link, &[a, b]) in board.links.iter().enumerate() {
        let is_given = link < board.edges && link % 3 == seed as usize % 3 && !dice.one_in(8);
        let wall = i64::from(along(a) / board.size != along(b) / board.size);
        variables.push(if is_given { Variable::of([wall]) } else { Variable::of([0, 1]) });
    }
    let digits: Vec<i64> = (1..=(board.size + usize::from(dice.one_in(5))) as i64).collect();
    for cell in 0..board.cells {
        variables.push(Variable::of(dice.some(&digits, 0, 3).into_iter().chain([digits[along(cell) % board.size]])));
    }
    Case { lowest: 0, variables, recipe: move |_: &mut Dice, _: &mut Model, ints: &[Int]| board.statements(ints) }
}

#[test]
fn found_regions_keep_every_solution_and_give_true_reasons() {
    let checked: usize = (0..250).map(|seed| case(seed).check_reasons(seed, Form::Posted)).sum();
    assert!(checked > 10_000, "only {checked} reasons were checked");
    assert!((0..20).all(|seed| case(seed).check_searches(seed, Form::Posted, false) > 0));
}

#[test]
fn found_regions_can_be_reified() {
    let mut model = Model::new(0);
    let digits = [(); 4].map(|()| model.variable(1..=2));
    let links = [(); 4].map(|()| model.variable(0..=1));
    let ends = [[0, 1], [1, 2], [2, 3], [0, 2]];
    let holds = model.reify(FoundRegions::new(digits.into_iter().chain(links), 2, ends.into(), 3));
    model.post(Clause::new([holds]));
    // A line of four is two dominoes, each with its digits either way round.
    assert_eq!(crate::Search::new().count(model).unwrap().count, 4);
}
