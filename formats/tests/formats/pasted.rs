//! Sudokus and bare grids as people paste them from forums, chats, programs and spreadsheets.

use crate::support::*;
use gridpuzzle_families::{Family, ValueSet};

fn rows(separator: &str, blank: &str) -> String {
    drawn(PUZZLE, |_, row| apart(row, separator).replace('.', blank))
}

/// The puzzle as nested lists, with `between` after each row but the last.
fn nested(brackets: [&str; 2], separator: &str, blank: &str, between: &str) -> String {
    let [open, close] = brackets;
    let rows: Vec<_> = rows(separator, blank).lines().map(|row| format!("{open}{row}{close}")).collect();
    format!("{open}{}{close}", rows.join(between))
}

#[track_caller]
fn all_are_the_puzzle(texts: impl IntoIterator<Item = String>) {
    for text in texts {
        let entry = entry(&text);
        assert_eq!(line(entry.grid()), PUZZLE, "{text}");
        assert_eq!(entry.unread(), [""; 0], "{text}");
    }
}

#[test]
fn tags_fences_and_names_come_off() {
    let list = nested(["[", "]"], ",", "0", ",");
    for bare in [PUZZLE.to_owned(), framed(PUZZLE), rows(" ", "."), rows("", " "), list] {
        let bare = bare.trim_end_matches('\n');
        all_are_the_puzzle([
            format!("[code]{bare}[/code]"),
            format!("[quote=\"Ann\"][CODE]\n{bare}\n[/CODE][/quote]"),
            format!("Please help with [code]{bare}\n[/code]"),
            format!("Code: Select all\n{bare}"),
            format!("<pre><code class=\"text\">{bare}</code></pre>"),
            format!("```{bare}```"),
            format!("~~~text\n{bare}\n~~~"),
            format!("grid = \"\"\"\n{bare}\n\"\"\""),
            bare.lines().map(|line| format!("> {line}\n")).collect(),
        ]);
    }
    all_are_the_puzzle([format!("`{PUZZLE}`"), format!("[b]{PUZZLE}[/b]"), format!("const char *p = \"{PUZZLE}\";")]);
    assert_eq!(grid("`2x2:1e2h3`"), grid("2x2:1e2h3"));
    assert_eq!(read_all(format!("[code]{PUZZLE}\n{PUZZLE}\n{PUZZLE}[/code]")).iter().flatten().count(), 3);
}

#[test]
fn labels_of_rows_and_columns_come_off() {
    let labelled = |header: &str, label: fn(usize) -> String, separator: &str, blank: &str| {
        let rows = drawn(PUZZLE, |index, row| label(index) + &apart(row, separator).replace('.', blank));
        format!("{header}\n{rows}")
    };
    let letter = |index: usize| format!("{} | ", &"ABCDEFGHJ"[index..=index]);
    all_are_the_puzzle([
        labelled("    1 2 3 4 5 6 7 8 9\n  +---------", letter, " ", "."),
        labelled("", letter, " ", "."),
        labelled("  a b c d e f g h i", |index| format!("{} ", index + 1), " ", "."),
        labelled("c1 c2 c3 c4 c5 c6 c7 c8 c9", |index| format!("r{} ", index + 1), " ", "."),
        labelled("", |index| format!("Row {}: ", index + 1), " ", "_"),
        labelled(",0,1,2,3,4,5,6,7,8", |index| format!("{index},"), ",", "0"),
        labelled(",0,1,2,3,4,5,6,7,8", |index| format!("{index},"), ",", ""),
        labelled("   0  1  2  3  4  5  6  7  8", |index| format!("{index}  "), "  ", "NaN"),
        labelled("\tA\tB\tC\tD\tE\tF\tG\tH\tI", |index| format!("{}\t", index + 1), "\t", ""),
        labelled("0,1,2,3,4,5,6,7,8", |_| String::new(), ",", "0"),
        labelled("1 2 3 4 5 6 7 8 9", |index| format!("{} ", index + 1), " ", ".") + "1 2 3 4 5 6 7 8 9",
        drawn(PUZZLE, |index, row| format!("r{0} | {1} | r{0}", index + 1, apart(row, " "))),
    ]);
}

