//! Genres whose givens are clues: their links, files, JSON, bare rows and answers.

use crate::support::*;
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::{Family, Grid, Solution, Value};
use gridpuzzle_formats::{Target, read_answer, solution_json, write};
use serde_json::json;

fn native(family: &str, clues: serde_json::Value) -> Grid {
    grid(json!({"family": family, "clues": clues}).to_string())
}

#[test]
fn links_read_and_write_as_the_site_packs_them() {
    for (query, family, clues) in [
        ("hitori/3/2/1az-10@.", "hitori", json!([[1, 10, 35], [36, "?", null]])),
        ("mashu/4/2/bi6", "masyu", json!([["white", null, "black", "black"], [null, null, null, "black"]])),
        ("nurikabe/3/2/2g.-10+100g", "nurikabe", json!([[2, null, "?"], [16, 256, null]])),
        ("nurikabe/3/1/=001@001*0001", "nurikabe", json!([[4097, 8193, 12241]])),
    ] {
        let link = format!("https://puzz.link/p?{query}");
        let puzzle = native(family, clues);
        assert_eq!(grid(&link), puzzle, "{query}");
        assert_eq!(write(&puzzle, Target::PuzzLink).unwrap(), link);
    }
    assert_eq!(grid("https://puzz.link/p?hitori/3/1/%31"), native("hitori", json!([["?", 3, 1]])));
    assert_eq!(grid("https://puzz.link/p?pearl/3/1/1"), grid("masyu/3/1/1"));
}

#[test]
fn a_flag_is_a_rule_or_is_refused() {
    let full = "https://puzz.link/p?mashu/f/2/2/00";
    assert_eq!(rules(&grid(full)), ["visits-every-point"]);
    assert_eq!(write(&grid(full), Target::PuzzLink).unwrap(), full);
    assert_eq!(grid("pzprv3\nmashu\n2\n2\nf\n. .\n. .\n"), grid(full));
    for (text, words) in [
        ("https://puzz.link/p?nurikabe/f/2/2/j", "the flag `f`"),
        ("https://puzz.link/p?mashu/x/2/2/00", "the flag `x`"),
        ("https://puzz.link/p?hitori/v:/1/1/1", "variant rules"),
        ("pzprv3\nhitori\n1\n1\nx\n1\n", "the flag `x`"),
        ("pzprv3\nmashu\n1\n2\n. -\n", "the `?` at r1c2"),
    ] {
        assert!(refused(text, words).is_unsupported(), "{text}");
    }
    refused("https://puzz.link/p?mashu/3/1/r", "three cells");
    refused("https://puzz.link/p?nurikabe/2/1/+1", "cut off");
    refused("https://puzz.link/p?nurikabe/2/1/*d02f", "hexadecimal");
}

#[test]
fn a_save_file_gives_the_clues_without_the_progress() {
    assert_eq!(grid("pzprv3\nnurikabe\n2\n3\n2 + #\n. # -\n"), grid("nurikabe/3/2/2j."));
    assert_eq!(write(&grid("nurikabe/3/2/2j."), Target::Pzprv3).unwrap(), "pzprv3\nnurikabe\n2\n3\n2 . .\n. . -");
    assert_eq!(grid("pzprv3\nhitori\n1\n2\n1 12\n# +\n"), grid("hitori/2/1/1c"));
    assert_eq!(grid("pzprv3/mashu/1/3/1 . 2 /1 0 /"), grid("mashu/3/1/b"));
}

