"""The folder in which an upload is unpacked, and the problems found there."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kavra_grader.files.problems import Problem


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="kavra-upload-") as folder:
        yield Path(folder).resolve()


def as_record(problem: Problem, folder: Path, upload_name: str = "") -> dict[str, Any]:
    inside = problem.path.is_relative_to(folder) and problem.path != folder
    return {
        "file": str(problem.path.relative_to(folder))
        if inside
        else upload_name or str(problem.path),
        "line": problem.line,
        "column": problem.column,
        "level": problem.level,
        "message": " ".join(problem.message.split()),
    }
