"""A class for each family. Rows and columns count from 0."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from . import _native
from .cells import Cell, CellLike, names, paired, position
from .errors import PuzzleError
from .grid import CLASSES, Board, Grid, dump
from .rules import Cells, Rule

OPERATIONS = {
    "+": "sum",
    "-": "difference",
    "*": "product",
    "x": "product",
    "/": "quotient",
    ":": "quotient",
    "?": "any-operation",
}


def _labelled_cages(grid: Grid, layout: Iterable[str], clues: Mapping[str, Any], row_wise: bool) -> dict[str, Cells]:
    """The cells of each label in a layout of one character a cell."""
    labels = "".join("".join(layout).split())
    if len(labels) != grid.rows * grid.cols:
        raise PuzzleError(f"the layout has {len(labels)} labels for {grid.rows * grid.cols} cells")
    if unmatched := set(labels) ^ set(clues):
        raise PuzzleError(f"these labels need both cells and a target: {' '.join(sorted(unmatched))}")
    cells = grid._in_order(row_wise)
    return {label: [cell for cell, own in zip(cells, labels, strict=True) if own == label] for label in clues}


class LatinSquare(Grid):
    """Rows and columns hold each digit once."""

    family = "latinsquare"

    def __init__(self, n: int) -> None:
        super().__init__(n)


class DiagonalLatinSquare(LatinSquare):
    """So do the two long diagonals."""

    family = "diagonallatinsquare"


class PandiagonalLatinSquare(LatinSquare):
    """So does every broken diagonal."""

    family = "pandiagonallatinsquare"


class Sudoku(Grid):
    """`Sudoku()` is 9x9, and `Sudoku(2, 3)` has boxes of 2 rows and 3 columns. `Sudoku(size=16)` has the usual boxes
    for its size, and `Sudoku(regions=...)` is a jigsaw."""

    family = "sudoku"

    def __init__(
        self,
        rows_in_box: int = 3,
        cols_in_box: int | None = None,
        box_rows: int | None = None,
        box_cols: int | None = None,
        *,
        size: int | None = None,
        regions: Iterable[Cells] | None = None,
    ) -> None:
        if regions is not None:
            named = [names(region) for region in regions]
            super().__init__(len(named) if size is None else size)
            self._edit()["regions"] = named
        elif size is not None:
            super().__init__(size)
        else:
            height, width = rows_in_box, rows_in_box if cols_in_box is None else cols_in_box
            if box_rows not in (None, width) or box_cols not in (None, height):
                raise PuzzleError(f"boxes of {height}x{width} fill a square grid {width} down and {height} across")
            super().__init__(height * width)
            self._set_boxes(height, width)
        self._puzzle()

    def _set_boxes(self, height: int, width: int) -> None:
        side = height * width
        if height != max(rows for rows in range(1, side + 1) if side % rows == 0 and rows * rows <= side):
            corners = [(top, left) for top in range(0, side, height) for left in range(0, side, width)]
            boxes = [[(top + at // width, left + at % width) for at in range(side)] for top, left in corners]
            self._edit()["regions"] = [names(box) for box in boxes]


class KillerSudoku(Sudoku):
    """A Sudoku with cages, each `(sum, cells)`. The other arguments are those of `Sudoku`."""

    family = "killersudoku"

    def __init__(self, sum_cells: Iterable[tuple[int, Cells]] | None = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.ext_sum_cells(sum_cells or ())

    def ext_sum_cells(self, sum_cells: Iterable[tuple[int, Cells]]) -> None:
        """Adds cages. Their cells may also be one flat run of rows and columns, such as `(0, 0, 0, 1)`."""
        self.add_rules_checked(Rule("cage", paired(cells), target=total) for total, cells in sum_cells)

    def load_with_dic(self, sum_cells: Iterable[str], dic: Mapping[str, int], row_wise: bool = True) -> None:
        """Adds cages from a label for each cell and a sum for each label."""
        cages = _labelled_cages(self, sum_cells, dic, row_wise)
        self.ext_sum_cells((dic[label], cells) for label, cells in cages.items())


class KenKen(Grid):
    """A Latin square with cages, each `(target, cells, operator)`. The operator is `+ - * /`, or `?` for any."""

    family = "kenken"

    def __init__(self, target_cells: Iterable[tuple[int, Cells, str]] | None = None, n: int = 6) -> None:
        super().__init__(n)
        self.ext_target_cells(target_cells or ())

    def ext_target_cells(self, target_cells: Iterable[tuple[int, Cells, str]]) -> None:
        def cage(target: int, cells: Cells, operator: str) -> Rule:
            if operator not in OPERATIONS:
                raise PuzzleError(f"{operator!r} is not one of the operators {' '.join(OPERATIONS)}")
            return Rule(OPERATIONS[operator], paired(cells), target=target)

        self.add_rules_checked(cage(*clue) for clue in target_cells)

    def load_with_dic(
        self, sum_cells: Iterable[str], dic: Mapping[str, tuple[str, int]], row_wise: bool = True
    ) -> None:
        """Adds cages from a label for each cell and an `(operator, target)` for each label."""
        cages = _labelled_cages(self, sum_cells, dic, row_wise)
        self.ext_target_cells((dic[label][1], cells, dic[label][0]) for label, cells in cages.items())


Kenken = KenKen


class Futoshiki(Grid):
    """A Latin square with inequality signs."""

    family = "futoshiki"

    def __init__(self, n: int = 5) -> None:
        super().__init__(n)

    def ext_ineqs(self, ineqs: Iterable[tuple[CellLike, CellLike]]) -> None:
        """Adds signs, each `(smaller, greater)`."""
        self.add_rules_checked(Rule("less", pair) for pair in ineqs)


class Towers(Grid):
    """A Latin square with the number of towers seen from each side; 0 or `None` is no clue."""

    family = "towers"

    def __init__(
        self,
        n: int,
        *,
        top: Sequence[int | None] = (),
        bottom: Sequence[int | None] = (),
        left: Sequence[int | None] = (),
        right: Sequence[int | None] = (),
    ) -> None:
        super().__init__(n)
        rows = [[(row, column) for column in range(n)] for row in range(n)]
        columns = [[(row, column) for row in range(n)] for column in range(n)]
        for counts, lines, step in [(top, columns, 1), (bottom, columns, -1), (left, rows, 1), (right, rows, -1)]:
            if len(counts) not in (0, n):
                raise PuzzleError(f"a side has {n} clues, not {len(counts)}")
            sights = zip(counts, lines, strict=False)
            self.add_rules_checked(Rule("skyscraper", line[::step], target=count) for count, line in sights if count)


class Hidato(Grid):
    """A path of consecutive numbers that touch at a side or a corner."""

    family = "hidato"

    def __init__(self, board_rows: int, board_cols: int | None = None, *, blocked: Cells = ()) -> None:
        super().__init__(board_rows, board_cols)
        for row, column in [self._locate(cell) for cell in blocked]:
            self._edit()["givens"][row][column] = None


class Numbrix(Hidato):
    """A path of consecutive numbers that touch at a side."""

    family = "numbrix"


class Kakuro(Grid):
    """White cells, and runs of different digits, each `(sum, cells)`. Leave row 0 and column 0 for the sums."""

    family = "kakuro"

    def __init__(self, board_rows: int, board_cols: int, white_cells: Cells, runs: Iterable[tuple[int, Cells]]) -> None:
        super().__init__(board_rows, board_cols)
        white: set[Cell] = {self._locate(cell) for cell in white_cells}
        self._edit()["givens"] = [
            [0 if (row, column) in white else None for column in range(board_cols)] for row in range(board_rows)
        ]
        self.add_rules_checked(Rule("cage", cells, target=total) for total, cells in runs)


class PencilGrid(Grid):
    """A pencil puzzle. It is made from rows of givens, if it has any, and from the other keys of its JSON, such as
    `size`, `regions`, `top` or `stars`."""

    def __init__(self, givens: Board | None = None, **printed: Any) -> None:
        if givens is not None:
            printed[self._numbers_key] = self._numbers(givens)
        self._draft = None
        self._checked = _native.Puzzle(dump({**printed, "family": self.family}))

    @classmethod
    def _numbers(cls, board: Board) -> list[list[Any]]:
        """No cell is missing, so `"B"` and `"#"` are left for the genre to read."""
        return [[cls._blank if value in (None, ".") else value for value in row] for row in board]

    def _data(self) -> dict[str, Any]:
        data = super()._data()
        if self._numbers_key not in data:
            rows, cols = data["size"]
            data[self._numbers_key] = [[self._blank] * cols for _ in range(rows)]
        return data

    @property
    def marks(self) -> dict[str, list[int]]:
        """The numbers outside the cells by their spots, such as `top3` or `p1c2`. A dot, `r1c1+r2c2`, has none."""
        return self._puzzle().marks

    @property
    def rooms(self) -> list[list[Cell]]:
        """The cells of each room, if the genre has rooms."""
        return self._puzzle().regions

    @property
    def parameter(self) -> int | None:
        """The number that the rules depend on, such as the stars in a row."""
        return self._puzzle().parameter


class ClueGrid(PencilGrid):
    """A genre whose givens are clues. In their rows, `None` or `"."` is no clue."""

    _numbers_key = "clues"
    _blank = None

    def __init__(self, clues: Board | None = None, **printed: Any) -> None:
        super().__init__(clues, **printed)


class Slitherlink(ClueGrid):
    """One loop along the cell edges."""

    family = "slitherlink"

    @classmethod
    def _numbers(cls, board: Board) -> list[list[Any]]:
        return [[None if value in (".", "#", "B") else value for value in row] for row in board]


class Custom(Grid):
    """A puzzle whose rules its author stated, with `gridpuzzle.model` or as JSON. A blank is `None`."""

    family = "custom"
    _blank = None


class RectangularSudoku(Grid):
    """No digit repeats in a row, a column or a region. The digits go up to the longer side, unless they are listed."""

    family = "rectangularsudoku"

    def __init__(self, rows: int, cols: int, regions: Iterable[Cells] = (), digits: Iterable[int] = ()) -> None:
        super().__init__(rows, cols)
        stated = {"regions": [names(region) for region in regions], "digits": list(digits)}
        self._edit().update({key: value for key, value in stated.items() if value})


class Freeform(RectangularSudoku):
    """The same, but digits may repeat in a row or a column."""

    family = "freeform"


class Map(Grid):
    """Countries numbered from 0, and the pairs that touch. Country `k` is the cell `(0, k)`; colours count from 1."""

    family = "map"

    def __init__(self, countries: int, borders: Iterable[tuple[int, int]] = (), colours: int = 4) -> None:
        super().__init__(1, countries)
        self._edit()["digits"] = list(range(1, colours + 1))
        self.add_rules_checked(Rule("all-different", [(0, a), (0, b)]) for a, b in borders)


class ColouredSudoku(Grid):
    """A Latin square with colours, highest first. Side neighbours differ in colour, and the higher is the larger."""

    family = "colouredsudoku"

    def __init__(self, n: int, colours: Iterable[str], given_colours: Mapping[Cell, str] | None = None) -> None:
        super().__init__(n)
        painted = {self._locate(position(cell)): colour for cell, colour in (given_colours or {}).items()}
        rows = [[painted.get((row, column)) for column in range(n)] for row in range(n)]
        self._edit().update(colours=list(colours), given_colours=rows)
        self._puzzle()


def _class_of(family: str, title: str, has_clues: bool) -> type[Grid]:
    name = "".join(word[0].upper() + word[1:] for word in re.findall(r"\w+", title))
    fields = {"family": family, "__module__": __name__, "__doc__": f"A puzzle of {title}."}
    return type(name, (ClueGrid if has_clues else PencilGrid,), fields)


# Each further genre gets a class that is named after its title.
GENRES = {kind.__name__: kind for kind in (_class_of(*it) for it in _native.families() if it[0] not in CLASSES)}
globals().update(GENRES)
