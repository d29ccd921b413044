//! Classic Sudoku text.

use crate::support::*;
use gridpuzzle_families::{Clue, ClueKind, Family, ValueSet};
use gridpuzzle_formats::{ReadOptions, Reader};
use serde_json::json;
use std::io::{self, Read};

fn digits(text: &str) -> Vec<u16> {
    text.bytes().map(|byte| (byte - b'0').into()).collect()
}

#[test]
fn reads_a_line_with_any_blank_and_tail() {
    let blanks = ["0", "_", "X", "x", "*", "-"].map(|blank| PUZZLE.replace('.', blank));
    let tails =
        [" ED=10.7/10.7/9.9", "\t# hard", ",3", ";12;7", ":1", "  Inkala"].map(|tail| format!("{PUZZLE}{tail}"));
    let others = [format!("00af13c4d9e2 {PUZZLE}  9.9"), format!("7:{PUZZLE}"), apart(PUZZLE, " "), apart(PUZZLE, ",")];
    for text in
        blanks.iter().chain(&tails).chain(&others).chain([&drawn(PUZZLE, |_, row| row.into()).replace('\n', "/")])
    {
        assert_eq!(line(&grid(text)), PUZZLE, "{text}");
    }
}

#[test]
fn keeps_a_stored_solution() {
    let zeros = PUZZLE.replace('.', "0");
    for text in [
        format!("{PUZZLE}:1:{SOLUTION}"),
        format!("{SOLUTION},{zeros}"),
        format!("quizzes,solutions\n{zeros},{SOLUTION}"),
        format!("id,puzzle,solution,clues,difficulty\n1,{PUZZLE},{SOLUTION},21,8.5"),
        format!("source,question,answer,rating\n\"news, 2012\",{PUZZLE},{SOLUTION},9"),
        format!("sep=;\n\"Solution\";\"Id\";\"Puzzle\"\n\"{SOLUTION}\";;\"{zeros}\"\n;;"),
        format!("id\tpuzzle\tsolution\n\t=\"{zeros}\"\t'{SOLUTION}"),
    ] {
        let entry = entry(&text);
        assert_eq!(line(entry.grid()), PUZZLE, "{text}");
        assert_eq!(entry.answer().unwrap().values(), digits(SOLUTION), "{text}");
        assert!(entry.classic().is_some() && entry.warnings().is_empty(), "{text}");
    }
}

#[test]
fn a_partial_or_garbled_answer_is_only_an_attempt() {
    let partial = entry(format!("{PUZZLE},{}.", &SOLUTION[..80]));
    assert_eq!((partial.answer(), &partial.attempt().unwrap().unwrap()[79..]), (None, &[Some(5), None][..]));
    for text in [format!("{PUZZLE},{}", &SOLUTION[1..]), format!("puzzle,answer\n{PUZZLE},no idea")] {
        assert!(entry(text).attempt().unwrap().unwrap_err().contains("81 values"));
    }
    assert_eq!(entry(format!("puzzle,answer\n{PUZZLE},")).attempt(), None);
}

#[test]
fn names_the_spreadsheet_that_spoiled_a_puzzle() {
    for lost in [1, 17, 30] {
        let eaten = format!("1{}", "0".repeat(80 - lost));
        refused(format!("puzzle,solution\n{eaten},{SOLUTION}"), "leading zeros");
        refused(format!("{eaten},{SOLUTION}"), "leading zeros");
    }
    refused("puzzle,solution\n8.00000E+80,8.12754E+80", "spreadsheet has rounded");
    refused("8,00000E+80;8,12754E+80", "spreadsheet has rounded");
}

#[test]
fn reads_every_drawn_layout() {
    let bars = |row: usize, text: &str| {
        format!(
            "{}|{}|{}{}",
            &text[..3],
            &text[3..6],
            &text[6..],
            if row == 2 || row == 5 { "\n-----------" } else { "" }
        )
    };
    let zeros = PUZZLE.replace('.', "0");
    for text in [
        format!("#AArto Inkala\n#LHard\n{}", drawn(PUZZLE, |_, row| row.into())),
        format!("Grid 01\n{}", drawn(&zeros, |_, row| row.into())),
        format!("2012-06-28\n9x9\n\n{}", drawn(PUZZLE, |_, row| row.replace('.', "X"))),
        drawn(PUZZLE, bars),
        drawn(PUZZLE, bars).replace('.', " "),
        drawn(PUZZLE, |_, row| row.replace('.', "-")),
        drawn(PUZZLE, |_, row| apart(row, " ") + "\n"),
        drawn(PUZZLE, |_, row| apart(row, ",").replace('.', "")),
        drawn(PUZZLE, |_, row| apart(row, ";").replace('.', "")),
        drawn(PUZZLE, |_, row| apart(row, ",").replace('.', "").replace('8', "8.0")),
        drawn(PUZZLE, |_, row| apart(row, "\t").replace('.', "") + "\t"),
        drawn(PUZZLE, |_, row| format!("| {} |", apart(row, " | ").replace('.', " "))),
        format!("[{}]", drawn(&zeros, |_, row| format!("[{}],", apart(row, ", ")))),
        format!("{}\n{}\n{}", &PUZZLE[..27], &PUZZLE[27..54], &PUZZLE[54..]),
        format!("{}\n{}", &PUZZLE[..78], &PUZZLE[78..]),
        framed(PUZZLE),
        framed(PUZZLE).replace('.', " "),
        framed(PUZZLE).replace('+', "."),
        framed(PUZZLE).replace('+', "*").replace('|', "!"),
        framed(PUZZLE).replace('+', "┼").replace('|', "│").replace('-', "─"),
        format!("My puzzle\n{}{PUZZLE}\nAny ideas?", framed(PUZZLE)),
    ] {
        assert_eq!(line(&grid(&text)), PUZZLE, "{text}");
    }
}

