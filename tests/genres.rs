//! Every pencil genre through the command line, and the page of the manual that shows them.

mod common;

use common::{pipe, run};
use gridpuzzle::{Family, Grid, Solver, Target, example, write};
use gridpuzzle_families::genre::Shape;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/genres.md");
/// What follows this line of the page is made here.
const MADE_BELOW: &str = "<!-- Made from the genres: UPDATE_DOCS=1 cargo test --test genres -->\n";

fn examples() -> Vec<Grid> {
    let mut families: Vec<Family> = Family::all().filter(|family| family.genre().shape == Shape::Rectangle).collect();
    families.sort_by_key(|family| family.genre().title.to_lowercase());
    families.into_iter().map(|family| example(family.name()).unwrap()).collect()
}

/// The puzzle without its heading, and its solution beside it.
fn pictures(grid: &Grid) -> String {
    let puzzle = grid.format_puzzle();
    let solution = grid.format_solution(&Solver::new().solve(grid).solutions[0]);
    let left: Vec<&str> = puzzle.lines().skip(1).collect();
    let right: Vec<&str> = solution.lines().collect();
    let width = left.iter().map(|line| line.chars().count()).max().unwrap() + 6;
    let line = |at: usize| format!("{:width$}{}", left.get(at).unwrap_or(&""), right.get(at).unwrap_or(&""));
    (0..left.len().max(right.len())).map(|at| line(at).trim_end().to_owned() + "\n").collect()
}

fn section(grid: &Grid) -> String {
    let genre = grid.genre();
    let quoted = |names: Vec<&str>| names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    let keys = |json: serde_json::Value| {
        quoted(json.as_object().unwrap().keys().map(String::as_str).filter(|&key| key != "family").collect())
    };
    let names = quoted([genre.name].iter().chain(genre.aliases).copied().collect());
    let puzzle = keys(serde_json::from_str(&write(grid, Target::Json).unwrap()).unwrap());
    let solution = keys(gridpuzzle::solution_json(grid, &Solver::new().solve(grid).solutions[0]));
    let link = quoted(genre.link.map_or(Vec::new(), |link| link.names.to_vec()));
    format!(
        "\n## {}\n\n{}\n\n```text\n{}```\n\n\
         | Family | Puzzle's keys | Solution's keys | On puzz.link |\n|---|---|---|---|\n\
         | {names} | {puzzle} | {solution} | {link} |\n",
        genre.title,
        grid.genre_rules(),
        pictures(grid),
    )
}

#[test]
fn the_page_of_genres_is_current() {
    let page = std::fs::read_to_string(PAGE).unwrap();
    let sections: String = examples().iter().map(section).collect();
    let current = format!("{}{MADE_BELOW}{sections}", page.split_once(MADE_BELOW).unwrap().0);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, &current).unwrap();
    }
    assert!(std::fs::read_to_string(PAGE).unwrap() == current, "docs/genres.md is out of date: {MADE_BELOW}");
}

#[test]
fn every_form_of_a_solution_checks_as_correct() {
    for grid in examples() {
        let name = grid.family().name();
        let drawing = grid.format_solution(&Solver::new().solve(&grid).solutions[0]);
        let [line, json] = ["line", "json"].map(|format| run(&["-e", name, "--format", format]).stdout);
        for answer in [drawing, line, json] {
            let checked = run(&["check", "-e", name, "--answer", &answer, "--format", "line"]);
            assert_eq!(checked.stdout, "correct\n", "{name}: {answer}");
        }
    }
}

#[test]
fn the_candidates_of_a_unique_puzzle_are_its_solution() {
    for grid in examples() {
        let name = grid.family().name();
        let lists = run(&["candidates", "-e", name, "--format", "line"]).stdout;
        assert_eq!(run(&["check", "-e", name, "--answer", &lists, "--format", "line"]).stdout, "correct\n", "{lists}");
        assert!(!run(&["candidates", "-e", name]).stdout.contains('?'), "{name}");
    }
}

#[test]
fn a_drawing_is_read_as_its_genre_or_refused() {
    for grid in examples() {
        let read = pipe(&grid.format_puzzle(), &["convert"]);
        if read.status == Some(0) {
            assert_eq!(read.stdout.trim_end(), write(&grid, Target::Json).unwrap());
        } else {
            read.assert_refused(&format!("{} drawing cannot be read back", grid.genre_title()));
        }
    }
    let drawn = run(&["generate", "--family", "hitori", "--size", "4", "--count", "2", "--seed", "1", "--solution"]);
    let solved = pipe(&drawn.stdout, &["--format", "json"]).records();
    assert_eq!(solved.len(), 2);
    assert!(solved.iter().all(|record| record["family"] == "hitori" && record["outcome"] == "unique"), "{solved:?}");
}
