import _thread
import io
import math
import pickle
import threading

import pytest

import gridpuzzle as gp


def test_solve_gives_each_verdict(line, answer):
    [solution] = gp.solve(line)
    assert "".join(map(str, solution)) == answer
    verdicts = [gp.solve(line), gp.solve(line, max_sols=1), gp.solve("88" + line[2:]), gp.solve(gp.Sudoku(), 0, 5)]
    assert [(found.outcome, len(found), found.complete) for found in verdicts] == [
        ("unique", 1, True),
        ("solved", 1, False),
        ("unsatisfiable", 0, True),
        ("multiple", 5, False),
    ]


def test_threads_change_nothing():
    assert gp.solve(gp.LatinSquare(5), 1, 2000) == gp.solve(gp.LatinSquare(5), 3, 2000)


def test_candidates_are_the_values_of_the_solutions():
    grid = gp.Slitherlink([[None, 3, 3]])
    solutions = gp.solve(grid)
    assert gp.candidates(grid) == {key: sorted({solution[key] for solution in solutions}) for key in grid.keys()}  # noqa: SIM118


def test_an_estimate_is_near_the_count():
    assert gp.estimate(gp.LatinSquare(5), 500).log10 == pytest.approx(math.log10(161_280), abs=0.2)


def test_a_timeout_is_never_a_verdict():
    with pytest.raises(TimeoutError) as caught:
        gp.count(gp.Sudoku(), timeout=0.3)
    assert pickle.loads(pickle.dumps(caught.value)).partial == caught.value.partial > 0
    with pytest.raises(gp.Timeout) as caught:
        gp.solve(gp.Sudoku(), timeout=0.05)
    assert caught.value.partial.outcome == "timed-out"


def endless_model():
    model = gp.engine.Model()
    model.add(gp.engine.AtMostOnce([model.variable(range(40)) for _ in range(40)]))
    return model


@pytest.mark.parametrize(
    "endless",
    [
        lambda: gp.count(gp.Sudoku()),
        lambda: gp.count(gp.Sudoku(size=16), processes=2),
        lambda: gp.estimate(gp.Sudoku(), 10**15),
        lambda: gp.solve_many(["." * 81] * 4, processes=2, max_sols=-1),
        lambda: endless_model().count(),
    ],
)
def test_a_search_releases_the_gil_and_answers_ctrl_c(endless):
    # The timer is a Python thread, so it can fire only if the search has let go of the GIL.
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


@pytest.mark.parametrize("processes", [1, 2])
def test_a_batch_keeps_its_order_and_survives_bad_items(line, answer, processes):
    fog = '{"givens": [[0]], "rules": [{"type": "fog"}]}'
    items = [line, "88" + line[2:], "nonsense", gp.Sudoku(2), "0" * 81 + "\n", fog, f"{line}\n{line}"]
    batch = gp.solve_many(iter(items), processes)
    assert batch.outcomes == ["unique", "unsatisfiable", "error", "multiple", "multiple", "unsupported", "error"]
    assert batch.lines[:3] == [answer, None, None] and list(batch.errors) == [2, 5, 6]
    assert (batch[0], batch[-4]) == (gp.solve(line), gp.solve(gp.Sudoku(2), max_sols=2))
    with pytest.raises(gp.PuzzleError, match="item 2"):
        batch[2]
    again = pickle.loads(pickle.dumps(batch))
    assert (again.outcomes, again.lines, again.errors) == (batch.outcomes, batch.lines, batch.errors)
    assert str(again[3][1]) == str(batch[3][1]) and again[0].outcome == "unique"


def test_a_batch_reads_a_file_and_heeds_the_family(tmp_path, line, answer):
    (tmp_path / "many.txt").write_text(f"{line}\n123\n{line}\n")
    batch = gp.solve_many(tmp_path / "many.txt")
    assert batch.lines == [answer, None, answer] and "many.txt:2:" in batch.errors[1]
    assert gp.solve_many([line], family=gp.LatinSquare).outcomes == ["multiple"]
    assert gp.solve_many([gp.LatinSquare(9)], max_sols=-1, timeout=0.05).outcomes == ["timed-out"]


def test_a_puzzle_may_be_rows_a_list_or_a_file(tmp_path, line, answer):
    path = tmp_path / "puzzle.txt"
    path.write_text(line)
    flat = [0 if symbol == "." else int(symbol) for symbol in line]
    rows, texts = ([values[at : at + 9] for at in range(0, 81, 9)] for values in (flat, line))
    forms = [flat, rows, texts, list(line), path, str(path), line.encode(), {"givens": rows}]
    assert [gp.load(form) for form in forms] == [gp.load(line)] * len(forms)
    assert gp.solve_many(forms).lines == [answer] * len(forms)
    assert gp.load(io.StringIO(line)) == gp.load(line) and len(gp.solve_many(io.StringIO(f"{line}\n{line}"))) == 2
    assert gp.load([[0, None], [None, 3]], "slitherlink") == gp.Slitherlink([[0, None], [None, 3]])
    assert gp.load([[1, 0, 0], [0, 0, 6]], "hidato") == gp.Hidato.from_board([[1, 0, 0], [0, 0, 6]])
    with pytest.raises(TypeError, match="not NoneType"):
        gp.solve_many([None])
