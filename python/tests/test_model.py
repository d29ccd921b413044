import itertools
import pickle
from xml.etree import ElementTree

import pytest

import gridpuzzle as gp
from gridpuzzle import model
from gridpuzzle.model import Automaton, Division, Graph, Lattice, Puzzle

VALUES = range(-1, 3)
ROW = Lattice.numbers(1, 3, VALUES)
A, B, C = VARIABLES = ROW.numbers_at(ROW.cells())
POSITIVE = [variable > 0 for variable in VARIABLES]


def stated(lattice, *constraints):
    puzzle = Puzzle("Test", lattice)
    puzzle.say("Mine").each(constraints)
    return puzzle.build()


def positives(*values):
    return sum(value > 0 for value in values)


@pytest.mark.parametrize(
    ("constraint", "meaning"),
    [
        ((A < 1) & (B >= 1) & (C != 2), lambda a, b, c: a < 1 and b >= 1 and c != 2),
        ((A == -1) | ~(B <= 0) | False, lambda a, b, c: a == -1 or b > 0),
        (A.within(range(0, 2)) & ~B.within([-1, 2]), lambda a, b, c: a in (0, 1) and b in (0, 1)),
        (2 * A - B + 1 > C, lambda a, b, c: 2 * a - b + 1 > c),
        (1 - A != -B, lambda a, b, c: 1 - a != -b),
        ((A < B) & (B <= C), lambda a, b, c: a < b <= c),
        (sum(VARIABLES) == 2, lambda a, b, c: a + b + c == 2),
        (model.total(VARIABLES).within([0, 5]), lambda a, b, c: a + b + c in (0, 5)),
        (model.linear([(3, A), (-2, C)]) >= 1, lambda a, b, c: 3 * a - 2 * c >= 1),
        (model.clause([A == 0, B == 1]), lambda a, b, c: a == 0 or b == 1),
        (model.count(POSITIVE) < 2, lambda *row: positives(*row) < 2),
        (model.count(POSITIVE) != 1, lambda *row: positives(*row) != 1),
        ((model.count(POSITIVE) < 0) | (A == 1), lambda a, b, c: a == 1),
        (model.count(POSITIVE).within([-1, 0, 2]), lambda *row: positives(*row) in (0, 2)),
        (model.among(VARIABLES, [1, 2]).within([0, 3]), lambda *row: positives(*row) in (0, 3)),
        (model.holding([A < B, B < C]) == 1, lambda a, b, c: (a < b) != (b < c)),
        (model.all_different(VARIABLES), lambda *row: len(set(row)) == 3),
        (model.table([A, C], [(-1, 2), (0, 0)]), lambda a, b, c: (a, c) in [(-1, 2), (0, 0)]),
        (
            model.accepted(VARIABLES, Automaton([(0, range(-1, 2), 0), (0, 2, 1), (1, 2, 1)], [1])),
            lambda a, b, c: c == 2 and (a != 2 or b == 2),
        ),
        (model.any_of([model.all_of([A == B, B == C]), A == 2]), lambda a, b, c: a == b == c or a == 2),
        (model.implies(A == 0, B < C), lambda a, b, c: a != 0 or b < c),
        (model.iff(A == 0, B < C), lambda a, b, c: (a == 0) == (b < c)),
        (model.connected(ROW.cell_graph(lambda it: ROW.number(it) > 0)), lambda a, b, c: not (b <= 0 < min(a, c))),
        (
            model.tree(Graph([True] * 3, zip([0, 1, 2], [1, 2, 0], POSITIVE, strict=True))),
            lambda *r: positives(*r) == 2,
        ),
        (
            Division(Graph([True] * 2, [(0, 1, A == 0)])).size(0, B).size(1, 2).one_each([1]).exact_borders(),
            lambda a, b, c: a == 0 and b == 2,
        ),
    ],
)
def test_each_constraint_means_what_plain_python_does(constraint, meaning):
    expected = {row for row in itertools.product(VALUES, repeat=3) if meaning(*row)}
    assert {tuple(solution) for solution in gp.solve(stated(ROW, constraint))} == expected


def test_the_lattice_has_the_geometry_of_the_native_one():
    links, edges = Lattice.links(3, 3), Lattice.edges(2, 2)
    assert gp.count(stated(links, model.cycle(links.line_graph()))) == 13
    assert gp.count(stated(links, model.path(links.line_graph(), ((0, 0), (2, 2))))) == 12
    assert gp.count(stated(edges, model.cycle(edges.line_graph()), model.count(edges.sides("r1c2")) == 4)) == 1
    ring = Lattice.shading(3, 3).with_edges().with_links().without(["r2c2"])
    assert (len(ring.side_pairs()), ring.blocks(), ring.lines()[1], ring.node("r2c3")) == (8, [], [(1, 0), (1, 2)], 4)
    assert ring.links_from((0, 1), (0, 1), 2)[1] is model.FALSE
    shading = (model.iff(ring.shaded(cell), cell == (0, 0)) for cell in ring.cells())
    grid = stated(ring, *shading, *(model.count(ring.links_at(cell)) == 2 for cell in ring.cells()))
    [solution] = gp.solve(grid)
    assert (solution[0, 0], solution["across", 0, 1], solution["down", 1, 0]) == (1, 1, 1)
    assert (1, 1) not in grid and len(grid.keys()) == 16


