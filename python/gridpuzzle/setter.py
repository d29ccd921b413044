"""Tools for setters: checking an answer, diagnosing and minimising a puzzle, and generating new ones."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypedDict, overload

from . import _native
from .errors import PuzzleError, UnsupportedError, unless_late
from .grid import Grid, Solution
from .logic import from_dict
from .reading import Answer, FamilyLike, Source, answer_values, family_name, native


class Violation(TypedDict):
    """A broken rule."""

    rule: str
    cells: list[str]
    message: str


class Part(TypedDict):
    """A given or a rule of the puzzle. `text` names it."""

    type: str
    cells: list[str]
    text: str


@dataclass(frozen=True)
class Checked:
    """`verdict` is `correct` or `wrong`; with blanks, `completable` or `dead-end`. It is true only if correct."""

    verdict: str
    blanks: int
    violations: list[Violation]

    def __bool__(self) -> bool:
        return self.verdict == "correct"


@dataclass(frozen=True)
class Graded:
    """`grade` is `right`, `wrong` or `unreadable`. `share` is that of the open cells that are right, from 0 to 1."""

    grade: str
    share: float
    blanks: int
    violations: list[Violation]

    def __bool__(self) -> bool:
        return self.grade == "right"


class Canonical(NamedTuple):
    """A puzzle that can be read back, and 16 hexadecimal digits of its hash."""

    line: str
    hash: str


@dataclass(frozen=True)
class Diagnosis:
    """With no solution, a minimal `clash`. With several, the `differences` of two, and the givens that are `fixes`."""

    outcome: str
    clash: list[Part]
    differences: list[dict[str, Any]]
    fixes: list[Part]


@dataclass(frozen=True)
class Minimised:
    """The `grid` without the `removed` parts. Each `redundant` part could go if all the others stayed."""

    outcome: str
    grid: Grid
    redundant: list[Part]
    removed: list[Part]


def check(grid: Grid | Source, answer: Answer, *, as_text: bool = False, timeout: float | None = None) -> Checked:
    """Holds a full or partial answer against the puzzle. Any valid solution is correct.

    The answer is a `Solution` or its JSON form, text, a file, a filled-in grid, rows, a list or a dictionary by key.
    A string that names a file is a path, unless `as_text` is set. Set it for answers that others wrote, or
    use `grade`, which also finds an answer among prose.
    """
    puzzle = native(grid)
    is_late, text = _native.check(puzzle, answer_values(puzzle, answer, as_text), _native.Limits(0, -1, timeout))
    return unless_late(is_late, from_dict(Checked, json.loads(text)))


def grade(grid: Grid | Source, reply: object, *, timeout: float | None = None) -> Graded:
    """Finds the answer in a language model's reply, and checks it. A reply is never a path, and never raises."""
    return from_dict(Graded, _call("grade", grid, timeout, reply if isinstance(reply, str) else ""))


def canonical(grid: Grid | Source) -> Canonical:
    """What the puzzle shares with just those that a symmetry or a relabelling turns it into."""
    data = _call("canonical", grid, None)
    return Canonical(data["canonical"], data["hash"])


def transformed(grid: Grid | Source, seed: int) -> Grid:
    """The same puzzle under a random symmetry and relabelling, which the seed chooses."""
    return Grid._wrap(native(grid).transformed(seed % 2**64))


def _call(command: str, grid: Grid | Source, timeout: float | None, answer: str = "") -> dict[str, Any]:
    text, as_read = native(grid).__getnewargs__()
    call = json.dumps({"command": command, "asRead": as_read})
    [reply] = _native.call_each(call, [text], [encodable(answer)], _native.Limits(0, -1, timeout))
    data: dict[str, Any] = json.loads(reply)
    if "message" in data:
        raise (UnsupportedError if data["outcome"] == "unsupported" else PuzzleError)(data["message"])
    return data