#[test]
fn a_row_of_blanks_is_no_frame() {
    let cells = format!("{}.........{}", &PUZZLE[..27], &PUZZLE[36..]);
    for text in [
        drawn(&cells, |_, row| row.replace('.', "-")),
        drawn(&cells, |_, row| apart(row, ",").replace('.', "")),
        drawn(&cells, |_, row| apart(row, ";").replace('.', "")),
        drawn(&cells, |_, row| apart(row, "\t").replace('.', "")),
        framed(&cells).replace('.', " "),
    ] {
        assert_eq!(line(&grid(&text)), cells, "{text}");
    }
}

#[test]
fn never_pads_or_cuts_a_grid() {
    let rows = drawn(PUZZLE, |_, row| row.into());
    refused(&PUZZLE[1..], "81 cells for 9x9, found 80");
    refused(format!("{PUZZLE}."), "found 82");
    refused(&rows[10..], "expected 9 rows of 9 cells, found 8");
    refused(&rows[..40], "found 4");
    refused(rows.replace("8........\n.", "8.........\n"), "in:1:1: expected 9 cells in this row, found 10");
    refused(rows.replace("457", "4x7"), "in:5:6: expected a value from 1 to 9");
    refused(drawn(PUZZLE, |_, row| apart(row, ",")).replace("4,5", "NaN,5"), "in:5:9: expected");
    refused(PUZZLE.replace("36", "3z"), "in:1:13: expected a value from 1 to 9 or a blank, found `z`");
}

#[test]
fn clashing_givens_are_no_error() {
    let clashing = format!("88{}", &PUZZLE[2..]);
    assert_eq!(line(&grid(&clashing)), clashing);
}

#[test]
fn reads_pencil_marks_in_rows_and_on_a_line() {
    let marks = |at: usize| if at == 1 { "127".to_owned() } else { SOLUTION[at..=at].to_owned() };
    let rows = drawn(SOLUTION, |row, _| (0..9).map(|column| marks(9 * row + column) + "  ").collect());
    let sukaku: String = (0..81)
        .flat_map(|at| ('1'..='9').map(move |digit| if marks(at).contains(digit) { digit } else { '.' }))
        .collect();
    let expected = grid(&sukaku);
    assert_eq!(rules(&expected), ["allowed {1, 2, 7} at r1c2"]);
    assert_eq!(expected.given(cell("r1c1")), Some(8));
    assert_eq!(grid(rows.replace("127", "*721")), expected);
    assert_eq!(grid(sukaku.replace('.', "0")), expected);
    assert_eq!(rules(&grid(sukaku.replacen('8', ".", 1)))[0], "allowed {} at r1c1");
    refused(sukaku.replacen('8', "7", 1), "in:1:8: expected the pencil mark 8");
}

#[test]
fn keeps_a_players_progress_apart_from_the_givens() {
    let later = format!("81{}", &PUZZLE[2..]);
    let rows = |cells| drawn(cells, |_, row| row.into());
    let sdx = drawn(&later, |_, row| apart(row, " ").replace('.', "123456789")).replacen("8 1", "8 u1", 1);
    for text in [
        format!("[Puzzle]\n{}[State]\n{}[Colours]\n1,2\n", rows(PUZZLE), rows(&later)),
        format!("{}\n\n{}\nSimple Sudoku version 4.2n\n", framed(PUZZLE), framed(&later)),
        format!(":0000:1:8+1{}:213 413::", &PUZZLE[2..]),
        sdx,
    ] {
        let entry = entry(&text);
        assert_eq!(line(entry.grid()), PUZZLE, "{text}");
        assert_eq!(entry.position().unwrap().placed, [(cell("r1c2"), 1)], "{text}");
    }
    let removed = entry(format!(":0000:1:{PUZZLE}:213 413::"));
    assert_eq!(removed.position().unwrap().candidates, [(cell("r1c3"), ValueSet::from_iter([1, 3, 5, 6, 7, 8, 9]))]);
}

