"""A grid of cells, and the unknowns that a solver fills in on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from .. import _native
from ..cells import Cell, CellLike, name, position
from ..errors import PuzzleError
from .graphs import Graph
from .terms import FALSE, Lit, LitLike, Var, ends, literals_data

Step = tuple[int, int]
"""Rows down and columns to the right."""

LINES = ("edges", "links")


@dataclass(frozen=True)
class Lattice:
    """Make one with `numbers`, `shading`, `edges` or `links`. A cell is `(row, column)` from 0, or a name like `r1c2`.

    Asking for an unknown that the lattice lacks raises nothing: the statement that uses it is refused, by name.
    """

    rows: int
    columns: int
    _layers: tuple[str, ...]
    _values: range | None = None
    _holes: frozenset[Cell] = frozenset()

    def __post_init__(self) -> None:
        if not (1 <= self.rows <= _native.MOST_SIDE and 1 <= self.columns <= _native.MOST_SIDE):
            raise PuzzleError(
                f"a lattice has 1 to {_native.MOST_SIDE} rows and columns, not {self.rows}x{self.columns}"
            )

    @classmethod
    def numbers(cls, rows: int, columns: int, values: range) -> Lattice:
        """A number from a range in each cell. The range may be negative, and may have up to 65,535 values."""
        return cls(rows, columns, ("numbers",), values)

    @classmethod
    def shading(cls, rows: int, columns: int) -> Lattice:
        """Each cell is shaded or not."""
        return cls(rows, columns, ("shading",))

    @classmethod
    def edges(cls, rows: int, columns: int) -> Lattice:
        """A line runs along the edges of the cells."""
        return cls(rows, columns, ("edges",))

    @classmethod
    def links(cls, rows: int, columns: int) -> Lattice:
        """A line runs between the centres of neighbouring cells."""
        return cls(rows, columns, ("links",))

    def with_edges(self) -> Lattice:
        """Adds a line along the edges to numbers or shading, in place of any other line."""
        return self._with_line("edges")

    def with_links(self) -> Lattice:
        """Adds a line between the centres to numbers or shading, in place of any other line."""
        return self._with_line("links")

    def _with_line(self, line: str) -> Lattice:
        return replace(self, _layers=(*(layer for layer in self._layers if layer not in LINES), line))

    def without(self, cells: Iterable[CellLike]) -> Lattice:
        """Takes some cells out, with their links. Their edges stay."""
        return replace(self, _holes=self._holes | {position(cell) for cell in cells if cell in self})

    def _data(self) -> dict[str, Any]:
        data = {"size": [self.rows, self.columns], "answer": self._layers, "holes": list(map(name, self._holes))}
        return data if self._values is None else {**data, "range": ends(self._values)}

    def __contains__(self, cell: CellLike) -> bool:
        row, column = position(cell)
        return 0 <= row < self.rows and 0 <= column < self.columns and (row, column) not in self._holes

    def cells(self) -> list[Cell]:
        """The cells, in reading order."""
        return [(row, column) for row in range(self.rows) for column in range(self.columns) if (row, column) in self]

    def lines(self) -> list[list[Cell]]:
        """The rows, then the columns."""
        rows = [[(row, column) for column in range(self.columns)] for row in range(self.rows)]
        lines = [[cell for cell in line if cell in self] for line in [*rows, *zip(*rows, strict=True)]]
        return [line for line in lines if line]

    def step(self, cell: CellLike, step: Step) -> Cell | None:
        """The cell some rows down and some columns to the right, if there is one."""
        row, column = position(cell)
        other = (row + step[0], column + step[1])
        return other if other in self else None

    def neighbours(self, cell: CellLike) -> list[Cell]:
        """The cells that share a side with a cell."""
        return [other for step in [(-1, 0), (0, -1), (0, 1), (1, 0)] if (other := self.step(cell, step))]

    def side_pairs(self) -> list[tuple[Cell, Cell]]:
        """Each two cells that share a side, once."""
        return [(cell, other) for cell in self.cells() for step in [(0, 1), (1, 0)] if (other := self.step(cell, step))]

    def blocks(self) -> list[list[Cell]]:
        """Each 2x2 block of cells."""
        squares = [
            [(row + down, column + right) for down in (0, 1) for right in (0, 1)] for row, column in self.cells()
        ]
        return [square for square in squares if all(cell in self for cell in square)]

    def number(self, cell: CellLike) -> Var:
        """The number in a cell. That of a shaded cell is 1."""
        return Var(name(cell))

    def numbers_at(self, cells: Iterable[CellLike]) -> list[Var]:
        """The numbers in some cells."""
        return [self.number(cell) for cell in cells]

    def shaded(self, cell: CellLike) -> Lit:
        """The cell is shaded."""
        return Lit(name(cell))

    def sides(self, cell: CellLike) -> list[Lit]:
        """Whether a line along the edges has each side of a cell: above, below, left and right."""
        row, column = position(cell)
        edges = [("h", 1, 1), ("h", 2, 1), ("v", 1, 1), ("v", 1, 2)]
        return [Lit(f"{kind}{row + down}c{column + right}") for kind, down, right in edges]

    def link(self, a: CellLike, b: CellLike) -> Lit:
        """Whether a line between the centres joins two cells that share a side."""
        return Lit(f"{name(a)}-{name(b)}")

    def links_at(self, cell: CellLike) -> list[Lit]:
        """The links from a cell to each of its neighbours."""
        return [self.link(cell, other) for other in self.neighbours(cell)]

    def links_from(self, cell: CellLike, step: Step, length: int) -> list[Lit]:
        """The first links from a cell in one direction, such as `(0, 1)` for the right. Any off the grid are false."""
        links: list[Lit] = []
        while len(links) < length and (other := self.step(cell, step)):
            links.append(self.link(cell, other))
            cell = other
        return links + [FALSE] * (length - len(links))

    @cached_property
    def _nodes(self) -> dict[Cell, int]:
        return {cell: node for node, cell in enumerate(self.cells())}

    def node(self, cell: CellLike) -> int:
        """A cell's place among `cells`, for a `Graph` of your own over them."""
        if cell not in self:
            raise PuzzleError(f"{name(cell)} is not a cell of the lattice")
        return self._nodes[position(cell)]

    def cell_graph(self, present: Callable[[Cell], LitLike]) -> Graph:
        """The cells for which a literal holds, joined where they share a side."""
        return Graph._short({"cells": literals_data(map(present, self.cells()))})

    def line_graph(self) -> Graph:
        """The points, joined by the pieces that the line has. With links, the points are the cells."""
        return Graph._short("line")
