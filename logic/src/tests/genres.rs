//! Random puzzles whose steps come from their statements: the genres of shading and links, and users' own.

use super::puzzles::Setter;
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::{Cell, Family, Grid, Key, Lattice, Outcome, Puzzle, Solver, Value};
use gridpuzzle_model::constraint::*;
use gridpuzzle_model::{Automaton, Division, Lit, Var};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

fn outcome(grid: &Grid) -> Outcome {
    Solver::new().max_solutions(Some(2)).count(grid).outcome
}

fn with_givens(family: Family, side: usize, givens: &[(Cell, Value)]) -> Grid {
    let blank = Grid::builder(family, side, side);
    givens.iter().fold(blank, |builder, &(cell, value)| builder.given(cell, value)).build().unwrap()
}

/// The cells that a walk over `cells` gets to.
fn group(lattice: &Lattice, start: Cell, cells: &[Cell]) -> Vec<Cell> {
    let mut group = vec![start];
    let mut done = 0;
    while let Some(&cell) = group.get(done) {
        let onward: Vec<Cell> =
            lattice.neighbours(cell).filter(|it| cells.contains(it) && !group.contains(it)).collect();
        group.extend(onward);
        done += 1;
    }
    group
}

impl Setter {
    /// Draws puzzles until one has a single solution, or several if that is wanted.
    fn until_fit(&mut self, draw: impl Fn(&mut Self) -> Option<Grid>) -> Grid {
        let wanted = if self.loosen == 0 { Outcome::Unique } else { Outcome::Multiple };
        std::iter::repeat_with(|| draw(self)).flatten().find(|grid| outcome(grid) == wanted).unwrap()
    }

    /// A Latin square in which each of as many shaded cells as fit copies a number from its row or column.
    pub fn hitori(&mut self, side: usize) -> Grid {
        let lattice = Lattice::shading(side, side);
        self.until_fit(|setter| {
            let numbers = setter.solution(&Grid::builder(Family::LatinSquare, side, side).build().unwrap());
            let mut unshaded: Vec<Cell> = lattice.cells().collect();
            unshaded.shuffle(&mut setter.random);
            for cell in unshaded.clone() {
                let rest: Vec<Cell> = unshaded.iter().copied().filter(|&other| other != cell).collect();
                if lattice.neighbours(cell).all(|it| rest.contains(&it))
                    && group(&lattice, rest[0], &rest).len() == rest.len()
                {
                    unshaded = rest;
                }
            }
            let mut givens = Vec::new();
            for cell in lattice.cells() {
                let in_line: Vec<&Cell> =
                    unshaded.iter().filter(|it| it.row == cell.row || it.column == cell.column).collect();
                let source = if unshaded.contains(&cell) { cell } else { **in_line.choose(&mut setter.random)? };
                givens.push((cell, numbers[&Key::Cell(source)]));
            }
            Some(with_givens(Family::Hitori, side, &givens))
        })
    }

    /// The sizes of the islands in a solution for some hidden numbers. One stays hidden.
    pub fn nurikabe(&mut self, side: usize) -> Grid {
        let lattice = Lattice::shading(side, side);
        self.until_fit(|setter| {
            let anchors = lattice.cells().filter(|_| setter.random.random_ratio(1, 6));
            let mut givens: Vec<(Cell, Value)> = anchors.map(|cell| (cell, Givens::HIDDEN)).collect();
            let hidden = with_givens(Family::Nurikabe, side, &givens);
            let report = Solver::new().seed(setter.random.random()).max_solutions(Some(1)).solve(&hidden);
            let shading = hidden.values_by_key(report.solutions.first()?);
            let land: Vec<Cell> = lattice.cells().filter(|&cell| shading[&Key::Cell(cell)] == 0).collect();
            for (cell, size) in givens.iter_mut().skip(1) {
                *size = group(&lattice, *cell, &land).len() as Value;
            }
            Some(with_givens(Family::Nurikabe, side, &givens))
        })
    }

