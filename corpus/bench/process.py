"""Runs a contestant and measures it."""

import functools
import re
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path


class RaceError(Exception):
    """A contestant failed, or two of them disagree."""


@dataclass(frozen=True)
class Peer:
    name: str
    words: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Peer":
        """Reads `NAME=COMMAND`, or a bare command or path."""
        named = re.fullmatch(r"([\w.+-]+)=(.+)", text)
        words = tuple(shlex.split(named[2] if named else text))
        if not words:
            raise ValueError(text)
        return cls(named[1] if named else Path(words[0]).name, words)

    def command(self, files: Sequence[Path] = (), **values: object) -> list[str]:
        """Fills in the placeholders. The files go where `{file}` or `{files}` is, or else last."""
        words = list(self.words)
        for name, value in values.items():
            words = [word.replace(f"{{{name}}}", str(value)) for word in words]
        at = next((at for at, word in enumerate(words) if word in ("{file}", "{files}")), len(words))
        words[at : at + 1] = map(str, files)
        return words


@dataclass(frozen=True)
class Run:
    seconds: float
    output: bytes
    peak_bytes: int | None


@functools.cache
def gnu_time() -> str | None:
    """A child of Python would report Python's own peak memory, so a small parent has to measure it."""
    for path in filter(None, map(shutil.which, ("gtime", "time"))):
        if subprocess.run([path, "--version"], capture_output=True, check=False).returncode == 0:
            return path
    return None


def run(command: Sequence[str], *, statuses: Container[int] = (0,), memory: bool = False) -> Run:
    """Output goes to a file, so that reading it takes no core from the contestant."""
    with tempfile.TemporaryFile() as output, tempfile.NamedTemporaryFile("r") as peak:
        meter = gnu_time() if memory else None
        prefix = [meter, "--quiet", "--format=%M", f"--output={peak.name}"] if meter else []
        started = time.perf_counter()
        done = subprocess.run(
            [*prefix, *command], stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE, check=False
        )
        seconds = time.perf_counter() - started
        if done.returncode not in statuses:
            cause = done.stderr.decode(errors="replace")[-500:]
            raise RaceError(f"{shlex.join(command)[:300]} exited with {done.returncode}: {cause}")
        output.seek(0)
        return Run(seconds, output.read(), int(peak.read()) * 1024 if meter else None)