#[test]
fn cells_in_order_are_no_labels() {
    let first_column: String = (1..=8).map(|digit| format!("{digit}........")).collect();
    for cells in [first_column + ".........", format!("123456789{}", ".".repeat(72))] {
        assert_eq!(line(&grid(drawn(&cells, |_, row| apart(row, " ")))), cells);
    }
    let hidato = only("1 . . . .\n2 . . . .\n3 . . . .\n4 . . . 20", &class("hidato")).unwrap();
    assert_eq!(hidato.grid().columns(), 5);
}

#[test]
fn reads_the_arrays_of_programs() {
    let python = nested(["[", "]"], ", ", "0", ",\n       ");
    let strings: Vec<_> = rows("", ".").lines().map(|row| format!("'{row}'")).collect();
    all_are_the_puzzle([
        format!("board = {}", nested(["[", "]"], ",", "0", ", ")),
        format!("import numpy as np\ngrid = np.array({python}, dtype=np.int8)\nprint(grid)"),
        format!("array({})", python.replace('0', "0.").replace('8', "8.")),
        format!("int grid[9][9] = {};", nested(["{", "}"], ", ", "0", ", // next row\n")),
        format!("int[][] grid = new int[][] {{\n{}\n}};", &nested(["{", "}"], ",", "0", ",\n")[1..].replace("}}", "}")),
        format!("let grid = {};", nested(["vec![", "]"], ", ", "0", ",\n")),
        format!("puzzle = {}", nested(["(", ")"], ", ", "None", ",")),
        format!("flat = [{}]", apart(PUZZLE, ", ").replace('.', "0")),
        format!("rows = [{}]", strings.join(", ")),
        nested(["[", "]"], " ", "0", "\n "),
        nested(["[", "]"], ", ", "null", ", "),
        nested(["[", "]"], ", ", "-1", ",\n"),
        nested(["{", "}"], ",", "'.'", ","),
        nested(["[", "]"], ",", "\"\"", ","),
    ]);
    refused(format!("a = {}", python.replacen("3, 6", "3", 1)), "in:2:9: expected 9 cells in this row, found 8");
    refused(format!("a = {}", python.replacen("3, 6", "3, six", 1)), "`six`");
}

#[test]
fn an_array_may_be_another_puzzle_an_answer_or_a_rule() {
    let board = nested(["[", "]"], ",", "0", ",");
    let solved = format!("[{}]", apart(SOLUTION, ","));
    let example = entry(format!("Input: board = {board}\nOutput: {solved}\n"));
    assert_eq!(example.answer().unwrap().values()[..3], [8, 1, 2]);
    for text in [format!("a = {board}\nb = {board}\n"), format!("boards = [{board}, {board}]")] {
        assert_eq!(read_all(text).iter().flatten().count(), 2);
    }
    assert!(entry(format!("board = {board}\nregions = {solved}")).unread()[0].contains("regions"));
    let edges = only("[[3, null, 0], [null, null, 2], [1, null, null]]", &class("slitherlink")).unwrap().into_grid();
    assert_eq!((edges.given(cell("r1c2")), edges.given(cell("r1c3"))), (None, Some(0)));
}

#[test]
fn a_size_or_a_count_on_top_is_no_row() {
    all_are_the_puzzle([
        format!("9 9\n{}", rows(" ", "-")),
        format!("9\n{}", rows(" ", "0")),
        format!("3 3\n{}", rows("", ".")),
        format!("9 9\n{}", framed(PUZZLE)),
        format!("1\n{PUZZLE}"),
    ]);
    refused(format!("9 9\n{}", &rows(" ", "-")[18..]), "expected 9 rows, found 8");
}

#[test]
fn a_plus_marks_a_digit_that_the_player_placed() {
    let played = format!("8+1{}", &PUZZLE[2..]);
    let grids = [rows("", ".").replacen("8.", "8+1", 1), framed(PUZZLE).replacen("8 .", "8 +1", 1)];
    for text in grids.into_iter().chain([played.clone()]) {
        let entry = entry(&text);
        assert_eq!(line(entry.grid()), PUZZLE, "{text}");
        assert_eq!(entry.position().unwrap().placed, [(cell("r1c2"), 1)], "{text}");
    }
    let removed = entry(format!("{played}:213 413"));
    assert_eq!(removed.position().unwrap().candidates, [(cell("r1c3"), ValueSet::from_iter([1, 3, 5, 6, 7, 8, 9]))]);
}

