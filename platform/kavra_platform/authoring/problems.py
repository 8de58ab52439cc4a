"""The temporary folder in which an upload is checked, and its problems as JSON."""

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


def problem_as_json(problem: Problem, folder: Path, upload_name: str = "") -> dict[str, Any]:
    """Describes a problem with a path relative to `folder`, or else with the upload's name."""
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
