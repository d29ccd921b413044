"""The exceptions and warnings of the package."""

import warnings
from typing import Any


class GridPuzzleError(Exception):
    """The base of every exception below."""


class PuzzleError(GridPuzzleError, ValueError):
    """The text cannot be read, or the puzzle or request is not well formed. A puzzle with no solution is no error."""


class UnsupportedError(PuzzleError):
    """The puzzle uses a rule that this release, or the format asked for, does not have."""


class GenerationError(GridPuzzleError):
    """No puzzle was found that meets the request."""


class Timeout(GridPuzzleError, TimeoutError):
    """Time ran out before there was a verdict. `partial` is what had been found by then, if anything."""

    partial: Any = None


class PuzzleWarning(UserWarning):
    """The puzzle was read, but may not mean what its setter meant: a drawing may stand for a rule."""


def timed_out(partial: Any) -> Timeout:
    error = Timeout("timed out before the search was complete")
    error.partial = partial
    return error


def warn(doubts: list[str]) -> None:
    for doubt in doubts:
        warnings.warn(doubt, PuzzleWarning, stacklevel=4)