#[test]
fn blanks_may_be_spaces() {
    let trimmed = |text: String| text.lines().map(|row| row.trim_end().to_owned() + "\n").collect();
    let in_boxes = drawn(PUZZLE, |_, row| format!("{} {} {}", &row[..3], &row[3..6], &row[6..]).replace('.', " "));
    all_are_the_puzzle([trimmed(rows("", " ")), trimmed(rows(" ", " ")), in_boxes, PUZZLE.replace('.', " ")]);
    assert_eq!(line(&grid("1\n\n  2\n   3")), "1.........2....3");
    refused(" 1\n  2\n 3\n  4", "a column has no digit");
    refused(drawn(SOLUTION, |_, row| apart(row, " ")).replacen(" 9\n", "\n", 1), "found 8");
}

#[test]
fn a_grid_may_lie_anywhere_in_a_spreadsheet() {
    let moved = |down: usize, right: usize| {
        let rows = drawn(PUZZLE, |_, row| ",".repeat(right) + &apart(row, ",").replace('.', ""));
        format!("{}\n", ",".repeat(8 + right)).repeat(down) + &rows
    };
    all_are_the_puzzle([moved(1, 1), moved(2, 1), moved(3, 3), moved(1, 0), moved(1, 1).replace(',', ";")]);
    assert!(entry(moved(1, 1)).inferred()[0].contains("margin of a 9x9"));
    let small = ",,,,\n,1,,,\n,,,2,\n,,,,\n,,,,3";
    assert_eq!(line(&grid(small)), "1.....2........3");
    assert!(only(small, &class("latinsquare")).unwrap_err().message().contains("leave the size of the grid open"));
    refused(",,,\n,1,,\n,,,2\n,,3,\n,4,,", "leave the place of the grid open");
}

#[test]
fn a_line_that_was_rounded_is_refused() {
    let rounded = |digits: &str| format!("{:0<81}", &digits[..15]);
    let puzzle = rounded(&PUZZLE.replace('.', "0"));
    let solution = rounded(SOLUTION);
    refused(&puzzle, "spreadsheet has rounded");
    refused(format!("quizzes,solutions\n{:0<81},{solution}", "8"), "spreadsheet has rounded");
    let list = read_all(format!("{PUZZLE}\n{PUZZLE}\n{puzzle}\n"));
    assert_eq!(list.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, true, false]);
    assert_eq!(grid(format!("{:0<81}", "123456789")).given(cell("r1c9")), Some(9));
}

#[test]
fn a_field_in_quotes_may_have_several_lines() {
    let text = format!("note,puzzle\n\"one\ntwo\nthree\nfour\",{PUZZLE}\n,\"{}\"\n,{PUZZLE}\n", rows("", "."));
    let found: Vec<_> = read_all(text).into_iter().map(Result::unwrap).collect();
    assert_eq!(found.iter().map(|entry| entry.line()).collect::<Vec<_>>(), [2, 6, 16]);
    assert!(found.iter().all(|entry| line(entry.grid()) == PUZZLE));
    refused(format!("puzzle,note\n{PUZZLE},\"open\n{PUZZLE},"), "in:2:1: a quote on this line is not closed");
}

#[test]
fn the_suffix_d_adds_the_diagonals() {
    let found = read_all(format!("{PUZZLE}\n{PUZZLE};D\n{PUZZLE};W\n"));
    let [plain, diagonal, other] = [0, 1, 2].map(|index| found[index].as_ref().unwrap());
    assert_eq!((plain.grid().clues().len(), plain.inferred().len()), (0, 0));
    assert_eq!(rules(diagonal.grid()), ["diagonal", "anti-diagonal"]);
    assert!(diagonal.inferred()[0].contains("`;D`"));
    assert_eq!(other.unread(), ["the text `W`"]);
}

