"""Markdown tables that are brought up to date a row at a time."""

import re

from process import RaceError

Row = dict[str, str]
# A row is known by its first two cells.
KEY_CELLS = 2


def render(rows: list[Row]) -> list[str]:
    headings = list(rows[0])
    rule = ["---" if at < KEY_CELLS else "--:" for at in range(len(headings))]
    return [f"| {' | '.join(cells)} |" for cells in (headings, rule, *(row.values() for row in rows))]


def rewrite(page: str, race: str, row: Row) -> str:
    """Puts the row into the table between the race's markers, in place of any with the same key."""
    start, end = f"<!-- bench:{race} -->", f"<!-- /bench:{race} -->"
    found = re.search(f"{start}(.*?){end}", page, re.DOTALL)
    if not found:
        raise RaceError(f"the page needs the lines {start} and {end}")
    lines = [[cell.strip() for cell in line.strip("| ").split("|")] for line in found[1].strip().splitlines()]
    kept = [dict(zip(row, cells, strict=True)) for cells in lines[2:]] if lines and lines[0] == list(row) else []
    by_key = {tuple(each.values())[:KEY_CELLS]: each for each in [*kept, row]}
    table = "\n".join(render(list(by_key.values())))
    return f"{page[: found.start(1)]}\n\n{table}\n\n{page[found.end(1) :]}"


def figure(number: float) -> str:
    """Three significant digits, with no exponent."""
    return f"{number:,.0f}" if number >= 100 else f"{number:#.3g}".rstrip(".")


def duration(seconds: float) -> str:
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{figure(seconds * scale)} {unit}"


def ratio(number: float) -> str:
    return f"{figure(number)}x"


def megabytes(size: int | None) -> str:
    return f"{size / 1e6:.1f} MB" if size else "-"
