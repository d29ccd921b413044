//! Puzzles of the user's own, as JSON.

use crate::support::*;
use gridpuzzle_families::{Cell, ClueKind, Grid, Key, Lattice, Layer, Puzzle, Solver};
use gridpuzzle_formats::{Target, read_answer, solution_json, write};
use gridpuzzle_model::constraint::*;
use gridpuzzle_model::{Automaton, Division, Graph, Lit, Number, Var};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;

/// Draws the parts of one puzzle.
struct Author<'a> {
    rng: &'a mut TestRng,
    lattice: Lattice,
    variables: Vec<Var>,
}

impl Author<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.rng.random_range(0..count)
    }

    fn number(&mut self) -> Number {
        self.below(6) as Number - 2
    }

    fn some<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(4)).map(|_| item(self)).collect()
    }

    fn variable(&mut self) -> Var {
        let index = self.below(self.variables.len());
        self.variables[index]
    }

    fn literal(&mut self) -> Lit {
        let variable = self.variable();
        let literal = match self.below(7) {
            0 => Lit::TRUE,
            1 => variable.within(self.number()..),
            2 => variable.within(..self.number()),
            3 => variable.within(self.number()..=self.number()),
            4 => variable.is(self.number()),
            _ => variable.into(),
        };
        if self.rng.random() { !literal } else { literal }
    }

    fn graph(&mut self) -> Graph {
        let lattice = self.lattice.clone();
        match self.below(4) {
            0 if lattice.has(Layer::Edges) || lattice.has(Layer::Links) => lattice.line_graph(),
            1 if lattice.layer_of(Key::Cell(cell("r1c1"))).is_some() => lattice.cell_graph(|it| !lattice.shaded(it)),
            2 => lattice.cell_graph(|_| self.literal()),
            _ => Graph::new([(); 3].map(|()| self.literal()), self.some(|it| (0, 1 + it.below(2), it.literal()))),
        }
    }

    fn division(&mut self) -> Division {
        let mut division = Division::new(self.graph());
        for node in self.some(|it| it.below(3)) {
            division = if self.rng.random() {
                division.size(node, self.number())
            } else {
                division.size(node, self.variable())
            };
        }
        if self.rng.random() {
            division = division.one_each(self.some(|it| it.below(3)));
        }
        if self.rng.random() { division.exact_borders() } else { division }
    }

    fn constraint(&mut self, depth: usize) -> Constraint {
        let least = self.below(3);
        let counts = least..=[least, least + 1, usize::MAX][self.below(3)];
        let part = |it: &mut Self| it.constraint(depth + 1);
        match self.below(if depth < 2 { 20 } else { 14 }) {
            0 => clause(self.some(Self::literal)),
            1 => count(self.some(Self::literal), counts),
            2 => count_in(self.some(Self::literal), self.some(|it| it.below(5))),
            3 => among(self.some(Self::variable), self.some(Self::number), counts),
            4 => all_different(self.some(Self::variable)),
            5 => sum(self.some(Self::variable), ..i64::from(self.number())),
            6 => linear(self.some(|it| (it.number().into(), it.variable())), -1..=i64::from(self.number().abs()) - 1),
            7 => table([self.variable(), self.variable()], self.some(|it| vec![it.number(), it.number()])),
            8 => {
                let transitions = self.some(|it| (it.below(2) as u32, 0..=it.number().abs(), it.below(2) as u32));
                accepted(self.some(Self::variable), Automaton::new(transitions, [1]))
            }
            9 => connected(self.graph()),
            10 => tree(self.graph()),
            11 => cycle(self.graph()),
            12 => path(self.graph(), self.rng.random::<bool>().then_some([2, 0])),
            13 => self.division().into(),
            14 => holding(self.some(part), counts),
            15 => all_of(self.some(part)),
            16 => any_of(self.some(part)),
            17 => !part(self),
            18 => implies(self.literal(), part(self)),
            _ => iff(self.literal(), part(self)),
        }
    }
}

