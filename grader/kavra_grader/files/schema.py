"""Holds a part of a document to its model, and words what does not fit for an author."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ..question import Flaw, Place
from .document import Document

ModelT = TypeVar("ModelT", bound=BaseModel)

PLAIN = {
    "string_type": "expected text; put it in quotes if it starts with [ or {",
    "tuple_type": "expected a list",
    "list_type": "expected a list",
    "dict_type": "expected keys with values",
    "model_type": "expected keys with values",
    "bool_type": "expected true or false",
    "float_type": "expected a number",
    "int_type": "expected a whole number",
    "bool_parsing": "expected true or false",
    "float_parsing": "expected a number",
    "int_parsing": "expected a whole number",
}


def suggestion(word: str, known: Iterable[str]) -> str:
    folded = {name.lower(): name for name in known}
    close = get_close_matches(word[:100].lower(), folded, n=1)
    return f"; did you mean `{folded[close[0]]}`?" if close else ""


def _worded(error: ErrorDetails, model: type[BaseModel]) -> tuple[Place, str]:
    place, context = error["loc"], error.get("ctx", {})
    key = next((part for part in reversed(place) if isinstance(part, str)), "")
    match error["type"]:
        case "extra_forbidden":
            known = model.model_fields if len(place) == 1 else ()
            return place, f"unknown key `{key}`{suggestion(key, known)}"
        case "missing" if isinstance(place[-1], int):
            return place, f"an entry of `{key}` has too few items"
        case "missing":
            return place, f"`{key}` is missing"
        case "value_error":
            cause = context["error"]
            return (*place, *(cause.place if isinstance(cause, Flaw) else ())), str(cause)
        case "string_pattern_mismatch" if key in ("id", "lessons"):
            message = "an id has only the letters a to z, digits, - and _"
        case "string_pattern_mismatch" if context["pattern"] == r"\S":
            message = "is empty"
        case "string_pattern_mismatch":
            message = "expected a language code, such as en or tr"
        case "literal_error" if key == "format":
            message = "this version of Kavra reads only format 1"
        case "too_short":
            message = f"needs at least {context['min_length']} item(s)"
        case "too_long":
            message = f"takes at most {context['max_length']} items"
        case kind:
            message = PLAIN.get(kind, error["msg"].replace("Input should", "should"))
    return place, f"`{key}`: {message}" if key else message


def validate(
    model: type[ModelT], data: Any, document: Document, place: Place, language: str
) -> ModelT | None:
    """Adds to the document's problems, and gives None, where `data` does not fit."""
    try:
        return model.model_validate(data, context={"language": language})
    except ValidationError as failure:
        errors = failure.errors()
        around = {error["loc"][:end] for error in errors for end in range(len(error["loc"]))}
        for error in errors:
            # A list is also reported as too short once its faulty entries are taken out.
            if error["type"] != "too_short" or error["loc"] not in around:
                inner, message = _worded(error, model)
                document.problems.append(document.problem((*place, *inner), message))
        return None
