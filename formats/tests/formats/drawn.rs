//! Drawings of Kakuros, Futoshikis and cages, and janko's layouts, each against the same puzzle in another format.

use crate::support::*;
use gridpuzzle_families::{Family, Grid};

#[track_caller]
fn as_class(name: &str, text: &str) -> Grid {
    only(text, &class(name)).unwrap().into_grid()
}

fn sorted_rules(grid: &Grid) -> Vec<String> {
    let mut rules = rules(grid);
    rules.sort();
    rules
}

#[test]
fn reads_a_kakuro_in_rows() {
    let expected = grid("(solve 3  3 . . / 7 . . //  4 . . / 6 . . //)");
    for text in [
        "\\ 4\\ 6\\\n\\3 ___ ___\n\\7 ___ ___",
        "WWWWW 4\\W 6\\W\nW\\3 _ _\nW\\7 _ _",
        "# 4\\0 6\\0\n0\\3 0 0\n0\\7 0 0",
        "X \\4 \\6\n3\\ . .\n7\\ . .",
        "+---+---+---+\n| # |4\\ | 6\\|\n|\\ 3|   |   |\n| \\7|   |   |\n+---+---+---+",
        "x,4\\,6\\\n\\3,,\n\\7,,",
        "x\t4\\\t6\\\n\\3\t\t\n\\7\t\t",
        "3 3\n- 4, 6,\n,3 0 0\n,7 0 0",
    ] {
        assert_eq!(grid(text), expected, "{text}");
        assert_eq!(read_all(format!("{text}\n\n{text}")).iter().flatten().count(), 2, "{text}");
    }
    assert_eq!(as_class("kakuro", "# 4/ 6/\n/3 . .\n/7 . ."), expected);
    assert_eq!(grid("# 4\\ 6\\\n\\3 1 .\n\\7 . .").given(cell("r2c2")), Some(1));
    refused("# 4\\ 6\\2\n\\3 . .\n\\7 . .", "in:1:6: a sum in r1c3 has no white cell after it");
    refused("# 4\\ 6\\\n\\3 . .\n\\7 . o", "in:3:6: expected sums");
    refused("# 4\\ 6\\\n\\3 . .\n\\7 .", "expected 3 cells in this row, found 2");
    refused(format!("# {}\n\\3 {}", "4\\ ".repeat(201), ". ".repeat(201)), "limit of 200");
}

#[test]
fn reads_a_drawn_futoshiki() {
    let expected = grid("Futoshiki::.......2. <----> ->--<-");
    for text in [
        "_ < _   _\n        ∧\n_   _   _\n∨\n_   2 > _",
        ".<. .\n    ^\n. . .\nv\n. 2>.",
        "0<0-0\n- - ^\n0-0-0\nv - -\n0-2>0",
        "3\n- < -   -\n        ^\n-   -   -\nV\n-   2 > -",
        "[code]_ < _   _\n          ^\n  _   _   _\n  v\n  _   2 > _[/code]",
        ",<,,,\n,,,,^\n,,,,\nv,,,,\n,,2,>,",
    ] {
        let found = grid(text);
        assert_eq!(sorted_rules(&found), sorted_rules(&expected), "{text}");
        assert_eq!((found.family(), found.given(cell("r3c2"))), (Family::Futoshiki, Some(2)), "{text}");
    }
    assert_eq!(read_all("_ < _\n_   _\n\n_ > _\n    v\n_   _").iter().flatten().count(), 2);
    refused("_ < _   _\n  ^\n_   _   _\n_   _   _", "in:2:3: this sign is not in line");
    refused("_ < _\n_   _\n^", "between two rows");
    refused("_ < _   _\n_   _\n_   _   _", "expected 3 cells in this row");
}

