//! Genres with rooms, marks, walls and bridges: their links, files, JSON, game IDs and answers.

use crate::support::*;
use gridpuzzle_families::{Grid, Solution, Value};
use gridpuzzle_formats::{Target, read_answer, solution_json, write};
use serde_json::{Value as Json, json};

fn native(puzzle: &Json) -> Grid {
    grid(puzzle.to_string())
}

#[test]
fn links_read_and_write_as_the_site_packs_them() {
    let rooms = json!(["aab", "ccb"]);
    for (query, puzzle) in [
        ("lits/3/2/ao", json!({"family": "lits", "regions": rooms})),
        ("starbattle/3/2/1/ao", json!({"family": "starbattle", "stars": 1, "regions": rooms})),
        (
            "heyawake/3/2/ao1g0",
            json!({"family": "heyawake", "clues": [[1, null, null], [0, null, null]], "regions": rooms}),
        ),
        ("suguru/3/2/aog2j", json!({"family": "suguru", "givens": [[0, 2, 0], [0, 0, 0]], "regions": rooms})),
        ("nonogram/4/1/1g1121", json!({"family": "nonogram", "top": [[1], [], [1], [1]], "left": [[1, 2]]})),
        (
            "tents/2/2/1g10j1",
            json!({"family": "tents", "clues": [[null, null], ["tree", null]], "top": [1, null], "left": [1, 0]}),
        ),
        ("easyasabc/2/2/1/1l1", json!({"family": "easyasabc", "letters": 1, "top": ["A", null], "right": [null, "A"]})),
        ("gokigen/1/1/6a", json!({"family": "slant", "points": [[1, null], [0, null]]})),
        ("tentaisho/2/2/6e", json!({"family": "galaxies", "size": [2, 2], "dots": ["r1c1", "r1c2+r2c1"]})),
        ("simpleloop/3/2/8g", json!({"family": "simpleloop", "clues": [[null, "block", null], [null, null, "block"]]})),
        ("tapa/3/2/0.a9g9bg", json!({"family": "tapa", "clues": [[0, "?", [3, 1]], [null, "1 1 1 1", "1 ? ?"]]})),
        ("yajilin/5/1/12a0.4.810", json!({"family": "yajilin", "clues": [["2^", null, "?", "?>", "16<"]]})),
    ] {
        let link = format!("https://puzz.link/p?{query}");
        assert_eq!(write(&native(&puzzle), Target::PuzzLink).unwrap(), link);
        assert_eq!(entry(&link).warnings(), [""; 0]);
        assert_eq!(grid(&link), native(&puzzle), "{query}");
    }
}

#[test]
fn a_variant_is_refused_by_name_and_a_look_is_not() {
    for (text, words) in [
        ("yajilin/o/2/2/d", "outside the loop"),
        ("country/e/2/1/0g", "rooms that the loop may miss"),
        ("country/f/2/1/0g", "the flag `f`"),
        ("fillomino/t/2/1/h", "at most three cells"),
        ("fillomino/2/1/hg", "given walls"),
        ("ripple/2/1/0hg", "missing cells"),
        ("heyawake/2/2/g0g", "the wall inside the room"),
        ("nonogram/1/1/.1", "the `?` in the list at top1"),
        ("pzprv3.1\ncountry\n1\n1\ncountry_empty\n1\n0\n.\n", "rooms that the loop may miss"),
        ("3x3m3:2a2c2a2", "a limit other than two"),
        ("3x3m2L:2a2c2a2", "form no loop"),
        ("color a #ff0000\nrows\n1a\ncolumns\n1a\n", "several colours"),
    ] {
        assert!(refused(text, words).is_unsupported(), "{text}");
    }
    assert_eq!(grid("yajilin/b/2/2/10c"), grid("yajilin/2/2/10c"));
}

#[test]
fn a_cut_or_a_size_past_the_limit_is_named() {
    for query in
        ["lits/6/6/aaaaaaa", "mashu/6/6/000", "hitori/2/2/12", "nonogram/2/2/11", "yajilin/2/2/1", "tapa/2/2/a"]
    {
        refused(query, "cut off");
    }
    assert!(entry("nurikabe/5/5/2h3").warnings()[0].contains("may be cut off"));
    assert_eq!(grid("mashu/3/3").printed_cells().count(), 0);
    refused("lits/201/5/0", "the limit of 200");
    refused("lits/2/2/000", "the grid is full");
}

