"""Loads a runner's libraries into the zygote, and hides every other installed package."""

import gc
import os
import shutil
import sys
import threading
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .interpreter import standard_path
from .library_setup import SETUPS, environment


class _PackageFinder:
    """Finds the libraries' own packages in folders that are no longer on `sys.path`."""

    def __init__(self, specs: list[ModuleSpec]) -> None:
        self._specs = {spec.name: spec for spec in specs}

    def find_spec(self, name: str, path: Any = None, _: object = None) -> ModuleSpec | None:
        # A child may not list the folder, so it cannot search it.
        return self._specs.get(name)


def _location(spec: ModuleSpec) -> Path:
    return Path(next(iter(spec.submodule_search_locations or [str(spec.origin)])))


def _descriptors() -> set[str]:
    return {str(path.readlink()) for path in Path("/proc/self/fd").iterdir() if path.exists()}


def load_libraries(libraries: list[str], packages: list[str]) -> set[Path]:
    """Imports and warms up the libraries. Returns the paths that a program must be able to read.

    A library behaves differently if it finds an optional package, so it gets to see none.
    """
    specs = [spec for name in packages if (spec := find_spec(name))]
    locations = set(map(_location, specs))
    for spec in specs:
        if spec.submodule_search_locations:
            # A namespace package would search `sys.path` again.
            spec.submodule_search_locations = list(spec.submodule_search_locations)
    sys.meta_path.append(_PackageFinder(specs))
    # Beside the working folder, since a container has no other place to write.
    scratch = Path.cwd().with_name("scratch")
    scratch.mkdir(0o700)
    os.environ.update(environment(str(scratch)))
    whole_path, sys.path = sys.path, standard_path()
    before = _descriptors()
    for name in libraries:
        SETUPS[name]()
    sys.path = whole_path
    shutil.rmtree(scratch)
    for thread in threading.enumerate()[1:]:
        thread.join()
    gc.collect()
    # A child closes them, and the library would then read whatever takes their numbers.
    if left_open := _descriptors() - before:
        raise OSError(f"a library keeps files open: {', '.join(left_open)}")
    return locations
