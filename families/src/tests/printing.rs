//! What a pencil puzzle prints: the faults that are refused, and the names that are read back.

use crate::genre::{Arrow, Direction, Givens, NumberList};
use crate::{Cell, Family, Grid, GridBuilder, Key, Side, Spot, Value};

fn blank(family: Family) -> GridBuilder {
    Grid::builder(family, 2, 3)
}

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

#[track_caller]
fn assert_refused(builder: GridBuilder, message: &str) {
    assert_eq!(builder.build().unwrap_err().to_string(), message);
}

#[test]
fn a_mark_must_be_at_one_of_its_genres_spots() {
    let marked = |family, spot: &str, numbers: &[Value]| blank(family).mark(spot.parse().unwrap(), numbers);
    let spots: [(Family, &[Value], &str, &str); 6] = [
        (Family::Nonogram, &[1], "top3 left2", "top4 left3 bottom1 right1 p1c1 r1c1"),
        (Family::Tents, &[1], "top1 left2", "left3 right1"),
        (Family::EasyAsAbc, &[1], "top3 bottom3 left2 right2", "bottom4 right3"),
        (Family::Slant, &[1], "p1c1 p3c4", "p4c1 p1c5 top1 r1c1"),
        (Family::Galaxies, &[], "r2c3 r1c1+r1c2 r1c2+r2c3", "r3c1 r2c3+r2c4 r1c1+r1c3 r1c2+r1c1 r1c2+r2c1 p1c1"),
        (Family::Akari, &[1], "", "top1 p1c1 r1c1"),
    ];
    for (family, numbers, right, wrong) in spots {
        for spot in right.split_whitespace() {
            let grid = marked(family, spot, numbers).build().unwrap();
            assert_eq!(grid.mark(spot.parse().unwrap()), Some(numbers));
        }
        for spot in wrong.split_whitespace() {
            assert_refused(marked(family, spot, numbers), &format!("a {family} of this size has no mark at {spot}"));
        }
    }
}

#[test]
fn a_mark_must_have_its_genres_numbers() {
    let faults: [(Family, &str, &[Value], &str); 9] = [
        (Family::Nonogram, "top1", &[1, 0], "the list at top1 has a 0; a line with no run has an empty list"),
        (Family::Nonogram, "top1", &[1; 201], "the list at top1 has more than 200 numbers"),
        (Family::Tents, "left1", &[], "left1 needs one number"),
        (Family::Tents, "left1", &[1, 1], "left1 needs one number"),
        (Family::Tents, "left1", &[4], "left1 has 4, outside 0 to 3"),
        (Family::EasyAsAbc, "right2", &[0], "right2 has 0, outside 1 to 3"),
        (Family::EasyAsAbc, "right2", &[4], "right2 has 4, outside 1 to 3"),
        (Family::Slant, "p2c2", &[5], "p2c2 has 5, outside 0 to 4"),
        (Family::Galaxies, "r1c1", &[1], "the dot at r1c1 cannot have a number"),
    ];
    for (family, spot, numbers, message) in faults {
        assert_refused(blank(family).mark(spot.parse().unwrap(), numbers), message);
    }
}

#[test]
fn a_given_must_be_one_of_its_genres() {
    for (family, value, fault) in [
        (Family::Akari, 5, "outside 0 to 4"),
        (Family::Hashi, 9, "outside 0 to 8"),
        (Family::Shikaku, 0, "outside 1 to 40000"),
        (Family::YinYang, 3, "outside 1 to 2"),
        (Family::EasyAsAbc, 4, "outside 0 to 3"),
        (Family::Lits, 1, "which is no clue of a lits"),
        (Family::Tapa, 21, "which is no clue of a tapa"),
        (Family::Yajilin, 3, "which is no clue of a yajilin"),
    ] {
        assert_refused(blank(family).given(Cell::new(0, 1), value), &format!("r1c2 holds {value}, {fault}"));
    }
}

#[test]
fn rooms_must_cover_the_grid_once() {
    let with_rooms = |family, rooms: &[&str]| blank(family).regions(rooms.iter().map(|room| cells(room)).collect());
    let top = "r1c1 r1c2 r1c3";
    let bottom = "r2c1 r2c2 r2c3";
    assert_refused(with_rooms(Family::Lits, &[top, "r2c1 r2c3"]), "r2c2 is in no room");
    assert_refused(with_rooms(Family::Lits, &[]), "r1c1 is in no room");
    assert_refused(with_rooms(Family::Lits, &[top, bottom, ""]), "a room has no cells");
    assert_refused(with_rooms(Family::Lits, &[top, "r1c3"]), "region 2 names r1c3, which already has a region");
    assert_refused(with_rooms(Family::Lits, &[top, "r3c1"]), "region 2 names r3c1, which is not in the grid");
    assert_refused(with_rooms(Family::Cave, &[top, bottom]), "a cave has no regions");

    let shuffled = with_rooms(Family::Lits, &[bottom, "r1c3 r1c1 r1c2"]).build().unwrap();
    assert_eq!(shuffled.custom_regions().unwrap(), [cells(top), cells(bottom)]);
    let whole = blank(Family::Lits).build().unwrap();
    assert_eq!(whole.custom_regions().unwrap(), [[cells(top), cells(bottom)].concat()]);
}

