"""The JSON Schema of lesson and course files, made from the models that load them.

Kavra keeps a scalar as the text that was typed, but an editor gives it a type first. So the schema
takes a number or a flag wherever text is wanted, and the reverse where Kavra would convert it.
"""

import json
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema

from ..figures import figure_types
from ..files.course import Outline
from ..files.lesson import FigureStep, LessonFile, TextStep
from ..question_types import question_types

FILE_NAME = "kavra.schema.json"
FLAGS = ("true", "false", "yes", "no", "on", "off", "t", "f", "y", "n", "0", "1")
SPELT_FLAGS = sorted({form for flag in FLAGS for form in (flag, flag.title(), flag.upper())})


class _LenientSchemaGenerator(GenerateJsonSchema):
    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return super().str_schema(schema) | {"type": ["string", "number", "boolean", "null"]}

    def bool_schema(self, schema: Any) -> JsonSchemaValue:
        return {"anyOf": [{"type": "boolean"}, {"enum": [0, 1, *SPELT_FLAGS]}]}

    def int_schema(self, schema: Any) -> JsonSchemaValue:
        return super().int_schema(schema) | {"type": ["integer", "string"], "pattern": r"^\d+$"}

    def float_schema(self, schema: Any) -> JsonSchemaValue:
        pattern = r"^\+?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
        return super().float_schema(schema) | {"type": ["number", "string"], "pattern": pattern}

    def literal_schema(self, schema: Any) -> JsonSchemaValue:
        words = schema["expected"]
        return {"enum": [*(int(word) for word in words if word.isdigit()), *words]}

    def nullable_schema(self, schema: Any) -> JsonSchemaValue:
        # None means that a key is left out, and cannot be written.
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        made = super().default_schema(schema)
        if not isinstance(made.get("default"), str | int | float):
            made.pop("default", None)
        return made

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        made = super().tuple_schema(schema)
        # Editors know draft 7, which has no prefixItems. Both sides of each pair are alike.
        if sides := made.pop("prefixItems", None):
            made["items"] = sides[-1]
        return made

    def dict_schema(self, schema: Any) -> JsonSchemaValue:
        made = super().dict_schema(schema)
        if "patternProperties" in made:
            made["additionalProperties"] = False
        return made

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _has_any(*keys: str) -> JsonSchemaValue:
    return {"anyOf": [{"required": [key]} for key in keys]}


def file_schema() -> JsonSchemaValue:
    types = question_types()
    models: list[type[BaseModel]] = [LessonFile, Outline, TextStep, FigureStep, *types.values()]
    models += figure_types().values()
    found, top = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_LenientSchemaGenerator
    )
    refer = {model: reference for (model, _), reference in found.items()}
    # With `params`, a placeholder may stand where a number or a list belongs.
    is_plain = {"required": ["type"], "not": {"required": ["params"]}}
    question = {
        "required": ["type"],
        "properties": {"type": {"enum": list(types)}},
        "allOf": [
            {"if": {"properties": {"type": {"const": name}}, **is_plain}, "then": then}
            for name, then in zip(types, map(refer.get, types.values()), strict=True)
        ],
    }
    top["$defs"][FigureStep.__name__]["allOf"] = [
        {
            "if": {"properties": {"figure": {"const": name}, "data": {"minProperties": 1}}},
            "then": {"properties": {"data": refer[model]}},
        }
        for name, model in figure_types().items()
    ]
    other = {"if": _has_any("figure"), "then": refer[FigureStep], "else": refer[TextStep]}
    step = {"type": "object", "if": _has_any("id", "type", "prompt"), "then": question}
    top["$defs"][LessonFile.__name__]["properties"]["steps"]["items"] = step | {"else": other}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Kavra lesson or course",
        "type": "object",
        "if": _has_any("sections", "summary") | {"not": _has_any("steps")},
        "then": refer[Outline],
        "else": refer[LessonFile],
        **top,
    }


def schema_text() -> str:
    return json.dumps(file_schema(), indent=2) + "\n"
