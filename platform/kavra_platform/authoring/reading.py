"""Unpacks and parses an upload in a process of its own.

That takes up to seconds for each file, and without a broker a slot is a thread of the web process.
This module imports nothing of Django, so that the process starts quickly.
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

# Starts the comment of a zip that is one lesson, with the course's files that it builds on.
ONLY = b"Kavra: only "
NICENESS = 5


def _subject_of(data: bytes, unpacked: Path) -> Path:
    """What the zip is about: all that it held, or one lesson of that."""
    comment = zipfile.ZipFile(io.BytesIO(data)).comment
    lessons = yaml_files(unpacked) if unpacked.is_dir() else ()
    return next((path for path in lessons if ONLY + bytes(Path(path.name)) == comment), unpacked)


def _lay_out(name: str, data: bytes, folder: Path) -> Path:
    """Gives the course folder or the lesson file. Raises LessonError."""
    if data.startswith(b"PK") or name.lower().endswith(".zip"):
        return _subject_of(data, unpack(data, folder))
    # The name is only for messages, so anything odd about it is dropped.
    name = Path(name).name
    path = folder / (name if 0 < len(name.encode()) < 200 and name != ".." else "lesson.yaml")
    path.write_bytes(data)
    return path


def inspect_upload(name: str, data: bytes, folder: Path) -> Inspection:
    """Unpacks into `folder`. None of the author's code runs. Raises LessonError."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((name, data, folder)),
        stdout=subprocess.PIPE,
        check=True,
        # Ctrl+C at the server's terminal is no fault of the upload.
        start_new_session=True,
    )
    if isinstance(found := pickle.loads(done.stdout), Inspection):
        return found
    raise LessonError(found)


def _main() -> None:
    os.nice(NICENESS)
    found: object
    try:
        found = inspect_path(_lay_out(*pickle.load(sys.stdin.buffer)))
    except LessonError as error:
        found = error.problems
    pickle.dump(found, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
