//! Interactive Sudoku Solver strings.

use crate::support::*;

#[test]
fn reads_givens_layout_and_links() {
    let text = ".~R1C1_5~RaC1_1_3_4.~RaC1_3_4_9.Shape~10x10~0-9";
    let wide = grid(text);
    assert_eq!((wide.given(cell("r1c1")), wide.digits().min()), (Some(5), Some(0)));
    assert_eq!(rules(&wide), ["allowed {3, 4} at r10c1"]);
    assert_eq!(grid(format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", text.replace('~', "%7E"))), wide);
    let jigsaw = ".Shape~4x4\n.Jigsaw~0001201122312333";
    assert_eq!(grid(format!("{jigsaw}.NoBoxes")).regions()[0], ["r1c1", "r1c2", "r1c3", "r2c2"].map(cell));
    assert_eq!(grid(jigsaw).houses().len(), 16);
}

#[test]
fn reads_rules_with_a_clue_of_their_own() {
    for (text, expected) in [
        (".Diagonal~1", "anti-diagonal"),
        (".Cage~0~R1C1.Whisper~R1C1~R1C2", "cage at r1c1; whispers 5 at r1c1 r1c2"),
        (".X~R1C1~R3C3~R1C2~R3C4", "xv 10 at r1c1 r1c2; xv 10 at r3c3 r3c4"),
        (".GreaterThan~R2C2~R1C2~R2C3", "less at r1c2 r2c2; less at r2c3 r2c2"),
        (".PillArrow~2~R1C2~R1C1~R2C1", "arrow at r1c1 r1c2 r2c1"),
        (".LittleKiller~5~R2C9.LittleKiller~6~R9C8", "little-killer 5 at r2c9 r1c8; little-killer 6 at r9c8 r8c9"),
        (".Shape~4x4.XSum~C2~~6", "x-sum 6 at r4c2 r3c2 r2c2 r1c2"),
        (".Quad~R1C2~1~1", "quadruple [1, 1] at r1c2 r1c3 r2c2 r2c3"),
        (
            ".Or.~R1C1_1.And.~R1C1_2~R1C2_3.End.End",
            "any-of (allowed {1} at r1c1) (all-of (allowed {2} at r1c1) (allowed {3} at r1c2))",
        ),
        (".Replicate~F.V~R1C1~R2C1.End", "xv 5 at r1c1 r2c1; xv 5 at r1c3 r2c3"),
    ] {
        assert_eq!(rules(&grid(text)).join("; "), expected);
    }
}

/// Each is checked on every Latin square of order 4 against its meaning in plain code.
#[test]
fn rules_with_arguments_keep_their_meaning() {
    type Meaning = fn(&[u16]) -> bool;
    fn count(cells: &[u16], digit: u16) -> usize {
        cells.iter().filter(|&&held| held == digit).count()
    }
    let cases: [(&str, Meaning); 19] = [
        ("NumberedRoom~R1~3", |s| s[usize::from(s[0]) - 1] == 3),
        ("HiddenSkyscraper~R1~2", |s| (1..4).find(|&at| s[at] < s[at - 1]).is_some_and(|at| s[at] == 2)),
        ("Lunchbox~2~R1C1~R1C2~R1C3", |s| s[1] == 2 && s[0].min(s[2]) == 1),
        ("RellikCage~4~R1C1~R1C2", |s| s[0] != 4 && s[1] != 4 && s[0] + s[1] != 4),
        ("EqualityCage~R1C1~R2C2", |s| s[0] + s[5] == 5),
        ("ContainExact~1_1~R1C1~R2C2~R3C3", |s| count(&[s[0], s[5], s[10]], 1) == 2),
        ("LookAndSay~1203~R1C1~R2C2", |s| count(&[s[0], s[5]], 2) == 1 && s[0] != 3 && s[5] != 3),
        ("CountingCircles~R1C1~R2C2~R3C3", |s| {
            [s[0], s[5], s[10]].iter().all(|&d| count(&[s[0], s[5], s[10]], d) == usize::from(d))
        }),
        ("CountDistinct~R1C1~R2C2~R3C3", |s| s[0] == if s[5] == s[10] { 1 } else { 2 }),
        ("ValueIndexing~R1C1~R1C2~R2C2~R3C3", |s| s[1] == 1 && s[5] == s[0] || s[1] == 2 && s[10] == s[0]),
        ("SameValues~2~R1C1~R1C2~R2C3~R2C4", |s| [s[0], s[1]] == [s[6], s[7]] || [s[0], s[1]] == [s[7], s[6]]),
        ("EqualSum~R1C1~R1C2~R1C3~-~R2C1~R3C1~R3C2", |s| s[0] + s[1] + s[2] == s[4] + s[8] + s[9]),
        ("Sum~-1_=_2_-1~R1C1~R2C2", |s| 2 * s[0] + 1 == s[5]),
        ("SumLine~4~R1C1~R1C2~R2C2", |s| {
            s[0] + s[1] + s[5] == 4 || s[0] == 4 && s[1] + s[5] == 4 || s[0] + s[1] == 4 && s[5] == 4
        }),
        ("Pair~C~_~R1C1~R1C2", |s| s[..2] == [1, 2]),
        ("Regex~WzEyXSsz~R1C1~R1C2~R1C3", |s| s[2] == 3 && s[3] == 4),
        ("SumLine~5~R1C1~R1C2~R1C3~R1C4~LOOP", |s| s[0] + s[1] == 5 || s[1] + s[2] == 5),
        ("FullRankTies~any.FullRank~R1~1", |s| {
            let line = |start: usize, step: isize| [0, 1, 2, 3].map(|at| s[start.wrapping_add_signed(at * step)]);
            let mut all = (0..4).flat_map(|at| [line(4 * at, 1), line(4 * at + 3, -1), line(at, 4), line(12 + at, -4)]);
            all.all(|other| other >= line(0, 1))
        }),
        ("GlobalMod", |s| {
            [0, 1, 2, 4, 5, 6, 8, 9, 10]
                .iter()
                .all(|&at| (0..3).all(|rest| [0, 1, 4, 5].iter().any(|step| s[at + step] % 3 == rest)))
        }),
    ];
    for (text, meaning) in cases {
        let expected: Vec<_> = SQUARES.iter().map(Vec::as_slice).filter(|square| meaning(square)).collect();
        assert_eq!(solutions(&grid(format!(".Shape~4x4.NoBoxes.{text}"))), expected, "{text}");
    }
}

/// Writes each number in so many bits, as Base64.
fn packed(fields: &[(usize, usize)]) -> String {
    use base64::Engine;
    let bits: String = fields.iter().map(|&(number, width)| format!("{number:0width$b}")).collect();
    let byte = |chunk: &[u8]| u8::from_str_radix(&format!("{:0<8}", str::from_utf8(chunk).unwrap()), 2).unwrap();
    base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(bits.as_bytes().chunks(8).map(byte).collect::<Vec<_>>())
}

#[test]
fn an_automaton_reads_the_breaks_in_its_line() {
    // Any number of 1s and 2s, a break, then a 4. States: 0 starts, 1 accepts, 2 is past the break.
    let head = |format| vec![(format, 2), (1, 4), (4, 4), (1, 2), (1, 2), (0, 1)];
    let listed = [(2, 4), (3, 2), (0, 3), (0, 2), (1, 3), (0, 2), (4, 3), (2, 2), (0, 2), (1, 2), (3, 3), (1, 2)];
    let masked = [(0b10011, 5), (0, 2), (0, 2), (2, 2), (0, 5), (0b01000, 5), (1, 2)];
    let expected: Vec<_> = SQUARES.iter().map(Vec::as_slice).filter(|s| s[0] < 3 && s[5] < 3 && s[2] == 4).collect();
    for fields in [[head(0), listed.into()], [head(1), masked.into()]] {
        let text = format!(".Shape~4x4.NoBoxes.NFA~{}~_name~R1C1~R2C2~-~R1C3", packed(&fields.concat()));
        assert_eq!(solutions(&grid(text)), expected);
    }
    refused(".NFA~AA~_~R1C1", "a whole automaton");
}

#[test]
fn lines_are_one_puzzle_unless_they_contradict_each_other() {
    assert_eq!(grid(".~R1C1_1\n.AntiKing\n").clues().len(), 1);
    assert_eq!(read_all(".~R1C1_1.AntiKing\n.~R1C1_2\n").len(), 2);
}

#[test]
fn refuses_what_it_cannot_hold() {
    for (text, name) in [(".AntiKing.Worm~R1~3", "in:1:11: the constraint `Worm`"), (".Or.Snake.End", "`Snake`")] {
        assert!(refused(text, name).is_unsupported());
    }
    refused(".Or.~R1C1_1", "an `.End`");
    refused(".Thermo~R1C1~RaC1", "in:1:14: expected a cell of the grid");
    refused(".WhiteDot~R1C1~R5C5", "share a side");
}

#[test]
fn a_cell_that_a_cage_lists_twice_counts_twice() {
    let expected: Vec<_> = SQUARES.iter().map(Vec::as_slice).filter(|s| 2 * s[0] + s[5] == 9 && s[0] != s[5]).collect();
    assert_eq!(solutions(&grid(".Shape~4x4.NoBoxes.Cage~9~R1C1~R2C2~R1C1")), expected);
}

#[test]
fn constraints_apply_to_a_grid_beside_them() {
    let rows = drawn(PUZZLE, |_, row| row.into());
    for text in [format!("{PUZZLE}\n\n.AntiKing"), format!(".AntiKing\r\n\r\n{PUZZLE}"), rows + "\n.AntiKing"] {
        let grid = grid(&text);
        assert_eq!((grid.given(cell("r1c1")), grid.clues().len()), (Some(8), 1), "{text}");
    }
    assert_eq!(grid("Set on 10.10.2020 at 10:00\n\n.AntiKing"), grid(".AntiKing"));
    assert!(refused(format!("{PUZZLE}\n\n.Snake"), "in:3:1: the constraint `Snake`").is_unsupported());
}

#[test]
fn one_puzzle_is_never_split_in_two() {
    for between in ["\n \t\n", "\n", "\n\n"] {
        assert_eq!(rules(&grid(format!("1.....2........3{between}.AntiKing"))), ["anti-king"]);
        let marked = grid(format!("{PUZZLE}{between}.~R1C2_1_2.~R1C3_2"));
        assert_eq!(marked.given(cell("r1c1")), Some(8));
        assert_eq!(rules(&marked), ["allowed {1, 2} at r1c2", "allowed {2} at r1c3"]);
    }
    assert_eq!(grid(".~R1C1_1\n.Or.~R1C1_2.~R2C2_1.End").clues().len(), 1);
    assert_eq!(read_all(".~R1C1_1.Or.~R2C2_1.End\n.~R1C1_2.Or.~R2C2_1.End").len(), 2);
    assert_eq!(read_all(format!("{PUZZLE}\n{PUZZLE}\n.~R1C1_1")).len(), 3);
}

#[test]
fn a_line_may_break_anywhere() {
    assert_eq!(grid(".~R1C1_8~R2\nC3_3.Ther\nmo~R1C2~R1C3"), grid(".~R1C1_8~R2C3_3.Thermo~R1C2~R1C3"));
}
