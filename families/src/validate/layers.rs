//! What makes layers, and the rules about them, well formed.

use super::{Checked, GridError, Tally, limits};
use crate::genre::Shape;
use crate::{Cell, Clue, ClueKind, Flag, Grid, Key, LayerRule, Selector, SudokuLayer, Total};

const MOST_MULTIPLIERS: usize = 2;
const LARGEST_FACTOR: u8 = 3;
/// Under multipliers, a rule about two cells is a table of all their values.
const MOST_MULTIPLIED_DIGITS: usize = 16;
/// The cells of an `only` rule whose clue is stated for every selection of them.
const MOST_SELECTED_FROM: usize = 10;
/// The cells of a line that is cut into runs, or that has a rule about all its pairs under multipliers.
const LONGEST_LINE: usize = 32;
/// The cells in a row that a rule along the line compares.
const WIDEST_WINDOW: usize = 4;
/// The cells of a region, through which every way is listed.
const LARGEST_CROSSED_REGION: usize = 9;

/// Also notes whether the grid is layered.
pub(super) fn grid(grid: &mut Grid) -> Checked {
    grid.is_layered = !grid.layers.is_empty() || grid.clues.iter().any(is_layer_rule);
    if !grid.is_layered {
        return Ok(());
    }
    let is_rectangle = matches!(grid.genre().shape, Shape::Square(_) | Shape::Open { .. });
    require!(is_rectangle && !super::has_colours(grid), "a {} cannot have layers or rules about them", grid.family);
    require!(grid.grids.is_empty(), "overlapping grids cannot have layers or rules about them");
    let most = limits::LAYERED_SIDE;
    require!(grid.rows.max(grid.columns) <= most, "a grid with layers is at most {most}x{most}");
    let mut extra = 0;
    for (index, own) in grid.layers.iter().enumerate() {
        let checked = layer(grid, own, &grid.layers[..index], &mut extra);
        checked.map_err(|error| GridError::new(format!("layer {} ({}): {error}", index + 1, own.name())))?;
    }
    Ok(())
}

fn is_layer_rule(clue: &Clue) -> bool {
    matches!(clue.kind, ClueKind::Layered(_)) || clue.parts().iter().any(is_layer_rule)
}

/// `extra` is the number of extra cells so far.
fn layer(grid: &Grid, layer: &SudokuLayer, earlier: &[SudokuLayer], extra: &mut usize) -> Checked {
    let is_alike = |other: &SudokuLayer| match (layer, other) {
        (SudokuLayer::Regions(_), SudokuLayer::Regions(_)) => true,
        _ => layer.is_line() && other.is_line() || layer.flag().is_some() && layer.flag() == other.flag(),
    };
    require!(
        matches!(layer, SudokuLayer::ExtraCells { .. }) || !earlier.iter().any(is_alike),
        "the grid already has such a layer"
    );
    let cells = grid.slots.len();
    match *layer {
        SudokuLayer::Regions(size) => {
            require!(
                cells <= limits::FOUND_REGION_CELLS,
                "the grid has more than {} cells",
                limits::FOUND_REGION_CELLS
            );
            require!(size > 0 && cells.is_multiple_of(size), "{cells} cells do not make regions of {size}");
            require!(size <= grid.digits().len(), "{} digits cannot fill a region of {size}", grid.digits().len());
        }
        SudokuLayer::Doublers | SudokuLayer::Negators => {
            require!(grid.family.is_latin(), "it needs a square whose rows and columns are houses");
            multipliers(grid)?;
        }
        SudokuLayer::Multiplied(of, factor) => {
            require!(
                factor.unsigned_abs() <= LARGEST_FACTOR,
                "the factor must be -{LARGEST_FACTOR} to {LARGEST_FACTOR}"
            );
            require!(!of.is_relative(), "it cannot speak of {}", of.name());
            selector(grid, of)?;
            multipliers(grid)?;
        }
        SudokuLayer::ExtraCells { count, columns, .. } => {
            require!(count > 0, "it has no cells");
            require!((1..=limits::LAYERED_SIDE).contains(&columns), "a row has 1 to {} cells", limits::LAYERED_SIDE);
            *extra = extra.saturating_add(count);
            require!(*extra <= limits::EXTRA_CELLS, "there are more than {} extra cells", limits::EXTRA_CELLS);
        }
        SudokuLayer::Shading
        | SudokuLayer::ConnectedShading
        | SudokuLayer::YinYang
        | SudokuLayer::Cave
        | SudokuLayer::Loop
        | SudokuLayer::Path => {}
    }
    Ok(())
}

