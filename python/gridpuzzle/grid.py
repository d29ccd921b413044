"""What the puzzles of every family have in common."""

from __future__ import annotations

import contextlib
import json
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from . import _native
from .cells import Cell, CellLike, Key, named_key, position
from .cells import name as cell_name
from .errors import PuzzleError, warn

if TYPE_CHECKING:
    from .rules import Rule

AnyGrid = TypeVar("AnyGrid", bound="Grid")
Board = Iterable[Iterable[int | str | None]]

# Above the limit of every family, which is checked later; this one only keeps a slip from filling memory.
MOST_CELLS = 100_000
CLASSES: dict[str, type[Grid]] = {}


def dump(data: object) -> str:
    """JSON, in which NumPy's integers count as integers."""
    return json.dumps(data, default=operator.index)


def read(
    text: bytes,
    source: str,
    family: str | None,
    spaced: bool,
    column_wise: bool,
    as_read: bool = False,
    read_as: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
) -> list[_native.Puzzle]:
    added, ignored = ([part] if isinstance(part, str) else list(part) for part in (read_as, ignore))
    puzzles, doubts = _native.read(text, source, family, spaced, column_wise, as_read, (added, ignored))
    warn(doubts)
    return puzzles


def the_one(puzzles: list[_native.Puzzle]) -> _native.Puzzle:
    if len(puzzles) != 1:
        raise PuzzleError(f"the input holds {len(puzzles)} puzzles: use load_all or solve_many")
    return puzzles[0]


def key_of(puzzle: _native.Puzzle, name: str) -> Key:
    """The key of a name as steps write it, such as `r1c2`, `h1c2`, `r1c2-r1c3` or `r1c2.colour`."""
    with contextlib.suppress(PuzzleError):
        return named_key(name)
    if name.lower() not in (names := puzzle.names()):
        raise PuzzleError(f"the puzzle has no {name!r}")
    return puzzle.keys()[names.index(name.lower())]


