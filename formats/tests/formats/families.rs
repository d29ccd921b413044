//! Class-prefixed text, CSP-Rules files, `.sudoku` and Coloured Sudoku.

use crate::support::*;
use gridpuzzle_families::Family;

#[test]
fn digit_labels_take_the_one_feasible_reading() {
    let layout = "KillerSudoku::aabb 0011 ccdd zzzz:";
    let cages = rules(&grid(format!("{layout}a3b7c5d5z100713")));
    assert_eq!(cages[4..], ["cage 10 at r4c1 r4c2 r4c3 r4c4", "cage 7 at r2c1 r2c2", "cage 3 at r2c3 r2c4"]);
    refused(format!("{layout}a3b7c5d5z1007"), "`1` has none");
    refused("KenKen::aaa1 aaa1 aaa2 bbb2:b+6a*112+31+3x", "expected");
    refused("KenKen::aaa1 aaa1 aaa2 bbb2:b+6 a*211223", "ambiguous");
    assert_eq!(grid("KenKen::aaa1 aaa1 aaa2 bbb2:b+6 a*2 112 23").clues().len(), 4);
}

#[test]
fn an_impossible_sum_is_no_error() {
    assert_eq!(rules(&grid("killersudoku::aaaa:a99")), ["cage 99 at r1c1 r1c2 r2c1 r2c2"]);
}

#[test]
fn reads_every_kenken_operator() {
    let kinds: Vec<_> = grid("KenKen::aabb ccdd eeff gghi:a-1b/2c*6d+5e:2f?3g4h1i+2")
        .clues()
        .iter()
        .map(|clue| clue.kind.name())
        .collect();
    let hidden = "any-operation";
    assert_eq!(kinds, ["difference", "quotient", "product", "sum", "quotient", hidden, hidden, "sum", "sum"]);
}

#[test]
fn futoshiki_signs_run_across_then_down_the_columns() {
    let expected = ["less at r1c1 r1c2", "less at r3c1 r2c1"];
    for text in ["Futoshiki::......... <----- ->----", "(solve 3 \".........\" \"<-----\" \"->----\")"] {
        assert_eq!(rules(&grid(text)), expected);
    }
    assert_eq!(rules(only(".........<------>----", &class("futoshiki")).unwrap().grid()), expected);
    assert_eq!(rules(&grid("(solve-tatham 3 \"0,0L,0,0D,0,0,0,0,0,\")")), expected);
    refused("Futoshiki::......... <----- ->---", "expected 12 signs, found 11");
}

#[test]
fn a_file_may_hold_several_classes() {
    let results = read_all("# two\nLatinSquare\n::\n1...\nSudoku::123\n; three\nCrossword::1\nDiagonalLatinSquare::1");
    assert_eq!(results[0].as_ref().unwrap().grid().family(), Family::LatinSquare);
    assert_eq!(results[1].as_ref().unwrap_err().line(), 5);
    assert!(results[2].as_ref().unwrap_err().is_unsupported());
    assert_eq!(results[3].as_ref().unwrap().line(), 8);
}

#[test]
fn the_class_refines_what_a_file_says_but_never_contradicts_it() {
    let family = |text, name| only(text, &class(name)).map(|entry| entry.grid().family().name());
    assert_eq!(family("LatinSquare::1", "pandiagonal"), Ok("pandiagonallatinsquare"));
    assert_eq!(family("(solve-list 1)", "pandiagonal"), Ok("pandiagonallatinsquare"));
    assert_eq!(family("KillerSudoku::a:a1", "sudoku"), Ok("killersudoku"));
    assert!(family("(solve 1 1 4)", "sudoku").unwrap_err().message().contains("this is a slitherlink"));
}

#[test]
fn the_first_form_that_holds_a_puzzle_wins() {
    let other = format!("9{}", &PUZZLE[1..]);
    for text in [
        format!("{other}\n(solve \"grid3x3-p1\")\n  (solve \"{PUZZLE};7;8\")\n(solve \"{other}\")"),
        format!("; (solve \"{other}\")\n(solve \"{PUZZLE} ED=9.9\")"),
        format!("(solve-grid-as-list (create$ ; rows\n{}))", apart(PUZZLE, " ")),
        format!("notes\n{PUZZLE}\nnaked-single ==> r1c2 = 1\n{other}"),
    ] {
        assert_eq!(line(&grid(&text)), PUZZLE, "{text}");
    }
    assert_eq!(grid(format!("(solve \"{PUZZLE}\")\n*** LatinRules 2.1")).family(), Family::LatinSquare);
    refused("Notes\n(solve \"tuesday\")", "in:2:1: expected a (solve ...) form");
    refused(format!("(solve \"{}\")\n{other}", &PUZZLE[1..]), "found 80");
    refused("(solve 2 2 1 2 3", "closing `)`");
}

