"""GridPuzzle's ways of reading a puzzle."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .. import grid
from ..reading import FamilyLike, Source, load
from .grids import KINDS

__all__ = [
    "create_from_csp_rules",
    "create_from_csp_rules_file",
    "create_from_file",
    "create_from_str",
    "create_from_str_and_class",
]


def _read(source: Source, family: FamilyLike | None, row_wise: bool, space_sep: bool) -> grid.Grid:
    read = load(source, family, space_separated=space_sep, column_wise=not row_wise)
    read.__class__ = next((kind for kind in KINDS.values() if kind.family == read.family), type(read))
    return read


def create_from_file(path: str | os.PathLike[str], /, row_wise: bool = True, space_sep: bool = False) -> grid.Grid:
    return _read(Path(path), None, row_wise, space_sep)


def create_from_str(values: str, /, row_wise: bool = True, space_sep: bool = False) -> grid.Grid:
    return _read(values.encode(), None, row_wise, space_sep)


def create_from_str_and_class(
    values: str | Iterable[Any], class_: FamilyLike, /, row_wise: bool = True, space_sep: bool = False
) -> grid.Grid:
    return _read(values.encode() if isinstance(values, str) else values, class_, row_wise, space_sep)


create_from_csp_rules = create_from_str
create_from_csp_rules_file = create_from_file
