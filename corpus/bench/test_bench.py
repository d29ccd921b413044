"""Run with `python3 -m pytest corpus/bench`."""

import json
import random
import sys
from argparse import Namespace
from pathlib import Path

import pytest

import per_puzzle
import release
import work
from process import Peer, RaceError
from sudoku import permute, permute_record
from table import rewrite


@pytest.mark.parametrize("box", [2, 3, 5])
def test_a_permuted_solution_is_another_solution(box: int) -> None:
    side = box * box
    solved = [(row * box + row // box + column) % side + 1 for row in range(side) for column in range(side)]
    cells = permute(solved, random.Random(1))
    assert cells != solved
    for house in (lambda r, c: r, lambda r, c: c, lambda r, c: (r // box, c // box)):
        assert len({(house(*divmod(at, side)), digit) for at, digit in enumerate(cells)}) == side * side


def test_a_sudoku_with_more_rules_is_not_permuted() -> None:
    plain = {"family": "sudoku", "givens": [[1, 0, 0, 0], [0, 0, 2, 0], [0] * 4, [0] * 4]}
    variant = json.dumps(plain | {"rules": [{"type": "diagonal"}]})
    assert permute_record(variant, random.Random(1)) == variant
    assert json.loads(permute_record(json.dumps(plain), random.Random(1))) != plain


def test_a_row_replaces_its_namesake_and_the_rest_of_the_page_stays() -> None:
    page = "Before\n<!-- bench:lists -->\n<!-- /bench:lists -->\nAfter\n"
    for name, speed in [("a", "1x"), ("b", "2x"), ("a", "3x")]:
        page = rewrite(page, "lists", {"List": name, "Peer": "p", "Speed": speed})
    table = "| List | Peer | Speed |\n| --- | --- | --: |\n| a | p | 3x |\n| b | p | 2x |"
    assert page == f"Before\n<!-- bench:lists -->\n\n{table}\n\n<!-- /bench:lists -->\nAfter\n"


def contest(folder: Path, ours: list[tuple[str, float]], theirs: list[tuple[str, float]]) -> Namespace:
    """The options that race two programs which only print these results."""
    for name, results in [("ours", ours), ("theirs", theirs)]:
        lines = "\n".join(json.dumps({"outcome": outcome, "seconds": seconds}) for outcome, seconds in results)
        (folder / name).write_text(f"#!{sys.executable}\nprint({lines!r})")
        (folder / name).chmod(0o755)
    (folder / "puzzles.txt").write_text("puzzles")
    peers = [Peer.parse(str(folder / "theirs"))]
    options = Namespace(binary=str(folder / "ours"), peer=peers, timeout=8, most=None, seed=1, runs=2, class_for=[])
    options.earlier = str(folder / "theirs")
    return options


def race(folder: Path, ours: list[tuple[str, float]], theirs: list[tuple[str, float]]) -> dict[str, str]:
    return next(per_puzzle.race(folder / "puzzles.txt", contest(folder, ours, theirs)))


def test_a_build_is_held_to_the_times_and_verdicts_of_an_earlier_one(tmp_path: Path) -> None:
    slower = contest(tmp_path, [("unique", 4), ("unique", 4)], [("unique", 1), ("unique", 4)])
    row = release.race_puzzles(tmp_path / "puzzles.txt", slower)
    assert (row["Time, geometric mean"], row["Time, in all"]) == ("2.00x", "1.60x")
    with pytest.raises(RaceError, match="this build says error and the earlier one unique"):
        release.race_puzzles(tmp_path / "puzzles.txt", contest(tmp_path, [("error", 0)], [("unique", 1)]))


def test_ratios_and_timeouts(tmp_path: Path) -> None:
    row = race(tmp_path, [("unique", 1), ("unique", 1)], [("unique", 2), ("timed-out", 9)])
    assert (row["Geometric mean"], row["By total"], row["Worst"]) == ("4.00x", "5.00x", "2.00x")
    assert row["Peer, in all"] == "10.0 s (1 timed out)"


def test_a_disagreement_stops_the_race(tmp_path: Path) -> None:
    with pytest.raises(RaceError, match="gridpuzzle says unique and theirs says multiple"):
        race(tmp_path, [("unique", 1)], [("multiple", 1)])


def test_work_that_has_grown_is_listed_and_recorded(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    ledger = tmp_path / "work.tsv"
    work.write(ledger, {"same": 50_000, "grown": 50_000, "tiny": 10, "lost": 7, "hopeless": None})
    now = {"same": 55_000, "grown": 100_000, "tiny": 900, "lost": None, "hopeless": None, "new": 1}
    monkeypatch.setattr(work, "measure", lambda *_: now)
    options = Namespace(ledger=ledger, groups=[tmp_path], grew_by=1.25, record=True)
    assert [(row["Puzzle"], row["Now"]) for row in work.compare(options)] == [
        ("grown", "100,000"),
        ("lost", "timed out"),
    ]
    assert work.read(ledger) == now
