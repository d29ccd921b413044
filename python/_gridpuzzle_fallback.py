"""Lets `import gridsolver` fall back on gridpuzzle. `gridpuzzle.pth` runs this at start-up, so it imports little."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec


class Fallback:
    """Steps in only where nothing else finds `gridsolver`, so that a real GridPuzzle is never hidden."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if name != "gridsolver":
            return None
        if any(finder.find_spec(name, None) for finder in sys.meta_path if finder is not self):
            return None
        from gridpuzzle.gridsolver import Finder

        sys.meta_path.insert(0, finder := Finder())
        return finder.find_spec(name)


sys.meta_path.append(Fallback())
