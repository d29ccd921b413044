"""Races the generator against Simon Tatham's puzzles and QQWing, on one thread, by processor time."""

import json
import os
import resource
import shutil
import statistics
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from process import Peer, RaceError, run
from table import Row, duration, figure, ratio

# What is made, the peer's program and setting, and the options that ask gridpuzzle for the like. A peer's grade is
# matched with the level in which `rate` puts the median of its puzzles.
MATCHES = [
    ("Sudoku 9x9, easy", "sgt-solo", "3x3dt", "--difficulty easy"),
    ("Sudoku 9x9, easy", "sgt-solo", "3x3db", "--difficulty easy"),
    ("Sudoku 9x9, medium", "sgt-solo", "3x3di", "--difficulty medium"),
    ("Sudoku 9x9, medium", "sgt-solo", "3x3da", "--difficulty medium"),
    ("Sudoku 9x9, hard", "sgt-solo", "3x3de", "--difficulty hard"),
    ("Sudoku 9x9, expert", "sgt-solo", "3x3du", "--difficulty expert"),
    ("Sudoku 9x9, ungraded", "qqwing", "any", "--difficulty any --symmetry none"),
    ("Sudoku 9x9, easy", "qqwing", "easy", "--difficulty easy --symmetry none"),
    ("Sudoku 9x9, medium", "qqwing", "intermediate", "--difficulty medium --symmetry none"),
    ("Sudoku 9x9, hard or more", "qqwing", "expert", "--difficulty hard- --symmetry none"),
    ("Sudoku 16x16, easy", "sgt-solo", "4x4db", "--size 16 --difficulty easy"),
    ("Jigsaw 9x9, easy", "sgt-solo", "9jdb", "--jigsaw --difficulty easy"),
    ("Diagonal 9x9, easy", "sgt-solo", "3x3xdb", "--diagonal --difficulty easy"),
    ("Killer 9x9, default", "sgt-solo", "3x3k", "--family killer"),
    ("KenKen 6x6, easy", "sgt-keen", "6de", "--family kenken --size 6 --difficulty easy"),
    ("KenKen 6x6, easy", "sgt-keen", "6dn", "--family kenken --size 6 --difficulty easy"),
    ("KenKen 6x6, medium", "sgt-keen", "6dh", "--family kenken --size 6 --difficulty medium"),
    ("KenKen 6x6, medium", "sgt-keen", "6dx", "--family kenken --size 6 --difficulty medium"),
    ("KenKen 9x9, medium", "sgt-keen", "9dh", "--family kenken --size 9 --difficulty medium"),
    ("Futoshiki 5x5, easy", "sgt-unequal", "5de", "--family futoshiki --size 5 --difficulty easy"),
    ("Futoshiki 5x5, medium", "sgt-unequal", "5dk", "--family futoshiki --size 5 --difficulty medium"),
    ("Futoshiki 5x5, hard or more", "sgt-unequal", "5dx", "--family futoshiki --size 5 --difficulty hard-"),
    ("Futoshiki 7x7, medium", "sgt-unequal", "7dk", "--family futoshiki --size 7 --difficulty medium"),
    ("Futoshiki 7x7, hard or more", "sgt-unequal", "7dx", "--family futoshiki --size 7 --difficulty hard-"),
    ("Slitherlink 10x10, easy", "sgt-loopy", "10x10t0de", "--family slitherlink --size 10 --difficulty easy"),
    ("Slitherlink 10x10, easy", "sgt-loopy", "10x10t0dn", "--family slitherlink --size 10 --difficulty easy"),
    ("Slitherlink 10x10, hard", "sgt-loopy", "10x10t0dh", "--family slitherlink --size 10 --difficulty hard"),
]
# Each of these games at its default size and grade, beside gridpuzzle's default.
DEFAULTS = [
    ("Nonogram 15x15", "sgt-pattern", "15x15", "--family pattern --size 15"),
    ("Hitori 5x5", "sgt-singles", "5x5de", "--family hitori --size 5"),
    ("Kurodoko 6x9", "sgt-range", "9x6", "--family range --size 6x9"),
    ("Akari 7x7", "sgt-lightup", "7x7b20s4d0", "--family lightup --size 7"),
    ("Tents 8x8", "sgt-tents", "8x8de", "--family tents --size 8"),
    ("Slant 8x8", "sgt-slant", "8x8de", "--family slant --size 8"),
    ("Fillomino 9x13", "sgt-filling", "13x9", "--family filling --size 9x13"),
    ("Masyu 8x8", "sgt-pearl", "8x8dt", "--family pearl --size 8"),
    ("Hashi 7x7", "sgt-bridges", "7x7i30e10m2d0", "--family bridges --size 7"),
    ("Shikaku 7x7", "sgt-rect", "7x7", "--family rect --size 7"),
    ("Spiral Galaxies 7x7", "sgt-galaxies", "7x7dn", "--family galaxies --size 7"),
]
# This many of each contestant's puzzles are rated, which also proves them unique.
RATED = 25