#[test]
fn reads_the_other_forms() {
    let kakuro = grid("(solve 3  3 . . / 7 . . //  4 . . / 6 . . //)");
    assert_eq!(
        rules(&kakuro),
        ["cage 3 at r2c2 r2c3", "cage 7 at r3c2 r3c3", "cage 4 at r2c2 r3c2", "cage 6 at r2c3 r3c3"]
    );
    refused("(solve 3  3 . . / 7 . . //  4 . . / 6 . B //)", "disagree on whether r3c3 is white");
    let map = grid("(solve 3 3 \".G.\" 1 2 3 : 2 3 :)");
    assert_eq!((map.max_value(), map.given(cell("r1c2")), map.clues().len()), (3, Some(3), 3));
    let hidato = grid("(solve Hidato geometric 2 3 1 B . 3)");
    assert_eq!((hidato.family(), hidato.contains(cell("r1c2"))), (Family::Hidato, false));
    assert_eq!(grid("(solve-tatham 2 3 \"a3c0\")"), grid("(solve 2 3 . 3 . . . 0)"));
    let marks = grid("(solve-sukaku-grid\n+---+\n! 12 1 ! 2 3 !\n! 1 2 ! 3 4 !\n! 1 2 ! 3 4 !\n! 1 2 ! 3 4 !\n)");
    assert_eq!(rules(&marks), ["allowed {1, 2} at r1c1"]);
}

#[test]
fn reads_dot_sudoku_constraints_wherever_the_lines_break() {
    let constraints = "t11 12;C07\n2122; SR210\n;sc90;KN;K;Q;M;";
    let expected = [
        "thermometer at r1c1 r1c2",
        "cage 7 at r2c1 r2c2",
        "sandwich 10 at r2c1 r2c2 r2c3 r2c4 r2c5 r2c6 r2c7 r2c8 r2c9",
        "sandwich 0 at r1c9 r2c9 r3c9 r4c9 r5c9 r6c9 r7c9 r8c9 r9c9",
        "anti-knight",
        "anti-king",
        "anti-queen {9}",
        "miracle",
    ];
    for cells in [PUZZLE.to_owned(), format!("{PUZZLE}\n"), drawn(PUZZLE, |_, row| apart(row, " "))] {
        assert_eq!(rules(&grid(format!("{cells}{constraints}"))), expected);
        assert_eq!(rules(&grid(format!("{cells}K\nN"))), ["anti-knight"]);
    }
    let batch: Vec<_> = read_all(format!("{PUZZLE} KN\n{PUZZLE};K\n{PUZZLE}"))
        .into_iter()
        .map(|entry| rules(entry.unwrap().grid()).join(""))
        .collect();
    assert_eq!(batch, ["anti-knight", "anti-king", ""]);
    assert!(refused(format!("{PUZZLE}\nKN;\nA1112;"), "in:3:1: the constraint `A`").is_unsupported());
    assert!(refused(format!("{}AK", drawn(PUZZLE, |_, row| row.into())), "`AK`").is_unsupported());
    refused(format!("{PUZZLE}\nT111"), "expected `;`");
    refused(format!("{}\nKN", &PUZZLE[1..]), "found 80");
}

#[test]
fn reads_coloured_sudoku() {
    let grid = grid("2 2\nred blue\n1blue *#\n*red 1#\n");
    assert_eq!(
        (grid.given(cell("r2c2")), grid.given_colour(cell("r1c1")), grid.given_colour(cell("r2c1"))),
        (Some(1), Some(2), Some(1))
    );
    refused("2 2\nr b\n1b *#\n*g 1#\n", "in:4:2: expected one of the puzzle's colours");
    refused("2 2\nr b\n1b *#\n*r\n", "expected another cell");
    refused("3 2\nr b\n1b *#\n*r 1#\n", "expected 3 colours");
}
