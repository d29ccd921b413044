"""The exceptions and warnings of the package."""

import warnings
from typing import Any, TypeVar

Result = TypeVar("Result")


class GridPuzzleError(Exception):
    """The base of every exception below."""


class PuzzleError(GridPuzzleError, ValueError):
    """The text cannot be read, or the puzzle or request is not well formed. A puzzle with no solution is no error."""


class UnsupportedError(PuzzleError):
    """The puzzle has a rule that this release or the format asked for does not have, or that was not read."""


class GenerationError(GridPuzzleError):
    """No puzzle was found that meets the request. `partial` is those made before it."""

    partial: Any = None


class Timeout(GridPuzzleError, TimeoutError):
    """Time ran out before there was a verdict. `partial` is what had been found by then, if anything."""

    partial: Any = None


class PuzzleWarning(UserWarning):
    """The puzzle was read, but may not mean what its setter meant: a drawing may stand for a rule."""


def unless_late(is_late: bool, result: Result) -> Result:
    """The result, or else a `Timeout` that holds it."""
    if is_late:
        error = Timeout("timed out before the search was complete")
        error.partial = result
        raise error
    return result


def warn(doubts: list[str]) -> None:
    for doubt in doubts:
        warnings.warn(doubt, PuzzleWarning, stacklevel=4)