class Grid:
    """A puzzle. It can be changed, and is checked when it is next used; solving never changes it."""

    family: ClassVar[str]
    """The name of the family, as in JSON and on the command line."""
    _numbers_key: ClassVar[str] = "givens"
    _blank: ClassVar[int | None] = 0

    # The JSON form and the checked form. Either is made from the other when it is needed.
    _draft: dict[str, Any] | None
    _checked: _native.Puzzle | None

    def __init_subclass__(cls) -> None:
        if "family" in vars(cls):
            CLASSES.setdefault(cls.family, cls)

    def __init__(self, rows: int, cols: int | None = None, max_elem: int | None = None) -> None:
        """A bare `Grid` has the digits up to `max_elem` or its longer side, and only the rules that are added."""
        if getattr(self, "family", None) == "custom":
            raise TypeError("make a family such as Sudoku(), or use gridpuzzle.model for a puzzle of your own")
        cols = rows if cols is None else cols
        if not hasattr(self, "family"):
            self.family = "freeform"  # type: ignore[misc]
        if min(rows, cols) < 1 or rows * cols > MOST_CELLS:
            raise PuzzleError(f"a {self.family} cannot be {rows}x{cols}")
        self._draft = {"family": self.family, self._numbers_key: [[self._blank] * cols for _ in range(rows)]}
        self._checked = None
        if max_elem is not None:
            self._draft["digits"] = list(range(1, max_elem + 1))

    @classmethod
    def from_board(cls: type[AnyGrid], board: Board) -> AnyGrid:
        """A puzzle from rows of numbers. `None`, `"."` and 0 are blank (0 is a clue where givens are clues); `"#"`
        and `"B"` are blocked."""
        grid = cls.__new__(cls)
        grid._draft, grid._checked = {"family": cls.family, cls._numbers_key: cls._numbers(board)}, None
        grid._puzzle()
        return grid

    @classmethod
    def _numbers(cls, board: Board) -> list[list[Any]]:
        symbols: dict[Any, Any] = {None: cls._blank, ".": cls._blank, "#": None, "B": None}
        return [[symbols.get(value, value) for value in row] for row in board]

    @staticmethod
    def _wrap(puzzle: _native.Puzzle) -> Grid:
        grid = object.__new__(CLASSES[puzzle.family])
        grid._draft = None
        grid._checked = puzzle
        return grid

    def _puzzle(self) -> _native.Puzzle:
        if self._checked is None:
            self._checked = _native.Puzzle(dump(self._draft))
        return self._checked

    def _data(self) -> dict[str, Any]:
        if self._draft is None:
            self._draft = self.to_dict()
        return self._draft

    def _edit(self) -> dict[str, Any]:
        data = self._data()
        # A solution that came with the puzzle says nothing of an edited one.
        data.pop("solution", None)
        self._checked = None
        return data

    @property
    def rows(self) -> int:
        return len(self._data()[self._numbers_key])

    @property
    def cols(self) -> int:
        return len(self._data()[self._numbers_key][0])

    @property
    def name(self) -> str | None:
        return self._data().get("name")

    @name.setter
    def name(self, name: str | None) -> None:
        self._edit()["name"] = name

    @property
    def digits(self) -> list[int]:
        """The digits that a cell may hold. Empty for a path, and where the cells hold no digits."""
        return self._puzzle().digits

    @property
    def inferred(self) -> list[str]:
        """The sentences and drawings of the input that were given a meaning."""
        return self._puzzle().inferred

    @property
    def unread(self) -> list[str]:
        """Those that might be rules, and were given none."""
        return self._puzzle().unread

    def keys(self) -> list[Key]:
        """The unknowns, in the order of a solution's values."""
        return self._puzzle().keys()

    def __contains__(self, cell: CellLike) -> bool:
        row, column = position(cell)
        if not (0 <= row < self.rows and 0 <= column < self.cols):
            return False
        if self._blank is None:
            return cell_name(cell) not in self._data().get("holes", ())
        return self._data()[self._numbers_key][row][column] is not None

    # Otherwise Python would iterate by calling __getitem__ with 0, 1, 2.
    __iter__ = None

    def _locate(self, cell: CellLike) -> Cell:
        if cell not in self:
            raise IndexError(f"{cell!r} is not a cell of this {self.rows}x{self.cols} {self.family}")
        return position(cell)

    def __getitem__(self, cell: CellLike) -> int | None:
        """The number printed in a cell. A blank is 0, or `None` where givens are clues. A symbol counts from 1."""
        row, column = self._locate(cell)
        value: int | str | None = self._data()[self._numbers_key][row][column]
        return self._puzzle().given(row, column) if isinstance(value, str) else value

    def __setitem__(self, cell: CellLike, value: int | str | None) -> None:
        """Prints a number, or a clue by its name, such as `"?"` or `"white"`."""
        row, column = self._locate(cell)
        if value is not None and not (isinstance(value, str) and self._blank is None):
            value = operator.index(value)  # type: ignore[arg-type]
        self._edit()[self._numbers_key][row][column] = self._blank if value is None else value

    def load(self, values: str | Iterable[Any], /, row_wise: bool = True, space_sep: bool = False) -> None:
        """Fills in the givens from text, a flat list or rows. Rules in the text are added to those already there."""
        if isinstance(values, str):
            self._merge(the_one(read(values.encode(), "input", self.family, space_sep, not row_wise)))
            return
        flat = [value for item in values for value in ([item] if self._is_one_value(item) else item)]
        if len(flat) != self.rows * self.cols:
            raise PuzzleError(f"{len(flat)} values were given for {self.rows * self.cols} cells")
        for cell, value in zip(self._in_order(row_wise), flat, strict=True):
            if value or cell in self:
                self[cell] = None if value == "." else int(value) if str(value).isdigit() else value

    def _is_one_value(self, item: Any) -> bool:
        return not isinstance(item, Iterable) or isinstance(item, str) and item.isalpha() and self._blank is None

    def _in_order(self, row_wise: bool) -> list[Cell]:
        cells = [(row, column) for row in range(self.rows) for column in range(self.cols)]
        return cells if row_wise else sorted(cells, key=lambda cell: cell[1])

    def _merge(self, puzzle: _native.Puzzle) -> None:
        other = Grid._wrap(puzzle)
        if (other.rows, other.cols) != (self.rows, self.cols):
            raise PuzzleError(f"the text holds a {other.rows}x{other.cols} grid, not {self.rows}x{self.cols}")
        rules = self._data().get("rules", []) + other._data().get("rules", [])
        added = {key: value for key, value in other._data().items() if key != "solution"}
        self._edit().update(added, rules=rules)

    def add_rules(self, *rules: Rule) -> None:
        """Adds rules. They are checked, with the rest of the puzzle, when it is next used."""
        clues = [clue for rule in rules for clue in rule.clues(self)]
        self._edit().setdefault("rules", []).extend(clues)

    def add_layer(self, type: str, **fields: Any) -> None:
        """Adds something to be found with the digits, by its JSON type and keys: `add_layer("yin-yang")`."""
        self._edit().setdefault("layers", []).append({"type": type, **fields})

    def add_rule_checked(self, rule: Rule) -> None:
        """Adds a rule, or raises `PuzzleError` and leaves the puzzle as it was."""
        self.add_rules_checked([rule])

    def add_rules_checked(self, rules: Iterable[Rule]) -> None:
        """Adds all of the rules, or raises `PuzzleError` and leaves the puzzle as it was."""
        before = len(self._data().get("rules", []))
        self.add_rules(*rules)
        try:
            self._puzzle()
        except PuzzleError:
            del self._edit()["rules"][before:]
            raise

    def ext_rules(self, rule_cls: type[Rule], kwargs_list: Iterable[Mapping[str, Any]], fun_it: None = None) -> None:
        """Adds one rule of a class for each set of keyword arguments."""
        if fun_it is not None:
            raise TypeError("cell creators are not supported: put each rule's cells in its keyword arguments")
        make: Any = rule_cls
        self.add_rules_checked(make(self, **kwargs) for kwargs in kwargs_list)

    def values_by_key(self, solution: Iterable[int]) -> dict[Key, int]:
        """The value of each cell, edge, link, bridge or colour."""
        return Solution(self._puzzle(), solution).by_key()

    def format_solution(self, solution: Iterable[int]) -> str:
        """The filled grid, drawn as text."""
        return str(Solution(self._puzzle(), solution))

    def svg(self, solution: Iterable[int] | None = None) -> str:
        """The puzzle, or a solution of it, as an SVG document."""
        return self._puzzle().svg(None) if solution is None else Solution(self._puzzle(), solution).svg()

    def write(self, format: str = "json") -> str:
        """The puzzle as `json`, `pzl`, `clp`, `line`, `pzprv3`, `non`, `fpuzzles`, `sudokupad` or `puzzlink`."""
        return self._puzzle().write(format)

    def to_dict(self) -> dict[str, Any]:
        """A copy of the puzzle in its JSON form, which `gridpuzzle.load` takes back."""
        data: dict[str, Any] = json.loads(self.write())
        return data

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_draft": None, "_checked": self._puzzle()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._puzzle() == other._puzzle()

    def __str__(self) -> str:
        return self._puzzle().text(None)

    def __repr__(self) -> str:
        title = "" if self.name is None else f" {self.name!r}"
        return f"<{type(self).__name__} {self.rows}x{self.cols}{title}>"

    def _repr_svg_(self) -> str:
        return self.svg()


