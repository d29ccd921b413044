"""A puzzle of your own, as it is being stated."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .. import _native
from ..cells import Cell, CellLike, name, position
from ..errors import PuzzleError
from ..grid import Grid, dump
from .lattice import Lattice
from .terms import ConstraintLike, Var, constraint, ends


class Saying:
    """A sentence, to which constraints can be added."""

    def __init__(self, parts: list[Any]) -> None:
        self._parts = parts

    def that(self, meaning: ConstraintLike) -> Saying:
        """Adds what the sentence means, or a part of it."""
        self._parts.append(constraint(meaning)._data)
        return self

    def each(self, parts: Iterable[ConstraintLike]) -> Saying:
        """Adds several parts of what the sentence means. Each is checked and explained by itself."""
        for part in parts:
            self.that(part)
        return self


class Puzzle:
    """A puzzle of a genre with this name, whose answer is the unknowns of a lattice. `build` names the first fault."""

    def __init__(self, genre: str, lattice: Lattice) -> None:
        self._lattice = lattice
        self._data: dict[str, Any] = {"family": "custom", "genre": genre, **lattice._data()}
        self._data.update(variables={}, statements=[], givens={}, labels={})

    def variable(self, name: str, values: range) -> Var:
        """Makes an auxiliary variable: one that helps to state the rules, and is no part of the answer."""
        if name in self._data["variables"]:
            raise PuzzleError(f"the variable {name!r} needs a name of its own")
        self._data["variables"][name] = ends(values)
        return Var(name)

    def say(self, sentence: str) -> Saying:
        """Starts a rule, with the sentence that checks and explanations quote."""
        return self._start(say=sentence)

    def clue(self, cell: CellLike, value: int | str, sentence: str) -> Saying:
        """Starts a rule that holds only if `value`, a number or one of the `symbols`, is `given` in `cell`.

        State it for every cell and value that a setter could print, and clues can be read off an answer, which lets
        the puzzle be generated. Once a puzzle has such rules, its givens are clues and not parts of the answer.
        """
        return self._start(say=sentence, clue={"cell": name(cell), "value": value})

    def _start(self, **fields: Any) -> Saying:
        parts: list[Any] = []
        self._data["statements"].append({**fields, "that": parts})
        return Saying(parts)

    def given(self, cell: CellLike, value: int | str) -> None:
        """Prints a `clue` in a cell or, in a puzzle that has none, the cell's answer."""
        self._data["givens"][name(cell)] = value

    def symbols(self, symbols: Iterable[str]) -> None:
        """Draws the clues 1, 2 and so on as these texts. `white` and `black` are drawn as circles."""
        self._data["symbols"] = list(symbols)

    def rooms(self, rooms: str | Iterable[Iterable[CellLike]]) -> list[list[Cell]]:
        """Draws walls round rooms, and returns their cells. They mean only what the statements say of them.

        Text has a word for each row, with a character for each cell's room, and `.` for none.
        """
        cells = self._labelled(rooms.split()) if isinstance(rooms, str) else [list(map(position, it)) for it in rooms]
        self._data["rooms"] = [list(map(name, room)) for room in cells]
        return cells

    def _labelled(self, rows: list[str]) -> list[list[Cell]]:
        if [len(row) for row in rows] != [self._lattice.columns] * self._lattice.rows:
            raise PuzzleError(f"the rooms need {self._lattice.rows} words of {self._lattice.columns} characters")
        rooms: dict[str, list[Cell]] = {}
        for row, labels in enumerate(rows):
            for column, label in enumerate(labels):
                rooms.setdefault(label, []).append((row, column))
        return [cells for label, cells in rooms.items() if label != "."]

    def label(self, cell: CellLike, text: str) -> None:
        """Draws small text in the corner of a cell. It means only what the statements say of it."""
        self._data["labels"][name(cell)] = text

    def rules(self, prose: str) -> None:
        """Sets the rules that are printed under the picture, in place of the sentences."""
        self._data["rules_text"] = prose

    def build(self) -> Grid:
        """The puzzle as a grid, or a `PuzzleError` if it is not well formed. Rules that merely clash are no error."""
        return Grid._wrap(_native.Puzzle(dump(self._data)))