def encodable(text: str) -> str:
    """A model's reply may hold half of a surrogate pair."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def diagnose(grid: Grid | Source, processes: int = 0, *, timeout: float | None = None) -> Diagnosis:
    """Says why a puzzle does not have exactly one solution."""
    is_late, text = _native.diagnose(native(grid), _native.Limits(processes, -1, timeout))
    return unless_late(is_late, from_dict(Diagnosis, json.loads(text)))


def minimise(grid: Grid | Source, processes: int = 0, *, timeout: float | None = None) -> Minimised:
    """Removes clues while the solution stays unique."""
    (is_late, text), puzzle = _native.minimise(native(grid), _native.Limits(processes, -1, timeout))
    return unless_late(is_late, from_dict(Minimised, {**json.loads(text), "grid": Grid._wrap(puzzle)}))


class Request:
    """What to generate, checked as far as Python can and ready to send to another process."""

    def __init__(
        self,
        family: FamilyLike | Grid,
        *,
        like: Grid | Source | None = None,
        size: int | tuple[int, int] | None = None,
        seed: int | None = None,
        difficulty: str | tuple[float, float] | None = None,
        technique: str | None = None,
        symmetry: str | None = None,
        jigsaw: bool = False,
        diagonal: bool = False,
        effort: int = 1,
        clues: int | tuple[int, int] | None = None,
        shard: tuple[int, int] = (0, 1),
        resume: Iterable[Grid | Source] = (),
    ) -> None:
        self.like = like is not None
        if like is not None:
            if not isinstance(family, str) or family != "sudoku":
                raise PuzzleError("give either a family or `like`, not both")
            family = Grid._wrap(native(like))
        self.layout = family._puzzle() if isinstance(family, Grid) else None
        self.family = family.family if isinstance(family, Grid) else family_name(family)
        self.size = size if size is None else tuple(size) if isinstance(size, Iterable) else (size, size)
        self.seed = secrets.randbits(64) if seed is None else seed
        self.difficulty = "..".join(map(str, difficulty)) if isinstance(difficulty, tuple | list) else difficulty
        self.technique, self.symmetry = technique, symmetry
        self.jigsaw, self.diagonal, self.effort = jigsaw, diagonal, effort
        self.clues = clues if clues is None else tuple(clues) if isinstance(clues, Iterable) else (clues, clues)
        self.shard = tuple(shard)
        self.made = [native(puzzle) for puzzle in resume]
        if seed is None and (self.made or self.shard != (0, 1)):
            raise PuzzleError("shard and resume need the batch's seed")
        if min((*self.shard, *(self.clues or ()))) < 0:
            raise PuzzleError("clues and shard cannot be negative")
        if min(*(self.size or (1,)), effort) < 1 or not 0 <= self.seed < 2**64:
            raise PuzzleError("size and effort must be 1 or more, and seed from 0 to 2**64 - 1")


def wrap_made(made: Iterable[tuple[_native.Puzzle, list[int]]], solution: bool) -> list[Any]:
    if solution:
        return [(Grid._wrap(puzzle), Solution(puzzle, values)) for puzzle, values in made]
    return [Grid._wrap(puzzle) for puzzle, _ in made]


@overload
def generate(
    family: FamilyLike | Grid = ...,
    count: int = ...,
    *,
    like: Grid | Source | None = ...,
    size: int | tuple[int, int] | None = ...,
    seed: int | None = ...,
    difficulty: str | tuple[float, float] | None = ...,
    technique: str | None = ...,
    symmetry: str | None = ...,
    jigsaw: bool = ...,
    diagonal: bool = ...,
    effort: int = ...,
    clues: int | tuple[int, int] | None = ...,
    shard: tuple[int, int] = ...,
    resume: Iterable[Grid | Source] = ...,
    processes: int = ...,
    timeout: float | None = ...,
    solution: Literal[False] = ...,
) -> list[Grid]: ...
@overload
def generate(
    family: FamilyLike | Grid = ...,
    count: int = ...,
    *,
    like: Grid | Source | None = ...,
    size: int | tuple[int, int] | None = ...,
    seed: int | None = ...,
    difficulty: str | tuple[float, float] | None = ...,
    technique: str | None = ...,
    symmetry: str | None = ...,
    jigsaw: bool = ...,
    diagonal: bool = ...,
    effort: int = ...,
    clues: int | tuple[int, int] | None = ...,
    shard: tuple[int, int] = ...,
    resume: Iterable[Grid | Source] = ...,
    processes: int = ...,
    timeout: float | None = ...,
    solution: Literal[True],
) -> list[tuple[Grid, Solution]]: ...
def generate(
    family: FamilyLike | Grid = "sudoku",
    count: int = 1,
    *,
    like: Grid | Source | None = None,
    size: int | tuple[int, int] | None = None,
    seed: int | None = None,
    difficulty: str | tuple[float, float] | None = None,
    technique: str | None = None,
    symmetry: str | None = None,
    jigsaw: bool = False,
    diagonal: bool = False,
    effort: int = 1,
    clues: int | tuple[int, int] | None = None,
    shard: tuple[int, int] = (0, 1),
    resume: Iterable[Grid | Source] = (),
    processes: int = 0,
    timeout: float | None = None,
    solution: bool = False,
) -> list[Any]:
    """Different puzzles, each proved unique: the same that `gridpuzzle generate` makes from these options.

    `family` may be a grid with rules, to which givens are added. In its place, `like` is a grid whose rules, size and
    rooms are kept, and whose givens are not. `timeout` is for each puzzle. With `solution`, each item is a grid and its
    solution. An exception that cuts the batch short, `KeyboardInterrupt` included, has what was made as `partial`.

    `clues` is the number of givens, or the least and the most. The shards `(0, n)` to `(n - 1, n)` of a seed share no
    puzzle. `resume` holds the first puzzles of the batch, and only the rest are returned.
    """
    if count < 0:
        raise PuzzleError("count must be 0 or more")
    request = Request(
        family,
        like=like,
        size=size,
        seed=seed,
        difficulty=difficulty,
        technique=technique,
        symmetry=symmetry,
        jigsaw=jigsaw,
        diagonal=diagonal,
        effort=effort,
        clues=clues,
        shard=shard,
        resume=resume,
    )
    made, error = _native.generate(request, count, _native.Limits(processes, -1, timeout))
    puzzles = wrap_made(made, solution)
    if error is not None:
        vars(error)["partial"] = puzzles
        raise error
    return puzzles
