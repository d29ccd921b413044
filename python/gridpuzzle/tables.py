"""The rows that `gridpuzzle.batch` takes, and how its results join them."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import PuzzleError
from .grid import Grid, dump
from .setter import encodable

Columns = dict[str, NDArray[Any]]

PUZZLE_COLUMNS = ["puzzle", "puzzles", "quizzes", "quiz", "question", "mission", "problem", "givens", "grid", "board"]
# No grid has this digit, so a cell that is out of range stays so as a byte.
NO_DIGIT = 255


def _library_of(table: object) -> str:
    """That of its class, which may be a user's subclass."""
    known = ("pyarrow", "pandas", "polars", "datasets")
    libraries = (kind.__module__.partition(".")[0] for kind in type(table).__mro__)
    return next((library for library in libraries if library in known), "")


def _column_names(table: Any) -> list[str] | None:
    if isinstance(table, Mapping):
        return list(table)
    names = getattr(table, "column_names" if hasattr(table, "column_names") else "columns", None)
    return list(names) if names is not None and _library_of(table) else None


def _values(column: Any) -> Any:
    if isinstance(column, np.ndarray):
        return column
    if isinstance(column, str | bytes | Grid) or not isinstance(column, Iterable):
        raise PuzzleError("a batch takes many puzzles: an array, a list or a table")
    methods = (getattr(column, name) for name in ("to_pylist", "to_list") if hasattr(column, name))
    return next(methods, lambda: list(column))()


def _text(item: Any) -> str:
    """Anything that is no puzzle becomes a text that is none either, and so one error row."""
    if isinstance(item, str):
        return encodable(item)
    if isinstance(item, bytes):
        return item.decode(errors="replace")
    try:
        if isinstance(item, Grid):
            return item.write()
        if isinstance(item, Mapping):
            return dump(dict(item))
        cells = np.asarray([list(row) for row in item] if np.ndim(item[0]) else item)
        side = math.isqrt(cells.size)
        return dump({"givens": (cells.reshape(side, side) if cells.ndim == 1 else cells).tolist()})
    except (TypeError, ValueError, IndexError, PuzzleError):
        return ""


class Rows:
    """Puzzles as an array of cells or a list, perhaps from a column of a table."""

    def __init__(self, source: Any, column: str | None) -> None:
        names = _column_names(source)
        self.table: Any = None if names is None else source
        if names is not None:
            column = column or next((name for name in PUZZLE_COLUMNS if name in names), "puzzle")
            source = self._column(column)
        self.puzzles = _values(source)
        if self.are_cells and not np.issubdtype(self.puzzles.dtype, np.integer):
            raise PuzzleError(f"an array of cells must hold integers, not {self.puzzles.dtype}")

    def __len__(self) -> int:
        return len(self.puzzles)

    def _column(self, name: str) -> Any:
        names = _column_names(self.table) or []
        if name not in names:
            raise PuzzleError(f"there is no column {name!r}; the columns are {names}")
        return self.table[name]

    @property
    def are_cells(self) -> bool:
        return isinstance(self.puzzles, np.ndarray) and self.puzzles.ndim > 1

    def classic_cells(self) -> bytes | None:
        """81 bytes for each puzzle, if they are an array of 9x9 grids."""
        if not self.are_cells or self.puzzles.shape[1:] not in [(81,), (9, 9)]:
            return None
        cells = self.puzzles
        if cells.dtype != np.uint8 and cells.size and (cells.min() < 0 or cells.max() > 9):
            cells = np.where((cells < 0) | (cells > 9), np.uint8(NO_DIGIT), cells.astype(np.uint8))
        return bytes(cells.astype(np.uint8, copy=False).tobytes())

    def texts(self) -> list[str]:
        return [item if type(item) is str and item.isascii() else _text(item) for item in self.puzzles]

    def strings(self, answers: Any) -> list[str]:
        """One text for each row, from a column's name or from a list or an array of its own."""
        items = _values(self._column(answers) if isinstance(answers, str) else answers)
        if len(items) != len(self):
            raise PuzzleError(f"there are {len(items)} answers for {len(self)} puzzles")
        return [_text(item).replace('{"givens"', '{"values"') for item in items]

    def joined(self, results: Columns) -> Any:
        """The results, or else a table of the kind that came in, with them as further columns."""
        table, library = self.table, _library_of(self.table)
        if table is None or isinstance(table, Mapping):
            return {**(table or {}), **results}
        # A table's own column, such as a data set's solution, is never overwritten.
        taken, added = set(_column_names(table) or []), {}
        for name, values in results.items():
            while name in taken:
                name = f"gridpuzzle_{name}"
            added[name] = values.tolist()
        if library == "pandas":
            return table.assign(**added)
        if library == "polars":
            import polars

            return table.with_columns(polars.Series(name, values, strict=False) for name, values in added.items())
        for name, listed in added.items():
            table = (
                table.add_column(name, listed) if library == "datasets" else table.append_column(name, _arrow(listed))
            )
        return table


def _arrow(values: list[Any]) -> Any:
    import pyarrow

    # With no value to go by, a column would have no type, and would not join that of another batch.
    return pyarrow.array(values, type=None if any(it is not None for it in values) else pyarrow.string())


def column_of(values: list[Any], kind: type = object) -> NDArray[Any]:
    column: NDArray[Any] = np.empty(len(values), dtype=kind)
    if kind is not object:
        column[:] = values
        return column
    # One at a time, so that lists of one length do not become a second axis.
    for at, value in enumerate(values):
        column[at] = value
    return column
