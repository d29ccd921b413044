"""The `gridpuzzle` command: the same program as the Rust binary, which here can also import a `--module`."""

import contextlib
import importlib
import os
import re
import runpy
import signal
import sys
import traceback

from . import _native, gridsolver
from .errors import PuzzleError
from .grid import Grid

BAD_INPUT = 2
MODULE_OPTION = re.compile(r"--module(?:=(?P<long>.*))?|-(?P<flags>v*)m=?(?P<short>.+)?")


def puzzle_of(module: str) -> Grid:
    """The `g` of a module, by its import name or its file. What the module prints goes to standard error."""
    is_file = module.endswith(".py") and os.path.isfile(module)
    sys.path.insert(0, os.path.dirname(os.path.abspath(module)) if is_file else os.getcwd())
    # Here a real GridPuzzle would be no use, since its grids cannot be handed to our solver.
    sys.meta_path.insert(0, gridsolver.Finder())
    with contextlib.redirect_stdout(sys.stderr):
        names = runpy.run_path(module) if is_file else vars(importlib.import_module(module))
    if "g" not in names:
        raise PuzzleError("it does not define `g`")
    if not isinstance(grid := names["g"], Grid):
        kind = type(grid)
        raise PuzzleError(f"its `g` is a {kind.__module__}.{kind.__name__}, not a gridpuzzle.Grid")
    return grid


def text_of(module: str) -> str:
    try:
        return puzzle_of(module).write()
    except Exception as error:
        if not isinstance(error, PuzzleError | ModuleNotFoundError):
            traceback.print_exc()
        print(f"error: module {module!r}: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)


def without_module(args: list[str]) -> list[str]:
    """The arguments with `--module NAME` replaced by `--str` and that module's puzzle."""
    for index, arg in enumerate(args):
        if arg == "--":
            break
        match = MODULE_OPTION.fullmatch(arg)
        if match is None or args[index - 1 : index] in (["-s"], ["--str"]):
            continue
        attached = match["long"] or match["short"]
        rest = [attached, *args[index + 1 :]] if attached else args[index + 1 :]
        if rest:
            flags = [f"-{match['flags']}"] if match["flags"] else []
            return [*args[:index], *flags, "--str", text_of(rest[0]), *rest[1:]]
    return args


def main() -> int:
    args = without_module(sys.argv[1:])
    # From here on the native code deals with Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command([sys.executable, "-m", "gridpuzzle"], args)


if __name__ == "__main__":
    sys.exit(main())
