"""Rules to add to a grid.

`Rule` makes any rule of the JSON format. Its subclasses have GridPuzzle's names and arguments; their first argument,
there the grid, is accepted and not needed.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .cells import CellLike, names, position_or_name

if TYPE_CHECKING:
    from .grid import Grid

Cells = Iterable[CellLike]
Clue = dict[str, Any]


class Rule:
    """A rule by its JSON type and keys: `Rule("thermometer", cells)`, `Rule("cage", cells, target=10)`,
    `Rule("anti-knight")`, `Rule("any-of", rules=[a, b])`."""

    def __init__(self, type: str, cells: Cells = (), **fields: Any) -> None:
        self.type = type
        self.cells = [position_or_name(cell) for cell in cells]
        self.fields = fields

    def clues(self, grid: Grid) -> list[Clue]:
        """The JSON rules that say the same of this grid. Override it to compose a rule of your own."""
        clue = {"type": self.type, "cells": names(self.cells), **self.fields}
        if "rule" in clue:
            clue["rule"] = _as_one(clue["rule"], grid)
        if "rules" in clue:
            clue["rules"] = [_as_one(part, grid) for part in clue["rules"]]
        if "digits" in clue:
            clue["digits"] = list(clue["digits"])
        if "groups" in clue:
            del clue["cells"]
            clue["groups"] = [names(group) for group in clue["groups"]]
        return [clue]

    def __repr__(self) -> str:
        fields = "".join(f", {key}={value!r}" for key, value in self.fields.items())
        return f"Rule({self.type!r}, {self.cells}{fields})"


def _as_one(rule: Rule, grid: Grid) -> Clue:
    clues = rule.clues(grid)
    return clues[0] if len(clues) == 1 else {"type": "all-of", "rules": clues}


class ElementsAtMostOnce(Rule):
    """The cells differ."""

    def __init__(self, gsz: Grid | None, cells: Cells) -> None:
        super().__init__("all-different", cells)


class ElementsAtLeastOnce(Rule):
    """Every digit of the grid occurs in the cells."""

    def __init__(self, gsz: Grid | None, cells: Cells) -> None:
        super().__init__("quadruple", cells)

    def clues(self, grid: Grid) -> list[Clue]:
        return Rule(self.type, self.cells, digits=grid.digits).clues(grid)


class SumAndElementsAtMostOnce(Rule):
    """The cells differ and add up to `mysum`: a Killer's cage, or a Kakuro's run."""

    def __init__(self, gsz: Grid | None, cells: Cells, mysum: int) -> None:
        super().__init__("cage", cells, target=mysum)


class SumRule(Rule):
    """The cells add up to `mysum`."""

    def __init__(self, gsz: Grid | None, cells: Cells, mysum: int) -> None:
        super().__init__("sum", cells, target=mysum)


class ProdRule(Rule):
    """The cells multiply to the target."""

    def __init__(self, gsz: Grid | None, cells: Cells, target: int) -> None:
        super().__init__("product", cells, target=target)


class DiffRule(Rule):
    """Two cells differ by the target."""

    def __init__(self, gsz: Grid | None, cells: Cells, target: int) -> None:
        super().__init__("difference", cells, target=target)


class DivRule(Rule):
    """One of two cells is the target times the other."""

    def __init__(self, gsz: Grid | None, cells: Cells, target: int) -> None:
        super().__init__("quotient", cells, target=target)


class IneqRule(Rule):
    """`gt_cell` is greater than `lt_cell`."""

    def __init__(self, gsz: Grid | None, gt_cell: CellLike, lt_cell: CellLike) -> None:
        super().__init__("less", [lt_cell, gt_cell])


class _FromOneCell(Rule):
    """The first cell against each of the others. Those off the grid are skipped, so that offsets need no clipping."""

    def clues(self, grid: Grid) -> list[Clue]:
        origin, *others = self.cells
        return [{"type": self.type, "cells": names([origin, cell]), **self.fields} for cell in others if cell in grid]


class UneqRule(_FromOneCell):
    """`origin_cell` differs from each of `rel_cells`."""

    def __init__(self, gsz: Grid | None, origin_cell: CellLike, rel_cells: Cells) -> None:
        super().__init__("all-different", [origin_cell, *rel_cells])


class DiffGe2Rule(_FromOneCell):
    """`origin_cell` differs by at least 2 from each of `rel_cells`."""

    def __init__(self, gsz: Grid | None, origin_cell: CellLike, rel_cells: Cells) -> None:
        super().__init__("whispers", [origin_cell, *rel_cells], target=2)


class AllowedValueCountRule(Rule):
    """The number of the cells that hold `value` is one of `allowed_counts`."""

    def __init__(self, gsz: Grid | None, cells: Cells, value: int, allowed_counts: Iterable[int]) -> None:
        holds = [Rule("allowed", [cell], digits=[value]) for cell in cells]
        super().__init__("any-of", rules=[Rule("exactly", target=count, rules=holds) for count in allowed_counts])
