import pytest

import gridpuzzle as gp


@pytest.fixture
def line():
    """Arto Inkala's puzzle of 2012."""
    return "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


@pytest.fixture
def answer():
    return "812753649943682175675491283154237896369845721287169534521974368438526917796318452"


@pytest.fixture(params=sorted(set(gp.grid.CLASSES) - {"custom"}))
def example(request):
    """The built-in puzzle of each family."""
    return gp.example(request.param)
