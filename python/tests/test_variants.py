import pytest

import gridpuzzle as gp
from gridpuzzle import variants as v

ROW = [(0, column) for column in range(4)]
SLANT = [(0, 0), (1, 2), (2, 1)]


@pytest.mark.parametrize(
    "rule",
    [
        v.EqualSums(ROW[:2], ROW[2:]),
        v.SameValues(ROW[:2], [(2, 2), (2, 3)]),
        v.CountingCircles(SLANT),
        v.LookAndSay(SLANT, {3: 2}),
        v.CountDistinct(SLANT),
        v.Rellik(ROW[:2], 4),
        v.EqualityCage(ROW[:2]),
        v.WeightedSum(ROW[:2], [2, -1], 0),
        v.ParityLine(ROW),
        v.SameDifference(ROW),
        v.Sequence(ROW),
        v.SumLine(ROW, 5),
        v.SumLoop(ROW, 5),
        v.GroupLine(ROW, [{1, 2}, {3, 4}]),
        v.IndexLine(ROW),
        v.SplitPea([(0, 0), (0, 1), (1, 2), (2, 0), (3, 3), (2, 1)]),
        v.Lunchbox(ROW, 2),
        v.ValueIndex([(0, 0), (0, 1), (1, 2)]),
        v.Relation(ROW[:2], [(1, 2)]),
        v.Regex(ROW, "1.*"),
        v.Automaton(ROW[:1], [(0, 2, 1)], [1]),
        v.NumberedRoom(ROW, 2),
        v.HiddenSkyscraper(ROW, 2),
        v.FullRank(ROW, 1, ties=True),
        v.GlobalEntropy([[1], [2]]),
    ],
    ids=lambda rule: rule.type,
)
def test_each_rule_leaves_some_of_the_288_grids(rule):
    grid = gp.Sudoku(2)
    grid.add_rules(rule)
    assert 0 < gp.count(grid) < 288
