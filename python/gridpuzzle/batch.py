"""Many puzzles in one call, on `processes` threads and without the GIL. It needs NumPy.

The puzzles are an array of cells with 0 for a blank, a list of texts or grids, or a table of Arrow, pandas, Polars or
Hugging Face with a `puzzle` column, or the one that `column` names. A table comes back as one of its kind, with the
results as further columns. Anything else gives a dictionary of arrays.

A row that is no puzzle has the outcome `error` or `unsupported`, and the cause in `error`. `timeout` is for each row.
"""

import json
import math
from typing import Any

import numpy as np

from . import _native
from .errors import PuzzleError
from .grid import Grid
from .reading import FamilyLike, family_name
from .setter import Request
from .tables import Columns, Rows, column_of

__all__ = ["canonical", "check", "count", "explain", "generate", "rate", "solve"]

# In the order of the native codes.
OUTCOMES = np.array(["unique", "multiple", "unsatisfiable", "solved", "timed-out", "error"], dtype=object)
NOT_A_DIGIT = "a cell holds something other than 0 to 9"
Record = dict[str, Any]


def _ask(
    rows: Rows,
    call: dict[str, Any],
    family: FamilyLike | None,
    limits: _native.Limits,
    answers: list[str] | None = None,
) -> list[Record]:
    text = json.dumps({**call, "family": family_name(family)})
    return [json.loads(reply) for reply in _native.call_each(text, rows.texts(), answers or [], limits)]


def _columns(records: list[Record], **missing: Any) -> Columns:
    """A column for each key, with its value where a record lacks it, and then the errors."""

    def column(key: str, filler: Any) -> Any:
        values = [filler if record.get(key) is None else record[key] for record in records]
        return column_of(values, type(filler) if isinstance(filler, int | float) else object)

    return {**{key: column(key, filler) for key, filler in missing.items()}, "error": column("message", None)}


def _solve_classic(cells: bytes, shape: tuple[int, ...], limits: _native.Limits) -> Columns:
    codes, solutions = (np.frombuffer(data, np.uint8) for data in _native.solve_cells(cells, limits))
    errors = np.full(len(codes), None, dtype=object)
    errors[codes == len(OUTCOMES) - 1] = NOT_A_DIGIT
    return {"outcome": OUTCOMES[codes], "solution": solutions.reshape(shape).copy(), "error": errors}


def solve(
    puzzles: Any,
    *,
    column: str | None = None,
    family: FamilyLike | None = None,
    max_sols: int = 2,
    processes: int = 0,
    timeout: float | None = None,
) -> Any:
    """`outcome` and the first `solution`: cells like the puzzles', with zeros for none, or else a line or `None`."""
    rows, limits = Rows(puzzles, column), _native.Limits(processes, max_sols, timeout)
    cells = rows.classic_cells() if family_name(family) in (None, "sudoku") else None
    if cells is not None:
        return rows.joined(_solve_classic(cells, rows.puzzles.shape, limits))
    solved = _native.solve_list(rows.texts(), family_name(family), False, limits)
    errors = solved.errors()
    solutions = column_of(solved.lines())
    if rows.are_cells:
        lines, solutions = solutions, np.zeros(rows.puzzles.shape, np.uint16)
        for at, line in enumerate(lines):
            if line and len(numbers := line.split(",") if "," in line else line) == solutions[at].size:
                solutions[at].flat = [int(number) for number in numbers]
    causes = column_of([errors.get(at) for at in range(len(rows))])
    return rows.joined({"outcome": column_of(solved.outcomes()), "solution": solutions, "error": causes})


def count(
    puzzles: Any,
    *,
    column: str | None = None,
    family: FamilyLike | None = None,
    max_sols: int = -1,
    processes: int = 0,
    timeout: float | None = None,
) -> Any:
    """`outcome` and `count`, which stops at `max_sols`, and is a lower bound after a timeout."""
    rows, call = Rows(puzzles, column), {"command": "count", "maxSolutions": None if max_sols == -1 else max_sols}
    records = _ask(rows, call, family, _native.Limits(processes, max_sols, timeout))
    return rows.joined(_columns(records, outcome=None, count=0))


