import pytest

import gridpuzzle as gp

FULL = "1234 3412 2143 4321"


def test_a_shading_is_part_of_a_solution():
    grid = gp.load(FULL)
    grid.add_layer("shading")
    grid.add_rules(gp.Rule("connected", of="shaded", size=1), gp.Rule("are", ["r2c3"], of="shaded"))
    [solution] = gp.solve(grid)
    assert (solution["r2c3.shaded"], solution["shaded", 0, 0]) == (1, 0)
    assert solution.to_dict()["shading"][1] == [0, 0, 1, 0]
    assert gp.check(grid, solution)
    assert not gp.check(grid, {**solution.by_key(), ("shaded", 3, 3): 1})


def test_a_rule_can_name_an_extra_cell():
    grid = gp.load(FULL)
    grid.add_layer("extra-cells", count=1)
    grid.add_rules(gp.Rule("sum", ["r1c1", "r1c1.extra"], target=4))
    assert [solution["extra", 0, 0] for solution in gp.solve(grid)] == [3]


def test_grids_of_other_shapes():
    assert gp.count(gp.RectangularSudoku(2, 3)) == 12
    assert gp.count(gp.Freeform(1, 3, regions=[[(0, 0), (0, 1)]], digits=[1, 2])) == 4


def test_a_reading_can_be_finished():
    assert gp.count(gp.load("." * 16, read_as="Cells a king's move apart cannot hold the same digit")) == 0
    with pytest.raises(gp.PuzzleError, match="not understood"):
        gp.load("." * 16, read_as=["the lines are snakes"])
