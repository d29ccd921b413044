"""GridPuzzle's rules. Unlike ours, they also take a cell as one number, counted down the columns."""

from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex

from .. import rules
from ..cells import CellLike
from ..errors import UnsupportedError
from ..grid import Grid
from ..rules import Rule

CELL_ARGUMENTS = {"gt_cell", "lt_cell", "origin_cell"}
LIST_ARGUMENTS = {"cells", "rel_cells"}


def cell_of(grid: Grid, cell: Any) -> CellLike:
    if isinstance(cell, SupportsIndex) and not isinstance(cell, Iterable):
        column, row = divmod(cell.__index__(), grid.rows)
        return row, column
    return cell  # type: ignore[no-any-return]


def _taking_numbers(kind: type[Rule]) -> type[Rule]:
    code = kind.__init__.__code__
    parameters = code.co_varnames[2 : code.co_argcount]

    def construct(
        self: Rule, gsz: Grid, *args: Any, cell_creator: Callable[[Rule], Iterable[Any]] | None = None, **named: Any
    ) -> None:
        named.update(zip(parameters[: len(args)], args, strict=True))
        if cell_creator is not None:
            named["cells"] = cell_creator(self)
        for name in CELL_ARGUMENTS & named.keys():
            named[name] = cell_of(gsz, named[name])
        for name in LIST_ARGUMENTS & named.keys():
            named[name] = [cell_of(gsz, cell) for cell in named[name]]
        kind.__init__(self, gsz, **named)  # type: ignore[arg-type]

    return type(kind.__name__, (kind,), {"__init__": construct, "__doc__": kind.__doc__, "__module__": __name__})


def _missing(name: str, advice: str) -> type:
    def refuse(self: object, *args: Any, **named: Any) -> None:
        raise UnsupportedError(f"{name} cannot be added to a grid; {advice}")

    return type(name, (), {"__init__": refuse})


RULES: dict[str, type] = {
    kind.__name__: _taking_numbers(kind)
    for kind in [
        rules.AllowedValueCountRule,
        rules.DiffGe2Rule,
        rules.DiffRule,
        rules.DivRule,
        rules.ElementsAtLeastOnce,
        rules.ElementsAtMostOnce,
        rules.IneqRule,
        rules.ProdRule,
        rules.SumAndElementsAtMostOnce,
        rules.SumRule,
        rules.UneqRule,
    ]
}
RULES["ConsecutiveAdjacencyRule"] = _missing("ConsecutiveAdjacencyRule", "use Hidato, Numbrix or gridpuzzle.engine")
RULES["SingleLoopRule"] = _missing("SingleLoopRule", "use Slitherlink or gridpuzzle.engine")
globals().update(RULES)
__all__ = ["Rule"]
__all__ += list(RULES)
