"""Corpus runs, generation and batches on a Dask cluster, with the results that one process would give.

Dask does all the scheduling. Each worker needs this package.
"""

from __future__ import annotations

import functools
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from .errors import GenerationError, GridPuzzleError, PuzzleError
from .grid import Grid
from .reading import FamilyLike
from .setter import Request, wrap_made

if TYPE_CHECKING:
    from distributed import Client

StrPath = str | os.PathLike[str]
Pair = tuple[_native.Puzzle, list[int]]

# Several tasks a thread even out the slow ones.
TASKS_A_THREAD = 4
# As in one process, a batch ends when this many puzzles in a row, and ten for each that it has, are repeats.
MOST_REPEATS = 50


def _task_count(client: Client) -> int:
    return TASKS_A_THREAD * max(1, int(sum(client.nthreads().values())))


def _report_of(args: Sequence[str]) -> bytes:
    """Runs `gridpuzzle corpus` and returns its report. The exit status says only what verdicts there were."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        command = [sys.executable, "-m", "gridpuzzle", "corpus", *args, "--output", str(report)]
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
        if not report.exists():
            raise GridPuzzleError(f"gridpuzzle corpus failed with status {result.returncode}: {result.stderr.strip()}")
        return report.read_bytes()


def run_corpus(
    client: Client, paths: StrPath | Sequence[StrPath], *, shards: int | None = None, options: Sequence[str] = ()
) -> dict[str, Any]:
    """Runs each shard as a task, and returns the merged report. `options` are further ones of `gridpuzzle corpus`.

    Every worker must see the corpus at the same absolute paths.
    """
    folders = [os.path.abspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    shards = _task_count(client) if shards is None else shards
    commands = [[*folders, *options, f"--shard-index={index}", f"--shard-count={shards}"] for index in range(shards)]
    reports = client.gather(client.map(_report_of, commands, pure=False))
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{index}.json") for index in range(shards)]
        for file, report in zip(files, reports, strict=True):
            file.write_bytes(report)
        merged: dict[str, Any] = json.loads(_report_of(["merge", *map(str, files)]))
    return merged


def _make_part(indices: range, request: Request, timeout: float | None) -> list[Pair]:
    return _native.generate_part(request, indices.start, indices.stop, _native.Limits(0, -1, timeout))


def generate(
    client: Client,
    family: FamilyLike | Grid = "sudoku",
    count: int = 1,
    *,
    timeout: float | None = None,
    solution: bool = False,
    **options: Any,
) -> list[Any]:
    """What `gridpuzzle.generate` returns for the same arguments. Tasks make stretches of the seed's series."""
    request = Request(family, **options)
    if request.made or request.shard != (0, 1):
        raise PuzzleError("a cluster shares out the work itself, and takes neither shard nor resume")
    made: dict[str, Pair] = {}
    start = repeats = 0
    while len(made) < count:
        wanted = range(start, start + count - len(made))
        length = -(-len(wanted) // _task_count(client))
        parts = [wanted[at : at + length] for at in range(0, len(wanted), length)]
        tasks = client.map(_make_part, parts, request=request, timeout=timeout, pure=False)
        for pair in (pair for part in client.gather(tasks) for pair in part):
            repeats = 0 if made.setdefault(pair[0].write("json"), pair) is pair else repeats + 1
            if repeats > MOST_REPEATS + 10 * len(made):
                raise GenerationError(f"only {len(made)} different puzzles of this kind turned up")
        start = wanted.stop
    return wrap_made(made.values(), solution)


def _batch_part(verb: str, options: dict[str, Any], part: tuple[Any, ...]) -> Any:
    from . import batch

    return getattr(batch, verb)(*part, **options)


def _batch(verb: str, client: Client, puzzles: Any, *answers: Any, **options: Any) -> Any:
    """What the function of that name in `gridpuzzle.batch` returns. Each task takes a stretch of the rows."""
    import numpy as np

    from .tables import Rows

    rows = Rows(puzzles, options.pop("column", None))
    inputs = [rows.puzzles, *(rows.strings(column) for column in answers)]
    length = max(1, -(-len(rows) // _task_count(client)))
    parts = [tuple(column[at : at + length] for column in inputs) for at in range(0, max(1, len(rows)), length)]
    done = client.gather(client.map(functools.partial(_batch_part, verb, options), parts, pure=False))
    return rows.joined({name: np.concatenate([part[name] for part in done]) for name in done[0]})


solve = functools.partial(_batch, "solve")
count = functools.partial(_batch, "count")
rate = functools.partial(_batch, "rate")
explain = functools.partial(_batch, "explain")
check = functools.partial(_batch, "check")
canonical = functools.partial(_batch, "canonical")