fn random_puzzle(rng: &mut TestRng) -> Grid {
    let low = rng.random_range(-2..2);
    let lattices = [Lattice::numbers(2, 3, low..=low + 2), Lattice::shading(2, 3), Lattice::links(2, 3)];
    let first = &lattices[rng.random_range(0..3)];
    let whole = [first.clone(), first.with_edges(), first.with_links()][rng.random_range(0..3)].clone();
    let lattice = whole.without(rng.random::<bool>().then(|| Cell::new(1, rng.random_range(1..4))));
    let mut puzzle = Puzzle::new("Random “genre”", &lattice);
    let mut variables: Vec<Var> = lattice.keys().into_iter().map(|key| lattice.variable(key)).collect();
    variables.extend([puzzle.variable("z[1, 2]", 0..=1), puzzle.variable("-é", -3..=3)]);
    let mut author = Author { rng, lattice, variables };
    let has_clues = author.rng.random();
    for index in 0..1 + author.below(3) {
        let parts = author.some(|it| it.constraint(0));
        let mut saying =
            if has_clues { puzzle.clue(Cell::new(0, index), 2, "A… clue") } else { puzzle.say("<A> \"rule\"") };
        saying.each(parts);
    }
    if has_clues {
        puzzle.given(Cell::new(0, 0), 2).symbols(["white", "1"].into_iter().take(2 * author.below(2)));
    } else if author.lattice.has(Layer::Numbers) {
        puzzle.given(Cell::new(0, 1), low);
    }
    if author.rng.random() {
        puzzle.rooms(author.some(|_| Vec::new())).label(Cell::new(1, 0), "7").rules("# Prose");
    } else if author.rng.random() {
        puzzle.rooms(vec![vec![Cell::new(0, 1), Cell::new(0, 0)]]);
    }
    let builder = puzzle.build().unwrap().to_builder().name("Named");
    builder.clone().clue(ClueKind::VisitsEveryPoint).build().or_else(|_| builder.build()).unwrap()
}

#[test]
fn whatever_is_built_reads_back_and_other_formats_refuse_it() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut keys = BTreeSet::new();
    for _ in 0..500 {
        let puzzle = random_puzzle(&mut rng);
        let text = write(&puzzle, Target::Json).unwrap();
        assert!(grid(&text) == puzzle, "{text}");
        keys.extend(text.split("{\"").filter_map(|rest| Some(rest.split_once('"')?.0.to_owned())));
        for target in crate::round_trip::TARGETS {
            let refusal = write(&puzzle, target).unwrap_err().to_string();
            assert!(refusal.contains("the custom puzzle `Random “genre”`"), "{refusal}");
        }
    }
    let kinds = "clause count among all_different sum table accepted connected tree cycle path division holding all_of \
                 any_of not if iff cells nodes";
    assert_eq!(kinds.split(' ').find(|&kind| !keys.contains(kind)), None);
}

fn custom(more: Json, that: Json) -> String {
    let mut puzzle = json!({
        "family": "custom", "size": [2, 2], "answer": "numbers", "range": [-1, 2],
        "statements": [{"say": "Fine", "that": true}, {"say": "Mine", "that": that}],
    });
    puzzle.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    serde_json::to_string_pretty(&puzzle).unwrap()
}

#[test]
fn the_short_forms_mean_what_the_long_ones_do() {
    let holed = json!({"holes": ["r2c1"]});
    for (short, long) in [
        (json!({"all_different": ["r1c1:r2c2"]}), json!({"all_different": ["r1c1", "r1c2", "r2c2"]})),
        (json!({"clause": ["r1c2:r2c2 != 0"]}), json!({"clause": ["!r1c2=0", "!r2c2==0..0"]})),
        (json!(["r1c1<1", "r1c1>-1"]), json!(["r1c1<=0", "r1c1>=0"])),
        (
            json!({"tree": {"cells": "*=2"}}),
            json!({"tree": {"nodes": ["r1c1:r2c2=2"], "edges": [[0, 1], [1, 2, true]]}}),
        ),
    ] {
        assert_eq!(grid(custom(holed.clone(), short)), grid(custom(holed.clone(), long)));
    }
    let short = json!({"rooms": ["ab", ".b"], "givens": {"r1c2": -1}, "labels": [[5, null], [null, null]]});
    let long =
        json!({"rooms": [["r1c1"], ["r1c2", "r2c2"]], "givens": [[null, -1], [null, null]], "labels": {"r1c1": "5"}});
    assert_eq!(grid(custom(short, json!([]))), grid(custom(long, json!([]))));
}