def rate(
    puzzles: Any,
    *,
    column: str | None = None,
    family: FamilyLike | None = None,
    processes: int = 0,
    timeout: float | None = None,
) -> Any:
    """`outcome`, `rating`, which is NaN unless there is one solution, `level` and `hardest`."""
    rows = Rows(puzzles, column)
    records = _ask(rows, {"command": "rate"}, family, _native.Limits(processes, -1, timeout))
    return rows.joined(_columns(records, outcome=None, rating=math.nan, level=None, hardest=None))


def explain(
    puzzles: Any,
    *,
    column: str | None = None,
    family: FamilyLike | None = None,
    processes: int = 0,
    timeout: float | None = None,
) -> Any:
    """`outcome`, `rating`, `guesses`, and `steps` as lists of the dictionaries that `explain --format json` prints."""
    rows = Rows(puzzles, column)
    records = _ask(rows, {"command": "explain"}, family, _native.Limits(processes, -1, timeout))
    return rows.joined(_columns(records, outcome=None, rating=math.nan, guesses=0, steps=None))


def check(
    puzzles: Any,
    answers: Any = "reply",
    *,
    column: str | None = None,
    family: FamilyLike | None = None,
    processes: int = 0,
    timeout: float | None = None,
) -> Any:
    """Grades `answers`, which are a column's name, texts such as a model's replies, or an array of cells.

    `grade` is `right`, `wrong` or `unreadable`, with the `share` of open cells that are right and the `broken` rules.
    """
    rows = Rows(puzzles, column)
    records = _ask(rows, {"command": "grade"}, family, _native.Limits(processes, -1, timeout), rows.strings(answers))
    for record in records:
        record.setdefault("grade", record.get("outcome"))
        record["broken"] = [violation["message"] for violation in record.get("violations", [])]
    return rows.joined(_columns(records, grade=None, share=0.0, broken=None))


def canonical(puzzles: Any, *, column: str | None = None, family: FamilyLike | None = None, processes: int = 0) -> Any:
    """`canonical`, which two puzzles share just if they are the same up to symmetry and labels, and its `hash`."""
    rows, limits = Rows(puzzles, column), _native.Limits(processes, -1, None)
    cells = rows.classic_cells() if family_name(family) in (None, "sudoku") else None
    if cells is None:
        records = _ask(rows, {"command": "canonical"}, family, limits)
    else:
        forms = _native.canonical_cells(cells, limits)
        records = [{"canonical": it[0], "hash": it[1]} if it else {"message": NOT_A_DIGIT} for it in forms]
    return rows.joined(_columns(records, canonical=None, hash=None))


def generate(
    family: FamilyLike | Grid = "sudoku",
    count: int = 1,
    *,
    cells: bool = False,
    processes: int = 0,
    timeout: float | None = None,
    **options: Any,
) -> Any:
    """An Arrow table of `puzzle`, `solution`, `clues`, `rating`, `hardest` and `techniques`.

    It takes the options of `gridpuzzle.generate`. With `cells`, it is a dictionary of arrays, whose puzzles and
    solutions are grids of numbers; that suits puzzles whose only clues are givens.
    """
    made = _native.generate_records(Request(family, **options), count, _native.Limits(processes, -1, timeout))
    records = [{**json.loads(record), "puzzle": puzzle, "solution": solution} for puzzle, solution, record in made]
    for record in records:
        printed = [cell for row in record.get("givens", record.get("clues", [])) for cell in row]
        record["clues"] = sum(cell is not None and (cell != 0 or "givens" not in record) for cell in printed)
    columns = _columns(records, puzzle=None, solution=None, clues=0, rating=math.nan, hardest=None, techniques=None)
    del columns["error"]
    if cells:
        return {**columns, **_as_cells(records)}
    import pyarrow

    return pyarrow.table({name: values.tolist() for name, values in columns.items()})


def _as_cells(records: list[Record]) -> Columns:
    if any(record.keys() & {"rules", "regions", "colours"} or "givens" not in record for record in records):
        raise PuzzleError("an array of cells would lose these puzzles' other clues")
    puzzles = np.array([record["givens"] for record in records], np.uint16)
    lines = [record["solution"] for record in records]
    solutions = np.array([line.split(",") if "," in line else list(line) for line in lines], np.uint16)
    return {"puzzle": puzzles, "solution": solutions.reshape(puzzles.shape)}
