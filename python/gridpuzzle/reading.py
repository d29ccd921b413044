"""From text, links and files to grids."""

import operator
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any

from . import _native
from .errors import PuzzleError
from .grid import Grid, dump, key_of, read, the_one

Source = str | bytes | os.PathLike[str] | IO[Any] | Mapping[str, Any] | Iterable[Any]
Answer = Grid | str | os.PathLike[str] | Mapping[Any, Any] | Iterable[Any]
FamilyLike = str | type[Grid]

# No puzzle ends in a file extension, though a cell list such as `..12.A` may end in a dot and one letter.
FILE_NAME = re.compile(r"(~/)?[^\n:?{(~]*[^\n.]\.[a-z]{2,6}")


def family_name(family: FamilyLike | None) -> str | None:
    return family if family is None or isinstance(family, str) else family.family


def _is_path(text: str) -> bool:
    return bool(FILE_NAME.fullmatch(text) or os.path.exists(text) and text.strip("."))


def _as_text(values: Iterable[Any]) -> str:
    """Rows of values, or a flat list of them, as a bare grid."""

    def word(value: Any) -> str:
        return "." if value is None else value if isinstance(value, str) else str(operator.index(value))

    items = list(values)
    if items and isinstance(items[0], Iterable) and not (isinstance(items[0], str) and len(items[0]) == 1):
        return "\n".join(row if isinstance(row, str) else " ".join(map(word, row)) for row in items)
    return " ".join(map(word, items))


def content(source: Source) -> tuple[bytes, str]:
    """The bytes to read, and what to call them in a message."""
    if isinstance(source, Mapping):
        return dump(dict(source)).encode(), "input"
    if isinstance(source, bytes):
        return source, "input"
    if isinstance(source, os.PathLike) or isinstance(source, str) and _is_path(source):
        return Path(source).expanduser().read_bytes(), os.fspath(source)
    if isinstance(source, str):
        return source.encode(), "input"
    if hasattr(source, "read"):
        data = source.read()
        return data.encode() if isinstance(data, str) else data, str(getattr(source, "name", "input"))
    if not isinstance(source, Iterable):
        raise TypeError(f"expected text, a path, a file, rows or a JSON dictionary, not {type(source).__name__}")
    return _as_text(source).encode(), "input"


def load_all(
    text_or_path: Source,
    family: FamilyLike | None = None,
    *,
    space_separated: bool = False,
    column_wise: bool = False,
    as_read: bool = False,
    read_as: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
) -> list[Grid]:
    """Every puzzle of a text or a file, in any format. `family` is for input that does not say."""
    puzzles = read(*content(text_or_path), family_name(family), space_separated, column_wise, as_read, read_as, ignore)
    return [Grid._wrap(puzzle) for puzzle in puzzles]


def load(
    text_or_path: Source,
    family: FamilyLike | None = None,
    *,
    space_separated: bool = False,
    column_wise: bool = False,
    as_read: bool = False,
    read_as: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
) -> Grid:
    """The one puzzle in a text, a link, a file, rows or a JSON dictionary. A string that names a file is a path.

    With `as_read`, it gets a verdict even if its stored solution shows that some rules were missed. `read_as` adds
    sentences to its rules, and `ignore` leaves out the sentences and drawings that have such a text in them.
    """
    puzzles = read(*content(text_or_path), family_name(family), space_separated, column_wise, as_read, read_as, ignore)
    return Grid._wrap(the_one(puzzles))


def example(name: str) -> Grid:
    """A built-in puzzle, as for `--example`."""
    return Grid._wrap(_native.example(name))


def native(grid: Grid | Source) -> _native.Puzzle:
    """Calls that take a grid also take what `load` takes."""
    return (grid if isinstance(grid, Grid) else load(grid))._puzzle()


def answer_values(puzzle: _native.Puzzle, answer: Answer, as_text: bool = False) -> list[int | None]:
    """A full or partial answer as a value or `None` for each key."""
    keys = puzzle.keys()
    if as_text and isinstance(answer, str):
        return puzzle.read_answer(answer.encode(errors="replace").decode())
    if isinstance(answer, str | os.PathLike):
        return puzzle.read_answer(content(answer)[0].decode(errors="replace"))
    if isinstance(answer, Grid):
        if not answer._puzzle().givens_are_answers and any(len(key) == 2 for key in keys):
            raise PuzzleError(f"the givens of this {answer.family} are clues, so the grid cannot stand for an answer")
        answer = {key: answer[key] for key in answer.keys() if len(key) == 2}  # noqa: SIM118
    if isinstance(answer, Mapping):
        if {"values", "horizontal", "vertical", "colours", "regions"} & answer.keys():
            return puzzle.read_answer(dump(dict(answer)))
        by_key = {key_of(puzzle, key) if isinstance(key, str) else key: value for key, value in answer.items()}
        if unknown := set(by_key) - set(keys):
            raise PuzzleError(f"the puzzle has no {unknown.pop()}")
        answer = [by_key.get(key) for key in keys]
    items: list[Any] = list(answer)
    if items and isinstance(items[0], str):
        return puzzle.read_answer(_as_text(items))
    if items and isinstance(items[0], Iterable):
        return puzzle.read_answer(dump({"values": [list(row) for row in items]}))
    if len(items) != len(keys):
        raise PuzzleError(f"the puzzle has {len(keys)} unknowns, but the answer has {len(items)} values")
    if 0 in items and not puzzle.zero_is_a_value:
        return [None if value == 0 else value for value in items]
    return items