#[test]
fn reads_large_grids_in_every_alphabet() {
    let text = |first: &str, blank: &str, separator: &str| {
        let row = |first: &str| [vec![first], vec![blank; 15]].concat().join(separator);
        format!("{}\n{}", row(first), format!("{}\n", row(blank)).repeat(15))
    };
    let in_pairs = text("16", "00", "").replace('\n', "");
    for text in [text("G", ".", ""), text("g", "0", " "), text("16", ".", " "), text("P", ".", ""), in_pairs] {
        let grid = grid(&text);
        assert_eq!((grid.side(), grid.given(cell("r1c1")), grid.given(cell("r1c2"))), (16, Some(16), None), "{text}");
    }
    let hexadecimal = grid(text("0", ".", "").replacen("..", ".F", 1));
    assert_eq!((hexadecimal.given(cell("r1c1")), hexadecimal.digits().max()), (Some(0), Some(15)));
    assert_eq!(read_all("12..............\n".repeat(16)).len(), 16);
}

#[test]
fn follows_the_options_for_bare_values() {
    let mut options = class("latinsquare");
    options.column_wise = true;
    let latin = only(PUZZLE, &options).unwrap();
    assert_eq!((latin.classic(), latin.grid().family()), (None, Family::LatinSquare));
    assert_eq!(latin.grid().given(cell("r3c2")), Some(3));
    let hidato = only("# 1 . .\n6 . . B\n", &class("hidato")).unwrap().into_grid();
    assert_eq!((hidato.rows(), hidato.cells().count(), hidato.given(cell("r2c1"))), (2, 6, Some(6)));
    assert_eq!(only("3.0\n..2", &class("slitherlink")).unwrap().grid().given(cell("r1c3")), Some(0));
}

#[test]
fn goes_on_after_a_bad_puzzle() {
    let lines = |text: String| -> Vec<_> {
        read_all(text)
            .iter()
            .map(|result| result.as_ref().map(|entry| entry.line()).map_err(|error| error.line()))
            .collect()
    };
    let (short, rows) = (&PUZZLE[1..], drawn(PUZZLE, |_, row| row.into()));
    assert_eq!(lines(format!("{short}\n\n{PUZZLE}\nnonsense\n# note\n{PUZZLE}")), [Err(1), Ok(3), Err(4), Ok(6)]);
    assert_eq!(lines(format!("Puzzle 1\n{PUZZLE}\nPuzzle 2\n{PUZZLE}")), [Ok(2), Ok(4)]);
    assert_eq!(lines(format!("puzzle,solution\nabc,def\n{PUZZLE},\n,{SOLUTION}")), [Err(2), Ok(3), Err(4)]);
    assert_eq!(lines(format!("Grid 1\n{rows}Grid 2\n{}Grid 3\n{rows}", &rows[10..])), [Ok(2), Err(19), Ok(21)]);
    assert_eq!(lines(format!("{rows}{}{rows}", rows.replace("457", "45"))), [Ok(1), Err(14), Ok(19)]);
    assert_eq!(lines("{\"givens\":[[\n{\"givens\":[[0]]}\n".into()), [Err(1), Ok(2)]);
}

#[test]
fn warns_of_text_that_may_state_a_rule() {
    assert!(entry(format!("Anti-knight rules apply\n{}", framed(PUZZLE))).warnings()[0].contains("may state a rule"));
    assert!(entry(format!("{}No two fives touch", framed(PUZZLE))).warnings()[0].contains("may state a rule"));
    assert!(entry(format!("My list\n{PUZZLE}")).warnings()[0].contains("line 1"));
}

#[test]
fn streams_plain_lines_without_allocating() {
    for (tail, ending) in [("", "\n"), ("", "\r\n"), (&*format!(",{SOLUTION}"), "\n"), (" 9.9", "\r")] {
        let text = format!("{PUZZLE}{tail}{ending}").repeat(20_000);
        let mut reader = Reader::new(text.as_bytes(), "in", &ReadOptions::default());
        reader.nth(2_000);
        let mut last = 0;
        let memory = allocation_counter::measure(|| {
            reader.by_ref().flatten().filter(|entry| entry.classic().is_some()).for_each(|entry| last = entry.line());
        });
        assert_eq!((memory.count_total, last), (0, 20_000), "{tail}{ending:?}");
    }
}

