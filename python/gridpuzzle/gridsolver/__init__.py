"""GridPuzzle's package `gridsolver`, as far as its README and its examples use it."""

import importlib
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each of its modules, with the one here that has its names.
MODULES = {
    "abstract_grids.csp_rules_loading": "loading",
    "abstract_grids.grid": "grids",
    "abstract_grids.grid_loading": "loading",
    "abstract_grids.immutable_grid": "solver",
    "abstract_grids.unique_square_grid": "grids",
    "grid_classes.futoshiki": "grids",
    "grid_classes.kakuro": "grids",
    "grid_classes.kenken": "grids",
    "grid_classes.killer_sudoku": "grids",
    "grid_classes.latins_square": "grids",
    "grid_classes.path_puzzles": "grids",
    "grid_classes.slitherlink": "grids",
    "grid_classes.sudoku": "grids",
    "rules.rules": "rules",
    "rules.sumrules": "rules",
    "rules.topology": "rules",
    "rules.uneq": "rules",
    "rules.unique": "rules",
    "solver.solver": "solver",
}
PACKAGES = {"", *(name.partition(".")[0] for name in MODULES)}


class Finder(MetaPathFinder, Loader):
    """Makes those modules as they are imported."""

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        top, _, rest = fullname.partition(".")
        if top != "gridsolver":
            return None
        if rest not in MODULES and rest not in PACKAGES:
            raise ModuleNotFoundError(f"gridpuzzle has no stand-in for GridPuzzle's {fullname}", name=fullname)
        return ModuleSpec(fullname, self, is_package=rest in PACKAGES)

    def exec_module(self, module: ModuleType) -> None:
        if own := MODULES.get(module.__name__.partition(".")[2]):
            names = vars(importlib.import_module(f".{own}", __name__))
            vars(module).update({name: names[name] for name in names["__all__"]})