fn multipliers(grid: &Grid) -> Checked {
    let is_few = grid.multipliers().nth(MOST_MULTIPLIERS).is_none();
    require!(is_few, "at most {MOST_MULTIPLIERS} layers may change the cells' values");
    require!(
        usize::from(grid.max_value()) <= MOST_MULTIPLIED_DIGITS,
        "it allows no digit above {MOST_MULTIPLIED_DIGITS}"
    );
    Ok(())
}

fn selector(grid: &Grid, of: Selector) -> Checked {
    let has = |flag| grid.layers.iter().any(|layer| layer.flag() == Some(flag));
    let (is_there, layer) = match of {
        Selector::Shaded | Selector::Unshaded | Selector::SameColour => (has(Flag::Shaded), "a shading"),
        Selector::OnLine | Selector::OffLine | Selector::Turns | Selector::Straights => {
            (grid.layers.iter().any(SudokuLayer::is_line), "a loop or a path")
        }
        Selector::LineEnds => (grid.layers.contains(&SudokuLayer::Path), "a path"),
        Selector::Doublers => (has(Flag::Doubler), "doublers"),
        Selector::Negators => (has(Flag::Negator), "negators"),
        Selector::SameRegion => (grid.found_region_size().is_some(), "regions"),
        Selector::Digits(digits) => {
            let is_known = !digits.is_empty() && (digits - grid.digits()).is_empty();
            require!(is_known, "{digits:?} are not some of the grid's digits {:?}", grid.digits());
            return Ok(());
        }
    };
    require!(is_there, "{} needs {layer} among the layers", of.name());
    Ok(())
}

/// A cell that is not in the rectangle must be an extra cell, or the number of a region that is to be found.
pub(super) fn cell_beside(grid: &Grid, cell: Cell, tally: &mut Tally) -> Checked {
    if let Some(size) = grid.found_region_size().filter(|_| cell.is_region() && grid.contains(cell.place())) {
        let digits = grid.digits();
        let numbers = (digits.min().unwrap_or(1)..).take(grid.slots.len() / size);
        require!(numbers.into_iter().all(|it| digits.contains(it)), "the digits are too few to number the regions");
        return Ok(());
    }
    let is_extra =
        cell.is_extra() && tally.lattice.get_or_insert_with(|| grid.lattice()).index(Key::Cell(cell)).is_some();
    require!(is_extra, "{cell} is not a cell of the grid");
    Ok(())
}

/// Whether its digits differ and what they add up to, if a clue says no more than that.
pub(crate) fn as_cage(clue: &Clue) -> Option<(bool, Option<u64>)> {
    match clue.kind {
        ClueKind::Cage(target) => Some((true, target)),
        ClueKind::AllDifferent => Some((true, None)),
        ClueKind::Sum(target) | ClueKind::LittleKiller(target) => Some((false, Some(target))),
        _ => None,
    }
}

/// Whether a clue that a layer rule holds is well formed, now that it has cells.
pub(crate) fn placed_clue(grid: &Grid, clue: &Clue) -> Checked {
    super::clue(grid, clue, 1, &mut Tally::default())
}

