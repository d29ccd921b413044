//! SudokuWiki, Sudoku Exchange, pzpr, and where a link ends.

use crate::support::*;
use gridpuzzle_families::{Cell, Family};

const WIKI: &str = "https://www.sudokuwiki.org";

fn digits() -> impl Iterator<Item = u32> {
    PUZZLE.chars().map(|ch| ch.to_digit(10).unwrap_or(0))
}

/// Each number in `width` characters of the base.
fn coded(numbers: impl Iterator<Item = u32>, width: u32, base: u32) -> String {
    let places = |number: u32| (0..width).rev().map(move |place| number / base.pow(place) % base);
    numbers.flat_map(places).map(|digit| char::from_digit(digit, base).unwrap()).collect()
}

#[test]
fn sudokuwiki_boards_keep_givens_apart_from_progress() {
    // The player has entered a 1 in r1c2, and has marked 2 and 4 in each other empty cell.
    let packed = digits().enumerate().map(|(at, digit)| match digit {
        0 if at == 1 => 10,
        0 => 18 + 0b1010,
        _ => digit,
    });
    let masks = digits().enumerate().map(|(at, digit)| match digit {
        0 if at == 1 => 0b10,
        0 => 0b10100,
        _ => 1 << digit | 1,
    });
    for board in [format!("S9B{}", coded(packed, 2, 36)), coded(masks, 2, 32)] {
        let entry = entry(format!("{WIKI}/sudoku.htm?bd={board}"));
        assert_eq!(line(entry.grid()), PUZZLE);
        assert_eq!(entry.position().unwrap().placed, [(cell("r1c2"), 1)]);
        assert_eq!(entry.position().unwrap().candidates[0], (cell("r1c3"), [2, 4].into_iter().collect()));
    }
    refused(format!("{WIKI}/sudoku.htm?bd=S9B0102"), "expected 162 characters");
}

#[test]
fn a_sudokuwiki_page_names_the_variant() {
    let cells = coded(digits(), 1, 10);
    assert_eq!(rules(&grid(format!("{WIKI}/SudokuX.aspx?bd={cells}"))), ["diagonal", "anti-diagonal"]);
    assert_eq!(rules(&grid(format!("{WIKI}/x?bd=X9B{}", coded(digits(), 2, 36)))), ["diagonal", "anti-diagonal"]);
    assert_eq!(entry(format!("{WIKI}/Colours.aspx?bd={cells}")).unread(), ["the rules of SudokuWiki's page `Colours`"]);
    assert!(refused(format!("{WIKI}/jigsaw.aspx?shape=3&bd={cells}"), "`jigmap`").is_unsupported());

    let by_column = coded((0..81).map(|at| at % 9 + 1), 1, 10);
    let jigsaw = grid(format!("{WIKI}/jigsaw.aspx?shape=33&bd={cells}&jigmap={by_column}"));
    assert_eq!(jigsaw.regions()[1], (0..9).map(|row| Cell::new(row, 1)).collect::<Vec<_>>());
    let packed = coded(digits().zip(0..).map(|(digit, at)| at % 9 * 1024 + digit), 3, 36);
    assert_eq!(grid(format!("{WIKI}/Jigsaw_Sudoku_Player?bd=J9B{packed}")), jigsaw);
}

#[test]
fn a_sudokuwiki_cage_is_a_connected_area_of_one_colour() {
    let colours = coded((0..81).map(|at| at / 3 % 2 + 1), 1, 10);
    let sums = coded((0..81).map(|at| if at % 3 == 0 { 6 + at / 3 } else { 0 }), 2, 10);
    let killer = grid(format!("{WIKI}/killersudoku.htm?bd={colours},{sums}"));
    assert_eq!((killer.family(), killer.clues().len()), (Family::KillerSudoku, 27));
    assert_eq!(rules(&killer)[4], "cage 10 at r2c4 r2c5 r2c6");
    refused(format!("{WIKI}/killersudoku.htm?bd={colours},00{}", &sums[2..]), "one sum in the cage at r1c1");
}

#[test]
fn sudoku_exchange_has_a_short_code() {
    let link = |cells: &str| format!("https://sudokuexchange.com/play/?s={cells}&d=2");
    assert_eq!(line(&grid(link(&coded(digits(), 1, 10)))), PUZZLE);
    assert_eq!(line(&grid(link(&format!("k1{}A7", "o".repeat(12))))), format!("6....1{}7", ".".repeat(74)));
    refused(link("k1"), "found 6");
}

#[test]
fn skyscraper_clues_run_top_bottom_left_right() {
    let towers = grid("https://puzz.link/p?building/3/3/1j2g3i1j3j");
    let seen = ["1 at r1c1 r2c1 r3c1", "2 at r3c3 r2c3 r1c3", "3 at r2c1 r2c2 r2c3", "1 at r3c3 r3c2 r3c1"];
    assert_eq!(rules(&towers), seen.map(|clue| format!("skyscraper {clue}")));
    assert_eq!(towers.given(cell("r2c2")), Some(3));
    assert_eq!(grid("pzprv3\nskyscrapers\n3\n3\n. 1 . . .\n. 2 . . .\n3 . q3 . .\n. . . . 1\n. . . 2 .\n"), towers);
}

#[test]
fn a_save_file_reads_like_its_link() {
    for (file, query) in [
        ("pzprv3.1/slither/2/3/f/. 3 - /. 0 . /0 0 0 /0 0 0 /", "slither/f/3/2/gd0"),
        ("pzprv3/sudoku/4/. 1 . . /. . . . /. . . . /. . . 2 /3 . . . /", "sudoku/4/4/g1s2"),
        ("pzprv3/kakuro/2/3/0 -1 4 6 /-1 3,-1 . . /0 7,0 . . /", "kakuro/3/2/-3l-7l46"),
    ] {
        let expected = grid(query);
        assert_eq!(grid(file), expected);
        assert_eq!(grid(file.replace('/', "\r\n")), expected);
        assert_eq!(grid(format!("https://example.com/p?type=editor&{}", file.replace(' ', "%20"))), expected);
        assert_eq!(grid(format!("https://example.com/play?{query}")), expected);
        assert_eq!(read_all(file.replace('/', "\n").repeat(2)).into_iter().flatten().count(), 2);
    }
    refused("pzprv3\nslither\n2\n2\n. .\n3\n", "in:6:1: expected 2 cells in row 2");
    assert!(refused("v:\npzprv3\nslither\n1\n1\n.\n", "variant rules").is_unsupported());
    let commented = entry("pzprv3\nslither\n1\n1\n.\ninfo:{\n\"metadata\":{\"comment\":\"Clues lie\"}}");
    assert_eq!(commented.unread(), ["the author's comment `Clues lie`"]);
}

#[test]
fn a_parenthesis_ends_a_link_only_if_one_opened_before_it() {
    for name in ["(a)", "a)"] {
        let string = format!(".Shape~4x4.Pair~8H8~_{name}~R1C1~R1C2.Thermo~R2C1~R2C2");
        let link = format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={string}");
        for text in
            [link.clone(), format!("Try it ({link})."), format!("See [this]({link})"), format!("[url]{link}[/url]")]
        {
            assert_eq!(grid(&text), grid(&string), "{text}");
        }
    }
}