class Solution:
    """An answer: iterate over it for the values in the order of `Grid.keys`, or index it by key."""

    __slots__ = ("_by_key", "_puzzle", "values")

    def __init__(self, puzzle: _native.Puzzle, values: Iterable[int]) -> None:
        self._puzzle = puzzle
        self._by_key: dict[Key, int] | None = None
        self.values: Sequence[int] = tuple(values)

    def by_key(self) -> dict[Key, int]:
        """The value of each cell, edge, link, bridge or colour."""
        keys = self._puzzle.keys()
        if len(keys) != len(self.values):
            raise PuzzleError(f"the puzzle has {len(keys)} unknowns, but the solution has {len(self.values)} values")
        return dict(zip(keys, self.values, strict=True))

    def to_dict(self) -> dict[str, Any]:
        """As `--format json` prints it: `values` or `regions` in rows, and a line's `horizontal` and `vertical`."""
        data: dict[str, Any] = json.loads(self._puzzle.solution_json(self.values))
        return data

    def svg(self) -> str:
        return self._puzzle.svg(self.values)

    def __getitem__(self, key: Key | str | int) -> int:
        if not isinstance(key, str | tuple):
            return self.values[key]
        self._by_key = self._by_key or self.by_key()
        return self._by_key[key_of(self._puzzle, key) if isinstance(key, str) else key]

    def __iter__(self) -> Iterator[int]:
        return iter(self.values)

    def __len__(self) -> int:
        return len(self.values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and self.values == other.values

    def __hash__(self) -> int:
        return hash(self.values)

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self._puzzle, self.values)

    def __str__(self) -> str:
        return self._puzzle.text(self.values)

    def __repr__(self) -> str:
        return f"<Solution {' '.join(map(str, self.values))}>"

    def _repr_svg_(self) -> str:
        return self.svg()