pub(super) fn arguments(grid: &Grid, clue: &Clue, depth: usize, tally: &mut Tally) -> Checked {
    use ClueKind::*;
    let is_in_grid = clue.cells.iter().all(|cell| cell.is_plain());
    if matches!(
        clue.kind,
        Minimum | Maximum | RowIndex | ColumnIndex | NegativeWhiteDot(_) | NegativeBlackDot(_) | NegativeXv
    ) {
        require!(is_in_grid, "it takes only cells of the grid");
    }
    let is_arithmetic = matches!(
        clue.kind,
        AnyOperation(_)
            | Lockout(_)
            | XSum(_)
            | Rellik(_)
            | SameDifference
            | Sequence
            | SumLine(_)
            | SumLoop(_)
            | SplitPea
            | Lunchbox(_)
    );
    require!(
        !is_arithmetic || !tally.reads_values(grid),
        "it cannot read the values that the layers give; inside an of-digits rule it reads the digits"
    );
    if tally.reads_values(grid) && clue.kind.reads_values() {
        let is_long = matches!(clue.kind, Renban | Nabner | Sandwich(_) | Modular(_) | Product(_));
        require!(!is_long || clue.cells.len() <= LONGEST_LINE, "with values it has at most {LONGEST_LINE} cells");
        // Each pair of cells may become a table of values.
        tally.reach += 64 * super::reach(grid, clue) * if is_long { clue.cells.len() } else { 1 };
    }
    let Layered(rule) = &clue.kind else { return Ok(()) };
    if let Some(of) = rule.selector() {
        selector(grid, of)?;
        let allows_extra = matches!(of, Selector::Digits(_)) && !matches!(**rule, LayerRule::Area(_));
        require!(is_in_grid || allows_extra, "it takes only cells of the grid");
    }
    layer_rule(grid, rule, &clue.cells, depth, tally)
}

fn layer_rule(grid: &Grid, rule: &LayerRule, cells: &[Cell], depth: usize, tally: &mut Tally) -> Checked {
    let count = cells.len();
    match rule {
        LayerRule::NoBlock(_) | LayerRule::Apart(..) | LayerRule::Along(..) => {
            require!(count == 0, "it takes no cells")
        }
        LayerRule::Connected(..) => {}
        _ => require!(count > 0, "it has no cells"),
    }
    match *rule {
        LayerRule::Are(_) | LayerRule::NoBlock(_) => {}
        LayerRule::Count(_, counting) | LayerRule::Sight(_, counting) => {
            require!(count > 1 || cells[0].is_plain(), "a lone cell must be in the grid");
            if let Total::In(cell) = counting.total
                && !grid.contains(cell)
            {
                cell_beside(grid, cell, tally)?;
            }
            tally.reach += 8 * (count + grid.rows + grid.columns);
        }
        LayerRule::Area(of) => {
            require!(of != Selector::SameRegion, "it cannot speak of {}", of.name());
            tally.reach += 8 * grid.slots.len();
        }
        LayerRule::Connected(of, size) => {
            require!(!of.is_relative(), "it cannot speak of {}", of.name());
            require!(size != Some(0), "its size must be at least 1");
        }
        LayerRule::Apart(of, _) => require!(!of.is_relative(), "it cannot speak of {}", of.name()),
        LayerRule::Only(_, ref inner) => {
            let most = if as_cage(inner).is_some() { limits::FOUND_REGION_CELLS } else { MOST_SELECTED_FROM };
            require!(count <= most, "with this rule inside, it has at most {most} cells");
            let uses = if as_cage(inner).is_some() { count } else { 1 << count };
            held_clue(grid, inner, cells, uses, depth, tally)?;
        }
        LayerRule::EachRun(_, ref inner) => {
            require!(count <= LONGEST_LINE, "its line has more than {LONGEST_LINE} cells");
            held_clue(grid, inner, cells, count * count, depth, tally)?;
        }
        LayerRule::EqualRuns(_) | LayerRule::RunSums(..) => {
            require!(count <= LONGEST_LINE, "its line has more than {LONGEST_LINE} cells");
            let sums = if let LayerRule::RunSums(_, sums) = rule { sums.len().min(count) } else { 2 };
            tally.reach += count.pow(3) * sums;
        }
        LayerRule::Along(of, ref inner) => along(grid, of, inner, depth, tally)?,
        LayerRule::Joined => {
            selector(grid, Selector::OnLine)?;
            require!(count >= 2, "it needs two ends");
            for pair in cells.windows(2) {
                let are_neighbours = grid.contains(pair[0]) && Key::link(pair[0], pair[1]).is_some();
                require!(are_neighbours, "{} and {} are not side neighbours in the grid", pair[0], pair[1]);
            }
        }
        LayerRule::OfDigits(ref inner) => {
            require!(depth < limits::NESTING, "rules are nested more than {} deep", limits::NESTING);
            has_no_cells(inner, depth)?;
            let before = std::mem::replace(&mut tally.is_of_digits, true);
            super::clue(grid, &inner.over(cells), depth + 1, tally)?;
            tally.is_of_digits = before;
        }
    }
    require!(tally.reach <= limits::REACH, "the rules reach more than {} cells in all", limits::REACH);
    Ok(())
}

