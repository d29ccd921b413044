"""State a puzzle of your own. It is then a grid like any other.

>>> from gridpuzzle import count
>>> from gridpuzzle.model import Lattice, Puzzle, all_different
>>> lattice = Lattice.numbers(1, 3, range(1, 4))
>>> a, b, c = map(lattice.number, lattice.cells())
>>> puzzle = Puzzle("Sum", lattice)
>>> _ = puzzle.say("The numbers differ").that(all_different([a, b, c]))
>>> _ = puzzle.say("The first two add up to the third").that(a + b == c)
>>> count(puzzle.build())
2
"""

from .constraints import (
    Automaton,
    accepted,
    all_different,
    all_of,
    among,
    any_of,
    clause,
    count,
    holding,
    iff,
    implies,
    linear,
    table,
    total,
)
from .graphs import Division, Graph, connected, cycle, forest, path, tree
from .lattice import Lattice
from .puzzle import Puzzle, Saying
from .terms import FALSE, TRUE, Constraint, Linear, Lit, Quantity, Var

__all__ = [
    "FALSE",
    "TRUE",
    "Automaton",
    "Constraint",
    "Division",
    "Graph",
    "Lattice",
    "Linear",
    "Lit",
    "Puzzle",
    "Quantity",
    "Saying",
    "Var",
    "accepted",
    "all_different",
    "all_of",
    "among",
    "any_of",
    "clause",
    "connected",
    "count",
    "cycle",
    "forest",
    "holding",
    "iff",
    "implies",
    "linear",
    "path",
    "table",
    "total",
    "tree",
]