def peer(program: str, setting: str) -> Peer:
    # Debian keeps games off root's path.
    path = shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not path:
        raise RaceError(f"{program} is missing: install the packages sgt-puzzles and qqwing")
    rest = ("--one-line", "--difficulty", setting) if program == "qqwing" else (setting,)
    return Peer(f"{program} {setting}", (path, "--generate", "{count}", *rest))


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(generator: Peer, least_seconds: float) -> tuple[float, list[bytes]]:
    """Puzzles a second and the puzzles, from a run that is long enough for start-up not to matter."""
    count = RATED
    while True:
        before = children_seconds()
        puzzles = run(generator.command(count=count)).output.splitlines()
        seconds = max(children_seconds() - before, 1e-3)
        if len(puzzles) != count:
            raise RaceError(f"{generator.name} printed {len(puzzles)} puzzles, not {count}")
        if seconds >= least_seconds:
            return count / seconds, puzzles
        count = round(count * min(20, max(1.5, 1.3 * least_seconds / seconds)))


def median_rating(binary: str, puzzles: list[bytes], options: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "puzzles.txt")
        file.write_bytes(b"\n".join(puzzles[:RATED]))
        results = [
            json.loads(line)
            for line in run([binary, "rate", str(file), "--format", "json", *options]).output.splitlines()
        ]
    if [result["outcome"] for result in results] != ["unique"] * RATED:
        raise RaceError("a generated puzzle is not unique")
    return f"{statistics.median(result['rating'] for result in results):.1f}"


def time_each(options: Namespace) -> Iterator[Row]:
    """Whole processes that each make one puzzle, with a seed of its own."""
    for family in options.families:
        command = [options.binary, "generate", "--family", family, "--size", options.size, "--format", "json"]
        times = [run([*command, "--seed", str(options.seed + index)]).seconds for index in range(options.count)]
        yield {
            "Family": family,
            "Size": options.size,
            "Median": duration(statistics.median(times)),
            "Slowest": duration(max(times)),
        }


def race(options: Namespace) -> Iterator[Row]:
    for label, program, setting, arguments in MATCHES + DEFAULTS:
        if options.only.lower() not in label.lower():
            continue
        words = (options.binary, "generate", *arguments.split(), "--count", "{count}", "--seed", str(options.seed))
        # The IDs of some games look alike.
        naming = ["--class", arguments.split()[1]] if (label, program, setting, arguments) in DEFAULTS else []
        rival = peer(program, setting)
        ours, our_puzzles = measure(Peer("gridpuzzle", (*words, "--format", "json")), options.seconds)
        theirs, their_puzzles = measure(rival, options.seconds)
        yield {
            "Puzzle": label,
            "Peer": rival.name,
            "gridpuzzle, a second": figure(ours),
            "Peer, a second": figure(theirs),
            "Speed-up": ratio(ours / theirs),
            "Median rating, ours / peer's": " / ".join(
                median_rating(options.binary, each, naming) for each in (our_puzzles, their_puzzles)
            ),
        }
