import _thread
import pickle
import threading

import pytest

import gridpuzzle as gp


def test_the_steps_fill_the_grid_with_its_solution():
    grid = gp.example("kenken")
    explanation, [solution] = gp.explain(grid), gp.solve(grid)
    placed = [placement for step in explanation.steps for placement in step.placements]
    assert len(placed) == len(solution) and all(solution[cell] == value for cell, value in placed)
    assert pickle.loads(pickle.dumps(explanation)) == explanation
    rating = gp.rate(grid)
    assert (rating.rating, rating.hardest) == (explanation.rating, explanation.hardest) and rating.rating > 1
    assert gp.explain_html(grid).count('"technique"') == len(explanation.steps)


def test_techniques_are_chosen_by_name():
    grid = gp.example("s")
    used = {step.technique for step in gp.explain(grid).steps}
    assert "hidden-single" in used
    assert "hidden-single" not in {step.technique for step in gp.explain(grid, disable="hidden-single").steps}
    with pytest.raises(gp.PuzzleError, match="telepathy"):
        gp.rate(grid, enable=["telepathy"])


def test_only_a_unique_puzzle_has_a_rating():
    assert gp.rate(gp.Sudoku(2)) == gp.Rating("multiple", None, None, None)


def test_a_hint_finds_a_step_or_the_mistake(line):
    assert len(gp.hint(gp.example("s")).steps) == 1
    assert [mistake["cell"] for mistake in gp.hint(line, {(0, 1): 2}).mistakes] == ["r1c2"]


def test_logic_times_out_and_answers_ctrl_c():
    with pytest.raises(gp.Timeout):
        gp.explain(gp.Sudoku(size=49), timeout=0.01)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        while True:
            gp.explain(gp.Sudoku(size=49))
