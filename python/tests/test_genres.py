import pickle

import pytest

import gridpuzzle as gp
from gridpuzzle import model


def test_marks_rooms_and_the_parameter_survive_an_edit_and_a_pickle():
    grid = gp.EasyAsABC(size=(3, 3), letters=2, top=["A", None, None])
    grid[1, 1] = 2
    grid = pickle.loads(pickle.dumps(grid))
    assert (grid.parameter, grid.marks, grid[1, 1]) == (2, {"top1": [1]}, 2)
    stars = gp.StarBattle(regions=["ab", "ab"], stars=1)
    stars.name = "Two rooms"
    assert (stars.rows, stars.cols, stars.parameter) == (2, 2, 1)
    assert stars.rooms == [[(0, 0), (1, 0)], [(0, 1), (1, 1)]]


def test_a_grid_of_lists_alone_is_solved_and_written():
    grid = gp.Nonogram(top=[[2], [1]], left=[[2], [1]])
    [solution] = gp.solve(grid)
    assert solution.to_dict() == {"values": [[1, 1], [1, 0]]}
    assert gp.load(grid.write("non")) == grid


def test_bridges_and_walls_have_keys():
    islands = gp.Hashi([[2, None, 3, 1]])
    assert islands.values_by_key(*gp.solve(islands)) == {("bridge", 0, 0, 0, 2): 2, ("bridge", 0, 2, 0, 3): 1}
    rectangles = gp.Shikaku([[2, None, 1]])
    assert rectangles.values_by_key(*gp.solve(rectangles)) == {("V", 0, 1): 0, ("V", 0, 2): 1}
    assert gp.check(rectangles, {"regions": [[1, 1, 2]]}).verdict == "correct"
    assert gp.check(rectangles, [0, 1]).verdict == "correct"


def test_a_forest_has_no_cycle():
    lattice = model.Lattice.links(2, 2)
    puzzle = model.Puzzle("Woods", lattice)
    puzzle.say("The lines form no loop").that(model.forest(lattice.line_graph()))
    assert gp.count(puzzle.build()) == 15


@pytest.mark.parametrize("command", [gp.explain, gp.explain_html, gp.rate, gp.hint])
def test_a_puzzle_that_is_too_large_to_explain_is_refused(command):
    puzzle = {"family": "custom", "size": [200, 200], "answer": "numbers", "range": [0, 30000], "statements": []}
    with pytest.raises(gp.UnsupportedError, match="steps are limited"):
        command(gp.load(puzzle))