#[test]
fn save_files_of_each_version_give_the_same_rooms() {
    let labelled = "pzprv3\nheyawake\n2\n3\n3\n0 0 1\n2 2 1\n1 . .\n0 . .\n# . .\n. . +\n";
    let walled = "pzprv3.1\nheyawake\n2\n3\n0 1\n0 1\n1 1 0\n. 1 .\n0 . .\n";
    assert_eq!([grid(labelled), grid(walled)], [grid("heyawake/3/2/ao1g0"), grid("heyawake/3/2/ao1g0")]);
    assert_eq!(grid("pzprv3\nnurikabe\n2\n2\n# 1\n# #\n"), grid("nurikabe/2/2/g1h"));
    let counting = "pzprv3\nhitori\n4\n5\n1 1 2 3 4\n2 1 2 3 4\n3 1 2 3 4\n4 1 2 3 4\n";
    assert_eq!(grid(counting).columns(), 5);
}

#[test]
fn json_refuses_marks_and_rooms_that_do_not_fit() {
    refused(r#"{"family":"nonogram","size":[1,2],"top":[[1]],"left":[[1]]}"#, "each of 2 columns, found 1");
    refused(r#"{"family":"nonogram","size":[1,1],"top":[[1]]}"#, "the key \"left\"");
    refused(r#"{"size":[1,1],"top":[[1]],"left":[[1]]}"#, "the key \"family\"");
    assert_eq!(grid(r#"{"family":"masyu","clues":[[" White",null,"BLACK"]]}"#), grid("mashu/3/1/b"));
    refused(r#"{"family":"lits","size":[2,2]}"#, "the key \"regions\"");
    refused(r#"{"family":"lits","size":[2,2],"regions":["aa"]}"#, "expected 2 rows of 2");
    refused(r#"{"family":"galaxies","size":[3,3],"dots":["r1c1+r3c3"]}"#, "no mark at r1c1+r3c3");
    refused(r#"{"family":"hitori","size":[2,2],"clues":[[1]]}"#, "the size of \"clues\"");
    assert!(refused(r#"{"family":"lits","regions":["a"],"stars":1}"#, "the key `stars`").is_unsupported());
}

#[test]
fn game_ids_are_read_from_a_page_a_class_or_their_look() {
    for (page, id, query) in [
        ("pattern", "4x1:1//1/1/1.2", "nonogram/4/1/1g1121"),
        ("singles", "2x2:12a1", "hitori/2/2/12a1"),
        ("range", "3x2:4d12", "kurodoko/3/2/4jc"),
        ("rect", "3x2:2_4d", "shikaku/3/2/24j"),
        ("lightup", "3x2:Bb1b", "akari/3/2/.hb"),
        ("tents", "2x2:ba,1,0,1,0", "tents/2/2/1010j1"),
        ("slant", "1x1:1a0a", "gokigen/1/1/6a"),
        ("filling", "3x2:56d", "fillomino/3/2/56j"),
        ("pearl", "3x1:WaB", "mashu/3/1/b"),
        ("bridges", "3x1m2:1a1", "hashi/3/1/1g1"),
        ("galaxies", "2x2:aD", "tentaisho/2/2/6e"),
    ] {
        let puzzle = grid(query);
        assert_eq!(grid(format!("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/{page}.html#{id}")), puzzle);
        assert_eq!(only(id, &class(puzzle.family().name())).unwrap().into_grid(), puzzle);
        match only(id, &Default::default()) {
            Ok(guessed) => assert!(guessed.grid() == &puzzle && guessed.warnings()[0].contains("was read as"), "{id}"),
            Err(error) => assert!(error.message().contains(&format!("--class {}", puzzle.family())), "{error}"),
        }
    }
    let saved = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :8:Light Up\nPARAMS  :10:3x2b20s4d0\n\
                 DESC    :5:Bb1b\n";
    assert_eq!(grid(saved.replace(":5:", ":4:")), grid("akari/3/2/.hb"));
    refused(saved, "5 characters");
}

#[test]
fn a_non_file_is_read_with_its_empty_lines_and_its_goal() {
    let puzzle = grid("nonogram/4/1/1g1121");
    for text in [
        "width 4\nheight 1\n\nrows\n1,2\n\ncolumns\n1\n0\n1\n1\n",
        "height 1\nwidth 4\ncolumns\n1\n\n1\n1\n\nrows\n1 2\n",
        "# A comment\nRows:\n1, 2\nColumns:\n1\n0\n1\n1",
        &write(&puzzle, Target::Non).unwrap(),
    ] {
        assert_eq!(grid(text), puzzle, "{text}");
    }
    let titled = "title \"Bar\"\nwidth 2\nheight 1\nrows\n2\ncolumns\n1\n1\ngoal \"11\"\n";
    assert_eq!(entry(titled).answer(), Some(Solution::new(vec![1, 1])));
    assert_eq!(read_all(titled.repeat(2)).iter().flatten().filter(|it| it.grid().name() == Some("Bar")).count(), 2);
    refused("width 3\nheight 1\nrows\n1\ncolumns\n1\n0\n", "expected 3 columns");
}

#[track_caller]
fn assert_answers(query: &str, values: &[Value], texts: &[&str]) {
    let puzzle = grid(query);
    let solution = Solution::new(values.to_vec());
    let own = [solution_json(&puzzle, &solution).to_string(), puzzle.format_solution(&solution)];
    for text in texts.iter().copied().chain(own.iter().map(String::as_str)) {
        assert_eq!(read_answer(&puzzle, text), Ok(values.iter().copied().map(Some).collect()), "{text}");
    }
}

#[test]
fn answers_are_read_in_each_genre_s_symbols() {
    assert_answers("akari/3/2/.hb", &[1, 0, 0, 1], &["#*.\n1.*", "010\n001", "1001", r##"["#*.", "1.*"]"##]);
    assert_answers("starbattle/2/2/1/00", &[1, 0, 0, 0], &["*.\n..", "★ x\nx x", "[[true,false],[false,false]]"]);
    assert_answers("gokigen/2/2/o", &[1, 0, 0, 1], &["/\\\n\\/", "10\n01", r#"[["/","\\"],["\\","/"]]"#]);
    assert_answers("yinyang/2/1/0", &[0, 1], &["wb", "○ ●"]);
    assert_answers("easyasabc/2/2/1/1l1", &[1, 0, 0, 1], &["A-\n-A", "a.\n.a", "10\n01"]);
    assert_answers(
        "shikaku/3/2/2g4i",
        &[0, 0, 0, 1, 0, 1, 0],
        &["abb\nabb", "7,1,1,7,1,1", r#"{"regions":["122","122"]}"#],
    );
    assert_answers("hashi/3/2/2g2i", &[2], &["2200000"]);
    assert_eq!(read_answer(&grid("shikaku/3/1/3h"), "a.a"), Ok(vec![None, None]));
}

#[test]
fn an_answer_cannot_add_what_has_no_place() {
    let refusal = |query: &str, text: &str| read_answer(&grid(query), text).unwrap_err().to_string();
    assert!(refusal("hashi/3/2/2g2i", "2100000").contains("the bridge r1c1-r1c3 is 1 here, and 2"));
    assert!(refusal("hashi/3/2/2g2i", r#"{"horizontal":[[2,2],[1,0]]}"#).contains("no line can lie right of r2c1"));
    assert!(refusal("simpleloop/3/2/40", "1110110").contains("no line can lie right of r1c2"));
    assert!(refusal("akari/3/2/.hb", "**.\n1.*").contains("nothing can be put in r1c1"));
    let islands = grid("hashi/3/2/2g2i");
    let broken = islands.format_solution(&Solution::new(vec![2])).replacen("══", "═ ", 1);
    assert!(read_answer(&islands, &broken).is_err());
}

#[test]
fn nothing_beside_a_drawing_or_in_a_save_file_passes_for_another_puzzle() {
    let drawing = grid("hitori/2/2/1221").format_puzzle();
    assert!(read_all(format!("{PUZZLE}\n\n{drawing}"))[0].is_err());
    refused(format!("{drawing}\n\n1 2\n2 1\n"), "the next drawing");
    assert!(refused(grid("mashu/f/2/2/00").format_puzzle(), "cannot be read back").is_unsupported());
    assert_eq!(grid("pzprv3\nhitori\n2\n2\n1 2\n2 1\nhistory:[[1,2,3],[2,3,1],[3,1,2]]"), grid("hitori/2/2/1221"));
}