#[test]
fn words_that_name_a_rule_are_unread_for_every_puzzle() {
    for text in [
        format!("# Sudoku X\n{PUZZLE}\n{PUZZLE}\n"),
        format!("Anti-knight puzzles\n{PUZZLE}\n{PUZZLE}\n"),
        format!("puzzle,variant\n{PUZZLE},x\n{PUZZLE},x\n"),
        format!("# Windoku\n{0}\n{0}", rows("", ".")),
    ] {
        let unread: Vec<_> = read_all(&text).iter().flatten().map(|entry| entry.unread().len()).collect();
        assert_eq!(unread, [1, 1], "{text}");
    }
    all_are_the_puzzle([format!("# A narrow path\n{PUZZLE}"), format!("puzzle,variant\n{PUZZLE},classic")]);
    assert_eq!(entry("# A killer\nKillerSudoku::a:a1").unread(), [""; 0]);
}

#[test]
fn a_transcript_with_diagonals_shows_a_pandiagonal_square() {
    let form = format!("(solve \"12{}\")\n*** LatinRules 2.1\n", ".".repeat(23));
    assert_eq!(grid(format!("{form}naked-single ==> r1c3 = 3")).family(), Family::LatinSquare);
    for line in ["hidden-single-in-a-diagonal ==> r2c3 = 1", "whip[1]: a2n1{r2c3 .} ==> r2c4 ≠ 1", "Pandiagonal #3"] {
        let text = format!("{form}{line}");
        let entry = entry(&text);
        assert_eq!(entry.grid().family(), Family::PandiagonalLatinSquare, "{line}");
        assert!(entry.inferred()[0].contains("--class latinsquare"));
        assert_eq!(only(text, &class("latinsquare")).unwrap().grid().family(), Family::LatinSquare);
    }
}

#[test]
fn of_two_marks_in_a_hidato_one_is_a_hole() {
    let read = |text: &str| only(text, &class("hidato")).map(|entry| entry.into_grid());
    let expected = read("# 1 .\n. . 7\n. . #").unwrap();
    for text in [
        ". 1 0\n0 0 7\n0 0 .",
        " .  1 __\n__ __  7\n__ __  .",
        "0 1 .\n. . 7\n. . 0",
        "[[-1, 1, 0], [0, 0, 7], [0, 0, -1]]",
        "[[null, 1, 0], [0, 0, 7], [0, 0, null]]",
    ] {
        assert_eq!(read(text).unwrap(), expected, "{text}");
    }
    assert_eq!(read("1 - -\n- - -\n- - -\n- - 12").unwrap().rows(), 4);
    assert!(read("- 1 .\n. . 5\n. . -").unwrap_err().message().contains("write the holes as `#`"));
}

#[test]
fn text_that_is_not_utf8_is_named() {
    refused([b"\xa0", PUZZLE.as_bytes()].concat(), "save the file as UTF-8");
    refused(PUZZLE.bytes().flat_map(|byte| [byte, 0]).collect::<Vec<_>>(), "save it as UTF-8");
}

#[test]
fn a_data_frame_s_labels_are_known_in_any_spelling() {
    let rows = drawn(PUZZLE, |row, cells| format!("{row},{}", apart(&cells.replace('.', "0"), ",")));
    for header in
        [",0,1,2,3,4,5,6,7,8", ",,1,2,3,4,5,6,7,8", ",NaN,1,2,3,4,5,6,7,8", ",0,1,2,3,4,5,6,7,", ",０,1,2,3,4,5,6,7,8"]
    {
        assert_eq!(line(&grid(format!("{header}\n{rows}"))), PUZZLE, "{header}");
    }
    let with_points = format!(",0,1,2,3,4,5,6,7,8\n{rows}").replace(',', ".0,").replace('\n', ".0\n");
    assert_eq!(line(&grid(&with_points[2..])), PUZZLE);
}

#[test]
fn a_stray_word_is_blamed_and_not_the_blanks() {
    refused(r#"[[null,"n/a",1,2],[null,1,2,3],[1,2,3,4],[1,2,3,4]]"#, "`n/a`");
    assert_eq!(line(&grid("1,NaN,,\n,,2,\n,3,,\n,,,4\n")), "1.....2..3.....4");
}
