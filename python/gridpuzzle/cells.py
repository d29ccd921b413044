"""Cells as Python writes them, `(row, column)` from 0, and as puzzle files do, `r1c1` from 1."""

import operator
import re
from collections.abc import Iterable

from .errors import PuzzleError

Cell = tuple[int, int]
CellLike = Cell | str
Key = Cell | tuple[str, int, int] | tuple[str, int, int, int, int]
"""A cell; the edge above one, `("H", row, column)`, or left of it, `("V", ...)`; the link from it to the right,
`("across", ...)`, or down, `("down", ...)`; its colour, `("colour", ...)`; or the bridge between two islands,
`("bridge", row, column, row, column)`."""


def position(cell: CellLike) -> Cell:
    if isinstance(cell, str):
        match = re.fullmatch(r"r(\d+)c(\d+)", cell, re.IGNORECASE)
        if match is None:
            raise PuzzleError(f"{cell!r} is not a cell name such as 'r1c2'")
        return int(match[1]) - 1, int(match[2]) - 1
    if not isinstance(cell, Iterable) or len(cell) != 2:
        raise TypeError(f"a cell is (row, column) or a name such as 'r1c2', not {cell!r}")
    return operator.index(cell[0]), operator.index(cell[1])


def name(cell: CellLike) -> str:
    row, column = position(cell)
    return f"r{row + 1}c{column + 1}"


def names(cells: Iterable[CellLike]) -> list[str]:
    positions = [position(cell) for cell in cells]
    for row, column in positions:
        if row < 0 or column < 0:
            raise PuzzleError(f"{(row, column)} is outside the grid")
    return [name(cell) for cell in positions]
