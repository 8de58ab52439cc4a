"""The registry of question types: each folder here is one, and names its class `QUESTION_TYPE`."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from ..question import QuestionSpec


@cache
def question_types() -> dict[str, type[QuestionSpec[Any]]]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    return {name: import_module(f"{__name__}.{name}").QUESTION_TYPE for name in names}


def load_question(source: dict[str, Any], language: str) -> QuestionSpec[Any]:
    """`source` is as `Lesson.source_of` gave it, in a lesson of that language."""
    context = {"language": language, "stored": True}
    return question_types()[source["type"]].model_validate(source, context=context)
