//! The graph rules, through the harness, against definitions that share no code with them.

use super::Dice;
use super::harness::{Case, Statement, Test, Variable, check, random_literal};
use crate::rules::{Cardinality, Clause, Connected, Cycle, Division, Graph, NoCycle, Path, Tree};
use crate::{Config, Constraint, Int, Lit, Model, ModelError, Search, Strategy, Value};
use std::collections::BTreeSet;

/// What a literal of a graph means.
#[derive(Clone)]
enum Meaning {
    True,
    /// This variable is 1.
    Own(usize),
    Test(Test),
}

impl Meaning {
    fn holds(&self, values: &[i64]) -> bool {
        match self {
            Self::True => true,
            Self::Own(variable) => values[*variable] == 1,
            Self::Test(test) => test.holds(values),
        }
    }
}

/// The plain meaning of a graph.
struct Shape {
    nodes: Vec<Meaning>,
    edges: Vec<(usize, usize, Meaning)>,
}

impl Shape {
    fn nodes(&self, values: &[i64]) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].holds(values)).collect()
    }

    /// The edges between present nodes whose own literal has this truth.
    fn edges(&self, values: &[i64], truth: bool) -> Vec<[usize; 2]> {
        let edges = self.edges.iter().filter(|(.., edge)| edge.holds(values) == truth).map(|&(a, b, _)| [a, b]);
        edges.filter(|ends| ends.iter().all(|&end| self.nodes[end].holds(values))).collect()
    }
}

fn component(start: usize, edges: &[[usize; 2]]) -> BTreeSet<usize> {
    let mut nodes = BTreeSet::from([start]);
    while let Some(ends) = edges.iter().find(|[a, b]| nodes.contains(a) != nodes.contains(b)) {
        nodes.extend(ends);
    }
    nodes
}

fn is_connected(nodes: &[usize], edges: &[[usize; 2]]) -> bool {
    nodes.first().is_none_or(|&first| component(first, edges).len() == nodes.len())
}

/// Where a walk from `start` ends if it uses every edge and comes to no node twice, unless to the start at its end.
fn walk(start: usize, edges: &[[usize; 2]]) -> Option<usize> {
    let mut unwalked = edges.to_vec();
    let mut visited = vec![start];
    loop {
        let node = visited[visited.len() - 1];
        let [a, b] = unwalked.swap_remove(unwalked.iter().position(|ends| ends.contains(&node))?);
        let next = a + b - node;
        if visited[usize::from(unwalked.is_empty())..].contains(&next) {
            return None;
        }
        if unwalked.is_empty() {
            return Some(next);
        }
        visited.push(next);
    }
}

fn grid(rows: usize, columns: usize) -> Vec<[usize; 2]> {
    let across = (0..rows * columns).filter(|cell| cell % columns > 0).map(|cell| [cell - 1, cell]);
    across.chain((columns..rows * columns).map(|cell| [cell - columns, cell])).collect()
}

/// Which elements of a random graph have literals.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Nodes,
    Edges,
    Both,
}

/// A grid or a multigraph. Mostly the elements get a variable each while those last; otherwise any literals.
fn random_graph(dice: &mut Dice, model: &mut Model, ints: &[Int], open: Open) -> (Graph, Shape) {
    let (rows, columns) = if open == Open::Nodes { [(3, 3), (2, 5)][dice.below(2)] } else { (2, 3) };
    let count = rows * columns;
    let all: Vec<usize> = (0..count).collect();
    let mut pairs = if dice.one_in(2) { grid(rows, columns) } else { Vec::new() };
    while pairs.len() < count + 3 {
        let ends = dice.some(&all, 2, 2);
        pairs.push([ends[0], ends[1]]);
    }
    let odds_of_any = if dice.one_in(3) { 2 } else { 30 };
    let mut unused = 0..ints.len();
    let mut literal = |is_open: bool| {
        if !is_open || open == Open::Both && dice.one_in(3) {
            return (Lit::TRUE, Meaning::True);
        }
        match unused.next() {
            Some(variable) if !dice.one_in(odds_of_any) => {
                (model.literal(ints[variable], [1..=1]), Meaning::Own(variable))
            }
            _ => {
                let (lit, test) = random_literal(dice, model, ints);
                (lit, Meaning::Test(test))
            }
        }
    };
    let (node_lits, nodes) = all.iter().map(|_| literal(open != Open::Edges)).unzip();
    let edge = |[a, b]: [usize; 2]| {
        let (lit, meaning) = literal(open != Open::Nodes);
        ((a, b, lit), (a, b, meaning))
    };
    let (edge_lits, edges) = pairs.into_iter().map(edge).unzip();
    (Graph::new(node_lits, edge_lits), Shape { nodes, edges })
}