#[test]
fn reads_a_map_of_cages() {
    let expected = sorted_rules(&grid("KenKen::aab cdb cd.:a-1 b/3 c*6 d+4"));
    for text in
        ["aab\ncdb\ncd2\n\na: 1-\nb: 3/\nc: 6*\nd: 4+", "My puzzle\na a b\nc d b\nc d 2\na = -1, b = ÷3\nc 6x\nd 4 +"]
    {
        let found = grid(text);
        assert_eq!((sorted_rules(&found), found.given(cell("r3c3"))), (expected.clone(), Some(2)), "{text}");
        assert_eq!(read_all(format!("{text}\n\n{text}")).iter().flatten().count(), 2, "{text}");
    }
    let sums = "aabb\naabb\nccdd\nccdd\na: 10\nb: 10\nc: 10\nd: 10";
    assert_eq!(as_class("killer", sums), grid("KillerSudoku::aabb aabb ccdd ccdd:a10b10c10d10"));
    refused(sums, "`--class killersudoku` or `--class kenken`");
    refused("ab\nab\na: 2*", "in:1:2: the cage `b` has no target");
    refused("ab\nab\na: 2*\nb: 3+\na: 1-", "in:5:1: expected a label of the map");
    refused("ab\nab\na: 2*\nb: 3%", "in:4:1: expected a cage's label and target");
}

#[test]
fn reads_jankos_cages_and_regions() {
    let killer = "4 4\n3 - 7 -\n7 - 3 -\n10 - 10 -\n- - - -\n1 1 2 2\n3 3 4 4\n5 5 6 6\n5 5 6 6";
    assert_eq!(as_class("killer", killer), grid("KillerSudoku::aabb ccdd eeff eeff:a3b7c7d3e10f10"));
    refused(killer, "`--class killersudoku` or `--class kenken`");
    let kenken = grid("3 3\n1- . 3/\n6x 6 .\n. 1 .\n1 1 2\n3 4 2\n3 4 4");
    assert_eq!(rules(&kenken), rules(&grid("KenKen::aab cdb cdd:a-1 b/3 c*6 d?6")));
    assert_eq!(kenken.given(cell("r3c2")), Some(1));
    let givens = "4 4\n1 - - -\n- - 2 -\n- - - -\n- - - 3\n";
    assert_eq!(grid(format!("{givens}1 1 1 2\n3 1 2 2\n3 3 4 2\n3 4 4 4")), grid("1.....2........3 1112312233423444"));
    assert!(entry(format!("{givens}1 2 3 4\n4 3 2 1\n3 4 1 2\n2 1 4 3")).answer().is_some());
    assert_eq!(rules(&grid(givens.replace("- 2", "E O"))), ["even at r2c2", "odd at r2c3"]);
}

#[test]
fn reads_jankos_towers() {
    let rim = "4 - - 1\n- - 2 -\n- 1 - -\n- - - 3\n";
    let expected = grid("4:4///1///2///1//////3");
    assert_eq!(grid(format!("4 4 4\n{rim}")), expected);
    assert_eq!(as_class("towers", &format!("4 4\n{rim}{}", "- - - -\n".repeat(4))), expected);
    assert_eq!(rules(&grid(format!("4 4 4 D\n{rim}")))[5..], ["diagonal", "anti-diagonal"]);
    assert!(refused(format!("4 4 3\n{rim}"), "empty cells").is_unsupported());
}

#[test]
fn reads_jankos_other_grids() {
    let edges = "3 4\n3 - 0 -\n- - - -\n- 2 - -";
    assert_eq!(as_class("slitherlink", edges), grid("(solve 3 4  3 . 0 .  . . . .  . 2 . .)"));
    refused(edges, "--class slitherlink");
    let path = "3 3\n1 - -\n- - -\n- - 9";
    assert_eq!(as_class("hidato", path), grid("(solve Hidato geometric 3 9 1 . . . . . . . 9)"));
    refused(path, "--class hidato");
    let overlapping = |givens: &[(usize, usize)]| {
        let mut rows = vec![["-"; 21]; 21];
        givens.iter().for_each(|&(row, column)| rows[row][column] = "5");
        format!("21 21\n{}", rows.iter().map(|row| row.join(" ") + "\n").collect::<String>())
    };
    let samurai = entry(overlapping(&[(0, 0), (10, 10)]));
    assert_eq!(samurai.grid().grids(), ["r1c1", "r1c13", "r7c7", "r13c1", "r13c13"].map(cell));
    assert!(samurai.inferred()[0].contains("Samurai"));
    assert_eq!(grid(overlapping(&[(0, 14), (0, 9)])).grids().len(), 4);
    assert!(refused(overlapping(&[(7, 7)]), "do not show how the 9x9 grids lie").is_unsupported());
}
