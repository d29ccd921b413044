import copy
import itertools
import pickle
from xml.etree import ElementTree

import pytest

import gridpuzzle as gp


def test_load_takes_text_bytes_paths_and_dictionaries(tmp_path, line):
    path = tmp_path / "puzzle.txt"
    path.write_text(line, encoding="utf-16")
    grid = gp.load(line)
    assert type(grid) is gp.Sudoku and (grid[0, 0], grid["r2c3"], grid[0, 1]) == (8, 3, 0)
    for source in [line.encode(), path, str(path), grid.to_dict(), grid.write("pzl"), grid.write("sudokupad")]:
        assert gp.load(source) == grid
    assert type(gp.load(line, gp.LatinSquare)) is type(gp.load(line, "latin")) is gp.LatinSquare
    assert gp.load(line, column_wise=True)[2, 1] == 3
    assert gp.load_all(f"{line}\n{line}") == [grid, grid]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: gp.load("12345"), gp.PuzzleError, "input:1:"),
        (lambda: gp.load(""), gp.PuzzleError, "found nothing"),
        (lambda: gp.load("missing/puzzle.pzl"), FileNotFoundError, "missing"),
        (lambda: gp.load(("." * 81 + "\n") * 2), gp.PuzzleError, "2 puzzles"),
        (lambda: gp.load({"givens": [[0]], "rules": [{"type": "fog"}]}), gp.UnsupportedError, "fog"),
        (lambda: gp.example("kakuro").write("line"), gp.UnsupportedError, "kakuro"),
        (lambda: gp.example("chess"), gp.PuzzleError, "kakuro"),
        (lambda: gp.LatinSquare(10**6), gp.PuzzleError, "cannot be"),
        (lambda: gp.Sudoku(11), gp.PuzzleError, "121"),
        (lambda: gp.Sudoku()[9, 0], IndexError, "9x9"),
        (lambda: gp.Sudoku()[-1, 0], IndexError, "9x9"),
        (lambda: gp.Sudoku()[3], TypeError, "row, column"),
        (lambda: gp.Sudoku.from_board([[1, 2], [3]]), gp.PuzzleError, "row 2"),
        (lambda: gp.Sudoku().load("." * 16), gp.PuzzleError, "4x4"),
        (lambda: gp.Sudoku().format_solution([1, 2]), gp.PuzzleError, "81 unknowns"),
        (lambda: gp.KenKen([(3, [(0, 0)], "%")]), gp.PuzzleError, "operators"),
        (lambda: gp.solve(gp.Sudoku(), max_sols=-2), gp.PuzzleError, "max_sols"),
        (lambda: gp.solve(gp.Sudoku(), timeout=-1), gp.PuzzleError, "timeout"),
    ],
)
def test_bad_input_raises_with_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_every_family_solves_draws_and_pickles(example):
    solutions = gp.solve(example)
    assert solutions.outcome == "unique"
    [solution] = solutions
    by_key = example.values_by_key(solution)
    assert list(by_key) == example.keys() and all(solution[key] == value for key, value in by_key.items())
    assert example.format_solution(solution) == str(solution) != str(example)
    for shown in [example, solution, solutions]:
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")
    grid_again, solutions_again = pickle.loads(pickle.dumps((example, solutions)))
    assert type(grid_again) is type(example) and grid_again == example
    assert solutions_again.outcome == "unique" and str(solutions_again[0]) == str(solution)


def test_a_change_reaches_neither_a_copy_nor_an_earlier_solution():
    grid = gp.Sudoku(2)
    [before], twin = gp.solve(grid, max_sols=1), copy.copy(grid)
    picture = before.svg()
    grid[0, 0] = before[0, 0]
    assert (gp.count(grid), gp.count(twin), before.svg()) == (72, 288, picture)


@pytest.mark.parametrize(
    ("make", "solutions"),
    [
        (lambda: gp.Sudoku(2, 2, 2, 2), 288),
        (lambda: gp.Sudoku(regions=[[(row, column) for column in range(3)] for row in range(3)]), 12),
        (lambda: gp.KillerSudoku([(3, [(0, 0), (0, 1)])], size=4), 48),
        (lambda: gp.LatinSquare(4), 576),
        (lambda: gp.DiagonalLatinSquare(4), 48),
        (lambda: gp.PandiagonalLatinSquare(5), 240),
        (lambda: gp.KenKen([(3, [(0, 0), (0, 1)], "/")], n=3), 4),
        (lambda: gp.Towers(3, left=[3, None, 0]), 2),
        (lambda: gp.Hidato(2, blocked=[(1, 1)]), 6),
        (lambda: gp.Numbrix.from_board([[1, "."], [None, "#"]]), 0),
        (lambda: gp.Slitherlink([[None, "."]]), 3),
        (lambda: gp.Slitherlink([[0, None, None]]), 1),
        (lambda: gp.Map(3, [(0, 1), (1, 2)], colours=3), 12),
        (lambda: gp.ColouredSudoku(2, "rg", {(0, 0): "r"}), 1),
        (lambda: gp.Kakuro(2, 3, [(1, 1), (1, 2)], [(5, [(1, 1), (1, 2)])]), 4),
    ],
)
def test_each_class_builds_its_family(make, solutions):
    assert gp.count(make()) == solutions


def test_tall_boxes_are_kept():
    tall, wide = gp.Sudoku(3, 2), gp.Sudoku(2, 3)
    for grid in (tall, wide):
        grid[0, 0] = grid[2, 1] = 1
    assert (gp.count(tall, max_sols=1), gp.count(wide, max_sols=1)) == (0, 1)


