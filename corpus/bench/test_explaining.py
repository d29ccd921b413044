"""Run with `python3 -m pytest corpus/bench`."""

import pytest

from explaining import Tally, ranks, spearman


def test_equal_ratings_share_a_rank() -> None:
    assert ranks([7.1, 1.2, 7.1, 9.0]) == [2.5, 1, 2.5, 4]


def test_only_the_order_of_ratings_counts() -> None:
    assert spearman([1, 2, 3], [1.2, 1.5, 11]) == pytest.approx(1)
    assert spearman([1, 2, 3, 4], [1, 3, 2, 4]) == pytest.approx(0.8)


def test_a_guess_or_a_timeout_is_not_explained() -> None:
    tally = Tally()
    for line in ("unique 0 forcing-net hidden-single", "unique 1 guess", "timed-out 0 nishio", "unique 0 what-if"):
        tally.add(line)
    assert tally == Tally(puzzles=4, explained=2, unforced=1, timed_out=1, guesses=1, forcing=2)
