"""Graphs whose nodes and edges may be absent, and the constraints about them."""

from __future__ import annotations

import copy
import operator
from collections.abc import Iterable
from typing import Any

from ..cells import Cell, name
from .terms import Constraint, LitLike, Var, literals_data

Node = int | Cell
"""A node's number or, in a lattice's graph of cells or of links, its cell."""


class Graph:
    """A node is present if its literal holds, and an edge if its literal and those of both ends do.

    Nodes are numbered from 0. An edge is its two nodes and its literal, which is `True` if it is always there.
    """

    _data: Any

    def __init__(self, nodes: Iterable[LitLike], edges: Iterable[tuple[int, int, LitLike]]) -> None:
        listed = [[a, b, *literals_data([present])] for a, b, present in edges]
        self._data = {"nodes": literals_data(nodes), "edges": listed}

    @classmethod
    def _short(cls, data: Any) -> Graph:
        graph = cls.__new__(cls)
        graph._data = data
        return graph


def _node(node: Node) -> int | str:
    return name(node) if isinstance(node, tuple) else operator.index(node)


def connected(graph: Graph) -> Constraint:
    """The nodes that are present are joined by the edges that are. It holds if no node is present."""
    return Constraint({"connected": graph._data})


def tree(graph: Graph) -> Constraint:
    """The graph is `connected`, and the edges that are present form no cycle."""
    return Constraint({"tree": graph._data})


def forest(graph: Graph) -> Constraint:
    """The edges that are present form no cycle."""
    return Constraint({"forest": graph._data})


def cycle(graph: Graph) -> Constraint:
    """The edges that are present form one loop, which is not empty and never branches or touches itself."""
    return Constraint({"cycle": graph._data})


def path(graph: Graph, ends: tuple[Node, Node] | None = None) -> Constraint:
    """The edges that are present form one path of at least one edge, between two nodes if `ends` names them."""
    return Constraint({"path": graph._data, "ends": None if ends is None else [_node(end) for end in ends]})


class Division(Constraint):
    """Rules about regions: the connected groups of the nodes that are present. Each method gives a new division."""

    def __init__(self, graph: Graph) -> None:
        super().__init__({"division": graph._data, "sizes": []})

    def _with(self, **fields: Any) -> Division:
        division = copy.copy(self)
        division._data = {**self._data, **fields}
        return division

    def size(self, node: Node, size: int | Var) -> Division:
        """If the node is present, its region has this many nodes."""
        return self._with(sizes=[*self._data["sizes"], [_node(node), size.name if isinstance(size, Var) else size]])

    def one_each(self, nodes: Iterable[Node]) -> Division:
        """Every region holds exactly one of these nodes."""
        return self._with(one_each=[_node(node) for node in nodes])

    def exact_borders(self) -> Division:
        """An edge whose literal is false, between two nodes that are present, parts two different regions."""
        return self._with(exact_borders=True)
