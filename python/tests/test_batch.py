"""Batches of arrays and tables, grading, canonical forms and the loop of hints."""

import datasets
import numpy as np
import pandas
import polars
import pyarrow
import pytest

import gridpuzzle
from gridpuzzle import batch

SMALL, SOLVED = "1.....2..3.....4", "1243342143122134"


@pytest.fixture(scope="module")
def made():
    return batch.generate(count=6, seed=1, cells=True)


@pytest.mark.parametrize("kind", [np.uint8, np.int64])
def test_an_array_is_solved_row_by_row(made, kind):
    puzzles = made["puzzle"].astype(kind)
    puzzles[1], puzzles[2, 0], puzzles[3, 0, 0] = 0, 5, 200
    result = batch.solve(puzzles, processes=2)
    assert list(result["outcome"]) == ["unique", "multiple", "unsatisfiable", "error", "unique", "unique"]
    assert (result["solution"][4:] == made["solution"][4:]).all() and not result["solution"][2:4].any()
    assert [error is None for error in result["error"]] == [True] * 3 + [False] + [True] * 2
    assert batch.solve(puzzles.reshape(6, 81))["solution"].shape == (6, 81)


def test_a_cell_that_would_wrap_round_to_a_digit_is_an_error(made):
    puzzles = made["puzzle"][:2].astype(np.int64)
    puzzles[0, 0, 0], puzzles[1, 0, 0] = 256, -256
    assert list(batch.solve(puzzles)["outcome"]) == ["error", "error"]
    assert list(batch.canonical(puzzles)["hash"]) == [None, None]


def test_every_verb_takes_an_array(made):
    puzzles = made["puzzle"]
    assert list(batch.rate(puzzles)["rating"]) == list(made["rating"])
    assert list(batch.count(puzzles)["count"]) == [1] * 6
    assert batch.explain(puzzles[:1])["steps"][0][0]["placements"]
    assert list(batch.check(puzzles[:2], made["solution"][[0, 0]])["grade"]) == ["right", "wrong"]
    assert list(batch.canonical(puzzles)["hash"]) == [gridpuzzle.canonical(rows).hash for rows in puzzles]
    small = np.array([[int(cell) for cell in SMALL.replace(".", "0")]])
    assert "".join(map(str, batch.solve(small)["solution"][0])) == SOLVED
    assert batch.solve(puzzles[:0])["solution"].shape == (0, 9, 9)


TABLES = {
    "arrow": (pyarrow.table, lambda table: table.to_pydict()),
    "pandas": (pandas.DataFrame, lambda table: table.to_dict("list")),
    "polars": (polars.DataFrame, lambda table: table.to_dict(as_series=False)),
    "datasets": (datasets.Dataset.from_dict, lambda table: table.to_dict()),
}


@pytest.mark.parametrize("library", TABLES)
def test_a_table_comes_back_with_its_own_columns_and_one_error_for_a_bad_row(library):
    make, read = TABLES[library]
    columns = {
        "id": [7, 8, 9, 10],
        "puzzle": [SMALL, "README.md", None, gridpuzzle.example("masyu").write()],
        "solution": ["a", "b", "c", "d"],
        "reply": [f"It is {SOLVED}.", "", "", None],
    }
    table = make(columns)
    solved = batch.solve(table)
    assert type(solved) is type(table)
    result = read(solved)
    assert (result["id"], result["solution"]) == (columns["id"], columns["solution"])
    assert result["outcome"] == ["unique", "error", "error", "unique"] and result["gridpuzzle_solution"][0] == SOLVED
    assert read(batch.check(table))["grade"] == ["right", "error", "error", "unreadable"]
    assert read(batch.rate(table))["level"][0] == "easy"
    assert read(batch.explain(table))["steps"][3][0]["technique"]


def test_what_is_no_batch_is_refused():
    for puzzles in [SMALL, pyarrow.table({"text": [SMALL]}), np.zeros((2, 81))]:
        with pytest.raises(gridpuzzle.PuzzleError):
            batch.solve(puzzles)
    with pytest.raises(gridpuzzle.PuzzleError, match="other clues"):
        batch.generate("kenken", size=4, seed=1, cells=True)


def test_generating_is_sharded_and_resumed():
    first, second = (gridpuzzle.generate(count=30, size=4, seed=2, shard=(index, 2)) for index in (0, 1))
    assert len({grid.write() for grid in first + second}) == 60
    assert gridpuzzle.generate(count=30, size=4, seed=2, shard=(1, 2), resume=second[:12]) == second[12:]
    assert set(batch.generate(count=3, seed=1, clues=(30, 31))["clues"].to_pylist()) <= {30, 31}


def test_a_reply_is_never_a_path_and_never_raises(tmp_path):
    (tmp_path / "answer.txt").write_text(SOLVED)
    for reply in [str(tmp_path / "answer.txt"), None, 7, "\ud800", "\0", "{" * 100_000]:
        assert gridpuzzle.grade(SMALL, reply).grade == "unreadable"
    graded = gridpuzzle.grade(SMALL, "<answer>1243 3421 4312 2143</answer>")
    assert not graded and graded.share == 11 / 12 and graded.violations


def test_a_transform_keeps_the_canonical_form():
    grid = gridpuzzle.example("yajilin")
    assert {gridpuzzle.canonical(gridpuzzle.transformed(grid, seed)) for seed in range(8)} == {
        gridpuzzle.canonical(grid)
    }


@pytest.mark.parametrize("name", ["kakuro", "slitherlink", "masyu", "colouredsudoku", "hashi"])
def test_hints_that_are_passed_back_lead_to_the_solution(name):
    grid, steps = gridpuzzle.example(name), []
    while next_steps := gridpuzzle.hint(grid, applied=steps).steps:
        assert next_steps[0] not in steps
        steps += next_steps
    placed = {cell: value for step in steps for cell, value in step.placements}
    [solution] = gridpuzzle.solve(grid)
    assert all(solution[cell] == value for cell, value in placed.items())
    assert gridpuzzle.check(grid, placed).verdict == "correct"


def test_eliminations_can_be_passed_by_themselves():
    grid = gridpuzzle.example("kakuro")
    [first] = gridpuzzle.hint(grid).steps
    assert first.eliminations and gridpuzzle.hint(grid, eliminated=first.eliminations).steps != [first]
    with pytest.raises(gridpuzzle.PuzzleError, match="r99c1"):
        gridpuzzle.hint(grid, eliminated=[("r99c1", 1)])
