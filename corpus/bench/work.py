"""Keeps the counted work of each benchmark puzzle, and shows which have grown. Time is noisy, but work is not."""

import json
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from process import run
from table import Row, ratio

# About a fifth of a millisecond.
LEAST_GROWTH = 10_000
UNFINISHED = "-"


def measure(group: Path, options: Namespace) -> dict[str, int | None]:
    """The work of each puzzle, by its group, file and number. `None` if it timed out."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        command = [
            options.binary,
            "corpus",
            str(group),
            "--case-timeout",
            str(options.timeout),
            "--output",
            str(report),
        ]
        run(command, statuses=range(5))
        cases = json.loads(report.read_text())["cases"]
    prefix = f"{group.name}/" if group.is_dir() else ""
    return {
        f"{prefix}{case['file']} #{case['number']}": None if case["outcome"] == "timed-out" else case["work"]
        for case in cases
    }


def read(ledger: Path) -> dict[str, int | None]:
    lines = ledger.read_text().splitlines() if ledger.exists() else []
    pairs = (line.split("\t") for line in lines)
    return {name: None if work == UNFINISHED else int(work) for name, work in pairs}


def write(ledger: Path, works: dict[str, int | None]) -> None:
    lines = (f"{name}\t{UNFINISHED if work is None else work}\n" for name, work in sorted(works.items()))
    ledger.write_text("".join(lines))


def compare(options: Namespace) -> Iterator[Row]:
    recorded = read(options.ledger)
    measured = {name: work for group in options.groups for name, work in measure(group, options).items()}
    for name, now in measured.items():
        before = recorded.get(name)
        if not before:
            continue
        if now is None:
            yield {"Puzzle": name, "Recorded": f"{before:,}", "Now": "timed out", "Growth": "-"}
        elif now > max(before * options.grew_by, before + LEAST_GROWTH):
            yield {"Puzzle": name, "Recorded": f"{before:,}", "Now": f"{now:,}", "Growth": ratio(now / before)}
    if options.record:
        write(options.ledger, recorded | measured)
