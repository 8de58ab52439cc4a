"""Turns the OpenAPI schema into tables for the reference page, which needs no JavaScript."""

import json
from dataclasses import dataclass
from typing import Any

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

Node = dict[str, Any]
BOUNDS = {"default": "default", "minimum": "at least", "maximum": "at most", "maxLength": "longest"}


@dataclass(frozen=True)
class Row:
    name: str
    type: SafeString
    about: str
    facts: str


def _type(node: Node) -> SafeString:
    if "$ref" in node:
        return format_html('<a href="#{0}">{0}</a>', node["$ref"].rpartition("/")[2])
    if options := node.get("anyOf") or node.get("oneOf"):
        return format_html_join(" | ", "{}", ((_type(option),) for option in options))
    if "enum" in node or "const" in node:
        values = node.get("enum") or [node["const"]]
        return format_html_join(" | ", "<code>{}</code>", ((value,) for value in values))
    if "items" in node:
        return format_html("list of {}", _type(node["items"]))
    if "additionalProperties" in node:
        return format_html("map to {}", _type(node["additionalProperties"]))
    return escape(node.get("format") or node["type"])


def _row(name: str, node: Node, *facts: str) -> Row:
    bounds = [] if "const" in node else [key for key in BOUNDS if node.get(key) not in (None, "")]
    told = [*facts, *(f"{BOUNDS[key]} {json.dumps(node[key])}" for key in bounds)]
    return Row(name, _type(node), node.get("description", ""), ", ".join(filter(None, told)))


def _fields(node: Node, *facts: str) -> list[Row]:
    required = node.get("required", ())
    return [
        _row(name, field, *facts, "" if name in required else "optional")
        for name, field in node["properties"].items()
    ]


def _operation(method: str, path: str, node: Node) -> Node:
    rows = [
        _row(each["name"], each["schema"], each["in"], "" if each["required"] else "optional")
        for each in node["parameters"]
    ]
    for media, body in node.get("requestBody", {}).get("content", {}).items():
        sent = body["schema"]
        rows += [_row("body", sent, media)] if "$ref" in sent else _fields(sent, media)
    good = [
        (status, _type(body["schema"]) if body else media)
        for status, reply in node["responses"].items()
        for media, body in reply["content"].items()
        if status < 400
    ]
    bad = [status for status in node["responses"] if status >= 400]
    return node | {"method": method.upper(), "path": path, "rows": rows, "good": good, "bad": bad}


def reference_context(schema: Node) -> Node:
    operations = [
        _operation(method, path, node)
        for path, methods in schema["paths"].items()
        for method, node in methods.items()
    ]
    schemas = [
        {"name": name, "description": node.get("description", ""), "rows": _fields(node)}
        for name, node in sorted(schema["components"]["schemas"].items())
    ]
    return {"about": schema["info"]["description"], "operations": operations, "schemas": schemas}
