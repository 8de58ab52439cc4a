"""Validates a part of a document, and explains pydantic's errors to an author."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, RootModel, ValidationError
from pydantic_core import ErrorDetails

from ..question import INTERNAL_FIELD, AuthoringError, KeyPath
from .document import Document

ModelT = TypeVar("ModelT", bound=BaseModel)

MESSAGES = {
    "string_type": "expected text; put it in quotes if it starts with [ or {, as a matrix does",
    "tuple_type": "expected a list",
    "list_type": "expected a list",
    "dict_type": "expected keys with values",
    "model_type": "expected keys with values",
    "finite_number": "expected a finite number",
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


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _keys_at(model: type[BaseModel], place: KeyPath) -> list[str]:
    """The keys that the map at `place` may have."""
    for part in place:
        if isinstance(part, str):
            field = model.model_fields.get(part)
            inner = _model_in(field.annotation) if field else None
            if not inner or issubclass(inner, RootModel):
                return []
            model = inner
    return [name for name, field in model.model_fields.items() if field.title != INTERNAL_FIELD]


def _explain(error: ErrorDetails, model: type[BaseModel]) -> tuple[KeyPath, str]:
    place, context = error["loc"], error.get("ctx", {})
    key = next((part for part in reversed(place) if isinstance(part, str)), "")
    match error["type"]:
        case "extra_forbidden":
            known = _keys_at(model, place[:-1])
            advice = suggestion(key, known) or f"; the keys here are {', '.join(known)}"
            if error["input"] == "" and not suggestion(key, known):
                advice = "; if it is the rest of a text, put that text in quotes"
            return place, f"unknown key `{key}`{advice}"
        case "missing" if isinstance(place[-1], int):
            return place, f"an entry of `{key}` has too few items"
        case "missing":
            return place, f"`{key}` is missing"
        case "value_error":
            cause = context["error"]
            # An item without any of its keys is taken for a map of languages.
            if key == "text" and isinstance(error["input"], dict):
                known = _keys_at(model, place[:-1])
                for typed in list(error["input"])[:10]:
                    if len(typed) > 3 and (advice := suggestion(typed, known)):
                        return (*place, typed), f"unknown key `{typed}`{advice}"
            return (*place, *(cause.place if isinstance(cause, AuthoringError) else ())), str(cause)
        case "string_type" | "string_pattern_mismatch" | "dict_type" if "waive" in place[-3:]:
            return place, "a waiver is a warning's name with your reason: {typed-output: Because…}"
        case "string_pattern_mismatch" if key in ("id", "lessons", "figure"):
            message = "an id has only the letters a to z, digits, - and _"
        case "string_pattern_mismatch" if place[-1] == "[key]":
            return place[:-1], "a name has only letters, digits and _, and starts with a letter"
        case "string_pattern_mismatch" if context["pattern"] == r"\S":
            message = "is empty"
        case "string_pattern_mismatch":
            message = "expected a language code, such as en or tr"
        case "literal_error" if key == "format":
            message = "this version of Kavra reads only format 1"
        case "literal_error":
            words = re.findall(r"'(.*?)'", context["expected"])
            message = f"expected one of {', '.join(words)}{suggestion(str(error['input']), words)}"
        case "too_short":
            message = f"needs at least {context['min_length']} item(s)"
        case "too_long":
            message = f"takes at most {context['max_length']} items"
        case kind:
            message = MESSAGES.get(kind, error["msg"].replace("Input should", "should"))
    return place, f"`{key}`: {message}" if key else message


def validate(
    model: type[ModelT],
    data: Any,
    document: Document,
    place: KeyPath,
    language: str,
    is_excused: Callable[[ErrorDetails], bool] = lambda _: False,
) -> ModelT | None:
    """Returns the model, or None after reporting the errors to the document."""
    try:
        return model.model_validate(data, context={"language": language})
    except ValidationError as failure:
        errors = failure.errors()
        around = {error["loc"][:end] for error in errors for end in range(len(error["loc"]))}
        meant = set()
        # Unknown keys come first, so that a misspelt key is not also reported as missing.
        for error in sorted(errors, key=lambda error: error["type"] != "extra_forbidden"):
            at = error["loc"]
            if document.is_full:
                break
            # A list is also reported as too short once its faulty entries are taken out.
            if is_excused(error) or (error["type"] == "too_short" and at in around):
                continue
            if error["type"] == "missing" and (at[:-1], f"`{at[-1]}`?") in meant:
                continue
            inner, message = _explain(error, model)
            meant.add((at[:-1], message.rpartition(" ")[2]))
            document.report((*place, *inner), message)
        return None
