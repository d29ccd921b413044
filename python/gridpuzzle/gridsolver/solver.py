"""GridPuzzle's `solve`, and the form of its solutions."""

from collections.abc import Iterator
from typing import Any

from .. import solving
from ..grid import Grid, Solution

__all__ = ["ImmutableGrid", "set_loglevel", "solve"]


class ImmutableGrid:
    """A solution. Where the cells fill a rectangle, its values run down the columns."""

    def __init__(self, grid: Grid, solution: Solution) -> None:
        self.rows, self.cols, self.solution = grid.rows, grid.cols, solution
        is_dense = grid.family not in ("hidato", "numbrix", "kakuro") and len(solution) == grid.rows * grid.cols
        values = list(solution)
        if grid.family == "slitherlink":
            values = [value + 1 for value in values]
        elif is_dense:
            values = [value for column in range(grid.cols) for value in values[column :: grid.cols]]
        self.known = tuple(values)

    def __getitem__(self, key: Any) -> Any:
        return self.solution[key] if isinstance(key, tuple) else self.known[key]

    def __iter__(self) -> Iterator[int]:
        return iter(self.known)

    def __len__(self) -> int:
        return len(self.known)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ImmutableGrid) and self.known == other.known

    def __hash__(self) -> int:
        return hash(self.known)

    def __str__(self) -> str:
        return str(self.solution)

    __repr__ = __str__


def set_loglevel(level: int) -> None:
    """The search logs nothing. `gridpuzzle.explain` gives the steps."""


def solve(grid: Grid, log_level: int | None = None, max_sols: int = -1, processes: int = 0) -> set[ImmutableGrid]:
    return {ImmutableGrid(grid, solution) for solution in solving.solve(grid, processes, max_sols)}
