"""GridPuzzle's grids: ours, with its further ways of naming cells and adding rules."""

import copy
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from .. import families, grid
from ..cells import Cell, CellLike, Key
from ..grid import Solution
from ..rules import Cells, Rule
from .rules import cell_of
from .solver import ImmutableGrid

CellCreator = Callable[[Rule], Iterable[Any]]


class Grid(grid.Grid):
    """A bare one has only the rules that are added."""

    @property
    def len(self) -> int:
        return self.rows * self.cols

    @property
    def max_elem(self) -> int:
        return max(self.digits, default=self.len)

    @property
    def known(self) -> tuple[int, ...]:
        """The givens, down the columns."""
        return tuple((self[at] or 0) if cell_of(self, at) in self else 0 for at in range(self.len))

    @property
    def row_rule_applicators(self) -> list[CellCreator]:
        return [_creator([(row, column) for column in range(self.cols)]) for row in range(self.rows)]

    @property
    def col_rule_applicators(self) -> list[CellCreator]:
        return [_creator([(row, column) for row in range(self.rows)]) for column in range(self.cols)]

    def __getitem__(self, cell: CellLike | int) -> int | None:
        return super().__getitem__(cell_of(self, cell))

    def __setitem__(self, cell: CellLike | int, value: int | str | None) -> None:
        super().__setitem__(cell_of(self, cell), value)

    def deepcopy(self) -> "Grid":
        return copy.deepcopy(self)

    def ext_rules(
        self,
        rule_cls: type[Rule],
        kwargs_list: Iterable[Mapping[str, Any]] | None = None,
        fun_it: Iterable[CellCreator] | None = None,
    ) -> None:
        """Adds a rule for each set of keyword arguments and each cell creator."""
        creators = [{}] if fun_it is None else [{"cell_creator": creator} for creator in fun_it]
        arguments = [{}] if kwargs_list is None else kwargs_list
        super().ext_rules(rule_cls, [{**named, **creator} for named in arguments for creator in creators])

    def values_by_key(self, solution: Iterable[int]) -> dict[Key, int]:
        return super().values_by_key(_ours(solution))

    def format_solution(self, solution: Iterable[int]) -> str:
        return super().format_solution(_ours(solution))


def _creator(cells: list[Cell]) -> CellCreator:
    return lambda rule: cells


def _ours(solution: Iterable[int]) -> Iterable[int] | Solution:
    return solution.solution if isinstance(solution, ImmutableGrid) else solution


class Slitherlink(Grid, families.Slitherlink):
    """Its edges are 1 and 2, where ours are 0 and 1."""

    OFF = 1
    ON = 2

    def values_by_key(self, solution: Iterable[int]) -> dict[Key, int]:
        return {key: self.ON if value else self.OFF for key, value in super().values_by_key(solution).items()}

    def selected_edges(self, solution: Iterable[int]) -> frozenset[Key]:
        return frozenset(key for key, value in self.values_by_key(solution).items() if value == self.ON)


class SumCellPair(NamedTuple):
    mysum: int
    cells: Cells


class KakuroRun(NamedTuple):
    target: int
    cells: Cells


KINDS: dict[str, type[Grid]] = {
    name: type(name, (Grid, getattr(families, name)), {"__module__": __name__})
    for name in [
        "DiagonalLatinSquare",
        "Futoshiki",
        "Hidato",
        "Kakuro",
        "Kenken",
        "KillerSudoku",
        "LatinSquare",
        "Numbrix",
        "PandiagonalLatinSquare",
        "Sudoku",
    ]
}
KINDS["Slitherlink"] = Slitherlink
UniqueSquareGrid = KINDS["LatinSquare"]
globals().update(KINDS)
__all__ = ["Grid", "KakuroRun", "SumCellPair", "UniqueSquareGrid"]
__all__ += list(KINDS)
