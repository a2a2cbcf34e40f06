"""Import a `helpers` folder from its source bytes, never from cached bytecode."""

import linecache
import re
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

PACKAGE = "helpers"
TOP_LEVEL_START = re.compile(r"^(?=def |class |import |from |@)", re.MULTILINE)


def _read(folder: Path) -> dict[str, bytes]:
    return {path.stem: path.read_bytes() for path in folder.glob("[!.]*.py") if path.is_file()}


def _raiser(error: SyntaxError) -> Callable[..., Any]:
    def broken(*args: Any, **kwargs: Any) -> Any:
        raise error.with_traceback(None)

    return broken


class Helpers:
    """One snapshot of the folder, and the import hook that serves it as the package `helpers`."""

    def __init__(self, folder: Path, graded: set[str]) -> None:
        self.folder, self.graded, self.sources = folder, graded, _read(folder)
        for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
            del sys.modules[name]
        sys.meta_path[:] = [self, *(f for f in sys.meta_path if not isinstance(f, Helpers))]
        # Only these files: a notebook keeps its cells' text in the same cache.
        for name in self.sources:
            linecache.cache.pop(str(folder / f"{name}.py"), None)

    def is_current(self, folder: Path) -> bool:
        return self in sys.meta_path and folder == self.folder and _read(folder) == self.sources

    def function(self, module: str, name: str) -> Callable[..., Any] | None:
        if module not in self.sources:
            return None
        found = getattr(import_module(f"{PACKAGE}.{module}"), name, None)
        return found if callable(found) else None

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        if package != PACKAGE or (module and module not in self.sources):
            return None
        return ModuleSpec(name, self, is_package=not module)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        stem = module.__name__.partition(".")[2] or "__init__"
        module.__file__ = path = str(self.folder / f"{stem}.py")
        source = self.sources.get(stem, b"")
        try:
            code = compile(source, path, "exec")
        except SyntaxError:
            code = compile(self._without_broken(source, path, module), path, "exec")
        exec(code, vars(module))

    def _without_broken(self, source: bytes, path: str, module: ModuleType) -> str:
        """Blank out graded functions with a syntax error, so that their neighbours still run."""
        kept = ""
        for chunk in TOP_LEVEL_START.split(decode_source(source)):
            name = re.match(r"def (\w+)", chunk)
            if name and name[1] in self.graded:
                try:
                    compile("\n" * kept.count("\n") + chunk, path, "exec")
                except SyntaxError as error:
                    stand_in = f"_broken_{len(kept)}"
                    setattr(module, stand_in, _raiser(error))
                    chunk = f"{name[1]} = {stand_in}" + "\n" * chunk.count("\n")
            kept += chunk
        return kept