    /// Circles that suit a loop round some of the squares between the centres of the cells.
    pub fn masyu(&mut self, side: usize) -> Grid {
        let blank = with_givens(Family::Masyu, side, &[]);
        let lattice = blank.lattice();
        let (rules, circles) = std::iter::repeat_with(|| {
            let inside = self.tree_of_cells(side - 1, side - 1);
            let is_inside = |face: Option<usize>| {
                face.is_some_and(|at| inside.contains(&Cell::new(at / (side - 1), at % (side - 1))))
            };
            let drawn = lattice.segments().filter(|it| is_inside(it.faces[0]) != is_inside(it.faces[1]));
            let drawn: Vec<Var> = drawn.map(|segment| lattice.variable(segment.key)).collect();
            let suits = |&(cell, circle): &(Cell, Value)| {
                let spec = with_givens(Family::Masyu, side, &[(cell, circle)]).spec();
                spec.statements().iter().all(|it| it.primitive.holds(&|variable| drawn.contains(&variable).into()))
            };
            let circles: Vec<_> = lattice.cells().flat_map(|cell| [(cell, 1), (cell, 2)]).filter(suits).collect();
            (with_givens(Family::Masyu, side, &circles), circles)
        })
        .find(|(grid, _)| outcome(grid) == Outcome::Unique)
        .map(|(_, circles)| (blank.to_builder(), circles))
        .unwrap();
        self.thin(rules, circles.into_iter().map(|(cell, circle)| (Key::Cell(cell), circle)))
    }

    pub fn custom(&mut self, puzzle: Puzzle) -> Grid {
        self.fill(puzzle.build().unwrap().to_builder())
    }
}

/// A Latin square of -2 to 2, with each kind of constraint about numbers.
pub fn negative_numbers() -> Puzzle {
    let lattice = Lattice::numbers(5, 5, -2..=2);
    let at = |row, column| lattice.number(Cell::new(row, column));
    let mut puzzle = Puzzle::new("Signed square", &lattice);
    for line in lattice.lines() {
        puzzle.say(format!("No number repeats in {line}")).that(all_different(lattice.numbers_at(&line.cells)));
    }
    puzzle.say("The top left block adds up to -1").that(sum([at(0, 0), at(0, 1), at(1, 0), at(1, 1)], -1..=-1));
    puzzle.say("The centre is above twice its left").that(linear([(1, at(2, 2)), (-2, at(2, 1))], 1..));
    let squares = (-1..=1).map(|root| vec![root, root * root]);
    puzzle.say("r5c5 is the square of r4c4").that(table([at(3, 3), at(4, 4)], squares));
    let apart = Automaton::new([(0, 0..=2, 0), (0, -2..=-1, 1), (1, 0..=2, 0)], [0, 1]);
    puzzle.say("Negatives in row 4 do not touch").that(accepted((0..5).map(|column| at(3, column)), apart));
    puzzle.say("One corner is 0").that(among([at(0, 0), at(0, 4), at(4, 0), at(4, 4)], [0], 1..=1));
    puzzle
}

/// Numbers of more than a word, which do not start near 0.
pub fn wide_numbers() -> Puzzle {
    let lattice = Lattice::numbers(2, 3, 1000..=1069);
    let cells: Vec<Var> = lattice.cells().map(|cell| lattice.number(cell)).collect();
    let mut puzzle = Puzzle::new("Stairs", &lattice);
    puzzle.say("The numbers differ").that(all_different(cells.clone()));
    let rises = cells.windows(2).map(|two| linear([(1, two[1]), (-1, two[0])], 12..=14));
    puzzle.say("Each number is 12 to 14 more than the last").each(rises);
    puzzle.say("The ends add up to 2069").that(sum([cells[0], cells[5]], 2069..=2069));
    puzzle.say("The first is low just if the third is").that(iff(cells[0].within(..1002), cells[2].within(..1028)));
    puzzle
}

/// Shading round a hole, with auxiliary variables and constraints within constraints.
pub fn auxiliaries() -> Puzzle {
    let lattice = Lattice::shading(4, 4).without([Cell::new(1, 1)]);
    let mut puzzle = Puzzle::new("Terraces", &lattice);
    let rows: Vec<Vec<Cell>> = lattice.lines().take(4).map(|line| line.cells).collect();
    let counts: Vec<Var> = (0..4).map(|row| puzzle.variable(format!("count{row}"), 1..=3)).collect();
    for (cells, &count) in rows.iter().zip(&counts) {
        let terms = lattice.numbers_at(cells).map(|cell| (1, cell)).chain([(-1, count)]);
        puzzle.say("A row has 1 to 3 shaded cells").that(linear(terms, 0..=0));
    }
    puzzle.say("Neighbouring rows differ in count").each(counts.windows(2).map(|two| all_different(two.to_vec())));
    puzzle.say("The shaded cells form a tree").that(tree(lattice.cell_graph(|cell| lattice.shaded(cell))));
    let shaded = |row: usize| rows[row].iter().map(|&cell| lattice.shaded(cell));
    puzzle.say("The top or the bottom has two").that(any_of([0, 3].map(|row| count(shaded(row), 2..=2))));
    puzzle.say("A shaded corner is alone").that(implies(lattice.shaded(rows[0][0]), count(shaded(0), ..=1)));
    puzzle
}

