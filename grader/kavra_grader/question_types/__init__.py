"""The registry of question types. Each folder here is one, named as `type` is in lesson files.

A folder exports `QUESTION_TYPE` and `API_FORM`, and holds an `example.yaml` for `kavra new`.
"""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.resources import files
from types import ModuleType
from typing import Any

from ..api_form import ApiForm
from ..question import QuestionSpec


@cache
def _packages() -> dict[str, ModuleType]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    return {name: import_module(f"{__name__}.{name}") for name in names}


@cache
def question_types() -> dict[str, type[QuestionSpec[Any]]]:
    return {name: package.QUESTION_TYPE for name, package in _packages().items()}


def api_forms() -> dict[str, type[ApiForm]]:
    return {name: package.API_FORM for name, package in _packages().items()}


def example_of(name: str) -> str:
    """A question of this type as YAML, without its `id`."""
    return files(_packages()[name]).joinpath("example.yaml").read_text(encoding="utf-8")


def load_question(source: dict[str, Any], language: str) -> QuestionSpec[Any]:
    """Loads a stored question: what `Lesson.source_of` gave, in a lesson of that language."""
    context = {"language": language, "stored": True}
    return question_types()[source["type"]].model_validate(source, context=context)
