use super::Picture;
use super::outline::outline;
use gridpuzzle_families::genre::Givens;
use gridpuzzle_families::{
    Cell, Clue, ClueKind, ClueKind::*, Family, Grid, GridBuilder, Lattice, Puzzle, Solution, ValueSet,
};
use std::collections::HashSet;

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn clue(kind: ClueKind, names: &str) -> Clue {
    Clue::new(kind, cells(names))
}

fn sudoku(clues: impl IntoIterator<Item = Clue>) -> Grid {
    Grid::builder(Family::Sudoku, 9, 9).clues(clues).build().unwrap()
}

/// Each piece of text with its position. Fails unless the picture is well-formed XML.
fn texts(picture: &Picture) -> Vec<(String, f64, f64)> {
    let svg = picture.to_string();
    assert!(!svg.contains("NaN"));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    let number = |node: roxmltree::Node, name| node.attribute(name).unwrap().parse().unwrap();
    texts.map(|node| (node.text().unwrap_or("").to_owned(), number(node, "x"), number(node, "y"))).collect()
}

fn words(picture: &Picture) -> String {
    texts(picture).into_iter().map(|(text, ..)| text).collect()
}

/// The row and column, from 1, in which a text stands.
fn place_of(picture: &Picture, wanted: &str) -> (i32, i32) {
    let (_, x, y) = texts(picture).into_iter().find(|(text, ..)| text == wanted).unwrap();
    ((y / 60.0).floor() as i32 + 1, (x / 60.0).floor() as i32 + 1)
}

/// Every kind of clue that a Sudoku can have and that has no parts, each on cells of its usual shape.
fn one_of_each_kind() -> Vec<Clue> {
    let shape = |kind: &ClueKind| match kind {
        Sandwich(_) | XSum(_) | Skyscraper(_) | NumberedRoom(_) | HiddenSkyscraper(_) | FullRank(..) => {
            vec!["r2c1 r2c2 r2c3 r2c4 r2c5 r2c6 r2c7 r2c8 r2c9"]
        }
        Quadruple(_) | SumLoop(_) | EqualSums(_) => vec!["r1c1 r1c2 r2c1 r2c2"],
        LittleKiller(_) => vec!["r2c1 r1c2"],
        Clone => vec!["r1c1 r1c2"],
        _ => vec!["", "r1c1 r1c2 r1c3", "r1c1 r1c2"],
    };
    let suits = |clue: &Clue| Grid::builder(Family::Sudoku, 9, 9).clue(clue.clone()).build().is_ok();
    let placed = |kind: ClueKind| shape(&kind).into_iter().map(|names| clue(kind.clone(), names)).find(suits).unwrap();
    let is_simple = |kind: &ClueKind| !matches!(kind, AllOf(_) | AnyOf(_) | Exactly(..) | VisitsEveryPoint);
    let usual = [Cage(None), Arrow(1), WhiteDot(1), Xv(5)];
    ClueKind::every(2, &[1, 9], &[]).filter(is_simple).chain(usual).map(placed).collect()
}

#[test]
fn every_kind_of_clue_is_drawn_in_its_own_way() {
    let mut seen = HashSet::from([Picture::puzzle(&sudoku([])).to_string()]);
    for clue in one_of_each_kind() {
        let picture = Picture::puzzle(&sudoku([clue.clone()]));
        assert!(!words(&picture).contains("Rule:"), "{clue} was only spelled out");
        assert!(seen.insert(picture.to_string()), "{clue} looks like something else");
    }
}

#[test]
fn a_clue_with_no_usual_shape_is_spelled_out() {
    let odd_ones = [
        clue(Cage(Some(5)), "r1c1 r5c5"),
        clue(Less, "r1c1 r2c2"),
        clue(Thermometer, "r1c1 r1c3"),
        clue(Sandwich(5), "r1c2 r1c3"),
        clue(Quadruple(vec![1]), "r1c1 r1c2 r1c3 r1c4"),
        clue(NegativeXv, "r1c1 r1c2"),
        Not(Box::new(clue(Xv(5), "r1c1 r1c2"))).into(),
    ];
    for clue in odd_ones {
        assert!(words(&Picture::puzzle(&sudoku([clue.clone()]))).contains(&clue.to_string()), "{clue}");
    }
}