fn any_graph(dice: &mut Dice, model: &mut Model, ints: &[Int]) -> (Graph, Shape) {
    let open = [Open::Nodes, Open::Edges, Open::Both][dice.below(3)];
    random_graph(dice, model, ints, open)
}

type Recipe = fn(&mut Dice, &mut Model, &[Int]) -> Vec<Statement>;

fn case(dice: &mut Dice, recipe: Recipe) -> Case {
    let variable = |_| match dice.below(16) {
        0 => Variable::of([0, 1, 2]),
        1 => Variable::of([1]),
        2 => Variable::of([0]),
        _ => Variable::of([0, 1]),
    };
    let variables = (0..9).map(variable).collect();
    Case { lowest: Value::from(dice.one_in(6)), variables, recipe }
}

#[test]
fn connected_agrees_with_its_definition() {
    check(200, |dice| {
        case(dice, |dice, model, ints| {
            let (graph, shape) = any_graph(dice, model, ints);
            let holds = move |values: &[i64]| is_connected(&shape.nodes(values), &shape.edges(values, true));
            vec![Statement::new(Connected::new(graph), holds)]
        })
    });
}

#[test]
fn few_connected_nodes_agree_with_their_definition() {
    check(100, |dice| {
        let recipe: Recipe = |dice, model, ints| {
            let (graph, shape) = random_graph(dice, model, ints, Open::Nodes);
            let counted: Vec<Lit> = ints.iter().map(|&int| model.literal(int, [1..=1])).collect();
            let most = 2 + dice.below(2);
            let is_few = move |values: &[i64]| values[..10].iter().sum::<i64>() <= most as i64;
            let holds = move |values: &[i64]| is_connected(&shape.nodes(values), &shape.edges(values, true));
            vec![
                Statement::new(Cardinality::new(counted, 0..=most), is_few),
                Statement::new(Connected::new(graph), holds),
            ]
        };
        Case { lowest: Value::from(dice.one_in(6)), variables: vec![Variable::of([0, 1]); 10], recipe }
    });
}

#[test]
fn a_few_connected_nodes_cut_off_a_corner_of_a_large_grid_without_a_long_search() {
    // Seven connected cells can fence in nine only as a 3x3 square in the corner.
    const SIDE: usize = 16;
    let mut model = Model::new(0);
    let (nodes, graph) = open_nodes(&mut model, SIDE);
    let mut division = Division::new(graph).one_each(vec![0, 8 * SIDE + 8]);
    for (anchor, size) in [(0, 9), (8 * SIDE + 8, (SIDE * SIDE - 9 - 7) as i64)] {
        model.post(Clause::new([nodes[anchor]]));
        division = division.size(anchor, model.integer(size..=size));
    }
    model.post(division);
    let edges = grid(SIDE, SIDE).into_iter().map(|[a, b]| (a, b, Lit::TRUE)).collect();
    model.post(Connected::new(Graph::new(nodes.iter().map(|&node| !node).collect(), edges)));
    let summary = Search::new().max_conflicts(Some(3000)).count(model).unwrap();
    assert!(summary.complete);
    assert_eq!(summary.count, 1);
}

