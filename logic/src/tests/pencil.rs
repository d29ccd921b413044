//! Small random puzzles of the pencil genres: a random layout, and random clues that leave it a solution.

use super::puzzles::Setter;
use gridpuzzle_families::genre::{Arrow, Direction, Givens, Marks};
use gridpuzzle_families::{Cell, Family, Grid, GridBuilder, Lattice, Outcome, Side, Solver, Spot, Value};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

/// How many random clues are tried on a layout, and how many layouts are tried for the wanted number of solutions.
const CLUES: usize = 80;
const LAYOUTS: usize = 8;

fn outcome(grid: &Grid) -> Outcome {
    Solver::new().max_solutions(Some(2)).count(grid).outcome
}

impl Setter {
    /// It has a solution. If some layout allows it, it has just one, or several if that is wanted.
    pub fn pencil(&mut self, family: Family, side: usize) -> Grid {
        let wanted = if self.loosen == 0 { Outcome::Unique } else { Outcome::Multiple };
        let mut layouts = 0;
        loop {
            let Ok(layout) = self.layout(family, side).build() else { continue };
            if outcome(&layout) == Outcome::Unsatisfiable {
                continue;
            }
            let grid = self.with_random_clues(layout);
            layouts += 1;
            if outcome(&grid) == wanted || layouts == LAYOUTS {
                return grid;
            }
        }
    }

    fn layout(&mut self, family: Family, side: usize) -> GridBuilder {
        let blank = Grid::builder(family, side, side);
        let mut scattered = |one_in: u32, value: Value| {
            let lattice = Lattice::shading(side, side);
            let cells = lattice.cells().filter(|_| self.random.random_ratio(1, one_in));
            cells.fold(blank.clone(), |builder, cell| builder.given(cell, value))
        };
        match family {
            Family::Akari | Family::Shikaku => scattered(4, Givens::HIDDEN),
            Family::Hashi => scattered(3, Givens::HIDDEN),
            Family::Tents => scattered(6, 1),
            Family::SimpleLoop => scattered(8, 1),
            Family::Galaxies => self.with_dots(blank, Cell::new(0, 0), Cell::new(side - 1, side - 1)),
            Family::Nonogram => self.with_runs(blank, side),
            Family::StarBattle => blank.parameter(1).regions(self.rooms(side, side)),
            Family::Lits => blank.regions(self.rooms(side, side * side / 8)),
            Family::Norinori => blank.regions(self.rooms(side, side * side / 5)),
            _ if family.genre().rooms => blank.regions(self.rooms(side, side * side / 4)),
            _ => blank,
        }
    }

    fn rooms(&mut self, side: usize, count: usize) -> Vec<Vec<Cell>> {
        let lattice = Lattice::shading(side, side);
        let seeds = lattice.cells().choose_multiple(&mut self.random, count);
        let mut rooms: Vec<Vec<Cell>> = seeds.into_iter().map(|cell| vec![cell]).collect();
        while rooms.iter().map(Vec::len).sum::<usize>() < side * side {
            for room in 0..count {
                let beside = rooms[room].iter().flat_map(|&cell| lattice.neighbours(cell));
                let next = beside.filter(|cell| !rooms.iter().any(|room| room.contains(cell))).choose(&mut self.random);
                rooms[room].extend(next);
            }
        }
        rooms.iter_mut().for_each(|room| room.sort_unstable());
        rooms
    }

    /// Cuts a rectangle into small ones, and puts a dot in the middle of each.
    fn with_dots(&mut self, builder: GridBuilder, first: Cell, last: Cell) -> GridBuilder {
        let height = last.row - first.row;
        let width = last.column - first.column;
        if (height + 1) * (width + 1) <= self.random.random_range(2..=9) {
            let upper = Cell { row: first.row + height / 2, column: first.column + width / 2 };
            let lower = Cell { row: last.row - height / 2, column: last.column - width / 2 };
            return builder.mark(Spot::Between(upper, lower), &[]);
        }
        let cut = self.random.random_range(0..height.max(width));
        let (end, start) = match height > width {
            true => (Cell { row: first.row + cut, ..last }, Cell { row: first.row + cut + 1, ..first }),
            false => (Cell { column: first.column + cut, ..last }, Cell { column: first.column + cut + 1, ..first }),
        };
        let builder = self.with_dots(builder, first, end);
        self.with_dots(builder, start, last)
    }

    /// The runs of a random picture.
    fn with_runs(&mut self, mut builder: GridBuilder, side: usize) -> GridBuilder {
        let picture: Vec<bool> = (0..side * side).map(|_| self.random.random()).collect();
        for line in 0..side {
            for (edge, start, stride) in [(Side::Left, line * side, 1), (Side::Top, line, side)] {
                let cells: Vec<bool> = (0..side).map(|at| picture[start + at * stride]).collect();
                let runs = cells.split(|&shaded| !shaded).map(|run| run.len() as Value).filter(|&run| run > 0);
                builder = builder.mark(Spot::Outside(edge, line as u16), &runs.collect::<Vec<_>>());
            }
        }
        builder
    }

    fn with_random_clues(&mut self, layout: Grid) -> Grid {
        let mut stages = vec![layout];
        for _ in 0..CLUES {
            let Some(grid) = self.with_random_clue(&stages[0], &stages[stages.len() - 1]) else { continue };
            let outcome = outcome(&grid);
            stages.extend((outcome != Outcome::Unsatisfiable).then_some(grid));
            if outcome == Outcome::Unique {
                break;
            }
        }
        stages.swap_remove((stages.len() - 1).saturating_sub(self.loosen))
    }

    fn with_random_clue(&mut self, layout: &Grid, grid: &Grid) -> Option<Grid> {
        let random = &mut self.random;
        if matches!(grid.genre().marks, Marks::Counts | Marks::Letters | Marks::Points) {
            let spot = *grid.spots().choose(random)?;
            return grid.to_builder().mark(spot, &[grid.mark_values().choose(random)?]).build().ok();
        }
        let cell = layout.printed_cells().map(|(cell, _)| cell).choose(random).or(grid.cells().choose(random))?;
        let value = match grid.kind_of_givens() {
            Givens::Answers => random.random_range(1..=5),
            Givens::Arrows => {
                Arrow { direction: *Direction::ALL.choose(random)?, count: (0..2).choose(random) }.pack()?
            }
            Givens::Numbers { .. } => grid.clue_values(cell).into_iter().take(8).choose(random)?,
            _ => *grid.clue_values(cell).choose(random)?,
        };
        grid.to_builder().given(cell, value).build().ok()
    }
}