#[test]
fn numbers_stand_where_print_puts_them() {
    let column = "r9c3 r8c3 r7c3 r6c3 r5c3 r4c3 r3c3 r2c3 r1c3";
    let clues =
        [clue(Cage(Some(17)), "r5c4 r4c5 r5c5"), clue(Sandwich(21), column), clue(LittleKiller(13), "r1c8 r2c9")];
    let picture = Picture::puzzle(&sudoku(clues));
    assert_eq!(["17", "21", "13"].map(|text| place_of(&picture, text)), [(4, 5), (10, 3), (0, 7)]);
}

#[test]
fn a_list_of_the_odd_digits_is_drawn_as_an_odd_cell() {
    let drawn = |kind| Picture::puzzle(&sudoku([clue(kind, "r1c1")]));
    assert_eq!(drawn(Allowed(ValueSet::from_iter([1, 3, 5, 7, 9]))).body, drawn(Odd).body);
    assert!(words(&drawn(Allowed(ValueSet::from_iter([1, 3, 5, 7])))).contains("box.Small digits"));
}

#[test]
fn a_cage_label_steps_aside_for_a_quadruple() {
    let clues = [clue(Cage(Some(7)), "r2c2 r2c3"), clue(Quadruple(vec![1]), "r1c1 r1c2 r2c1 r2c2")];
    let (label, x, _) = texts(&Picture::puzzle(&sudoku(clues))).remove(0);
    assert!(label == "7" && x > 60.0 + 17.0 + 4.0, "{label} at {x}");
}

#[test]
fn the_pieces_of_a_region_share_a_letter() {
    let regions = vec![cells("r1c1 r2c2"), cells("r1c2 r2c1")];
    let grid = Grid::builder(Family::Sudoku, 2, 2).regions(regions).build().unwrap();
    assert!(words(&Picture::puzzle(&grid)).starts_with("ABBA"));
}

#[test]
fn overlapping_grids_are_named_by_their_corners() {
    let grid = Grid::builder(Family::Sudoku, 9, 12).grids(cells("r1c1 r1c4")).build().unwrap();
    assert!(words(&Picture::puzzle(&grid)).ends_with("top left at r1c1, r1c4."));
}

#[test]
fn a_kakuro_splits_its_black_cells() {
    let runs = [(3, "r2c2 r2c3"), (12, "r3c2 r3c3"), (4, "r2c2 r3c2"), (11, "r2c3 r3c3")];
    let black = cells("r1c1 r1c2 r1c3 r2c1 r3c1").into_iter();
    let builder = black.fold(Grid::builder(Family::Kakuro, 3, 3), GridBuilder::block);
    let grid = builder.clues(runs.map(|(sum, names)| clue(Cage(Some(sum)), names))).build().unwrap();
    let picture = Picture::solution(&grid, &Solution::new(vec![1, 2, 3, 9]));
    assert_eq!(["12", "11", "9"].map(|text| place_of(&picture, text)), [(3, 1), (1, 3), (3, 3)]);
}

#[test]
fn a_solution_shows_the_path_or_the_loop() {
    let hidato = Grid::builder(Family::Hidato, 2, 2).build().unwrap();
    assert!(Picture::solution(&hidato, &Solution::new(vec![1, 3, 4, 2])).body.contains("M30 30L90 90L90 30L30 90"));
    let slitherlink = Grid::builder(Family::Slitherlink, 1, 2).build().unwrap();
    let loop_ = Picture::solution(&slitherlink, &Solution::new(vec![1, 0, 1, 0, 1, 1, 0]));
    assert!(loop_.body.contains("\"M0 0L60 0M0 60L60 60M0 0L0 60M60 0L60 60\""));
}

