"""Solve, count, explain, rate and generate Sudoku, its variants and other grid puzzles.

>>> import gridpuzzle
>>> gridpuzzle.solve(gridpuzzle.example("kakuro")).outcome
'unique'
"""

import importlib

from . import _native, engine, families, model, variants
from .errors import GenerationError, GridPuzzleError, PuzzleError, PuzzleWarning, Timeout, UnsupportedError
from .families import (
    ColouredSudoku,
    Custom,
    DiagonalLatinSquare,
    Freeform,
    Futoshiki,
    Hidato,
    Kakuro,
    KenKen,
    Kenken,
    KillerSudoku,
    LatinSquare,
    Map,
    Numbrix,
    PandiagonalLatinSquare,
    RectangularSudoku,
    Slitherlink,
    Sudoku,
    Towers,
)
from .grid import Grid, Solution
from .logic import Explanation, Hint, Rating, Step, explain, explain_html, hint, rate
from .reading import example, load, load_all
from .rules import (
    AllowedValueCountRule,
    DiffGe2Rule,
    DiffRule,
    DivRule,
    ElementsAtLeastOnce,
    ElementsAtMostOnce,
    IneqRule,
    ProdRule,
    Rule,
    SumAndElementsAtMostOnce,
    SumRule,
    UneqRule,
)
from .setter import (
    Canonical,
    Checked,
    Diagnosis,
    Graded,
    Minimised,
    canonical,
    check,
    diagnose,
    generate,
    grade,
    minimise,
    transformed,
)
from .solving import Batch, Estimate, Solutions, candidates, count, estimate, solve, solve_many

__version__ = _native.VERSION
__all__ = [
    "AllowedValueCountRule",
    "Batch",
    "Canonical",
    "Checked",
    "ColouredSudoku",
    "Custom",
    "Diagnosis",
    "DiagonalLatinSquare",
    "DiffGe2Rule",
    "DiffRule",
    "DivRule",
    "ElementsAtLeastOnce",
    "ElementsAtMostOnce",
    "Estimate",
    "Explanation",
    "Futoshiki",
    "GenerationError",
    "Graded",
    "Grid",
    "GridPuzzleError",
    "Hidato",
    "Hint",
    "IneqRule",
    "Kakuro",
    "KenKen",
    "Kenken",
    "KillerSudoku",
    "LatinSquare",
    "Map",
    "Freeform",
    "RectangularSudoku",
    "Minimised",
    "Numbrix",
    "PandiagonalLatinSquare",
    "ProdRule",
    "PuzzleError",
    "PuzzleWarning",
    "Rating",
    "Rule",
    "Slitherlink",
    "Solution",
    "Solutions",
    "Step",
    "Sudoku",
    "SumAndElementsAtMostOnce",
    "SumRule",
    "Timeout",
    "Towers",
    "UneqRule",
    "UnsupportedError",
    "candidates",
    "canonical",
    "check",
    "count",
    "diagnose",
    "engine",
    "estimate",
    "example",
    "explain",
    "explain_html",
    "generate",
    "grade",
    "hint",
    "load",
    "load_all",
    "minimise",
    "model",
    "rate",
    "solve",
    "solve_many",
    "transformed",
    "variants",
]

globals().update(families.GENRES)
__all__ += list(families.GENRES)


def __getattr__(name: str) -> object:
    # It needs NumPy, which the rest does not.
    if name == "batch":
        return importlib.import_module(".batch", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
