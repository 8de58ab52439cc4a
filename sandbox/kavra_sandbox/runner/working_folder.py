"""The folder in which a program finds its job's files, and the cache that fills it.

Children may read only the working folder, and it is empty except while a job with files runs. The
supervisor fills it with hard links into the cache, so no file is copied for a run.
"""

import os
from collections.abc import Mapping
from pathlib import Path


def _secret_name() -> str:
    """Landlock lets a program test whether a path exists, so these paths must not be guessable."""
    return os.urandom(16).hex()


class WorkingFolder:
    """Makes both folders in `root`, and changes into the working one, which forks inherit."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._cache, self._path = root / _secret_name(), root / _secret_name()
        # In a container a child has another uid. It may pass through `root`, and not list it.
        os.umask(0o022)
        root.mkdir(0o711, exist_ok=True)
        self._cache.mkdir(0o700)
        self._path.mkdir()
        os.chdir(self._path)
        self._is_filled = False

    def append_to_cache(self, sha256: str, chunk: bytes) -> None:
        with (self._cache / sha256).open("ab") as file:
            file.write(chunk)

    def remove_from_cache(self, sha256: str) -> None:
        (self._cache / sha256).unlink()

    def fill(self, files: Mapping[str, str]) -> None:
        """Shows each cached file under its name. `files` maps names to hashes."""
        if not files:
            return
        self._is_filled = True
        # An earlier run has seen the old path, and a run in another sandbox could watch it.
        self._path = self._path.rename(self._root / _secret_name())
        for name, sha256 in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).hardlink_to(self._cache / sha256)

    def clear(self) -> None:
        if self._is_filled:
            _empty(self._path)
            self._is_filled = False

    def remove(self) -> None:
        _empty(self._root)
        self._root.rmdir()


def _empty(folder: Path) -> None:
    # Not shutil.rmtree: importing shutil would load three compression libraries into the zygote.
    for path in folder.iterdir():
        if path.is_dir():
            _empty(path)
            path.rmdir()
        else:
            path.unlink()
