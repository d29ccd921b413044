"""The races that time a process from start to end."""

import random
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from process import RaceError, run
from sudoku import LINE, permute_record
from table import Row, duration, megabytes, ratio

# A solution, none, or a timeout: all are results. Only bad input is a failure.
VERDICTS = (0, 1, 3)
LIST_OPTIONS = ("--format", "line", "--max-solutions", "2")


def best_times(ours: list[list[str]], theirs: list[list[str]], runs: int) -> list[float]:
    """The contestants take turns, so that a busy moment cannot fall on one alone."""
    contestants = [*((command, VERDICTS) for command in ours), *((command, (0,)) for command in theirs)]
    rounds = [[run(command, statuses=statuses).seconds for command, statuses in contestants] for _ in range(runs)]
    return [min(times) for times in zip(*rounds, strict=True)]


def permute_list(file: Path, folder: Path, options: Namespace) -> tuple[Path, int]:
    """A permuted copy that is long enough, and its number of lines."""
    lines = [line for line in file.read_text().splitlines() if LINE.match(line)]
    if not lines:
        raise RaceError(f"{file} has no 9x9 lines")
    lines *= -(-options.at_least // len(lines))
    rng = random.Random(options.seed)
    permuted = folder / file.name
    permuted.write_text("".join(permute_record(line, rng) + "\n" for line in lines))
    return permuted, len(lines)


def race_list(file: Path, options: Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        permuted, count = permute_list(file, Path(folder), options)
        ours = [options.binary, str(permuted), *LIST_OPTIONS]
        first = run(ours, statuses=VERDICTS, memory=True)
        if first.output.count(b"\n") != count:
            raise RaceError(f"gridpuzzle did not answer every line of {file}")
        theirs = [peer.command([permuted], timeout=options.timeout) for peer in options.peer]
        our_time, *their_times = best_times([ours], theirs, options.runs)
    for name, time in [(peer.name, time) for peer, time in zip(options.peer, their_times, strict=True)] or [("-", 0)]:
        yield {
            "List": file.stem,
            "Peer": name,
            "Puzzles": f"{count:,}",
            "gridpuzzle, a puzzle": duration(our_time / count),
            "Peer, a puzzle": duration(time / count) if time else "-",
            "Speed-up": ratio(time / our_time) if time else "-",
            "Peak memory": megabytes(first.peak_bytes),
        }


def race_threads(options: Namespace) -> Row:
    commands = [[options.binary, *options.arguments, "--processes", str(count)] for count in (1, options.processes)]
    one, several = (run(command, statuses=VERDICTS, memory=True) for command in commands)
    if one.output != several.output:
        raise RaceError("the output depends on the number of threads (JSON's `seconds` always will)")
    one_time, several_time = best_times(commands, [], options.runs)
    return {
        "Work": options.label,
        "Threads": str(options.processes),
        "On one": duration(one_time),
        "On all": duration(several_time),
        "Speed-up": ratio(one_time / several_time),
        "Peak memory": megabytes(several.peak_bytes),
    }


def race_commands(options: Namespace) -> Row:
    """Any two commands that do like work. Their outputs are not compared."""
    ours, theirs = (["sh", "-c", f"exec {command}"] for command in (options.ours, options.theirs))
    peak = run(ours, memory=True).peak_bytes
    our_time, their_time = best_times([], [ours, theirs], options.runs)
    return {
        "Work": options.label,
        "Beside": options.beside,
        "Ours": duration(our_time),
        "The other": duration(their_time),
        "Speed-up": ratio(their_time / our_time),
        "Peak memory": megabytes(peak),
    }