#[test]
fn tree_agrees_with_its_definition() {
    check(200, |dice| {
        case(dice, |dice, model, ints| {
            let (graph, shape) = any_graph(dice, model, ints);
            vec![Statement::new(Tree::new(graph), move |values| {
                let nodes = shape.nodes(values);
                let edges = shape.edges(values, true);
                let is_needed = |edge: usize| !is_connected(&nodes, &[&edges[..edge], &edges[edge + 1..]].concat());
                is_connected(&nodes, &edges) && (0..edges.len()).all(is_needed)
            })]
        })
    });
}

#[test]
fn no_cycle_agrees_with_its_definition() {
    check(200, |dice| {
        case(dice, |dice, model, ints| {
            let (graph, shape) = any_graph(dice, model, ints);
            vec![Statement::new(NoCycle::new(graph), move |values| {
                let edges = shape.edges(values, true);
                edges.iter().enumerate().all(|(earlier, [a, b])| !component(*a, &edges[..earlier]).contains(b))
            })]
        })
    });
}

#[test]
fn cycle_agrees_with_its_definition() {
    check(200, |dice| {
        case(dice, |dice, model, ints| {
            let (graph, shape) = any_graph(dice, model, ints);
            vec![Statement::new(Cycle::new(graph), move |values| {
                let edges = shape.edges(values, true);
                edges.first().is_some_and(|&[start, _]| walk(start, &edges) == Some(start))
            })]
        })
    });
}

#[test]
fn path_agrees_with_its_definition() {
    check(200, |dice| {
        case(dice, |dice, model, ints| {
            let (graph, shape) = any_graph(dice, model, ints);
            let pair = dice.some(&[0, 1, 2, 3, 4, 5], 2, 2);
            let ends = dice.one_in(2).then_some([pair[0], pair[1]]);
            vec![Statement::new(Path::new(graph, ends), move |values| {
                let edges = shape.edges(values, true);
                match ends {
                    Some([start, end]) => walk(start, &edges) == Some(end),
                    None => (0..shape.nodes.len()).any(|start| walk(start, &edges).is_some_and(|end| end != start)),
                }
            })]
        })
    });
}

/// The last two variables are sizes. Other sizes are constants, which the model holds as further variables.
fn division(dice: &mut Dice, model: &mut Model, ints: &[Int], is_anchored: bool) -> Vec<Statement> {
    let (graph, shape) = if dice.one_in(8) { any_graph(dice, model, ints) } else { any_graph(dice, model, &ints[..8]) };
    let all: Vec<usize> = (0..shape.nodes.len()).collect();
    let mut rule = Division::new(graph);
    let anchors = is_anchored.then(|| dice.some(&all, 1, 3));
    if let Some(anchors) = &anchors {
        rule = rule.one_each(anchors.clone());
    }
    let has_exact_borders = dice.one_in(3);
    if has_exact_borders {
        rule = rule.exact_borders();
    }
    let mut sized = anchors.clone().unwrap_or_default();
    sized.retain(|_| !dice.one_in(5));
    if !is_anchored || dice.one_in(5) {
        sized.extend((0..1 + dice.below(4)).map(|_| dice.below(all.len())));
    }
    let mut sizes = Vec::new();
    for node in sized {
        let constant = 1 + dice.below(5) as i64;
        let variable = (!dice.one_in(3)).then(|| ints.len() - 1 - dice.below(2));
        rule = rule.size(node, variable.map_or_else(|| model.integer(constant..=constant), |index| ints[index]));
        sizes.push((node, variable, constant));
    }
    vec![Statement::new(rule, move |values| {
        let edges = shape.edges(values, true);
        let is_right = |node: usize| {
            let component = component(node, &edges);
            let count = component.len() as i64;
            let mut sizes = sizes.iter().filter(|&&(sized, ..)| sized == node);
            let mut borders = shape.edges(values, false).into_iter().filter(|_| has_exact_borders);
            sizes.all(|&(_, variable, constant)| variable.map_or(constant, |index| values[index]) == count)
                && anchors.iter().all(|anchors| anchors.iter().filter(|anchor| component.contains(anchor)).count() == 1)
                && borders.all(|[a, b]| !(component.contains(&a) && component.contains(&b)))
        };
        shape.nodes(values).into_iter().all(is_right)
    })]
}

