"""Slow work that is done once in a run, by whichever of its processes needs it first."""

import atexit
import fcntl
import os
import shutil
import tempfile
from pathlib import Path

# pytest's workers inherit the variable. A new run starts afresh, so nothing here is ever stale.
if "TESTS_SHARED_FOLDER" not in os.environ:
    os.environ["TESTS_SHARED_FOLDER"] = _folder = tempfile.mkdtemp(prefix="kavra-test-")
    atexit.register(shutil.rmtree, _folder, ignore_errors=True)
FOLDER = Path(os.environ["TESTS_SHARED_FOLDER"])


def made_once(name, make):
    """Returns the path of a file, which `make(path)` writes unless it is there already."""
    path, partial = FOLDER / name, FOLDER / f"{name}.part"
    with (FOLDER / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists():
            partial.unlink(missing_ok=True)
            make(partial)
            partial.replace(path)
    return path
