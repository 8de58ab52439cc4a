from typing import Literal, Self

from ...authoring import models
from .common import Schema


class Problem(Schema):
    """An error or a warning, as `kavra check` reports it."""

    file: str
    line: int
    column: int
    level: Literal["error", "warning"]
    message: str


def _state(upload: models.Upload) -> str:
    if not upload.passed_check:
        return "rejected" if upload.checked else "checking"
    return "published" if upload.published_at else "ready"


class Upload(Schema):
    id: int
    name: str
    state: Literal["checking", "rejected", "ready", "published"]
    problems: list[Problem]
    """Errors first, and at most 200."""

    @classmethod
    def of(cls, upload: models.Upload) -> Self:
        problems = [Problem.model_validate(problem) for problem in upload.problems or ()]
        return cls(id=upload.pk, name=upload.name, state=_state(upload), problems=problems)


class Changes(Schema):
    changes: list[str]
    """Sentences for people. Empty when the site has these files already."""