fn with_sizes(dice: &mut Dice, recipe: Recipe) -> Case {
    let mut case = case(dice, recipe);
    case.variables.truncate(8);
    for _ in 0..2 {
        let mut size = Variable::of(dice.some(&[0, 1, 2, 2, 3, 3, 4, 5, 6], 2, 3));
        if dice.one_in(4) {
            // Its blocks meet between 2 and 3.
            size.range = -60..=70;
        }
        case.variables.push(size);
    }
    case
}

#[test]
fn division_by_sizes_agrees_with_its_definition() {
    check(150, |dice| with_sizes(dice, |dice, model, ints| division(dice, model, ints, false)));
}

#[test]
fn division_by_anchors_agrees_with_its_definition() {
    check(300, |dice| with_sizes(dice, |dice, model, ints| division(dice, model, ints, true)));
}

fn flags(model: &mut Model, count: usize) -> Vec<Lit> {
    let flag = |_| {
        let variable = model.variable(0..=1);
        model.literal(variable, [1..=1])
    };
    (0..count).map(flag).collect()
}

/// A grid of this side, with a variable for each node.
fn open_nodes(model: &mut Model, side: usize) -> (Vec<Lit>, Graph) {
    let nodes = flags(model, side * side);
    let edges = grid(side, side).into_iter().map(|[a, b]| (a, b, Lit::TRUE)).collect();
    (nodes.clone(), Graph::new(nodes, edges))
}

/// Nodes that are always present, with a variable for each edge.
fn open_edges(model: &mut Model, nodes: usize, pairs: Vec<[usize; 2]>) -> Graph {
    let edges = flags(model, pairs.len()).into_iter().zip(pairs).map(|(edge, [a, b])| (a, b, edge));
    Graph::new(vec![Lit::TRUE; nodes], edges.collect())
}

/// Counts with each search, verifying reasons on the way.
fn assert_count(expected: u64, build: impl Fn(&mut Model) -> Constraint) {
    for strategy in [Strategy::Light, Strategy::Learning] {
        let mut model = Model::new(0);
        let constraint = build(&mut model);
        model.post(constraint);
        let summary = Search::new().config(Config::for_tests()).strategy(strategy).count(model).unwrap();
        assert_eq!(summary.count, expected, "{strategy:?}");
    }
}

#[test]
fn grids_have_their_known_counts() {
    // The connected sets of cells, with the empty one.
    assert_count(11_507, |model| Connected::new(open_nodes(model, 4).1).into());
    // Spanning trees, cycles, and self-avoiding walks between opposite corners.
    assert_count(192, |model| Tree::new(open_edges(model, 9, grid(3, 3))).into());
    assert_count(213, |model| Cycle::new(open_edges(model, 16, grid(4, 4))).into());
    assert_count(184, |model| Path::new(open_edges(model, 16, grid(4, 4)), Some([0, 15])).into());
    // A ring of six has only one cycle.
    assert_count(63, |model| {
        NoCycle::new(open_edges(model, 6, Vec::from_iter((0..6).map(|at| [at, (at + 1) % 6])))).into()
    });
    // The ways to cut a 4x4 square into tetrominoes.
    assert_count(117, |model| {
        let four = model.integer(4..=4);
        let division = Division::new(open_edges(model, 16, grid(4, 4))).exact_borders();
        (0..16).fold(division, |division, node| division.size(node, four)).into()
    });
}

