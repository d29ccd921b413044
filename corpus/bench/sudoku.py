"""Random symmetries of a Sudoku, so that tuning cannot fit the way that a list happens to be written."""

import json
import math
import random
import re
from collections.abc import Sequence

LINE = re.compile(r"[.0-9]{81}(?![.0-9])")


def permute(cells: Sequence[int], rng: random.Random) -> list[int]:
    """Shuffles bands, stacks, their lines and the digits, and may transpose. The boxes must be square."""
    side = math.isqrt(len(cells))
    box = math.isqrt(side)

    def order() -> list[int]:
        return [band * box + line for band in rng.sample(range(box), box) for line in rng.sample(range(box), box)]

    rows, columns, digits = order(), order(), [0, *rng.sample(range(1, side + 1), side)]
    down, across = rng.choice([(side, 1), (1, side)])
    return [digits[cells[row * down + column * across]] for row in rows for column in columns]


def permute_record(record: str, rng: random.Random) -> str:
    """Permutes a 9x9 line, or a plain Sudoku in JSON. Any other text is returned as it is."""
    if line := LINE.match(record):
        return "".join(".123456789"[digit] for digit in permute([int(c) for c in line[0].replace(".", "0")], rng))
    try:
        puzzle = json.loads(record)
        side = len(puzzle["givens"])
    except (ValueError, KeyError, TypeError):
        return record
    is_plain = all(key in ("name", "author", "family", "givens") or not puzzle[key] for key in puzzle)
    if puzzle.get("family") != "sudoku" or not is_plain or math.isqrt(side) ** 2 != side:
        return record
    cells = permute([value for row in puzzle["givens"] for value in row], rng)
    return json.dumps(puzzle | {"givens": [cells[row * side : (row + 1) * side] for row in range(side)]})
