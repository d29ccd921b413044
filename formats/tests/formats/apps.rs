//! The files that games save: Tatham's collection and OpenSudoku.

use crate::support::*;
use gridpuzzle_families::ValueSet;

fn saved(game: &str, id: &str, moves: &[&str], states: usize) -> String {
    let (params, description) = id.split_once(':').unwrap();
    let states = states.to_string();
    let head = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("GAME", game),
        ("PARAMS", "9"),
        ("CPARAMS", params),
        ("DESC", description),
        ("STATEPOS", &states),
    ];
    let records = head.into_iter().chain(moves.iter().map(|&text| ("MOVE", text)));
    records.map(|(key, value)| format!("{key:8}:{}:{value}\n", value.len())).collect()
}

#[test]
fn a_saved_game_is_the_puzzle_of_its_id() {
    for (game, id) in [
        ("Solo", "2x2r2db:1e2h3"),
        ("Keen", "2de:a_a,a3m2"),
        ("Unequal", "2dk:0R,0,0,0,"),
        ("Towers", "3dh:3/2/1/////////"),
        ("Loopy", "3x2t0de:a3c0"),
    ] {
        assert_eq!(grid(saved(game, id, &["0y", "M"], 3)), grid(id), "{game}");
    }
    assert!(refused(saved("Mines", "9x9:abc", &[], 1), "in:2:12: the game `Mines`").is_unsupported());
    refused(saved("Solo", "2x2:1e2h3", &[], 1).replace("h3", "h"), "the 5 characters that this line announces");
    assert_eq!(read_all(saved("Solo", "2x2:1e2h3", &[], 1).repeat(2)).iter().flatten().count(), 2);
}

#[test]
fn the_moves_that_were_not_undone_are_the_position() {
    let moves = ["R1,0,2", "R2,0,3", "R2,0,0", "P0,2,3", "P0,2,4", "P0,2,2", "P0,2,3", "R3,0,4"];
    let entry = entry(saved("Solo", "2x2:1e2h3", &moves, 8));
    let position = entry.position().unwrap();
    assert_eq!(position.placed, [(cell("r1c2"), 2)]);
    assert_eq!(position.candidates, [(cell("r3c1"), ValueSet::from_iter([2, 4]))]);
}

#[test]
fn reads_each_game_of_an_opensudoku_file() {
    let zeros = PUZZLE.replace('.', "0");
    let text = format!(
        "<?xml version='1.0'?>\n<opensudoku>\n<!-- <game data='1'/> -->\n<game data='{zeros}'/>\n\
         <game data='123'/>\n<game id=\"2\"\n data=\"{zeros}\"></game>\n<game data='"
    );
    let found: Vec<_> = read_all(text)
        .iter()
        .map(|result| result.as_ref().map(|entry| (entry.line(), line(entry.grid()))).map_err(|error| error.line()))
        .collect();
    assert_eq!(found, [Ok((4, PUZZLE.to_owned())), Err(5), Ok((6, PUZZLE.to_owned())), Err(8)]);
    refused("<opensudoku></opensudoku>", "expected a `game` element");
    refused(format!("<opensudoku>{}", "<a>".repeat(99_999)), "expected a `game` element");
}

#[test]
fn an_exported_opensudoku_game_keeps_the_players_digits_apart() {
    for (version, none, marks) in [(1, "-", "2,4,"), (2, "0", "10"), (4, "0|0", "2|8")] {
        let fields = |(index, digit)| match (index, digit) {
            (1, _) => format!("1|{none}|1|"),
            (2, _) => format!("0|{marks}|1|"),
            (_, '.') => format!("0|{none}|1|"),
            _ => format!("{digit}|{none}|0|"),
        };
        let cells: String = PUZZLE.chars().enumerate().map(fields).collect();
        let game = format!("<game state=\"0\" data=\"version: {version}&#10;{cells}\" />");
        let entry = entry(format!("<opensudoku version=\"2\"><folder name=\"Mine\">{game}</folder></opensudoku>"));
        assert_eq!(line(entry.grid()), PUZZLE);
        assert_eq!(entry.position().unwrap().placed, [(cell("r1c2"), 1)]);
        assert_eq!(entry.position().unwrap().candidates, [(cell("r1c3"), ValueSet::from_iter([2, 4]))]);
    }
}