fn along(grid: &Grid, of: Selector, inner: &Clue, depth: usize, tally: &mut Tally) -> Checked {
    if *inner == ClueKind::RegionSum.into() {
        require!(of == Selector::OnLine, "only the line can be a region sum line");
        require!(depth == 0, "a region sum along the line cannot be part of another rule");
        let regions = grid.regions();
        require!(regions.iter().map(Vec::len).sum::<usize>() == grid.slots.len(), "every cell must be in a region");
        let are_small = regions.iter().all(|region| region.len() <= LARGEST_CROSSED_REGION);
        require!(are_small, "a region has more than {LARGEST_CROSSED_REGION} cells");
        tally.reach += 400 * grid.slots.len();
        return Ok(());
    }
    has_no_cells(inner, depth)?;
    let window = inner.window().filter(|&window| window <= WIDEST_WINDOW);
    let Some(window) = window else {
        return Err(GridError::new(format!("{} is no rule about 2 to {WIDEST_WINDOW} neighbours", inner.kind.name())));
    };
    require!(window == 2 || of == Selector::OnLine, "only the line can have a rule about more than 2 neighbours");
    let sample: Vec<Cell> = grid.cells().take(window).collect();
    held_clue(grid, inner, &sample, grid.slots.len() * 3usize.pow(window as u32 - 1), depth, tally)
}

fn has_no_cells(inner: &Clue, depth: usize) -> Checked {
    require!(depth <= limits::NESTING, "rules are nested more than {} deep", limits::NESTING);
    require!(inner.cells.is_empty(), "the {} rule inside it takes its cells from it", inner.kind.name());
    inner.parts().iter().try_for_each(|part| has_no_cells(part, depth + 1))
}

/// A clue that is stated so many times, of some of these cells. It must suit at least one number of them.
fn held_clue(grid: &Grid, inner: &Clue, cells: &[Cell], uses: usize, depth: usize, tally: &mut Tally) -> Checked {
    has_no_cells(inner, depth)?;
    require!(!is_layer_rule(inner), "the rule inside it cannot be about layers too");
    let mut result = Ok(());
    for length in (1..=cells.len()).rev() {
        let mut once = Tally { is_of_digits: tally.is_of_digits, ..Tally::default() };
        let checked = super::clue(grid, &inner.over(&cells[..length]), depth + 1, &mut once);
        if checked.is_ok() {
            tally.reach += uses * (once.reach + once.rules + once.transitions / 8);
            return Ok(());
        }
        result = result.and(checked);
    }
    result.map_err(|error| GridError::new(format!("the {} rule inside it: {error}", inner.kind.name())))
}

impl Tally {
    fn reads_values(&self, grid: &Grid) -> bool {
        !self.is_of_digits && grid.multipliers().next().is_some()
    }
}
