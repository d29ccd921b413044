"""The race against an earlier build of gridpuzzle. Each figure is this build's over that one's, so less is better."""

import statistics
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import generation
import per_puzzle
import whole_process
from process import RaceError, run
from table import Row, ratio

Pair = tuple[float, float]


def row(work: str, kind: str, times: list[Pair], peaks: list[int | None]) -> Row:
    ours, earlier = peaks
    return {
        "Work": work,
        "Race": kind,
        "Time, geometric mean": ratio(statistics.geometric_mean(new / old for new, old in times)),
        "Time, in all": ratio(sum(new for new, _ in times) / sum(old for _, old in times)),
        "Peak memory": ratio(ours / earlier) if ours and earlier else "-",
    }


def race_puzzles(group: Path, options: Namespace) -> Row:
    """The builds take turns on each file, so that a busy moment cannot fall on one alone."""
    builds = [options, Namespace(**vars(options) | {"binary": options.earlier})]
    times: list[Pair] = []
    peaks: list[int | None] = [None, None]
    with tempfile.TemporaryDirectory() as folder:
        for source, path in per_puzzle.prepare(group, Path(folder), options):
            rounds = [[per_puzzle.run_ours(source, path, build) for build in builds] for _ in range(options.runs)]
            peaks = [max(peak or 0, file.peak_bytes or 0) for peak, file in zip(peaks, rounds[0], strict=True)]
            ours, earlier = (per_puzzle.quickest(file.results for file in files) for files in zip(*rounds, strict=True))
            for new, old in zip(ours, earlier, strict=False):
                if old.outcome in per_puzzle.DECIDED and new.outcome not in (old.outcome, "timed-out"):
                    raise RaceError(f"in {source}, this build says {new.outcome} and the earlier one {old.outcome}")
                if per_puzzle.was_run(new) and per_puzzle.was_run(old):
                    times.append((new.seconds, old.seconds))
    if not times:
        raise RaceError(f"the builds can read no puzzle of {group} in common")
    return row(per_puzzle.group_name(group), "puzzles", times, peaks)


def race_command(work: str, kind: str, arguments: list[str], options: Namespace) -> Row:
    commands = [[binary, *arguments] for binary in (options.binary, options.earlier)]
    peaks = [run(command, statuses=whole_process.VERDICTS, memory=True).peak_bytes for command in commands]
    ours, earlier = whole_process.best_times(commands, [], options.runs)
    return row(work, kind, [(ours, earlier)], peaks)


def race_generation(options: Namespace) -> Iterator[Row]:
    """The builds make different puzzles, so each batch is long enough for luck to even out."""
    for arguments in dict.fromkeys(arguments for *_, arguments in generation.MATCHES):
        words = ["generate", *arguments.split(), "--seed", str(options.seed), "--format", "json", "--count"]
        trial = run([options.earlier, *words, "100"]).seconds
        count = max(100, round(100 * options.seconds / trial))
        yield race_command(f"`{arguments}`", "generation", [*words, str(count)], options)


def race(options: Namespace) -> Iterator[Row]:
    for group in options.groups:
        yield race_puzzles(group, options)
    for file in options.list:
        with tempfile.TemporaryDirectory() as folder:
            permuted, _ = whole_process.permute_list(file, Path(folder), options)
            yield race_command(file.stem, "lists", [str(permuted), *whole_process.LIST_OPTIONS], options)
    for arguments in options.command:
        yield race_command(f"`{' '.join(Path(word).name for word in arguments)}`", "command", arguments, options)
    if options.generation:
        yield from race_generation(options)