#[test]
fn yields_a_line_without_waiting_for_the_next() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the pipe broke"))
        }
    }
    for text in [format!("{PUZZLE}\n"), "{\"givens\":[[0]]}\n".to_owned()] {
        let mut reader = Reader::new(text.as_bytes().chain(Silent), "in", &ReadOptions::default());
        assert!(reader.next().unwrap().is_ok());
        assert_eq!(reader.next().unwrap().unwrap_err().to_string(), "in:2:1: the pipe broke");
        assert!(reader.next().is_none());
    }
}

#[test]
fn a_layout_beside_the_cells_is_no_answer() {
    // The boxes, but for r1c3 and r3c4, which change places.
    let mut labels = b"111222333111222333111222333444555666444555666444555666777888999777888999777888999".to_vec();
    labels.swap(2, 21);
    let digits = String::from_utf8(labels).unwrap();
    let letters: String = digits.bytes().map(|digit| char::from(digit + 16)).collect();
    for jigsaw in [format!("{PUZZLE},{digits}"), format!("{digits} {PUZZLE}"), format!("{PUZZLE} {letters}")] {
        let results = read_all(format!("{PUZZLE}\n{jigsaw}\n{PUZZLE}{digits}\n"));
        assert_eq!(results.len(), 3);
        for entry in results.into_iter().skip(1).map(Result::unwrap) {
            assert!(entry.grid().custom_regions().unwrap()[0].contains(&cell("r3c4")), "{jigsaw}");
            assert_eq!(entry.grid().given(cell("r1c1")), Some(8));
        }
    }
    let from_zero: String = digits.bytes().map(|digit| char::from(digit - 1)).collect();
    for layout in [digits, from_zero] {
        let error = read_all(format!("{PUZZLE}\n{layout}\n")).pop().unwrap().unwrap_err().to_string();
        assert!(error.starts_with("in:2:1: this is a layout of jigsaw regions"), "{error}");
    }
}

#[test]
fn reads_a_killer_on_one_line() {
    let pointers = format!("6<<a<<<<<`^0<<<<<<{}", "j<<<<<<<<".repeat(7));
    refused(&pointers, "in:1:10: the way from r2c1 leads to no sum");
    let cages = grid(pointers.replace("`^", "'^")).clues().to_vec();
    assert_eq!(cages[0], Clue::new(ClueKind::Cage(Some(6)), ["r1c1", "r1c2", "r1c3", "r2c1", "r2c2"].map(cell)));
    assert_eq!((&cages[1].kind, &cages[2].kind, cages.len()), (&ClueKind::Cage(Some(36)), &ClueKind::Cage(None), 10));
    refused(pointers.replace("6<", "><"), "from r1c1");

    let numbers = format!("3x3:d:k:769:769:{}", "2:".repeat(79));
    let cage = Clue::new(ClueKind::Cage(Some(3)), ["r1c1", "r1c2"].map(cell));
    assert_eq!(grid(&numbers).clues(), [cage, ClueKind::Diagonal.into(), ClueKind::AntiDiagonal.into()]);
    refused(numbers + "2", "81 numbers");
}

#[test]
fn reads_data_sets_saved_as_json() {
    let rows: Vec<Vec<u16>> = digits(&PUZZLE.replace('.', "0")).chunks(9).map(Vec::from).collect();
    for puzzles in [
        json!([PUZZLE, PUZZLE]),
        json!([rows, rows]),
        json!([{ "question": PUZZLE, "answer": SOLUTION, "rating": 3 }, { "board": rows, "clues": 21 }]),
    ] {
        let read = read_all(format!("{puzzles:#}")).into_iter().map(|entry| line(entry.unwrap().grid()));
        assert_eq!(read.collect::<Vec<_>>(), [PUZZLE; 2], "{puzzles}");
    }
    assert_eq!(read_all(json!([PUZZLE, PUZZLE]).to_string()).len(), 2);
    assert_eq!(line(&grid(format!("{:#}", json!(rows)))), PUZZLE);
    let solved = entry(json!({ "puzzle": PUZZLE, "solution": SOLUTION }).to_string());
    assert_eq!(solved.answer().unwrap().values(), digits(SOLUTION));
    assert!(refused(json!({ "puzzle": PUZZLE, "cages": [1] }).to_string(), "`cages`").is_unsupported());
}

#[test]
fn warns_of_a_tail_a_column_or_a_page_that_may_add_a_rule() {
    for (text, words) in [
        (format!("{PUZZLE} Anti-Knight"), "`Anti-Knight` may state a rule"),
        (format!("puzzle,solution,Variant\n{PUZZLE},{SOLUTION},x"), "the column `Variant`"),
        (format!("https://example.org/sudoku.htm?board={PUZZLE}&level=3"), "its page may add rules"),
    ] {
        let entry = entry(&text);
        assert_eq!(line(entry.grid()), PUZZLE);
        assert!(entry.warnings()[0].contains(words), "{text}");
    }
}