def test_grids_fill_from_layouts_lists_and_text():
    killer = gp.KillerSudoku(size=2)
    killer.load_with_dic("ab cb", {"a": 2, "b": 3, "c": 1})
    kenken = gp.Kenken(n=2)
    kenken.load_with_dic(["ac", "bb"], {"a": ("+", 2), "b": ("-", 1), "c": ("*", 1)})
    futoshiki = gp.Futoshiki(2)
    futoshiki.ext_ineqs([((0, 1), (0, 0))])
    futoshiki.load([[0, 0], [0, 0]])
    latin = gp.LatinSquare(2)
    latin.load([".", 1, 0, 0], row_wise=False)
    for grid in [killer, kenken, futoshiki, latin]:
        assert [solution.to_dict() for solution in gp.solve(grid)] == [{"values": [[2, 1], [1, 2]]}]
    sudoku = gp.Sudoku(2)
    sudoku.add_rules(gp.Rule("thermometer", ["r1c2", "r1c3", "r1c4"]))
    sudoku.load("1" + "." * 15)
    assert gp.count(sudoku) == 12


A, B, C = (0, 0), (1, 1), (0, 2)


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        (gp.ElementsAtMostOnce(None, [A, B]), lambda a, b, c: a != b),
        (gp.ElementsAtLeastOnce(None, [A, B, C, (0, 1)]), lambda a, b, c: b not in (a, c)),
        (gp.SumAndElementsAtMostOnce(None, [A, B], 4), lambda a, b, c: a + b == 4 and a != b),
        (gp.SumRule(None, [A, B], 4), lambda a, b, c: a + b == 4),
        (gp.ProdRule(None, [A, B, C], 12), lambda a, b, c: a * b * c == 12),
        (gp.DiffRule(None, [A, B], 1), lambda a, b, c: abs(a - b) == 1),
        (gp.DivRule(None, [A, B], 2), lambda a, b, c: a == 2 * b or b == 2 * a),
        (gp.IneqRule(None, A, B), lambda a, b, c: a > b),
        (gp.UneqRule(None, B, [A, C, (-1, 0), (4, 4)]), lambda a, b, c: b not in (a, c)),
        (gp.DiffGe2Rule(None, A, [B, (0, -1)]), lambda a, b, c: abs(a - b) >= 2),
        (gp.AllowedValueCountRule(None, [A, B, C], 1, {0, 2}), lambda a, b, c: [a, b, c].count(1) in (0, 2)),
        (gp.Rule("not", rule=gp.UneqRule(None, B, [A, C])), lambda a, b, c: b in (a, c)),
    ],
)
def test_a_rule_keeps_exactly_the_solutions_that_obey_it(rule, holds):
    grid = gp.LatinSquare(4)
    expected = {solution for solution in gp.solve(grid) if holds(solution[A], solution[B], solution[C])}
    grid.add_rule_checked(rule)
    assert set(gp.solve(grid)) == expected and 0 < len(expected) < 576


def test_a_refused_rule_leaves_the_grid_as_it_was():
    grid = gp.LatinSquare(3)
    with pytest.raises(gp.PuzzleError, match="r9c9"):
        grid.ext_rules(gp.SumRule, [{"cells": [A], "mysum": 1}, {"cells": [(8, 8)], "mysum": 1}], None)
    assert gp.count(grid) == 12


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        (gp.engine.AtMostOnce(range(3)), lambda *v: len(set(v)) == 3),
        (gp.engine.AtLeastOnce([0, 1], [3]), lambda a, b, c: 3 in (a, b)),
        (gp.engine.SumAndAtMostOnce([0, 1], 2), lambda a, b, c: a + b == 2 and a != b),
        (gp.engine.Sum([0, 1], 2), lambda a, b, c: a + b == 2),
        (gp.engine.Prod([0, 1], 3), lambda a, b, c: a * b == 3),
        (gp.engine.Diff(0, 1, 2), lambda a, b, c: abs(a - b) == 2),
        (gp.engine.Div(0, 1, 3), lambda a, b, c: a == 3 * b or b == 3 * a),
        (gp.engine.Ineq(0, 1), lambda a, b, c: a < b),
        (gp.engine.Uneq(0, 1), lambda a, b, c: a != b),
        (gp.engine.DiffGe2(0, 1), lambda a, b, c: abs(a - b) >= 2),
        (gp.engine.Relation(0, 1, lambda a, b: a == b * b), lambda a, b, c: a == b * b),
        (gp.engine.AllowedValueCount([0, 1, 2], [1], [2]), lambda *v: v.count(1) == 2),
        (gp.engine.ConsecutiveAdjacency([0, 1, 2], [(0, 1), (1, 2)]), lambda *v: v in [(1, 2, 3), (3, 2, 1)]),
        (gp.engine.SingleLoop([(0, 0, 1), (1, 1, 2), (2, 2, 0)]), lambda *v: v == (1, 1, 1)),
    ],
)
def test_an_engine_rule_agrees_with_brute_force(rule, holds):
    model = gp.engine.Model()
    assert [model.variable(range(4)) for _ in range(3)] == [0, 1, 2]
    model.add(rule)
    expected = [list(values) for values in itertools.product(range(4), repeat=3) if holds(*values)]
    assert sorted(pickle.loads(pickle.dumps(model)).solve()) == expected and model.count() == len(expected)


@pytest.mark.parametrize(
    ("values", "rule"),
    [([1], gp.engine.Uneq(0, 7)), ([-1], gp.engine.Sum([0], 1)), ([1, 900], gp.engine.Sum([0], 1))],
)
def test_a_faulty_model_raises(values, rule):
    model = gp.engine.Model()
    model.variable(values)
    model.add(rule)
    with pytest.raises(gp.PuzzleError):
        model.solve()
