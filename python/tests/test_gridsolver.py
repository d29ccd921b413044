"""Programs written for GridPuzzle, each run by a Python of its own."""

import subprocess
import sys

import pytest

import gridpuzzle

MODULE = """
from gridsolver.abstract_grids.grid_loading import create_from_str_and_class
from gridsolver.grid_classes.sudoku import Sudoku
g = create_from_str_and_class("1.....2..3.....4", Sudoku)
"""


def python(folder, *args):
    result = subprocess.run([sys.executable, *args], cwd=folder, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def test_a_script_solves_and_gets_a_set_whose_values_run_down_the_columns(tmp_path):
    script = """
from gridsolver.solver import solver
[solution] = found = solver.solve(g, processes=0, max_sols=-1)
print(type(found).__name__, solution[0, 2], solution[2], g[0], solver.solve(g, max_sols=0), isinstance(g, Sudoku))
print(g.values_by_key(solution)[0, 2], *solution.known[:4])
"""
    assert python(tmp_path, "-c", MODULE + script) == "set 4 4 1 set() True\n4 1 3 4 2"


def test_a_bare_grid_has_only_the_rules_that_are_added(tmp_path):
    script = """
from gridsolver.abstract_grids.grid import Grid
from gridsolver.rules.sumrules import SumRule
from gridsolver.rules.uneq import IneqRule
from gridsolver.rules.unique import ElementsAtMostOnce
from gridsolver.solver.solver import solve
g = Grid(2, 3, 3)
print(len(solve(g)))
g.ext_rules(ElementsAtMostOnce, None, g.row_rule_applicators)
g.add_rule_checked(SumRule(g, [0, 1], 6))
g.add_rule_checked(IneqRule(g, gt_cell=2, lt_cell=(0, 2)))
print(sorted(solution.known for solution in solve(g.deepcopy())))
"""
    assert python(tmp_path, "-c", script) == "729\n[(3, 3, 2, 1, 1, 2), (3, 3, 2, 2, 1, 1)]"


def test_a_real_gridsolver_is_not_hidden_but_a_module_is_still_solved(tmp_path):
    (tmp_path / "gridsolver").mkdir()
    (tmp_path / "gridsolver/__init__.py").write_text("REAL = True")
    (tmp_path / "mine.py").write_text(MODULE)
    assert python(tmp_path, "-c", "import gridpuzzle, gridsolver; print(gridsolver.REAL)") == "True"
    assert python(tmp_path, "-m", "gridpuzzle", "-m", "mine", "--format", "line") == "1243342143122134"


def test_our_own_classes_take_the_same_arguments():
    flat, paired = (gridpuzzle.KillerSudoku([(3, cells)]) for cells in [(0, 0, 0, 1), [(0, 0), (0, 1)]])
    assert flat == paired
    with pytest.raises(gridpuzzle.PuzzleError, match="3 numbers"):
        gridpuzzle.KillerSudoku([(3, (0, 0, 0))])
    assert gridpuzzle.count(gridpuzzle.Grid(1, 2, 5)) == 25
    unsearched = gridpuzzle.solve(flat, max_sols=0)
    assert (unsearched, unsearched.outcome) == ([], "not-searched")
