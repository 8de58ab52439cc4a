"""The JSON files that a question names under `data`."""

import json
from contextlib import suppress
from pathlib import Path

from kavra_sandbox import decode, encode

from ..data import find_opaque, value_of
from .assets import MisplacedAsset, UnusableReference, is_remote, read_asset, relative_name
from .document import Document
from .folder import entries

MEGABYTES = 2


def read_data(folder: Path, written: str) -> str:
    """Returns the file's JSON in compact form, so that a change of layout makes no new version."""
    if is_remote(written):
        raise MisplacedAsset("is remote")
    if not (name := relative_name(written)).lower().endswith(".json"):
        raise UnusableReference("must be a .json file; convert it")
    content = read_asset(folder, name, MEGABYTES)
    try:
        text = json.dumps(json.loads(content), separators=(",", ":"))
        opaque = find_opaque(decode(encode(value_of(text))))
    except ValueError as error:
        raise UnusableReference(f"is not valid JSON: {error}") from None
    except RecursionError:
        raise UnusableReference("is nested too deeply") from None
    if opaque:
        raise UnusableReference(f"holds what is too large to hand to a program: {opaque.type}")
    return text


def data_files(document: Document) -> dict[str, bytes]:
    """Those that a lesson's questions name and that can be read, by their path from its folder."""
    files = {}
    for _, step in entries(document.data, "steps"):
        named = step.get("data") if isinstance(step, dict) and "type" in step else None
        for written in named.values() if isinstance(named, dict) else ():
            with suppress(UnusableReference):
                name = relative_name(str(written))
                files[name] = read_asset(document.path.parent, name, MEGABYTES)
    return files
