import pickle
import warnings

import pytest

import gridpuzzle as gp

UNREAD = "Digits on a blue line count stars"
CALLS = [
    gp.solve,
    gp.count,
    gp.estimate,
    gp.candidates,
    gp.explain,
    gp.explain_html,
    gp.rate,
    gp.hint,
    gp.diagnose,
    gp.minimise,
    lambda grid: gp.check(grid, [1, 2, 2, 1]),
]


def puzzle(corner, stored=True):
    """It has one solution if `corner` is 1, and two if it is 0."""
    solution = {"solution": {"values": [[1, 2], [2, 1]]}} if stored else {}
    return {"family": "latinsquare", "givens": [[corner, 0], [0, 0]], "unread": [UNREAD], **solution}


@pytest.mark.parametrize("call", CALLS)
def test_no_call_gives_an_unqualified_verdict(call):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        call(puzzle(1))
    with pytest.raises(gp.UnsupportedError, match=f"more than one solution.*{UNREAD}.*as_read"):
        call(puzzle(0))
    for grid in [puzzle(0, stored=False), gp.load(puzzle(0), as_read=True)]:
        with pytest.warns(gp.PuzzleWarning, match=f"rules as read.*{UNREAD}") as caught:
            call(grid)
        assert [warning.filename for warning in caught] == [__file__]


def test_doubts_outlive_pickling_writing_and_editing():
    grid = gp.load(puzzle(0))
    for copy in [pickle.loads(pickle.dumps(grid)), gp.load(grid.write()), gp.load(grid.to_dict())]:
        assert copy.unread == [UNREAD] and copy.inferred == []
        with pytest.raises(gp.UnsupportedError):
            gp.solve(copy)
    with pytest.warns(gp.PuzzleWarning):
        assert gp.count(pickle.loads(pickle.dumps(gp.load(puzzle(0), as_read=True)))) == 2
    grid[0, 0] = 2
    with pytest.warns(gp.PuzzleWarning):
        solutions = gp.solve(grid)
    assert (solutions.outcome, solutions.unread) == ("unique", [UNREAD])


def test_a_batch_follows_the_same_rules():
    puzzles = [puzzle(1), puzzle(0), puzzle(0, stored=False)]
    with pytest.warns(gp.PuzzleWarning, match="puzzle 2: the result holds"):
        batch = gp.solve_many(puzzles)
    assert batch.outcomes == ["unique", "unsupported", "multiple"] and UNREAD in batch.errors[1]
    with pytest.warns(gp.PuzzleWarning):
        batch = pickle.loads(pickle.dumps(gp.solve_many(puzzles, as_read=True)))
    assert batch.outcomes == ["unique", "multiple", "multiple"] and batch[1].unread == [UNREAD]


def test_a_stored_solution_that_breaks_a_rule_gets_a_warning():
    with pytest.warns(gp.PuzzleWarning, match="stored solution breaks a rule"):
        assert gp.count({**puzzle(2), "unread": []}) == 1
