"""The rules that modern setters use, each named after its JSON type. Cells run along a line, or from a clue's side."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from .rules import Cells, Rule


class EqualSums(Rule):
    """All the groups have one sum."""

    def __init__(self, *groups: Cells) -> None:
        super().__init__("equal-sums", groups=[list(group) for group in groups])


class SameValues(Rule):
    """The groups hold each digit equally often."""

    def __init__(self, *groups: Cells) -> None:
        super().__init__("same-values", groups=[list(group) for group in groups])


class CountingCircles(Rule):
    """Each digit says how many of the cells hold it."""

    def __init__(self, cells: Cells) -> None:
        super().__init__("counting-circles", cells)


class LookAndSay(Rule):
    """Each digit of `counts` occurs exactly as often as it says."""

    def __init__(self, cells: Cells, counts: Mapping[int, int]) -> None:
        super().__init__("look-and-say", cells, counts=[[count, digit] for digit, count in counts.items()])


class CountDistinct(Rule):
    """The first cell is the number of different digits in the others."""

    def __init__(self, cells: Cells) -> None:
        super().__init__("count-distinct", cells)


class Rellik(Rule):
    """The cells differ, and no selection of them adds up to the target."""

    def __init__(self, cells: Cells, target: int) -> None:
        super().__init__("rellik", cells, target=target)


class EqualityCage(Rule):
    """The cells differ, with as many odd as even and as many low as high."""

    def __init__(self, cells: Cells) -> None:
        super().__init__("equality-cage", cells)


class WeightedSum(Rule):
    """The cells, each times its weight, add up to the target."""

    def __init__(self, cells: Cells, weights: Iterable[int], target: int) -> None:
        super().__init__("weighted-sum", cells, weights=list(weights), target=target)


class ParityLine(Rule):
    """Odd and even digits alternate."""

    def __init__(self, cells: Cells) -> None:
        super().__init__("parity-line", cells)


class SameDifference(Rule):
    """All neighbours differ by one amount."""

    def __init__(self, cells: Cells) -> None:
        super().__init__("same-difference", cells)


class Sequence(Rule):
    """The line rises or falls in equal steps."""

    def __init__(self, cells: Cells) -> None:
        super().__init__("sequence", cells)


class SumLine(Rule):
    """The line can be cut into pieces that each add up to the target."""

    def __init__(self, cells: Cells, target: int = 10) -> None:
        super().__init__("sum-line", cells, target=target)


class SumLoop(Rule):
    """A `SumLine` that is closed."""

    def __init__(self, cells: Cells, target: int = 10) -> None:
        super().__init__("sum-loop", cells, target=target)


class GroupLine(Rule):
    """Any cells in a row, as many as there are sets, have a digit from each set."""

    def __init__(self, cells: Cells, sets: Iterable[Iterable[int]]) -> None:
        super().__init__("group-line", cells, sets=[list(digits) for digits in sets])


class IndexLine(Rule):
    """Digit v at place i puts i at place v."""

    def __init__(self, cells: Cells) -> None:
        super().__init__("index-line", cells)


class SplitPea(Rule):
    """The inner cells add up to the two ends, written side by side in either order."""

    def __init__(self, cells: Cells) -> None:
        super().__init__("split-pea", cells)


class Lunchbox(Rule):
    """The cells differ, and those between the lowest and the highest add up to the target."""

    def __init__(self, cells: Cells, target: int) -> None:
        super().__init__("lunchbox", cells, target=target)


class ValueIndex(Rule):
    """The second cell says how far past it the first cell's digit comes again."""

    def __init__(self, cells: Cells) -> None:
        super().__init__("value-index", cells)


class Relation(Rule):
    """Each two neighbours, in order, are one of the pairs."""

    def __init__(self, cells: Cells, pairs: Iterable[tuple[int, int]]) -> None:
        super().__init__("relation", cells, pairs=[list(pair) for pair in pairs])


class Regex(Rule):
    """The whole line matches the pattern."""

    def __init__(self, cells: Cells, pattern: str) -> None:
        super().__init__("regex", cells, pattern=pattern)


class Automaton(Rule):
    """From state 0, the line can lead to an accepting state. A transition is a state, a digit and the next state."""

    def __init__(self, cells: Cells, transitions: Iterable[tuple[int, int, int]], accepting: Iterable[int]) -> None:
        super().__init__("automaton", cells, transitions=[list(it) for it in transitions], accepting=list(accepting))


class NumberedRoom(Rule):
    """With N the first digit, the Nth digit is the target."""

    def __init__(self, cells: Cells, target: int) -> None:
        super().__init__("numbered-room", cells, target=target)


class HiddenSkyscraper(Rule):
    """The target is the first digit that does not exceed all before it."""

    def __init__(self, cells: Cells, target: int) -> None:
        super().__init__("hidden-skyscraper", cells, target=target)


class FullRank(Rule):
    """The row or column has this rank among all of them, read both ways as numbers."""

    def __init__(self, cells: Cells, target: int, ties: bool = False) -> None:
        super().__init__("full-rank", cells, target=target, ties=ties)


class NoRankTies(Rule):
    """No two rows or columns read the same, either way."""

    def __init__(self) -> None:
        super().__init__("no-rank-ties")


class GlobalEntropy(Rule):
    """Every 2x2 square has a digit from each set."""

    def __init__(self, sets: Iterable[Iterable[int]] = ((1, 2, 3), (4, 5, 6), (7, 8, 9))) -> None:
        super().__init__("global-entropy", sets=[list(digits) for digits in sets])


class AntiTaxicab(Rule):
    """Two cells that hold v are never v side steps apart."""

    def __init__(self) -> None:
        super().__init__("anti-taxicab")


class DutchFlatmates(Rule):
    """Every 5 has a 1 just above it or a 9 just below it."""

    def __init__(self) -> None:
        super().__init__("dutch-flatmates")
