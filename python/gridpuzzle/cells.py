"""Cells as Python writes them, `(row, column)` from 0, and as puzzle files do, `r1c1` from 1."""

import operator
import re
from collections.abc import Iterable
from typing import Any, SupportsIndex

from .errors import PuzzleError

Cell = tuple[int, int]
CellLike = Cell | str
Key = Cell | tuple[str, int, int] | tuple[str, int, int, int, int]
"""A cell; the edge above one, `("H", row, column)`, or left of it, `("V", ...)`; the link from it to the right,
`("across", ...)`, or down, `("down", ...)`; its colour, `("colour", ...)`; what a Sudoku's layer says of it,
`("shaded", ...)`, `("doubler", ...)` or `("negator", ...)`; an extra cell, `("extra", ...)`; or the bridge between two
islands, `("bridge", row, column, row, column)`."""

# The cells that layers add have no position in the grid, so a rule keeps their names.
BESIDE = (".extra", ".region")


def position(cell: CellLike) -> Cell:
    if isinstance(cell, str):
        match = re.fullmatch(r"r(\d+)c(\d+)", cell, re.IGNORECASE)
        if match is None:
            raise PuzzleError(f"{cell!r} is not a cell name such as 'r1c2'")
        return int(match[1]) - 1, int(match[2]) - 1
    if not isinstance(cell, Iterable) or len(cell) != 2:
        raise TypeError(f"a cell is (row, column) or a name such as 'r1c2', not {cell!r}")
    return operator.index(cell[0]), operator.index(cell[1])


def paired(cells: Iterable[Any]) -> list[CellLike]:
    """The cells of a list that may be flat: a row, a column, a row and so on."""
    items = list(cells)
    if not items or not isinstance(items[0], SupportsIndex) or isinstance(items[0], Iterable):
        return items
    if len(items) % 2:
        raise PuzzleError(f"{len(items)} numbers are not a row and a column for each cell")
    return list(zip(items[::2], items[1::2], strict=True))


def position_or_name(cell: CellLike) -> CellLike:
    return cell if isinstance(cell, str) and cell.endswith(BESIDE) else position(cell)


def named_key(name: str) -> Key:
    """The key of a name such as `r1c2` or `r1c2.shaded`."""
    cell, _, tag = name.partition(".")
    return (tag, *position(cell)) if tag else position(cell)


def name(cell: CellLike) -> str:
    row, column = position(cell)
    return f"r{row + 1}c{column + 1}"


def names(cells: Iterable[CellLike]) -> list[str]:
    places = [position_or_name(cell) for cell in cells]
    for place in places:
        if not isinstance(place, str) and min(place) < 0:
            raise PuzzleError(f"{place} is outside the grid")
    return [place if isinstance(place, str) else name(place) for place in places]
