//! `--format svg` and `--format html`. The pages' behaviour is tested in a browser, by `.ci/browser`.

mod common;

use common::{CLASHING, EMPTY, SOLUTION, UNIQUE, many_lines, pipe, run};

/// The contents of every `<text>` element, run together.
fn texts(document: &str) -> String {
    document.split("</text>").filter_map(|part| Some(part.rsplit_once("<text ")?.1.split_once('>')?.1)).collect()
}

#[test]
fn a_solve_draws_the_solution_and_convert_the_puzzle() {
    let solved = run(&["--str", UNIQUE, "--format", "svg"]);
    assert!(solved.status == Some(0) && solved.stdout.starts_with("<svg "));
    let rule = "No digit repeats in a row, a column or a box.";
    assert_eq!(texts(&solved.stdout), format!("{SOLUTION}{rule}"));
    assert_eq!(texts(&run(&["convert", "--str", UNIQUE, "--format", "svg"]).stdout), UNIQUE.replace('.', "") + rule);
}

#[test]
fn every_example_is_drawn_with_more_in_its_solution() {
    for name in gridpuzzle::example_names() {
        let puzzle = run(&["convert", "-e", name, "--format", "svg"]);
        let solved = run(&["-e", name, "--format", "svg"]);
        assert!(puzzle.stdout.ends_with("</svg>\n") && solved.stdout.len() > puzzle.stdout.len(), "{name}");
    }
}

#[test]
fn a_picture_gives_any_verdict_but_the_happy_one() {
    let none = run(&["--str", CLASHING, "--format", "svg"]);
    assert!(none.status == Some(1) && texts(&none.stdout).contains("no solution"));
    let many = run(&["--str", EMPTY, "--format", "html", "--max-solutions", "3"]);
    assert_eq!(many.stdout.matches("<svg ").count(), 3);
    assert!(texts(&many.stdout).contains("Solution 3. Multiple"));
}

#[test]
fn many_puzzles_make_one_document_for_any_number_of_threads() {
    let input = many_lines(20) + "bad line\n" + UNIQUE;
    let [one, four] = ["1", "4"].map(|threads| pipe(&input, &["convert", "--format", "svg", "-p", threads]));
    one.assert_refused(":21:");
    assert_eq!((one.stdout.matches("<svg ").count(), one.stdout.matches("<g ").count()), (1, 21));
    assert!(one.stdout == four.stdout);
}

#[test]
fn a_document_without_end_is_refused() {
    let endless = run(&["--str", EMPTY, "--format", "svg", "--max-solutions", "-1"]);
    let long = pipe(&"{\"givens\":[[0]]}\n".repeat(10_001), &["convert", "--format", "html"]);
    for refused in [endless, long] {
        refused.assert_refused("at most 10000 pictures");
        assert_eq!(refused.stdout, "");
    }
}
