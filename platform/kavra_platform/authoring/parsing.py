"""Unpacks and parses an upload in a child process.

Parsing can take seconds for each file, and without a broker it would slow down the web process.
This module does not import Django, so that the child process starts quickly.
"""

import io
import os
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

from kavra_grader.check import Inspection, inspect_path
from kavra_grader.files.archive import unpack
from kavra_grader.files.folder import yaml_files
from kavra_grader.files.problems import LessonError

# A zip whose comment starts with this is one lesson. Its other files are dependencies.
SINGLE_LESSON_MARKER = b"Kavra: only "
NICENESS = 5


def _path_to_check(data: bytes, unpacked: Path) -> Path:
    """Returns the lesson that the zip's comment names, or else everything that was unpacked."""
    comment = zipfile.ZipFile(io.BytesIO(data)).comment
    lessons = yaml_files(unpacked) if unpacked.is_dir() else ()
    return next(
        (path for path in lessons if SINGLE_LESSON_MARKER + bytes(Path(path.name)) == comment),
        unpacked,
    )


def _write_files(name: str, data: bytes, folder: Path) -> Path:
    """Writes the upload to disk, and returns its course folder or lesson file.

    Raises LessonError.
    """
    if data.startswith(b"PK") or name.lower().endswith(".zip"):
        return _path_to_check(data, unpack(data, folder))
    # The name is used only in messages, so an unusable one is replaced.
    name = Path(name).name
    path = folder / (name if 0 < len(name.encode()) < 200 and name != ".." else "lesson.yaml")
    path.write_bytes(data)
    return path


def inspect_upload(name: str, data: bytes, folder: Path) -> Inspection:
    """Unpacks an upload into `folder` and parses it, running none of its code.

    Raises LessonError.
    """
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((name, data, folder)),
        stdout=subprocess.PIPE,
        check=True,
        # Ctrl+C at the server's terminal must not make the upload's check fail.
        start_new_session=True,
    )
    if isinstance(found := pickle.loads(done.stdout), Inspection):
        return found
    raise LessonError(found)


def _main() -> None:
    os.nice(NICENESS)
    found: object
    try:
        found = inspect_path(_write_files(*pickle.load(sys.stdin.buffer)))
    except LessonError as error:
        found = error.problems
    pickle.dump(found, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
