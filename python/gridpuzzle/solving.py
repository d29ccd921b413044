"""Solutions, counts and true candidates. Each call releases the GIL and answers Ctrl-C."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, Any, NamedTuple, overload

from . import _native
from .cells import Key
from .errors import PuzzleError, unless_late, warn
from .grid import Grid, Solution
from .reading import FamilyLike, Source, content, family_name, native


class Solutions(list[Solution]):
    """The solutions found, with the verdict."""

    outcome: str
    """`unique` (proved), `multiple`, `unsatisfiable`, or `solved` (stopped at one, uniqueness unknown). With
    `max_sols=0` it is `not-searched`."""
    complete: bool
    """Whether these are all the solutions."""
    inferred: Sequence[str] = ()
    """As `Grid.inferred`."""
    unread: Sequence[str] = ()
    """As `Grid.unread`."""

    def _repr_svg_(self) -> str | None:
        return self[0].svg() if len(self) == 1 else None


def _solutions(puzzle: _native.Puzzle, found: tuple[str, bool, list[list[int]]]) -> Solutions:
    outcome, complete, answers = found
    solutions = Solutions(Solution(puzzle, values) for values in answers)
    solutions.outcome = outcome
    solutions.complete = complete
    solutions.inferred = puzzle.inferred
    solutions.unread = puzzle.unread
    return unless_late(outcome == "timed-out", solutions)


def solve(grid: Grid | Source, processes: int = 0, max_sols: int = -1, *, timeout: float | None = None) -> Solutions:
    """The solutions, up to `max_sols` of them; -1 finds all. They do not depend on the number of threads, `processes`.

    Raises `Timeout` after `timeout` seconds, so an empty list means that there is no solution, unless `max_sols` is 0.
    """
    puzzle = native(grid)
    if max_sols == 0:
        return _solutions(puzzle, ("not-searched", False, []))
    return _solutions(puzzle, puzzle.solve(_native.Limits(processes, max_sols, timeout)))


def count(grid: Grid | Source, processes: int = 0, max_sols: int = -1, *, timeout: float | None = None) -> int:
    """The number of solutions, or `max_sols` if there are that many. A `Timeout` has a lower bound as `partial`."""
    return unless_late(*native(grid).count(_native.Limits(processes, max_sols, timeout)))


class Estimate(NamedTuple):
    """A sampled number of solutions."""

    log10: float
    relative_error: float


def estimate(grid: Grid | Source, samples: int = 10_000, *, timeout: float | None = None) -> Estimate:
    """The number of solutions of a grid that is too open to count."""
    is_late, figures = native(grid).estimate(samples, _native.Limits(0, -1, timeout))
    return unless_late(is_late, Estimate(*figures))


def candidates(grid: Grid | Source, processes: int = 0, *, timeout: float | None = None) -> dict[Key, list[int]]:
    """For each cell or edge, exactly the values that it has in some solution."""
    puzzle = native(grid)
    is_late, values = puzzle.candidates(_native.Limits(processes, -1, timeout))
    return unless_late(is_late, dict(zip(puzzle.keys(), values, strict=True)))


class Batch(Sequence[Solutions]):
    """The results of `solve_many`, in input order. They stay in native memory until they are asked for.

    `batch[k]` is what `solve` would have returned for puzzle `k`, or raises what it would have raised.
    """

    def __init__(self, cases: _native.Batch) -> None:
        self._cases = cases
        warn(cases.warnings)

    @property
    def outcomes(self) -> list[str]:
        """Each verdict as in `Solutions.outcome`, or `timed-out`, `unsupported` or `error`. Made anew each time."""
        return self._cases.outcomes()

    @property
    def lines(self) -> list[str | None]:
        """Each puzzle's first solution as `--format line` prints it, or `None`. Made anew each time."""
        return self._cases.lines()

    @property
    def errors(self) -> dict[int, str]:
        """Why a puzzle could not be read or gets no verdict, by its index."""
        return self._cases.errors()

    def __len__(self) -> int:
        return len(self._cases)

    def __repr__(self) -> str:
        return f"<Batch {dict(Counter(self.outcomes))}>"

    @overload
    def __getitem__(self, index: int) -> Solutions: ...
    @overload
    def __getitem__(self, index: slice) -> list[Solutions]: ...
    def __getitem__(self, index: int | slice) -> Solutions | list[Solutions]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return _solutions(*self._cases.case(range(len(self))[index]))


def _item(puzzle: Grid | Source) -> _native.Puzzle | bytes:
    return puzzle._puzzle() if isinstance(puzzle, Grid) else content(puzzle)[0]


def solve_many(
    puzzles: str | bytes | os.PathLike[str] | IO[Any] | Iterable[Grid | Source],
    processes: int = 0,
    max_sols: int = 2,
    *,
    timeout: float | None = None,
    family: FamilyLike | None = None,
    as_read: bool = False,
) -> Batch:
    """Solves a file or a text of many puzzles, or a list of what `solve` takes, with no Python object for each.

    Two solutions are enough for a verdict. A puzzle that cannot be read or times out does not stop the others.
    `as_read` is as for `load`.
    """
    limits, name = _native.Limits(processes, max_sols, timeout), family_name(family)
    if isinstance(puzzles, str | bytes | os.PathLike) or hasattr(puzzles, "read"):
        return Batch(_native.solve_text(*content(puzzles), name, as_read, limits))
    if isinstance(puzzles, Grid | Mapping):
        raise PuzzleError("solve_many takes many puzzles: use solve, or pass a list")
    # Asking the file system about each of a million lines would take longer than solving them.
    items = [
        item if isinstance(item, str) and len(item) in (81, 82) and "/" not in item else _item(item) for item in puzzles
    ]
    return Batch(_native.solve_list(items, name, as_read, limits))
