"""Solving as a person would: steps, hints and ratings.

`profile`, `enable` and `disable` choose the techniques, by the names that the command line takes.
"""

import itertools
import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, TypeVar

from . import _native
from .errors import unless_late
from .grid import Grid
from .reading import Answer, Source, answer_values, native

Result = TypeVar("Result")


class Candidate(NamedTuple):
    """A value at a place that is named as in a step's reason, such as `r1c2`."""

    cell: str
    value: int


class Link(NamedTuple):
    """One inference of a chain. An end with several candidates is true if any of them is."""

    source: list[Candidate]
    target: list[Candidate]
    strong: bool


@dataclass(frozen=True)
class Step:
    """One deduction."""

    technique: str
    rating: float
    reason: str
    placements: list[Candidate]
    eliminations: list[Candidate]
    premises: list[Candidate]
    cells: list[str]
    links: list[Link]
    proof: list[str]

    def __str__(self) -> str:
        return f"{self.technique}: {self.reason}"


@dataclass(frozen=True)
class Explanation:
    """A whole solve. Only a puzzle with one solution has a rating."""

    outcome: str
    rating: float | None
    hardest: str | None
    guesses: int
    steps: list[Step]

    def __str__(self) -> str:
        return "\n".join(map(str, self.steps))


@dataclass(frozen=True)
class Rating:
    """The difficulty on Sudoku Explainer's scale, the technique that sets it, and its named level."""

    outcome: str
    rating: float | None
    hardest: str | None
    level: str | None


@dataclass(frozen=True)
class Hint:
    """The easiest next step, or else the mistakes to put right, each with `kind`, `cell` and `message`."""

    outcome: str
    mistakes: list[dict[str, Any]]
    steps: list[Step]


def _candidates(items: list[dict[str, Any]]) -> list[Candidate]:
    return [Candidate(item["cell"], item["value"]) for item in items]


def _step(data: dict[str, Any]) -> Step:
    marks = {key: _candidates(data[key]) for key in ("placements", "eliminations", "premises")}
    links = [Link(_candidates(link["from"]), _candidates(link["to"]), link["strong"]) for link in data["links"]]
    return from_dict(Step, {**data, **marks, "links": links})


def from_dict(kind: type[Result], data: dict[str, Any]) -> Result:
    return kind(**{field.name: data[field.name] for field in fields(kind)})  # type: ignore[arg-type]


def _result(kind: type[Result], reply: tuple[bool, str]) -> Result:
    is_late, text = reply
    data = json.loads(text)
    return unless_late(is_late, from_dict(kind, {**data, "steps": [_step(step) for step in data.get("steps", [])]}))


def _logic(profile: str | None, enable: Iterable[str], disable: Iterable[str], timeout: float | None) -> _native.Logic:
    enable, disable = (names.split(",") if isinstance(names, str) else list(names) for names in (enable, disable))
    return _native.Logic(profile, enable, disable, timeout)


def explain(
    grid: Grid | Source,
    *,
    profile: str | None = None,
    enable: Iterable[str] = (),
    disable: Iterable[str] = (),
    timeout: float | None = None,
) -> Explanation:
    """Solves by logic, always taking the easiest step, and guessing when there is none."""
    return _result(Explanation, _logic(profile, enable, disable, timeout).explain(native(grid)))


def explain_html(
    grid: Grid | Source,
    *,
    profile: str | None = None,
    enable: Iterable[str] = (),
    disable: Iterable[str] = (),
    timeout: float | None = None,
) -> str:
    """The same solve as a self-contained page to step through. If time runs out, the page says so."""
    return _logic(profile, enable, disable, timeout).html(native(grid))


def rate(
    grid: Grid | Source,
    *,
    profile: str | None = None,
    enable: Iterable[str] = (),
    disable: Iterable[str] = (),
    timeout: float | None = None,
) -> Rating:
    """How hard the hardest step is."""
    return _result(Rating, _logic(profile, enable, disable, timeout).rate(native(grid)))


def hint(
    grid: Grid | Source,
    position: Answer | None = None,
    *,
    eliminated: Iterable[tuple[str, int]] = (),
    applied: Iterable[Step] = (),
    timeout: float | None = None,
) -> Hint:
    """Help from a player's position, which is a partial answer in any form that `check` takes.

    `eliminated` are candidates that the player has ruled out, as steps list them. `applied` are earlier steps whose
    placements and eliminations have all been made, so that passing back each hint's steps moves on.
    """
    puzzle = native(grid)
    names, steps = puzzle.names(), list(applied)
    played: list[int | None] = [None] * len(names) if position is None else answer_values(puzzle, position)
    placed = {cell: value for step in steps for cell, value in step.placements}
    played = [placed.get(name, value) for name, value in zip(names, played, strict=True)]
    gone = [(cell, value) for cell, value in itertools.chain(eliminated, *(step.eliminations for step in steps))]
    return _result(Hint, _logic(None, (), (), timeout).hint(puzzle, played, gone))