#[test]
fn a_parameter_must_be_in_its_range() {
    assert_refused(blank(Family::StarBattle).parameter(0), "the stars must be 1 to 50, not 0");
    assert_refused(blank(Family::EasyAsAbc).parameter(27), "the letters must be 1 to 26, not 27");
    assert_refused(blank(Family::Tapa).parameter(1), "the rules of a tapa depend on no number");
    let usual = [Family::StarBattle, Family::EasyAsAbc, Family::Tapa].map(|it| blank(it).build().unwrap().parameter());
    assert_eq!(usual, [Some(2), Some(3), None]);
}

#[test]
fn spots_are_read_from_their_names() {
    let cell = Cell::new(1, 2);
    for (spot, name) in [
        (Spot::Outside(Side::Top, 0), "top1"),
        (Spot::Outside(Side::Bottom, 1), "bottom2"),
        (Spot::Outside(Side::Left, 2), "left3"),
        (Spot::Outside(Side::Right, 199), "right200"),
        (Spot::Point(cell), "p2c3"),
        (Spot::Between(cell, cell), "r2c3"),
        (Spot::Between(cell, Cell::new(2, 3)), "r2c3+r3c4"),
    ] {
        assert_eq!(spot.to_string(), name);
        assert_eq!(name.parse(), Ok(spot));
    }
    for name in ["", "top", "left0", "left70000", "p0c1", "p1", "r1c1+", "r1c1+r1c2+r1c3", "é"] {
        assert!(name.parse::<Spot>().is_err(), "{name}");
    }
}

#[test]
fn bridges_are_read_from_their_names() {
    let islands = cells("r1c1 r1c2 r1c5 r2c1 r4c2");
    let builder = islands.iter().fold(Grid::builder(Family::Hashi, 4, 5), |builder, &cell| builder.given(cell, 1));
    let keys = builder.build().unwrap().keys();
    let names: Vec<String> = keys.iter().map(Key::to_string).collect();
    assert_eq!(names, ["r1c1-r1c2", "r1c1-r2c1", "r1c2-r1c5", "r1c2-r4c2"]);
    assert!(names.iter().map(|name| name.parse::<Key>().unwrap()).eq(keys));
    assert_eq!("r1c5-r1c2".parse(), Ok(Key::Bridge(islands[1], islands[2])));
    for name in ["r1c1-r1c1", "r1c1-r3c3", "r1c1-"] {
        assert!(name.parse::<Key>().is_err(), "{name}");
    }
}

/// Checks that every given with a name is read back from it, and returns how many have one.
fn count_names(givens: &Givens) -> usize {
    let named = (0..=Value::MAX).filter_map(|value| Some((value, givens.name(value)?)));
    named.inspect(|(value, name)| assert_eq!(givens.named(name), Some(*value), "{name}")).count()
}

#[test]
fn lists_are_read_from_their_names() {
    // A lone 0, and the ways to choose one to four of nine symbols with repeats.
    assert_eq!(count_names(&Givens::Lists), 1 + 9 + 45 + 165 + 495);
    let list = NumberList::new([None, Some(3), Some(1)]).unwrap();
    assert!(list.numbers().eq([Some(1), Some(3), None]));
    assert_eq!(NumberList::unpack(list.pack()), Some(list));
    assert_eq!(Givens::Lists.name(list.pack()).unwrap(), "1 3 ?");
    assert_eq!(Givens::Lists.named("? 3 1"), Some(list.pack()));
    for name in ["", "9", "0 1", "0 ?", "1 1 1 1 1", "12", "x"] {
        assert_eq!(Givens::Lists.named(name), None, "{name}");
    }
}

#[test]
fn arrows_are_read_from_their_names() {
    // In each direction 0 to 998 and a `?`, and also a `?` with no arrow.
    assert_eq!(count_names(&Givens::Arrows), 4 * 1000 + 1);
    for (direction, count, name) in [
        (Direction::Up, Some(0), "0^"),
        (Direction::Down, None, "?v"),
        (Direction::Left, Some(998), "998<"),
        (Direction::Right, Some(2), "2>"),
    ] {
        let arrow = Arrow { direction, count };
        assert_eq!(Givens::Arrows.name(arrow.pack().unwrap()).unwrap(), name);
        assert_eq!(Givens::Arrows.named(name).and_then(Arrow::unpack), Some(arrow));
    }
    for name in ["", ">", "2", "999>", "2>>", "é>", "2é"] {
        assert_eq!(Givens::Arrows.named(name), None, "{name}");
    }
}

#[test]
fn rules_that_would_not_fit_in_memory_are_refused() {
    let huge = |family| Grid::builder(family, 200, 200);
    let diagonal = || (0..200).map(|at| Cell::new(at, at));
    let rows = (0..200).map(|row| (0..200).map(|column| Cell::new(row, column)).collect()).collect();
    assert_refused(huge(Family::Fillomino), "a cell could hold 40000, past the limit of 4096");
    for builder in [
        Grid::builder(Family::Lits, 30, 30),
        Grid::builder(Family::Shikaku, 40, 40).given(Cell::new(20, 20), Givens::HIDDEN),
        diagonal().fold(huge(Family::Shikaku), |builder, cell| builder.given(cell, Givens::HIDDEN)),
        diagonal().fold(huge(Family::Galaxies), |builder, cell| builder.mark(Spot::Between(cell, cell), &[])),
        huge(Family::Kurodoko).givens(&vec![399; 40_000]),
        huge(Family::RippleEffect).regions(rows),
        huge(Family::Akari),
    ] {
        assert!(builder.build().unwrap_err().to_string().ends_with("pass the limit of 4000000 literals"));
    }
}
