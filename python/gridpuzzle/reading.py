"""From text, links and files to grids."""

import errno
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from . import _native
from .errors import PuzzleError
from .grid import Grid, dump, read, the_one

Source = str | bytes | os.PathLike[str] | Mapping[str, Any]
Answer = str | Mapping[Any, Any] | Iterable[Any]
FamilyLike = str | type[Grid]

# No puzzle ends in a file extension, though a cell list such as `..12.A` may end in a dot and one letter.
FILE_NAME = re.compile(r"[^\n:?{(~]*[^\n.]\.[a-z]{2,6}")


def family_name(family: FamilyLike | None) -> str | None:
    return family if family is None or isinstance(family, str) else family.family


def content(source: Source) -> tuple[bytes, str]:
    """The bytes to read, and what to call them in a message."""
    if isinstance(source, Mapping):
        return dump(dict(source)).encode(), "input"
    if isinstance(source, bytes):
        return source, "input"
    if not isinstance(source, str) or os.path.exists(source) and source.strip("."):
        return Path(source).read_bytes(), os.fspath(source)
    if FILE_NAME.fullmatch(source):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), source)
    return source.encode(), "input"


def load_all(
    text_or_path: Source, family: FamilyLike | None = None, *, space_separated: bool = False, column_wise: bool = False
) -> list[Grid]:
    """Every puzzle of a text or a file, in any format. `family` is for input that does not say."""
    puzzles = read(*content(text_or_path), family_name(family), space_separated, column_wise)
    return [Grid._wrap(puzzle) for puzzle in puzzles]


def load(
    text_or_path: Source, family: FamilyLike | None = None, *, space_separated: bool = False, column_wise: bool = False
) -> Grid:
    """The one puzzle in a text, a link, a file or a JSON dictionary. A string that names a file is read as a path."""
    return Grid._wrap(the_one(read(*content(text_or_path), family_name(family), space_separated, column_wise)))


def example(name: str) -> Grid:
    """A built-in puzzle, as for `--example`."""
    return Grid._wrap(_native.example(name))


def native(grid: Grid | Source) -> _native.Puzzle:
    """Calls that take a grid also take what `load` takes."""
    return (grid if isinstance(grid, Grid) else load(grid))._puzzle()


def answer_values(puzzle: _native.Puzzle, answer: Answer) -> list[int | None]:
    """A full or partial answer as a value or `None` for each key."""
    keys = puzzle.keys()
    if isinstance(answer, str):
        return puzzle.read_answer(answer)
    if isinstance(answer, Mapping):
        if any(isinstance(key, str) for key in answer):
            return puzzle.read_answer(dump(dict(answer)))
        if unknown := set(answer) - set(keys):
            raise PuzzleError(f"the puzzle has no {unknown.pop()}")
        return [answer.get(key) for key in keys]
    items: list[Any] = list(answer)
    if items and isinstance(items[0], Iterable):
        return puzzle.read_answer(dump({"values": [list(row) for row in items]}))
    if len(items) != len(keys):
        raise PuzzleError(f"the puzzle has {len(keys)} unknowns, but the answer has {len(items)} values")
    zero_is_a_value = puzzle.family == "slitherlink" or 0 in puzzle.digits
    return [None if value == 0 and not zero_is_a_value else value for value in items]
