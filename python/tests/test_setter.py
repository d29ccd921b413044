import _thread
import pickle
import subprocess
import sys
import threading

import pytest

import gridpuzzle as gp


def test_check_takes_a_solution_in_every_form(example):
    [solution] = gp.solve(example)
    assert all(gp.check(example, form) for form in [solution, solution.to_dict(), example.values_by_key(solution)])
    assert gp.check(example, {}).verdict == "completable"


def test_check_names_what_is_broken(line, answer):
    rows = [[int(digit) for digit in answer[start : start + 9]] for start in range(0, 81, 9)]
    assert gp.check(line, answer) and gp.check(line, rows)
    rows[0][1] = 2
    checked = pickle.loads(pickle.dumps(gp.check(line, rows)))
    assert not checked and "r1c2" in checked.violations[0]["cells"]
    assert gp.check(line, [0, 2] + [0] * 79).verdict == "dead-end"
    with pytest.raises(gp.PuzzleError, match="81 unknowns"):
        gp.check(line, [1, 2])


def test_a_player_s_position_may_be_names_a_grid_or_a_file(tmp_path, line):
    played, path = gp.load(line), tmp_path / "position.txt"
    played["r1c2"] = 2
    path.write_text(played.write("line"))
    forms = [{"r1c2": 2, (0, 2): 0}, played, path, str(path), list(path.read_text().strip())]
    assert [gp.check(line, form).verdict for form in forms] == ["dead-end"] * len(forms)


def test_as_text_never_opens_a_file(tmp_path, line, answer):
    path = tmp_path / "answer.txt"
    path.write_text(answer)
    assert gp.check(line, str(path)) and gp.check(line, answer, as_text=True)
    for reply in [str(path), "missing.txt", "\ud800"]:
        with pytest.raises(gp.PuzzleError, match="expected an answer of 81 values"):
            gp.check(line, reply, as_text=True)


def test_diagnose_and_minimise():
    clashing = gp.LatinSquare.from_board([[1, 0, 0], [0, 2, 0], [1, 0, 0]])
    assert [part["cells"] for part in gp.diagnose(clashing).clash] == [["r1c1"], ["r3c1"]]
    assert len(gp.diagnose(gp.LatinSquare(2)).fixes) == 8
    minimised = gp.minimise(gp.LatinSquare.from_board([[1, 2], [2, 1]]))
    assert (len(minimised.redundant), len(minimised.removed), gp.count(minimised.grid)) == (4, 3, 1)


def test_generate_makes_what_the_command_makes():
    options = ["--family=kenken", "--size=4", "--count=3", "--seed=7", "--difficulty=easy", "--format=json"]
    printed = subprocess.check_output([sys.executable, "-m", "gridpuzzle", "generate", *options])
    made = gp.generate(gp.KenKen, 3, size=4, seed=7, difficulty="easy", processes=2)
    assert made == gp.load_all(printed) and gp.solve_many(made).outcomes == ["unique"] * 3


def test_generate_gives_solutions_that_no_other_difficulty_shares():
    pairs = [
        pair for level in ["easy", "medium"] for pair in gp.generate(count=5, seed=1, difficulty=level, solution=True)
    ]
    assert all(gp.solve(grid) == [solution] for grid, solution in pairs)
    assert len({solution for _, solution in pairs}) == 10


def test_generate_keeps_a_layout():
    layout = gp.Sudoku(2)
    layout.add_rules(gp.Rule("thermometer", [(0, 0), (1, 1)]))
    [grid] = gp.generate(layout)
    assert grid.to_dict()["rules"] == layout.to_dict()["rules"] and gp.count(grid) == 1


def test_a_request_that_cannot_be_met_raises():
    with pytest.raises(gp.PuzzleError, match="difficulty"):
        gp.generate(difficulty="fiendish")
    with pytest.raises(gp.GenerationError) as too_few:
        gp.generate("latin", 1000, size=2)
    assert len(too_few.value.partial) == 4
    with pytest.raises(gp.Timeout):
        gp.generate(size=25, difficulty=(9, 11), timeout=0.05)


def test_generate_answers_ctrl_c():
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt) as interrupt:
        gp.generate(count=10**9, seed=1)
    assert interrupt.value.partial[:2] == gp.generate(count=2, seed=1)
