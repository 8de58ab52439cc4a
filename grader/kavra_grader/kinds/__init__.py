"""The registry of question types: each folder here is one, and names its class `KIND`."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from ..question import Question


@cache
def question_types() -> dict[str, type[Question[Any]]]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    return {name: import_module(f"{__name__}.{name}").KIND for name in names}


def load_question(source: dict[str, Any], language: str) -> Question[Any]:
    """`source` is the question as its author wrote it, in a lesson whose language is given."""
    return question_types()[source["type"]].model_validate(source, context={"language": language})