#[test]
fn json_names_its_symbols() {
    let text = r#"{"family":"masyu","clues":[["white",null,"black"]]}"#;
    assert_eq!(write(&grid(text), Target::Json).unwrap(), text);
    refused(text.replace("white", "grey"), "one of the symbols `white, black`");
    refused(r#"{"family":"nurikabe","clues":[[65535]]}"#, "a smaller number");
    refused(r#"{"family":"nurikabe","clues":[[0]]}"#, "r1c1 holds 0");
}

#[test]
fn bare_rows_are_of_the_named_genre() {
    let read = |family, text: &str| only(text, &class(family)).map(|entry| entry.into_grid());
    for text in ["wwb\n..w", "○ ○ ●\n. . ○\n", "1,1,2\n0,0,1", "2 3\nw w b\n- - w", "Pearls\nWWB\n..W"] {
        assert_eq!(read("masyu", text), Ok(grid("mashu/3/2/e1")), "{text}");
    }
    assert_eq!(read("nurikabe", "12 . ?\n. 0 3"), Ok(grid("nurikabe/3/2/cg.h3")));
    assert_eq!(read("hitori", "1221"), Ok(grid("hitori/2/2/1221")));
    assert_eq!(read("hitori", &"1234123412341234\n".repeat(3)).unwrap().rows(), 3);
    assert_eq!(read_with("w..\n..b\n\nb.\n.w\n", &class("masyu")).iter().flatten().count(), 2);
    assert_eq!(read("masyu", "https://puzz.link/p?mashu/3/1/b"), Ok(grid("mashu/3/1/b")));
    assert!(read("masyu", "w..\n.*b").unwrap_err().to_string().contains("2:2: expected white, black or `.`"));
}

#[test]
fn answers_are_read_as_people_and_we_write_them() {
    let islands = grid("nurikabe/3/2/2j1");
    let values = [0, 1, 1, 0, 1, 0];
    let solution = Solution::new(values.to_vec());
    let as_json = solution_json(&islands, &solution);
    assert_eq!(as_json, json!({"values": [[0, 1, 1], [0, 1, 0]]}));
    for text in
        [".##\n.#.", "2 # #\n. # 1", "011\n010", "011010", &as_json.to_string(), &islands.format_solution(&solution)]
    {
        assert_eq!(read_answer(&islands, text).unwrap(), values.map(Some), "{text}");
    }
    let partial = [Some(1), None, None, Some(1), Some(0), None];
    for text in ["# a comment\n#??\n#._", "1..\n10.", "[[1,null,null],[1,0,null]]"] {
        assert_eq!(read_answer(&islands, text).unwrap(), partial, "{text}");
    }
    assert!(read_answer(&islands, "#7.\n...").unwrap_err().to_string().contains("1:2"));

    let square = grid("mashu/3/2/00");
    let solution = Solution::new(vec![1, 1, 1, 1, 1, 0, 1]);
    let as_json = solution_json(&square, &solution);
    assert_eq!(as_json, json!({"horizontal": [[1, 1], [1, 1]], "vertical": [[1, 0, 1]]}));
    for text in ["1111101", &as_json.to_string()] {
        assert!(read_answer(&square, text).unwrap().into_iter().flatten().eq(solution.values().iter().copied()));
    }
}

#[test]
fn only_a_number_that_matters_keeps_its_question_mark() {
    assert_eq!(grid("slither/2/1/.1").printed_cells().count(), 1);
    assert_eq!(grid("nurikabe/2/1/.1").given(cell("r1c1")), Some(Givens::HIDDEN));
}

#[test]
fn the_widest_sudokus_are_read_in_every_layout() {
    for side in [81, 100] {
        // Most rows have only small digits, as a line that holds a whole puzzle does.
        let value = |index: usize| if index == 5 { side } else { usize::from(index.is_multiple_of(side + 1)) };
        let values: Vec<Value> = (0..side * side).map(|index| value(index) as Value).collect();
        let puzzle = Grid::builder(Family::Sudoku, side, side).givens(&values).build().unwrap();
        for (separator, blank) in [(" ", "."), (" ", "0"), (",", "0"), (",", ""), ("\t", "")] {
            let token = |&value: &Value| if value == 0 { blank.to_owned() } else { value.to_string() };
            let row = |row: &[Value]| row.iter().map(token).collect::<Vec<_>>().join(separator) + "\n";
            assert!(grid(values.chunks(side).map(row).collect::<String>()) == puzzle, "{side} {separator:?} {blank:?}");
        }
        for target in [Target::Json, Target::Line, Target::Pzl, Target::Clp] {
            assert!(grid(write(&puzzle, target).unwrap()) == puzzle, "{side} {target}");
        }
    }
}
