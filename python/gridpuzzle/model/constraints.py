"""The ways to say what a sentence means, apart from those about graphs."""

from collections.abc import Iterable
from typing import Any

from .terms import (
    FALSE,
    Bound,
    Constraint,
    ConstraintLike,
    Linear,
    LitLike,
    Quantity,
    Var,
    bounds,
    constraint,
    ends,
    literal,
    literals_data,
    names_of,
)


class Tally(Quantity):
    """How many of some things hold."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    def _between(self, low: Bound, high: Bound) -> Constraint:
        if high is not None and high < 0:
            return FALSE
        return Constraint({**self._data, **bounds(max(low or 0, 0), high)})

    def _among(self, values: list[int]) -> Constraint:
        if "count" in self._data:
            return Constraint({**self._data, "in": [value for value in values if value >= 0]})
        return super()._among(values)


def _parts(constraints: Iterable[ConstraintLike]) -> list[Any]:
    return [constraint(part)._data for part in constraints]


def clause(literals: Iterable[LitLike]) -> Constraint:
    """At least one of the literals holds."""
    return Constraint({"clause": literals_data(literals)})


def count(literals: Iterable[LitLike]) -> Quantity:
    """The number of literals that hold, as in `count(literals) <= 1` or `count(literals).within([0, 2])`."""
    return Tally({"count": literals_data(literals)})


def among(variables: Iterable[Var], values: Iterable[int]) -> Quantity:
    """The number of variables that take one of the values."""
    return Tally({"among": names_of(variables), "values": list(values)})


def holding(constraints: Iterable[ConstraintLike]) -> Quantity:
    """The number of constraints that hold."""
    return Tally({"holding": _parts(constraints)})


def all_different(variables: Iterable[Var]) -> Constraint:
    """No two of the variables are equal."""
    return Constraint({"all_different": names_of(variables)})


def total(variables: Iterable[Var]) -> Linear:
    """The sum of the variables."""
    return Linear((1, name) for name in names_of(variables))


def linear(terms: Iterable[tuple[int, Var]]) -> Linear:
    """The sum of the variables, each times its weight."""
    listed = list(terms)
    return Linear(zip([weight for weight, _ in listed], names_of(variable for _, variable in listed), strict=True))


def table(variables: Iterable[Var], rows: Iterable[Iterable[int]]) -> Constraint:
    """The values of the variables, in order, are one of the rows."""
    return Constraint({"table": names_of(variables), "rows": [list(row) for row in rows]})


class Automaton:
    """A finite automaton, which need not be deterministic. Its states are numbers, and it starts in state 0.

    A transition is a state, the value or the range of values that it reads, and the next state.
    """

    def __init__(self, transitions: Iterable[tuple[int, int | range, int]], accepting: Iterable[int]) -> None:
        steps = [[state, ends(read) if isinstance(read, range) else read, to] for state, read, to in transitions]
        self._data = {"transitions": steps, "accepting": list(accepting)}


def accepted(variables: Iterable[Var], automaton: Automaton) -> Constraint:
    """The automaton accepts the values of the variables, read in order."""
    return Constraint({"accepted": names_of(variables), **automaton._data})


def all_of(constraints: Iterable[ConstraintLike]) -> Constraint:
    """Every constraint holds."""
    return Constraint({"all_of": _parts(constraints)})


def any_of(constraints: Iterable[ConstraintLike]) -> Constraint:
    """At least one constraint holds."""
    return Constraint({"any_of": _parts(constraints)})


def implies(condition: LitLike, then: ConstraintLike) -> Constraint:
    """If the literal holds, so does the constraint."""
    return Constraint({"if": literal(condition)._data, "then": constraint(then)._data})


def iff(condition: LitLike, then: ConstraintLike) -> Constraint:
    """The literal holds exactly when the constraint does."""
    return Constraint({"iff": literal(condition)._data, "then": constraint(then)._data})
