//! Brute force from the rules as a puzzle book states them. It shares no code with the models.

use crate::{Cell, ClueKind, Family, Grid, Value};

/// Every solution, sorted.
pub fn solutions(grid: &Grid) -> Vec<Vec<Value>> {
    let mut all = match grid.family() {
        Family::Slitherlink => loops(grid),
        Family::Hidato | Family::Numbrix => paths(grid),
        Family::ColouredSudoku => digits(grid).into_iter().flat_map(|digits| colourings(grid, digits)).collect(),
        _ => digits(grid),
    };
    all.sort_unstable();
    all
}

/// Every list of `len` values whose every prefix is acceptable.
fn extend(start: Vec<Value>, len: usize, values: &[Value], acceptable: impl Fn(&[Value]) -> bool) -> Vec<Vec<Value>> {
    (start.len()..len).fold(vec![start], |prefixes, _| {
        let longer =
            prefixes.iter().flat_map(|prefix| values.iter().map(move |&value| [prefix, &[value][..]].concat()));
        longer.filter(|prefix| acceptable(prefix)).collect()
    })
}

fn digits(grid: &Grid) -> Vec<Vec<Value>> {
    let cells: Vec<Cell> = grid.cells().collect();
    let place = |cell: Cell| cells.binary_search(&cell).unwrap();
    let runs = grid.clues().iter().filter(|clue| matches!(clue.kind, ClueKind::Cage(_))).map(|clue| clue.cells.clone());
    let groups: Vec<Vec<Cell>> = grid.family_houses().into_iter().map(|house| house.cells).chain(runs).collect();
    let peers = |cell: &Cell| {
        groups
            .iter()
            .filter(|group| group.contains(cell))
            .flatten()
            .filter(|&other| other < cell)
            .copied()
            .map(place)
            .collect()
    };
    let earlier_peers: Vec<Vec<usize>> = cells.iter().map(peers).collect();
    let mut all = extend(Vec::new(), cells.len(), &grid.digits().iter().collect::<Vec<_>>(), |prefix| {
        let last = prefix.len() - 1;
        grid.given(cells[last]).is_none_or(|given| given == prefix[last])
            && earlier_peers[last].iter().all(|&peer| prefix[peer] != prefix[last])
    });
    all.retain(|values| grid.clues().iter().all(|clue| grid.clue_holds(clue, &|cell| values[place(cell)])));
    all
}

fn colourings(grid: &Grid, digits: Vec<Value>) -> Vec<Vec<Value>> {
    let (cells, colours) = (grid.cells().collect::<Vec<_>>(), (1..=grid.colours().len() as Value).collect::<Vec<_>>());
    extend(digits, 2 * cells.len(), &colours, |prefix| {
        let (digits, colours) = prefix.split_at(cells.len());
        let last = colours.len() - 1;
        let mut earlier = grid.neighbours(cells[last]).map(|cell| grid.index(cell)).filter(|&other| other < last);
        grid.given_colour(cells[last]).is_none_or(|given| given == colours[last])
            && earlier.all(|other| colours[other].cmp(&colours[last]) == digits[last].cmp(&digits[other]))
    })
}

fn paths(grid: &Grid) -> Vec<Vec<Value>> {
    let cells: Vec<Cell> = grid.cells().collect();
    let touch = |a: Cell, b: Cell| {
        let (rows, columns) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
        if grid.family() == Family::Hidato { rows.max(columns) == 1 } else { rows + columns == 1 }
    };
    let routes = extend(Vec::new(), cells.len(), &(0..cells.len() as Value).collect::<Vec<_>>(), |route| {
        let (&last, before) = route.split_last().unwrap();
        let cell = cells[usize::from(last)];
        !before.contains(&last)
            && before.last().is_none_or(|&previous| touch(cells[usize::from(previous)], cell))
            && grid.given(cell).is_none_or(|given| usize::from(given) == route.len())
    });
    let numbers = |route: Vec<Value>| {
        (0..).take(cells.len()).map(|cell| 1 + route.iter().position(|&at| at == cell).unwrap() as Value).collect()
    };
    routes.into_iter().map(numbers).collect()
}

/// Tries the outline of every set of cells, and keeps those that one walk goes all the way round.
fn loops(grid: &Grid) -> Vec<Vec<Value>> {
    let (rows, columns) = (grid.rows() as i32, grid.columns() as i32);
    let across = (0..=rows)
        .flat_map(|row| (0..columns).map(move |column| [(row, column), (row, column + 1), (row - 1, column)]));
    let down = (0..rows)
        .flat_map(|row| (0..=columns).map(move |column| [(row, column), (row + 1, column), (row, column - 1)]));
    // Each edge as its first point, which also names the cell after it; its second point; and the cell before it.
    let edges: Vec<[(i32, i32); 3]> = across.chain(down).collect();
    let outline = |set: u32| {
        let inside = |(row, column): (i32, i32)| {
            (0..rows).contains(&row) && (0..columns).contains(&column) && set >> (row * columns + column) & 1 == 1
        };
        let fits = |cell: Cell| {
            let (row, column) = (i32::from(cell.row), i32::from(cell.column));
            let sides = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
            grid.given(cell).is_none_or(|count| {
                sides.iter().filter(|&&other| inside(other) != inside((row, column))).count() == count.into()
            })
        };
        grid.cells()
            .all(fits)
            .then(|| edges.iter().map(|edge| Value::from(inside(edge[0]) != inside(edge[2]))).collect::<Vec<_>>())
    };
    let is_one_loop = |values: &Vec<Value>| {
        let mut left: Vec<_> =
            edges.iter().zip(values).filter(|&(_, &on)| on == 1).map(|(edge, _)| [edge[0], edge[1]]).collect();
        let mut visited = vec![left[0][0]];
        while let Some(next) = left.iter().position(|edge| edge.contains(&visited[visited.len() - 1])) {
            let edge = left.swap_remove(next);
            visited.push(edge[usize::from(edge[0] == visited[visited.len() - 1])]);
        }
        let points = visited.iter().collect::<std::collections::BTreeSet<_>>().len();
        left.is_empty()
            && points == visited.len() - 1
            && (grid.clues().is_empty() || points as i32 == (rows + 1) * (columns + 1))
    };
    (1..1 << (rows * columns)).filter_map(outline).filter(is_one_loop).collect()
}
