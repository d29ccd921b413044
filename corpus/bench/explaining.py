"""Measures how well `explain` and `rate` do on your puzzles, and prints Markdown. See docs/explaining.md."""

import argparse
import json
import resource
import statistics
import sys
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from process import Peer, RaceError, run
from table import Row, duration, figure, ratio, render

PROFILES = ("full", "generic", "rules-only")
FORCING = ("nishio", "forcing-chain", "forcing-net", "nested-forcing-net")
# A folder may hold puzzles with no solution, files with no puzzle and puzzles that time out.
ANY_STATUS = range(4)


@dataclass
class Tally:
    """The unique puzzles of one family under one profile. One that timed out counts as not explained."""

    puzzles: int = 0
    explained: int = 0
    unforced: int = 0
    timed_out: int = 0
    guesses: int = 0
    forcing: int = 0

    def add(self, line: str) -> None:
        """Takes a line of `explain --format line`."""
        outcome, guesses, *techniques = line.split()
        self.puzzles += 1
        is_explained = outcome == "unique" and guesses == "0"
        forcing = sum(technique in FORCING for technique in techniques)
        self.explained += is_explained
        self.unforced += is_explained and forcing == 0
        self.timed_out += outcome == "timed-out"
        self.guesses += int(guesses)
        self.forcing += forcing


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    rank_of, below = {}, 0
    for value, equal in groupby(sorted(values)):
        count = len(list(equal))
        rank_of[value] = below + (count + 1) / 2
        below += count
    return [rank_of[value] for value in values]


def spearman(ours: Sequence[float], theirs: Sequence[float]) -> float:
    return statistics.correlation(ranks(ours), ranks(theirs))


def timed(command: Sequence[str], statuses: Container[int] = ANY_STATUS) -> tuple[list[str], float]:
    """The lines that a command prints, and the CPU seconds that it takes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = run(command, statuses=statuses).output
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output.decode().splitlines(), after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def files_in(path: Path) -> list[str]:
    return sorted(str(file) for file in path.rglob("*") if file.is_file()) if path.is_dir() else [str(path)]


def coverage(options: argparse.Namespace) -> Iterator[Row]:
    for path in options.paths:
        shared = [*files_in(path), "--timeout", str(options.timeout)]
        shared += ["--class", options.family] if options.family else []
        solved, _ = timed([options.binary, *shared, "--max-solutions", "2", "--format", "json"])
        verdicts: list[dict[str, Any]] = [json.loads(line) for line in solved]
        for profile in options.profile or [None]:
            chosen = ["--profile", profile] if profile else []
            lines, seconds = timed([options.binary, "explain", *shared, *chosen, "--format", "line"])
            tallies: defaultdict[str, Tally] = defaultdict(Tally)
            for verdict, line in zip(verdicts, lines, strict=True):
                if verdict["outcome"] in ("unique", "timed-out"):
                    tallies[verdict["family"]].add(line)
            for family, tally in sorted(tallies.items()):
                yield {
                    "Puzzles": path.name,
                    "Family": f"{family}, {profile}" if profile else family,
                    "No guess": f"{tally.explained} of {tally.puzzles}",
                    "No forcing": str(tally.unforced),
                    "Timed out": str(tally.timed_out),
                    "Guesses": str(tally.guesses),
                    "Forcing steps": str(tally.forcing),
                    "CPU, all families": duration(seconds),
                }
        left_out = Counter(verdict["outcome"] for verdict in verdicts)
        del left_out["unique"], left_out["timed-out"]
        if left_out:
            print(f"{path}: left out {dict(left_out)}", file=sys.stderr)


def agreement(options: argparse.Namespace) -> Iterator[Row]:
    for path in options.paths:
        theirs = [float(line.split()[-1]) for line in path.read_text().splitlines() if line.strip()]
        lines, seconds = timed([options.binary, "rate", str(path), "--format", "json"])
        ours = [json.loads(line).get("rating") for line in lines]
        if len(ours) != len(theirs) or None in ours:
            raise RaceError(f"{path}: each line must hold a puzzle with one solution, and end in its rating")
        gaps = [round(abs(a - b), 1) for a, b in zip(ours, theirs, strict=True)]
        yield {
            "File": path.name,
            "Puzzles": str(len(ours)),
            "Spearman": f"{spearman(ours, theirs):.4f}",
            "Equal": f"{gaps.count(0) / len(gaps):.1%}",
            "Within 0.3": f"{sum(gap <= 0.3 for gap in gaps) / len(gaps):.1%}",
            "Puzzles a CPU second": figure(len(ours) / seconds),
        }


def speed(options: argparse.Namespace) -> Iterator[Row]:
    command = [options.binary, "explain", "--example", options.example]
    ours = statistics.median(timed(command, [0])[1] for _ in range(11))
    _, theirs = timed(options.peer.command(), [0])
    yield {
        "Example": options.example,
        "Peer": options.peer.name,
        "Our CPU": duration(ours),
        "Peer's CPU": duration(theirs),
        "Ratio": ratio(theirs / ours),
    }


def parse_arguments() -> argparse.Namespace:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--binary", default="target/release/gridpuzzle")
    parser = argparse.ArgumentParser(description=__doc__)
    measures = parser.add_subparsers(required=True)

    guesses = measures.add_parser("guesses", parents=[shared], help="count the puzzles explained with no guess")
    guesses.add_argument("paths", type=Path, nargs="+", metavar="PATH", help="files or folders")
    guesses.add_argument("--profile", choices=PROFILES, action="append", help="repeat it to compare profiles")
    guesses.add_argument("--class", dest="family", help="for files that do not name their family")
    guesses.add_argument("--timeout", type=float, default=60, help="seconds a puzzle")
    guesses.set_defaults(measure=coverage)

    ratings = measures.add_parser("ratings", parents=[shared], help="compare `rate` with known ratings")
    ratings.add_argument("paths", type=Path, nargs="+", metavar="FILE", help="a puzzle a line, its rating last")
    ratings.set_defaults(measure=agreement)

    race = measures.add_parser("speed", parents=[shared], help="time an example against one run of a peer")
    race.add_argument("peer", type=Peer.parse, metavar="[NAME=]COMMAND")
    race.add_argument("--example", default="t")
    race.set_defaults(measure=speed)
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    try:
        for number, row in enumerate(options.measure(options)):
            print("\n".join(render([row])[-1 if number else 0 :]), flush=True)
    except (RaceError, OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
