"""The constraint engine itself, for puzzles that are not grids of a known family.

A variable is its index in each solution. Values are whole numbers from 0 that span at most 64, except on a path.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from . import _native
from .errors import unless_late
from .grid import dump

Variables = Sequence[int]


class Rule:
    """The base of the rules below."""


@dataclass(frozen=True)
class AtMostOnce(Rule):
    """No value occurs twice."""

    variables: Variables


@dataclass(frozen=True)
class AtLeastOnce(Rule):
    """Each of the values occurs."""

    variables: Variables
    values: Sequence[int]


@dataclass(frozen=True)
class SumAndAtMostOnce(Rule):
    """The variables differ and add up to the target."""

    variables: Variables
    target: int


@dataclass(frozen=True)
class Sum(Rule):
    """The variables add up to the target."""

    variables: Variables
    target: int


@dataclass(frozen=True)
class Prod(Rule):
    """The variables multiply to the target."""

    variables: Variables
    target: int


@dataclass(frozen=True)
class Diff(Rule):
    """`abs(a - b) == difference`."""

    a: int
    b: int
    difference: int


@dataclass(frozen=True)
class Div(Rule):
    """One of the two is `quotient` times the other."""

    a: int
    b: int
    quotient: int


@dataclass(frozen=True)
class Ineq(Rule):
    """`smaller < larger`."""

    smaller: int
    larger: int


@dataclass(frozen=True)
class Uneq(Rule):
    """`a != b`."""

    a: int
    b: int


@dataclass(frozen=True)
class DiffGe2(Rule):
    """`abs(a - b) >= 2`."""

    a: int
    b: int


@dataclass(frozen=True)
class Relation(Rule):
    """Any condition on two variables. `fits` is called on each pair of their values when the rule is added."""

    a: int
    b: int
    fits: Callable[[int, int], bool]


@dataclass(frozen=True)
class AllowedValueCount(Rule):
    """The number of variables that take one of the values is one of the counts."""

    variables: Variables
    values: Sequence[int]
    counts: Sequence[int]


@dataclass(frozen=True)
class ConsecutiveAdjacency(Rule):
    """The cells hold 1 to their number, and consecutive values are adjacent. The pairs are indices into `cells`."""

    cells: Variables
    adjacent: Sequence[tuple[int, int]]


@dataclass(frozen=True)
class SingleLoop(Rule):
    """The edges whose variables are 1 form one loop; the others are 0. An edge is `(variable, node, node)`."""

    edges: Sequence[tuple[int, int, int]]


class Model:
    """Variables and rules."""

    def __init__(self) -> None:
        self._domains: list[list[int]] = []
        self._rules: list[dict[str, Any]] = []

    def variable(self, values: Iterable[int]) -> int:
        """Makes a variable that takes one of these values."""
        self._domains.append(list(values))
        return len(self._domains) - 1

    def add(self, *rules: Rule) -> None:
        """Adds rules. A fault in one raises `PuzzleError` when the model is searched."""
        for rule in rules:
            fields = {key: list(value) if isinstance(value, Iterable) else value for key, value in vars(rule).items()}
            if isinstance(rule, Relation):
                fields["fits"] = [
                    (a, b) for a in self._domains[rule.a] for b in self._domains[rule.b] if rule.fits(a, b)
                ]
            self._rules.append({type(rule).__name__: fields})

    def solve(self, processes: int = 0, max_sols: int = -1, *, timeout: float | None = None) -> list[list[int]]:
        """The solutions, each with a value for every variable. The arguments are those of `gridpuzzle.solve`."""
        stopped, _, solutions = self._search(True, _native.Limits(processes, max_sols, timeout))
        return unless_late(stopped, solutions)

    def count(self, processes: int = 0, max_sols: int = -1, *, timeout: float | None = None) -> int:
        """The number of solutions, as `gridpuzzle.count` gives it."""
        stopped, found, _ = self._search(False, _native.Limits(processes, max_sols, timeout))
        return unless_late(stopped, found)

    def _search(self, keep: bool, limits: _native.Limits) -> tuple[bool, int, list[list[int]]]:
        return _native.search_model(dump({"domains": self._domains, "rules": self._rules}), keep, limits)