#[test]
fn negative_numbers_are_written_and_read_as_they_are() {
    let puzzle =
        grid(custom(json!({"holes": ["r2c1"]}), json!(["r1c1=-1", "r1c2=0", {"sum": ["r1c1:r2c2"], "is": 1}])));
    let solution = &Solver::new().solve(&puzzle).solutions[0];
    let rows = solution_json(&puzzle, solution);
    assert_eq!(rows, json!({"values": [[-1, 0], [null, 2]]}));
    for text in [&rows.to_string(), "-1,0,2", "-1 0\n# 2", &puzzle.format_solution(solution)] {
        let values: Option<Vec<_>> = read_answer(&puzzle, text).unwrap().into_iter().collect();
        assert_eq!(values.unwrap(), solution.values(), "{text}");
    }
    assert!(read_answer(&puzzle, "-2 0 0").unwrap_err().to_string().contains("from -1 to 2"));
}

#[test]
fn a_fault_names_its_statement() {
    let deep = (0..100).fold(json!(true), |part, _| json!({"not": part}));
    for (that, cause) in [
        (json!("x=1"), "the puzzle has no variable `x`"),
        (json!("r3c1=1"), "the puzzle has no variable `r3c1`"),
        (json!({"count": ["h1c1"], "is": 1}), "the puzzle has no variable `h1c1`"),
        (json!("r1c1"), "expected a comparison"),
        (json!("r1c1=é"), "expected a literal"),
        (json!("r1c1>2147483647"), "expected a literal"),
        (json!({"lexicographic": []}), "the constraint `lexicographic` is not supported"),
        (json!({"clause": [], "strict": true}), "the key `strict` of"),
        (json!({"clause": [], "cycle": "line"}), "the key `cycle` of"),
        (json!({"cycle": "line"}), "the answer has no line"),
        (json!({"sum": ["r1c1"]}), "expected either \"is\", or \"min\" or \"max\""),
        (json!({"count": [], "min": 3, "max": 2}), "its range, 3 to 2, is empty"),
        (json!({"count": [], "is": -1}), "expected a whole number"),
        (json!({"sum": ["r1c1"], "weights": [i64::MAX], "min": 0}), "its sum could overflow"),
        (json!({"sum": ["r1c1"], "weights": [1, 2], "min": 0}), "expected 1 weights"),
        (json!({"all_different": ["r1c1:r9c9"]}), "expected a rectangle of the grid"),
        (json!({"table": ["r1c1"], "rows": [[1, 2]]}), "row 1 of its table has 2 values"),
        (json!({"tree": {"nodes": [true], "edges": [[0, 1]]}}), "it names a node that its graph"),
        (json!({"path": {"cells": "*=1"}, "ends": ["r1c1", "r5c5"]}), "expected a node of the graph"),
        (json!({"connected": {"cells": [true]}}), "expected 4 literals"),
        (deep, "constraints are nested more than 16 deep"),
    ] {
        let error = refused(custom(json!({}), that), &format!("statement 2 (\"Mine\"): {cause}"));
        assert!(error.line() > 10, "{error}");
    }
    let many = json!(vec![json!({"cycle": "line"}); 1_000]);
    let large = json!({"size": [200, 200], "answer": ["numbers", "edges"]});
    refused(custom(large, many), "(\"Mine\"): the statements list more than 4000000 entries");
}

#[test]
fn other_faults_are_errors_too() {
    for (more, cause) in [
        (json!({"size": [2, 1_000_000]}), "the limit of 200"),
        (json!({"answer": ["edges", "links"]}), "at most one of edges and links"),
        (json!({"answer": "shading"}), "the key `range`"),
        (json!({"range": [3, 2]}), "the empty range 3 to 2"),
        (json!({"variables": {"x": [1, 0]}}), "\"x\" has the empty range"),
        (json!({"variables": {"x=1": [0, 1]}}), "needs a name of its own"),
        (json!({"holes": ["r3c3"]}), "a cell of the grid"),
        (json!({"holes": ["r1c1"], "givens": {"r1c1": 1}}), "r1c1 is not a cell of the grid"),
        (json!({"givens": [[1]]}), "expected 2 rows of 2"),
        (json!({"givens": {"r1c1": 3}}), "r1c1 holds 3, outside -1 to 2"),
        (json!({"rooms": ["ab"]}), "expected 2 rows of 2"),
        (json!({"toroidal": true}), "the key `toroidal`"),
    ] {
        refused(custom(more, json!([])), cause);
    }
}