def test_negative_numbers_are_themselves_in_every_call():
    grid = stated(ROW, A < B, B < C)
    grid[0, 2] = 1
    [solution] = gp.solve(grid)
    assert (list(solution), solution.to_dict(), grid[0, 0]) == ([-1, 0, 1], {"values": [[-1, 0, 1]]}, None)
    assert gp.candidates(grid) == {(0, 0): [-1], (0, 1): [0], (0, 2): [1]}
    assert all(gp.check(grid, answer) for answer in [solution, [-1, 0, 1], "-1 0 1", [[-1, 0, 1]]])
    assert [violation["message"] for violation in gp.check(grid, [0, -1, 1]).violations][0].startswith("Mine")
    batch = pickle.loads(pickle.dumps(gp.solve_many([grid])))
    assert (batch.lines, batch[0]) == (["-1,0,1"], [solution])
    assert ">-1<" in solution.svg() and gp.load(grid.to_dict()) == grid == pickle.loads(pickle.dumps(grid))
    with pytest.raises(gp.PuzzleError, match="-2"):
        gp.check(grid, [-2, 0, 1])


def test_symbols_are_given_by_name_and_text_stays_text():
    lattice = Lattice.shading(1, 2)
    puzzle = Puzzle("<b>", lattice)
    puzzle.symbols(["white", "<x>"])
    for cell in lattice.cells():
        puzzle.clue(cell, "white", "</text>").that(~lattice.shaded(cell))
        puzzle.clue(cell, "<x>", "A cross is shaded").that(lattice.shaded(cell))
    puzzle.given((0, 0), "<x>")
    puzzle.label((0, 1), "&")
    puzzle.rules("<i>Prose")
    grid = puzzle.build()
    grid[0, 1] = "white"
    assert (grid[0, 0], list(gp.solve(grid)[0])) == (2, [1, 0])
    assert {"<b>", "<x>", "&", "<i>Prose"} <= set(ElementTree.fromstring(grid.svg()).itertext())


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: stated(ROW, ROW.number((0, -1)) == 1), gp.PuzzleError, r'statement 1 \("Mine"\).*r1c0'),
        (lambda: stated(ROW, A), gp.PuzzleError, "Mine.*not just 0 or 1"),
        (lambda: stated(ROW, A * 2**62 > 0), gp.PuzzleError, "Mine.*overflow"),
        (lambda: stated(ROW, A * 2**200 > 0), gp.PuzzleError, "Mine.*whole number"),
        (lambda: stated(ROW, model.cycle(ROW.line_graph())), gp.PuzzleError, "Mine.*no line"),
        (lambda: stated(Lattice.numbers(1, 1, range(0))), gp.PuzzleError, "empty range"),
        (lambda: stated(Lattice.numbers(1, 1, range(0, 9, 2))), gp.PuzzleError, "step of 1"),
        (lambda: Lattice.shading(10**6, 10**6), gp.PuzzleError, "200"),
        (lambda: Puzzle("Test", ROW).rooms("ab"), gp.PuzzleError, "1 words of 3"),
        (lambda: stated(ROW, model.count(POSITIVE)), TypeError, "expected a constraint"),
        (lambda: model.count([A < B]), TypeError, "expected a literal"),
        (lambda: model.total(POSITIVE), TypeError, "expected a variable"),
        (lambda: 0 <= A <= 1, TypeError, "within"),
        (lambda: gp.generate("kakuro", like=stated(ROW)), gp.PuzzleError, "not both"),
    ],
)
def test_a_mistake_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_each_further_genre_has_a_class():
    grid = gp.Masyu([["black", None, None], [None] * 3, [".", "white", None]])
    assert grid == gp.load("https://puzz.link/p?mashu/3/3/i03") and grid[0, 0] == 2
    assert gp.solve(grid).outcome == "unique" and isinstance(gp.example("hitori"), gp.Hitori)
    islands = gp.Nurikabe([[None, None]])
    islands.load(["?", None])
    assert islands.write("puzzlink").endswith("/2/1/.g") and gp.check(islands, ".#")
    with pytest.raises(gp.PuzzleError, match="are clues"):
        gp.check(islands, islands)


def test_a_loop_of_ones_own_is_generated_explained_and_minimised():
    lattice = Lattice.edges(3, 3)
    puzzle = Puzzle("Fences", lattice)
    puzzle.say("One loop").that(model.cycle(lattice.line_graph()))
    for cell, sides in itertools.product(lattice.cells(), range(4)):
        puzzle.clue(cell, sides, "A number counts sides").that(model.count(lattice.sides(cell)) == sides)
    for grid, solution in gp.generate(like=puzzle.build(), count=2, seed=1, solution=True):
        assert gp.solve(grid) == [solution] and gp.minimise(grid).outcome == "unique"
        assert gp.solve(gp.Slitherlink(grid.to_dict()["givens"])) == [solution]
        assert gp.explain(grid).steps and "Fences" in gp.explain_html(grid)
