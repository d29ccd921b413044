"""Writes order.ld, which has the linker put the functions that most solves run next to each other.

A process that solves one small puzzle spends much of its time while the system maps the program's pages, 64 kB at a
time. Run this on a release build when that has grown: python3 link/record.py. It needs valgrind and nm.
A name that has changed matches nothing, which costs only time.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
HASH = re.compile(r"17h[0-9a-f]{16}E.*")
# The instances of a generic function differ only in their hashes, which change with the compiler. If all of them
# together are this small they are taken whole.
SMALL_BYTES = 3000


def puzzles() -> list[str]:
    """The project's own: some variants, one of each family, and the hardest of each file of the corpus."""
    variants = [line for line in (HERE / "variants.txt").read_text().splitlines() if not line.startswith("#")]
    families = (ROOT / "src/examples/families.jsonl").read_text().splitlines()
    corpus = [file.read_text().splitlines()[-1] for file in sorted((ROOT / "corpus/puzzles").glob("*.jsonl"))]
    return variants + families + corpus


def functions_run(binary: str, puzzle: str) -> set[str]:
    with tempfile.TemporaryDirectory() as folder:
        file, trace = Path(folder, "puzzle.txt"), Path(folder, "trace")
        file.write_text(puzzle)
        valgrind = ["valgrind", "--tool=callgrind", "--demangle=no", f"--callgrind-out-file={trace}"]
        solve = [binary, str(file), "--format=json", "--max-solutions=2", "--timeout=60", "--processes=1"]
        result = subprocess.run(valgrind + solve, capture_output=True, check=False)
        if b'"solutions"' not in result.stdout:
            sys.exit(f"not solved: {puzzle}\n{result.stdout.decode()}{result.stderr.decode()}")
        return set(re.findall(r"^c?fn=\(\d+\) ([^'\n]+)", trace.read_text(), re.MULTILINE))


def function_sizes(binary: str) -> dict[str, int]:
    listed = subprocess.run(["nm", "--print-size", binary], capture_output=True, check=True, text=True).stdout
    rows = (line.split() for line in listed.splitlines())
    return {row[3]: int(row[1], 16) for row in rows if len(row) == 4 and row[2] in "tT"}


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "target/release/gridpuzzle")
    sizes = function_sizes(binary)
    with ThreadPoolExecutor(2) as pool:
        runs = list(pool.map(lambda puzzle: functions_run(binary, puzzle) & sizes.keys(), puzzles()))
    stem_sizes: Counter[str] = Counter()
    stem_counts: Counter[str] = Counter()
    for name, size in sizes.items():
        stem_sizes[HASH.sub("", name)] += size
        stem_counts[HASH.sub("", name)] += 1

    def pattern(name: str) -> str:
        stem = HASH.sub("", name)
        is_whole = stem != name and (stem_counts[stem] == 1 or stem_sizes[stem] <= SMALL_BYTES)
        return f"{stem}17h*" if is_whole else name

    def rank(name: str) -> tuple[int, list[bool], str]:
        """The commonest come first. Functions that the same puzzles run stay together."""
        absences = [name not in run for run in runs]
        return -absences.count(False).bit_length(), absences, name

    patterns = dict.fromkeys(pattern(name) for name in sorted(set.union(*runs), key=rank))
    lines = [f'*(".text*.{name}")' for name in patterns]
    script = ["/* Made by record.py. */", "SECTIONS { .text.hot : {", *lines, "} } INSERT BEFORE .text;"]
    (HERE / "order.ld").write_text("\n".join(script) + "\n")


if __name__ == "__main__":
    main()