#[test]
fn shading_links_and_circles_follow_the_lattice() {
    let board = |family| Grid::builder(family, 2, 2).given(Cell::new(0, 0), 1).given(Cell::new(0, 1), 2);
    let pearls = board(Family::Masyu).build().unwrap();
    let body = Picture::answer(&pearls, &Solution::new(vec![1, 0, 0, 1])).body;
    assert!(body.contains("\"M30 30L90 30M90 30L90 90\""), "{body}");
    assert!(
        body.contains(r##"cx="30" cy="30" r="21" fill="#fff""##)
            && body.contains(r##"cx="90" cy="30" r="21" fill="#111""##)
    );

    let numbers = board(Family::Hitori).given(Cell::new(1, 1), Givens::HIDDEN).build().unwrap();
    let picture = Picture::answer(&numbers, &Solution::new(vec![0, 1, 0, 0]));
    assert_eq!((words(&picture), place_of(&picture, "?")), ("12?".to_owned(), (2, 2)));
    assert!(picture.body.contains("\"M60 0h60v60h-60Z\" fill=\"#4a5568\""));
    assert!(picture.body.contains("fill=\"#fff\" font-weight=\"bold\">2<"), "a shaded number stays legible");
    assert!(words(&Picture::puzzle(&numbers)).contains("Shade cells"));
}

#[test]
fn a_custom_puzzle_shows_its_parts_as_text() {
    let lattice = Lattice::numbers(2, 2, -5..=5).without([Cell::new(1, 1)]);
    let mut puzzle = Puzzle::new("<genre>", &lattice);
    puzzle.clue(Cell::new(0, 1), 1, "</text><say>");
    puzzle.symbols(["<s>"]).given(Cell::new(0, 1), 1).label(Cell::new(1, 0), "<l>").rooms(vec![cells("r1c2 r2c1")]);
    let picture = Picture::solution(&puzzle.build().unwrap(), &Solution::new(vec![0, 5, 10]));
    assert_eq!(words(&picture), "-5<s>05<l></text><say>.");
    assert_eq!([place_of(&picture, "<s>"), place_of(&picture, "<l>")], [(1, 2), (2, 1)]);
    assert!(picture.body.contains(&outline(&cells("r1c2 r2c1"), 0.0)));
    assert!(picture.to_string().contains("<title>&lt;genre&gt;</title>"));
}

#[test]
fn an_outline_goes_round_holes_and_keeps_corners_apart() {
    assert_eq!(outline(&cells("r1c1 r1c2"), 5.0), "M115 5L115 55L5 55L5 5Z");
    assert_eq!(outline(&cells("r1c1 r1c2 r1c3 r2c1 r2c3 r3c1 r3c2 r3c3"), 5.0).matches('Z').count(), 2);
    assert_eq!(outline(&cells("r1c1 r2c2"), 5.0).matches('Z').count(), 2);
}

#[test]
fn countries_never_cover_each_other() {
    let hub = (1..30).map(|other| Clue::new(AllDifferent, [Cell::new(0, 0), Cell::new(0, other)]));
    for builder in [Grid::builder(Family::Map, 1, 40).clues(hub), Grid::builder(Family::Map, 1, 1)] {
        let grid = builder.build().unwrap();
        let places = super::map::layout(&grid);
        assert!((0..places.len()).all(|a| (0..a).all(|b| (places[a] - places[b]).length() > 55.0)));
        assert_eq!(texts(&Picture::puzzle(&grid))[0].0, "1");
    }
}

#[test]
fn a_title_an_author_and_a_colour_stay_text() {
    let builder = Grid::builder(Family::ColouredSudoku, 1, 1).name("</text><b>&\u{1}").author("\"]]>");
    let grid = builder.colours(["<i>".into()]).given_colour(Cell::new(0, 0), Some(1)).build().unwrap();
    let shown = words(&Picture::puzzle(&grid));
    assert!(["</text><b>&\u{fffd}", "by \"]]>", "<i>"].iter().all(|text| shown.contains(text)), "{shown}");
}

#[test]
fn a_gallery_is_one_document() {
    let pictures = ["A", "B", "C"].map(|caption| Picture::captioned(&sudoku([]), None, caption));
    assert_eq!(words(&Picture::gallery(&pictures)).replace("No digit repeats in a row, a column or a box.", ""), "ABC");
}

#[test]
fn fog_veils_the_puzzle_and_not_its_solution() {
    let fog = gridpuzzle_families::Fog::new(cells("r1c1"));
    let grid = Grid::builder(Family::LatinSquare, 2, 2).build().unwrap().with_fog(Some(fog));
    let veil = format!("<path d=\"{}\" fill=\"#4a5a70\"", super::board::squares(cells("r1c2 r2c1 r2c2")));
    assert!(Picture::puzzle(&grid).body.contains(&veil) && words(&Picture::puzzle(&grid)).contains("fog"));
    assert!(!Picture::solution(&grid, &Solution::new(vec![1, 2, 2, 1])).body.contains(&veil));
}
