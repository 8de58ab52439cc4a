"""Finds the files that a program needs: the standard library, its packages, and what they read."""

import os
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from itertools import chain
from pathlib import Path

import numpy as np

from .forked import run_forked

# Installed packages may include the lessons, with their solutions.
NOT_STANDARD = {"site-packages", "dist-packages", "test", "sitecustomize.py"}
NEVER_IMPORTED = {"__pycache__", "tests", "idlelib"}
SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/mime.types", os.devnull)
WHEEL_NAMES = {"PIL": "pillow", "sklearn": "scikit_learn"}
LINKED_MODULES = ("zlib", "bz2", "lzma", "hashlib", "decimal", "pyexpat", "sqlite3", "ssl", "uuid")


def _maps_with_everything_loaded() -> bytes:
    for name in LINKED_MODULES:
        with suppress(ImportError):
            import_module(name)
    return Path("/proc/self/maps").read_bytes()


def _shared_libraries() -> set[Path]:
    lines = os.fsdecode(run_forked(_maps_with_everything_loaded)).splitlines()
    mapped = {Path(line.split(maxsplit=5)[-1]) for line in lines}
    return {path for path in mapped if path.is_absolute() and ".so" in path.suffixes}


def _companions(package: Path) -> Iterator[Path]:
    """Yields the bytecode of a lone module, or the shared libraries that a wheel has bundled."""
    yield from package.parent.glob(f"__pycache__/{package.stem}.*.pyc")
    yield package.with_name(f"{WHEEL_NAMES.get(package.name, package.name)}.libs")


def library_folders() -> set[Path]:
    base = {"platbase": sysconfig.get_config_var("installed_platbase")}
    return {Path(sysconfig.get_path(name, vars=base)) for name in ("stdlib", "platstdlib")}


def readable_paths(packages: Iterable[Path] = ()) -> set[Path]:
    numpy = Path(np.__file__).parent
    trees = {numpy, numpy.with_name("numpy.libs"), *map(Path, SYSTEM_FILES)}
    trees |= {path for package in packages for path in (package, *_companions(package))}
    trees |= set(map(Path, filter(None, sysconfig.get_config_var("TZPATH").split(os.pathsep))))
    for folder in library_folders():
        trees |= {entry for entry in folder.iterdir() if entry.name not in NOT_STANDARD}
    libraries = {path for path in _shared_libraries() if trees.isdisjoint(path.parents)}
    return {path for path in trees | libraries if path.exists()}


def _sources(path: Path) -> Iterator[Path]:
    if path.suffix == ".py":
        yield path
    elif path.name not in NEVER_IMPORTED:
        for folder, inner, names in os.walk(path):
            inner[:] = set(inner) - NEVER_IMPORTED
            yield from (Path(folder, name) for name in names if name.endswith(".py"))


def source_times(paths: Iterable[Path]) -> dict[bytes, int]:
    """Returns the mtime of each Python source in or under `paths`."""
    times = {}
    for source in chain.from_iterable(map(_sources, paths)):
        with suppress(OSError):
            times[bytes(source)] = int(source.stat().st_mtime)
    return times
