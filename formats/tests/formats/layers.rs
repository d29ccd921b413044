//! Layers in the native JSON, and the constraints of ISS that become them.

use crate::support::*;
use gridpuzzle_families::{Family, Grid, Solver};
use gridpuzzle_formats::{Target, read_answer, solution_json, write};
use serde_json::{Value, json};

const PAGE: &str = include_str!("../../../docs/layers.md");

/// The first cell of each row in one section of the page, where that is JSON.
fn examples(section: &str) -> Vec<Value> {
    let rows = PAGE.split("\n## ").find(|part| part.starts_with(section)).unwrap().lines();
    rows.filter_map(|row| serde_json::from_str(row.split('`').nth(1)?).ok()).collect()
}

fn count(grid: &Grid) -> u64 {
    Solver::new().count(grid).count
}

#[test]
fn every_documented_layer_is_written_back_and_is_part_of_a_solution() {
    assert_eq!(examples("The layers").len(), 11);
    for layer in examples("The layers") {
        let puzzle = json!({"family": "sudoku", "givens": vec![[0; 4]; 4], "layers": [layer]});
        let grid = grid(puzzle.to_string());
        assert_eq!(serde_json::from_str::<Value>(&write(&grid, Target::Json).unwrap()).unwrap(), puzzle);

        let solution = Solver::new().max_solutions(Some(1)).solve(&grid).solutions.remove(0);
        let written = solution_json(&grid, &solution);
        let values = solution.values().iter().copied().map(Some).collect();
        assert_eq!(read_answer(&grid, &written.to_string()), Ok(values), "{layer}");
        let row = PAGE.lines().find(|row| row.contains(grid.layers()[0].name()) && row.starts_with("| `")).unwrap();
        let keys = row.rsplit('|').nth(1).unwrap().split('`').skip(1).step_by(2).chain(["values"]);
        assert!(keys.clone().all(|key| written.get(key).is_some()), "{layer}: {written}");
        assert_eq!(keys.count(), written.as_object().unwrap().len(), "{layer}");
    }
}

#[test]
fn every_documented_rule_is_written_back() {
    assert_eq!(examples("Rules about layers").len(), 14);
    for rule in examples("Rules about layers") {
        let layers = ["shading", "loop"];
        let puzzle = json!({"family": "sudoku", "givens": vec![[0; 4]; 4], "layers": layers, "rules": [rule]});
        let written = write(&grid(puzzle.to_string()), Target::Json).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&written).unwrap(), puzzle);
    }
}

#[test]
fn iss_has_grids_of_every_shape() {
    // Two rows of three digits, the second a derangement of the first.
    let oblong = grid(".Shape~2x3.NoBoxes");
    assert_eq!((oblong.family(), count(&oblong)), (Family::RectangularSudoku, 12));
    assert_eq!(grid(".Shape~4x6").regions().len(), 4);
    assert_eq!(grid(".Shape~6x6.RegionSize~4").regions().len(), 9);
}

#[test]
fn iss_variables_are_extra_cells() {
    let grid = grid(".Shape~2x2.Var~A~spare~2.AllDifferent~R1C1~VA1.~VA2_2");
    assert_eq!(rules(&grid), ["allowed {2} at r1c2.extra", "all-different at r1c1 r1c1.extra"]);
    assert_eq!(count(&grid), 2);
    refused(".Shape~2x2.Var~A~spare~2.~VA3_1", "a cell of the grid");
    refused(".Var~A~spare~99999", "extra cells");
}

#[test]
fn iss_chaos_construction_finds_the_regions() {
    // Each of the two Latin squares is cut into its rows or into its columns.
    assert_eq!(count(&grid(".Shape~2x2.ChaosConstruction.NoBoxes")), 4);
    // The corner counts the cells of its region in the top row, which leaves one cut for each square.
    assert_eq!(count(&grid(".Shape~2x2.ChaosConstruction.NoBoxes.ChaosCount~R1C1~0~CC1~CC2")), 2);
    refused(".Shape~2x2.ChaosCount~R1C1~0", "ChaosConstruction");
}

#[test]
fn iss_connected_values_are_one_area() {
    let is_connected = |square: &&Vec<u16>| {
        let is_low = |at: usize| square[at] <= 2;
        let mut reached: Vec<usize> = (0..16).find(|&at| is_low(at)).into_iter().collect();
        let touch = |a: usize, b: usize| (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4) == 1;
        while let Some(next) =
            (0..16).find(|&at| is_low(at) && !reached.contains(&at) && reached.iter().any(|&it| touch(it, at)))
        {
            reached.push(next);
        }
        reached.len() == 8
    };
    let expected = SQUARES.iter().filter(is_connected).count() as u64;
    assert_eq!(count(&grid(".Shape~4x4.NoBoxes.ConnectedValues~~1_2")), expected);
    assert_eq!(count(&grid(".Shape~4x4.NoBoxes.ConnectedValues~~1_2_3_4")), 576);
}
