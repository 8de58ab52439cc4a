"""Finds a lesson's id, language and exercises, even if the rest of the file has errors."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ..program import ProgramSpec
from ..question_types import question_types
from .document import Document
from .folder import entries
from .linking import Exercise
from .validation import validate

FLAG = TypeAdapter(bool)
# The keys by which a question refers to something outside itself.
LINKED_KEYS = ("provides", "uses", "data", "files", "private_files", "libraries")


def own_language(data: Any) -> str:
    language = data.get("language") if isinstance(data, dict) else None
    return language if isinstance(language, str) else "en"


def lesson_id(document: Document) -> str:
    name = document.data.get("id") if isinstance(document.data, dict) else None
    return name if isinstance(name, str) else document.path.stem


def _is_draft(document: Document) -> bool:
    try:
        return FLAG.validate_python(document.data.get("draft", False))
    except ValidationError:
        return False


def _needs_linking(step: dict[str, Any], document: Document) -> bool:
    if not step.keys().isdisjoint(LINKED_KEYS):
        return True
    return "libraries" in document.data and issubclass(question_types()[step["type"]], ProgramSpec)


def exercises_in(
    document: Document, rank: int, step_at: Callable[[int], object] | None = None
) -> list[Exercise]:
    """Without `step_at`, a question is validated only once it turns out to be needed."""

    def validated(index: int) -> object:
        step, language = document.data["steps"][index], own_language(document.data)
        return validate(question_types()[step["type"]], step, document, ("steps", index), language)

    lesson, load = lesson_id(document), step_at or validated
    return [
        Exercise(document, lesson, _is_draft(document), (rank, index), partial(load, index))
        for index, step in entries(document.data, "steps")
        if isinstance(step, dict) and step.get("type") in list(question_types())
        if _needs_linking(step, document)
    ]