#[test]
fn anchored_regions_on_a_larger_grid_agree_with_brute_force() {
    let pairs = grid(4, 4);
    for seed in 0..12 {
        let mut dice = Dice::new(seed);
        let anchors = dice.some(&Vec::from_iter(0..16), 1, 3);
        let sizes: Vec<usize> = anchors.iter().map(|_| 2 + dice.below(12 / anchors.len())).collect();
        let is_solution = |&set: &u32| {
            let has = |node: usize| set >> node & 1 == 1;
            if set.count_ones() as usize != sizes.iter().sum() || !anchors.iter().all(|&anchor| has(anchor)) {
                return false;
            }
            let edges = |side| Vec::from_iter(pairs.iter().copied().filter(|ends| ends.map(has) == [side; 2]));
            let regions: Vec<_> = anchors.iter().map(|&anchor| component(anchor, &edges(true))).collect();
            regions.iter().map(BTreeSet::len).eq(sizes.iter().copied())
                && BTreeSet::from_iter(&regions).len() == anchors.len()
                && is_connected(&Vec::from_iter((0..16).filter(|&node| !has(node))), &edges(false))
        };
        assert_count((0..1 << 16).filter(is_solution).count() as u64, |model| {
            let (nodes, graph) = open_nodes(model, 4);
            let mut division = Division::new(graph.clone()).one_each(anchors.clone());
            for (&anchor, &size) in anchors.iter().zip(&sizes) {
                model.post(Clause::new([nodes[anchor]]));
                division = division.size(anchor, model.integer(size as i64..=size as i64));
            }
            model.post(division);
            let edges = pairs.iter().map(|&[a, b]| (a, b, Lit::TRUE)).collect();
            Connected::new(Graph::new(nodes.iter().map(|&node| !node).collect(), edges)).into()
        });
    }
}

#[test]
fn more_anchors_than_colours_are_told_apart() {
    // Two hubs, each with an edge to every anchor. Apart, each picks an anchor; joined, one or both pick the same.
    const ANCHORS: usize = 66;
    assert_count((ANCHORS * ANCHORS + 3 * ANCHORS) as u64, |model| {
        let spokes = (0..ANCHORS).flat_map(|anchor| [[anchor, ANCHORS], [anchor, ANCHORS + 1]]);
        let graph = open_edges(model, ANCHORS + 2, spokes.chain([[ANCHORS, ANCHORS + 1]]).collect());
        Division::new(graph).one_each((0..ANCHORS).collect()).into()
    });
}

#[test]
fn a_graph_with_no_nodes_is_connected_and_has_no_cycle() {
    let empty = || Graph::new(Vec::new(), Vec::new());
    assert_count(1, |_| Connected::new(empty()).into());
    assert_count(1, |_| Tree::new(empty()).into());
    assert_count(1, |_| NoCycle::new(empty()).into());
    assert_count(1, |_| Division::new(empty()).one_each(Vec::new()).into());
    assert_count(0, |_| Cycle::new(empty()).into());
    assert_count(0, |_| Path::new(empty(), None).into());
}

#[test]
fn bad_graphs_are_errors() {
    let graph = |a, b| Graph::new(vec![Lit::TRUE; 2], vec![(a, b, Lit::TRUE)]);
    let foreign = flags(&mut Model::new(0), 50)[49];
    let faults = || -> Vec<(Constraint, &str)> {
        vec![
            (Connected::new(graph(0, 2)).into(), "does not have"),
            (Tree::new(graph(usize::MAX, 0)).into(), "does not have"),
            (NoCycle::new(graph(0, 2)).into(), "does not have"),
            (Cycle::new(graph(1, 1)).into(), "to itself"),
            (Path::new(graph(0, 1), Some([1, 1])).into(), "two different nodes"),
            (Path::new(graph(0, 1), Some([0, 2])).into(), "two different nodes"),
            (Division::new(graph(0, 1)).one_each(vec![2]).into(), "a division names"),
            (Connected::new(Graph::new(vec![foreign], Vec::new())).into(), "another model"),
            (Cycle::new(Graph::new(vec![Lit::TRUE; 2], vec![(0, 1, foreign)])).into(), "another model"),
        ]
    };
    for is_reified in [false, true] {
        for (constraint, words) in faults() {
            let mut model = Model::new(0);
            if is_reified {
                model.reify(constraint);
            } else {
                model.post(constraint);
            }
            let fault: ModelError = Search::new().count(model).unwrap_err();
            assert!(fault.to_string().contains(words), "{fault}");
        }
    }
}
