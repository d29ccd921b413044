"""The race in which each contestant reports its own seconds for proving each puzzle's verdict."""

import fnmatch
import itertools
import json
import random
import statistics
import tempfile
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from process import Peer, RaceError, run
from sudoku import LINE, permute_record
from table import Row, duration, megabytes, ratio

DECIDED = ("unique", "multiple", "unsatisfiable")
# Peers round their times, sometimes to nothing.
SHORTEST = 1e-7


@dataclass(frozen=True)
class Result:
    outcome: str
    seconds: float


@dataclass(frozen=True)
class File:
    """A file as the contestants get it, with gridpuzzle's results."""

    path: Path
    class_option: tuple[str, ...]
    results: list[Result]
    peak_bytes: int | None


def records(path: Path) -> list[str | None]:
    """The lines of a file with one puzzle a line. Any other file is one record, `None`."""
    lines = [line for line in path.read_text(errors="replace").splitlines() if line.strip() and line[0] != "#"]
    is_list = len(lines) > 1 and (path.suffix == ".jsonl" or all(map(LINE.match, lines)))
    return list(lines) if is_list else [None]


def prepare(group: Path, folder: Path, options: Namespace) -> Iterator[tuple[Path, Path]]:
    """Samples the group and permutes its lists. Yields each source with the path to run."""
    paths = sorted(path for path in group.rglob("[!.]*") if path.is_file()) if group.is_dir() else [group]
    puzzles = [(path, record) for path in paths for record in records(path)]
    if options.most and options.most < len(puzzles):
        puzzles = [puzzles[(2 * at + 1) * len(puzzles) // (2 * options.most)] for at in range(options.most)]
    rng = random.Random(options.seed)
    for number, (path, chosen) in enumerate(itertools.groupby(puzzles, key=lambda puzzle: puzzle[0])):
        lines = [permute_record(record, rng) + "\n" for _, record in chosen if record]
        copy = folder / f"{number}-{path.name}"
        if lines:
            copy.write_text("".join(lines))
        yield path, copy if lines else path


def parse(output: bytes, timeout: float) -> list[Result]:
    try:
        lines = [json.loads(line) for line in output.splitlines()]
        return [Result(line["outcome"], min(max(line.get("seconds", 0), SHORTEST), timeout)) for line in lines]
    except (ValueError, KeyError, TypeError) as error:
        raise RaceError(f"expected JSON lines with `outcome` and `seconds`: {error}") from error


def run_ours(source: Path, path: Path, options: Namespace) -> File:
    rules = (rule.rpartition("=") for rule in options.class_for)
    family = next((family for glob, _, family in rules if fnmatch.fnmatch(str(source), glob)), None)
    class_option = ("--class", family) if family else ()
    command = [options.binary, str(path), *class_option, "--format", "json", "--max-solutions", "2"]
    done = run([*command, "--timeout", str(options.timeout)], statuses=range(4), memory=True)
    return File(path, class_option, parse(done.output, options.timeout), done.peak_bytes)


def run_peer(peer: Peer, files: list[File], timeout: float) -> Iterator[Result]:
    takes_many = "{files}" in peer.words
    for _, together in itertools.groupby(files, key=lambda file: file.class_option if takes_many else file.path):
        batch = list(together)
        command = [*peer.command([file.path for file in batch], timeout=timeout), *batch[0].class_option]
        results = parse(run(command, statuses=range(4)).output, timeout)
        if len(results) != sum(len(file.results) for file in batch):
            raise RaceError(f"{peer.name} did not give one result a puzzle, in or after {batch[0].path}")
        yield from results


def pair_up(peer: Peer, files: list[File], timeout: float) -> Iterator[tuple[Result, Result]]:
    """Both results for each puzzle that both contestants can read."""
    ours = [(file.path, result) for file in files for result in file.results]
    for (path, our), their in zip(ours, run_peer(peer, files, timeout), strict=True):
        if our.outcome in DECIDED and their.outcome in DECIDED and our.outcome != their.outcome:
            raise RaceError(f"in {path}, gridpuzzle says {our.outcome} and {peer.name} says {their.outcome}")
        if was_run(our) and was_run(their):
            yield our, their


def was_run(result: Result) -> bool:
    return result.outcome in (*DECIDED, "timed-out")


def tally(results: list[Result]) -> str:
    timeouts = sum(result.outcome == "timed-out" for result in results)
    total = duration(sum(result.seconds for result in results)) if results else "-"
    return f"{total} ({timeouts} timed out)" if timeouts else total


def quickest(runs: Iterable[list[Result]]) -> list[Result]:
    return [min(results, key=lambda result: result.seconds) for results in zip(*runs, strict=True)]


def race(group: Path, options: Namespace) -> Iterator[Row]:
    """The contestants take turns, so that a busy moment cannot fall on one alone."""
    names = [peer.name for peer in options.peer] or ["-"]
    ours: list[list[list[Result]]] = [[] for _ in names]
    theirs: list[list[list[Result]]] = [[] for _ in names]
    with tempfile.TemporaryDirectory() as folder:
        paths = list(prepare(group, Path(folder), options))
        for _ in range(options.runs):
            files = [run_ours(source, path, options) for source, path in paths]
            files = [file for file in files if any(map(was_run, file.results))]
            if not files:
                raise RaceError(f"gridpuzzle can read no puzzle in {group}")
            for peer, our_runs, their_runs in zip(options.peer, ours, theirs, strict=False):
                pairs = list(pair_up(peer, files, options.timeout))
                our_runs.append([our for our, _ in pairs])
                their_runs.append([their for _, their in pairs])
            if not options.peer:
                ours[0].append([result for file in files for result in file.results if was_run(result)])
    for name, our_runs, their_runs in zip(names, ours, theirs, strict=True):
        yield row(group, name, files, quickest(our_runs), quickest(their_runs))


def group_name(group: Path) -> str:
    group = group.resolve()
    return f"{group.parent.name}/{group.name if group.is_dir() else group.stem}"


def row(group: Path, peer: str, files: list[File], ours: list[Result], theirs: list[Result]) -> Row:
    """A timeout counts as the limit, so a ratio that involves one is only a bound."""
    ratios = [their.seconds / our.seconds for our, their in zip(ours, theirs, strict=False)]
    in_total = sum(their.seconds for their in theirs) / sum(our.seconds for our in ours) if ratios else None
    return {
        "Group": group_name(group),
        "Peer": peer,
        "Puzzles": str(len(ours)),
        "gridpuzzle, in all": tally(ours),
        "Peer, in all": tally(theirs),
        "Geometric mean": ratio(statistics.geometric_mean(ratios)) if ratios else "-",
        "By total": ratio(in_total) if in_total else "-",
        "Worst": ratio(min(ratios)) if ratios else "-",
        "Peak memory": megabytes(max(file.peak_bytes or 0 for file in files)),
    }
