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
from ..variants.stand_in import Unfilled
from ..variants.template import Template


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


def template_of(source: dict[str, Any], language: str) -> Template | None:
    """Returns None for a question without `params`."""
    kind = question_types()[source["type"]]
    return Template(source, language, kind) if source.get("params") else None


def load_question(source: dict[str, Any], language: str) -> QuestionSpec[Any]:
    """Loads a stored question: what `Lesson.source_of` gave, in a lesson of that language.

    Of a question with `params`, it loads the first variant, or a stand-in if there is none.
    """
    context = {"language": language, "stored": True}
    if template := template_of(source, language):
        if not template.pool:
            return Unfilled.model_validate(source, context=context)
        source = template.source_of(template.pool[0])
    return question_types()[source["type"]].model_validate(source, context=context)
