"""Builds a chroot with only the files that a program needs, for a container without Landlock."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path


def _links_to(file: Path) -> list[Path]:
    """Returns the symbolic links beside a library, by which the dynamic loader finds it."""
    return [path for path in file.parent.iterdir() if path.is_symlink() and path.resolve() == file]


def fill(jail: Path, readable: Iterable[Path], listable: Iterable[Path], loaded: str) -> None:
    """Copies the readable paths into `jail`. `loaded` is the zygote's /proc/self/maps."""

    def inside(path: Path) -> Path:
        return jail / path.relative_to("/")

    def is_loaded(path: str) -> bool:
        # The jail is held in memory, and the loader never opens a library twice.
        return ".so" in path and f"{path}\n" in loaded

    def ignored(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if name == "tests" or is_loaded(f"{folder}/{name}")]

    # A program may pass through the parent folders, and may not list them.
    os.umask(0o066)
    for path in (each for each in readable if not is_loaded(str(each))):
        inside(path).parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            shutil.copytree(path, inside(path), symlinks=True, ignore=ignored, dirs_exist_ok=True)
            continue
        inside(path).write_bytes(path.read_bytes())
        inside(path).chmod(0o555)
        for link in _links_to(path) if ".so" in path.suffixes else ():
            inside(link).symlink_to(path.name)
    for folder in listable:
        inside(folder).chmod(0o555)
    for link in filter(Path.is_symlink, Path("/").iterdir()):
        inside(link).symlink_to(link.readlink())
    jail.chmod(0o711)
