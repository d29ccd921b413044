"""Variables, sums and constraints, and the operators on them. Each holds its own JSON form."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, overload

from ..errors import PuzzleError

Bound = int | None


class Constraint:
    """Something that is true or false of some variables. Combine constraints with `~`, `&` and `|`."""

    def __init__(self, data: Any) -> None:
        self._data = data

    def __invert__(self) -> Constraint:
        return Constraint({"not": self._data})

    def __and__(self, other: ConstraintLike) -> Constraint:
        return self._joined("all_of", other)

    def __or__(self, other: ConstraintLike) -> Constraint:
        return self._joined("any_of", other)

    def _joined(self, kind: str, other: ConstraintLike) -> Constraint:
        # A long chain stays flat, and so within the limit on nesting.
        sides = [self._data, constraint(other)._data]
        lists = [side[kind] if isinstance(side, dict) and kind in side else [side] for side in sides]
        return Constraint({kind: lists[0] + lists[1]})

    def __bool__(self) -> NoReturn:
        raise TypeError("a constraint is not yet true or false: use `~`, `&` and `|`, and `within` for `a <= x <= b`")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._data!r}>"


class Lit(Constraint):
    """A literal: something true or false about one variable, such as that a cell is shaded."""

    def __invert__(self) -> Lit:
        if isinstance(self._data, bool):
            return Lit(not self._data)
        return Lit(self._data[1:] if self._data.startswith("!") else f"!{self._data}")


TRUE = Lit(True)
FALSE = Lit(False)


def bounds(low: Bound, high: Bound) -> dict[str, int]:
    return {key: bound for key, bound in [("min", low), ("max", high)] if bound is not None}


def ends(values: range) -> list[int]:
    """The lowest and the highest of a range, which JSON gives in its place."""
    if not isinstance(values, range) or values.step != 1:
        raise PuzzleError(f"expected a range with a step of 1, such as range(1, 10), not {values!r}")
    return [values.start, values.stop - 1]


class Quantity(ABC):
    """A number that depends on the answer. Comparing it with an integer gives a constraint."""

    @abstractmethod
    def _between(self, low: Bound, high: Bound) -> Constraint: ...

    def _among(self, values: list[int]) -> Constraint:
        return Constraint({"any_of": [self._between(value, value)._data for value in values]})

    def _compared(self, other: Any, low: Bound, high: Bound) -> Constraint:
        """It is between `low` and `high` more than `other`."""
        base = operator.index(other)
        return self._between(None if low is None else base + low, None if high is None else base + high)

    def within(self, values: Iterable[int]) -> Constraint:
        """It is one of the values, such as `range(2, 5)` or `[0, 2]`."""
        if isinstance(values, range) and values.step == 1 and values:
            return self._between(values.start, values.stop - 1)
        return self._among([operator.index(value) for value in values])

    def __eq__(self, other: Any) -> Constraint:  # type: ignore[override]
        return self._compared(other, 0, 0)

    def __ne__(self, other: Any) -> Constraint:  # type: ignore[override]
        return ~self._compared(other, 0, 0)

    def __lt__(self, other: int | Linear) -> Constraint:
        return self._compared(other, None, -1)

    def __le__(self, other: int | Linear) -> Constraint:
        return self._compared(other, None, 0)

    def __gt__(self, other: int | Linear) -> Constraint:
        return self._compared(other, 1, None)

    def __ge__(self, other: int | Linear) -> Constraint:
        return self._compared(other, 0, None)

    def __bool__(self) -> NoReturn:
        raise TypeError("a quantity has no value yet: compare it with a number to make a constraint")


class Linear(Quantity):
    """Variables, each times its weight, plus a constant. It can be compared with another such sum too."""

    def __init__(self, terms: Iterable[tuple[int, str]], constant: int = 0) -> None:
        self._terms = list(terms)
        self._constant = constant

    def _between(self, low: Bound, high: Bound) -> Constraint:
        shifted = [None if bound is None else bound - self._constant for bound in (low, high)]
        names = [name for _, name in self._terms]
        return Constraint({"sum": names, "weights": [weight for weight, _ in self._terms], **bounds(*shifted)})

    def _compared(self, other: Any, low: Bound, high: Bound) -> Constraint:
        return (self - other)._between(low, high) if isinstance(other, Linear) else super()._compared(other, low, high)

    def __add__(self, other: int | Linear) -> Linear:
        if isinstance(other, Linear):
            return Linear(self._terms + other._terms, self._constant + other._constant)
        return Linear(self._terms, self._constant + operator.index(other))

    def __mul__(self, factor: int) -> Linear:
        factor = operator.index(factor)
        return Linear([(weight * factor, name) for weight, name in self._terms], self._constant * factor)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Linear:
        return self * -1

    def __sub__(self, other: int | Linear) -> Linear:
        return self + -other

    def __rsub__(self, other: int) -> Linear:
        return -self + other


class Var(Linear):
    """An unknown. Comparing it with an integer gives a literal, and one of 0 and 1 is a literal itself."""

    def __init__(self, name: str) -> None:
        super().__init__([(1, name)])
        self.name = name

    def _between(self, low: Bound, high: Bound) -> Lit:
        test = f"<={high}" if low is None else f">={low}" if high is None else f"={low}..{high}"
        return Lit(self.name + test)

    def __invert__(self) -> Lit:
        return ~Lit(self.name)

    def __repr__(self) -> str:
        return f"<Var {self.name}>"

    if TYPE_CHECKING:
        # Each comparison gives a literal for an integer, and any constraint for a sum.
        __eq__: _Comparison  # type: ignore[assignment]
        __ne__: _Comparison  # type: ignore[assignment]
        __lt__: _Comparison
        __le__: _Comparison
        __gt__: _Comparison
        __ge__: _Comparison


class _Comparison(Protocol):
    @overload
    def __call__(self, other: int) -> Lit: ...
    @overload
    def __call__(self, other: Linear) -> Constraint: ...


LitLike = Lit | Var | bool
ConstraintLike = Constraint | Var | bool


def literal(item: LitLike) -> Lit:
    if isinstance(item, Lit):
        return item
    if isinstance(item, Var | bool):
        return Lit(item.name if isinstance(item, Var) else item)
    raise TypeError(f"expected a literal, such as `lattice.shaded(cell)` or `x == 3`, not {item!r}")


def constraint(item: ConstraintLike) -> Constraint:
    if not isinstance(item, ConstraintLike):
        raise TypeError(f"expected a constraint, such as `count(literals) == 2`, not {item!r}")
    return item if isinstance(item, Constraint) else literal(item)


def literals_data(items: Iterable[LitLike]) -> list[str | bool]:
    return [literal(item)._data for item in items]


def names_of(variables: Iterable[Var]) -> list[str]:
    listed = list(variables)
    for item in listed:
        if not isinstance(item, Var):
            raise TypeError(f"expected a variable, such as `lattice.number(cell)`, not {item!r}")
    return [variable.name for variable in listed]