/// Islands with sizes and no anchors, some of whose cells are constants.
pub fn dominoes() -> Puzzle {
    let lattice = Lattice::shading(5, 5);
    let mut puzzle = Puzzle::new("Dominoes", &lattice);
    let graph = lattice.cell_graph(|cell| lattice.shaded(cell));
    let dominoes = (0..25).fold(Division::new(graph), |division, node| division.size(node, 2));
    puzzle.say("Shaded cells form dominoes").that(dominoes);
    let bridge = Cell::new(2, 2);
    let open = lattice.cell_graph(|cell| if cell == bridge { Lit::TRUE } else { !lattice.shaded(cell) });
    puzzle.say("Unshaded cells and the centre are connected").that(connected(open));
    let has_shade = |block: [Cell; 4]| clause(block.map(|cell| lattice.shaded(cell)));
    puzzle.say("The top blocks have some shade").each(lattice.blocks().take(8).map(has_shade));
    puzzle
}

/// Islands with any sizes and anchors, which need not be present, beside a connected sea.
pub fn random_islands(random: &mut impl Rng) -> Puzzle {
    let lattice = Lattice::shading(4, 5).without([Cell::new(random.random_range(0..6), random.random_range(0..5))]);
    let cells: Vec<Cell> = lattice.cells().collect();
    let mut puzzle = Puzzle::new("Islands", &lattice);
    let marked: Vec<Cell> = cells.choose_multiple(random, 4).copied().collect();
    let mut islands = Division::new(lattice.cell_graph(|cell| !lattice.shaded(cell)));
    for &cell in &marked[1..] {
        islands = islands.size(lattice.node(cell), random.random_range(1..7));
    }
    if random.random_ratio(3, 4) {
        islands = islands.one_each(marked[..random.random_range(3..=4)].iter().map(|&cell| lattice.node(cell)));
    }
    puzzle.say("The islands fit their marks").that(islands);
    if random.random() {
        puzzle.say("The sea is connected").that(connected(lattice.cell_graph(|cell| lattice.shaded(cell))));
    }
    for &cell in marked.iter().filter(|_| random.random_ratio(3, 4)) {
        puzzle.given(cell, 0);
    }
    for &cell in cells.choose_multiple(random, 6).filter(|cell| !marked.contains(cell)) {
        puzzle.given(cell, random.random_range(0..=1));
    }
    puzzle
}

/// Shading, and a loop along its border.
pub fn fenced_shading() -> Puzzle {
    let lattice = Lattice::shading(4, 4).with_edges();
    let mut puzzle = Puzzle::new("Fence", &lattice);
    let cells: Vec<Cell> = lattice.cells().collect();
    puzzle.say("The fence is one loop").that(cycle(lattice.line_graph()));
    puzzle.say("The fence parts shaded from unshaded").each(lattice.segments().map(|segment| {
        let faces = segment.faces.into_iter().flatten().map(|face| lattice.shaded(cells[face]));
        count_in(faces.chain([segment.drawn]), [0, 2])
    }));
    for (cell, sides) in [(cells[0], 3), (cells[10], 2), (cells[15], 2)] {
        puzzle.say(format!("{cell} has {sides} sides of the fence")).that(count(lattice.sides(cell), sides..=sides));
    }
    puzzle
}

/// Numbers that tell how a line leaves their cells to the right and downwards. The line is a loop or a path.
pub fn numbered_links(is_loop: bool) -> Puzzle {
    let lattice = Lattice::numbers(4, 4, -1..=2).with_links().without([Cell::new(3, 3)]);
    let mut puzzle = Puzzle::new("Signposts", &lattice);
    let line = if is_loop { cycle(lattice.line_graph()) } else { path(lattice.line_graph(), Some([0, 14])) };
    puzzle.say("The line is in one piece").that(line);
    for cell in lattice.cells() {
        let [right, down] = [(0, 1), (1, 0)].map(|step| lattice.links_from::<1>(cell, step)[0]);
        let number = lattice.number(cell);
        let is_odd = among([number], [-1, 1], 1..);
        puzzle.say("The line goes right from an odd number").that(iff(right, is_odd));
        puzzle.say("The line goes down from a positive number").that(count([down, number.within(..=0)], 1..=1));
    }
    puzzle.say("The line passes r2c2").that(count(lattice.links_at(Cell::new(1, 1)), 2..=2));
    puzzle
}
