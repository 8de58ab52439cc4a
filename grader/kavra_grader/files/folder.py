"""Which files of a folder make a course, and the order in which course.yaml lists them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..question import KeyPath
from .document import Document

SUFFIXES = (".yaml", ".yml")


def yaml_files(folder: Path) -> list[Path]:
    # Editors and office programs keep their copies and locks under such names.
    visible = (path for path in folder.glob("*") if not path.name.startswith((".", "~$")))
    return sorted(p for p in visible if p.suffix.lower() in SUFFIXES and not p.is_dir())


def is_outline(path: Path) -> bool:
    return path.stem.lower() == "course"


def entries(data: Any, key: str) -> Iterator[tuple[int, Any]]:
    found = data.get(key) if isinstance(data, dict) else None
    return enumerate(found if isinstance(found, list) else ())


def listed_lessons(document: Document) -> Iterator[tuple[KeyPath, str]]:
    for number, section in entries(document.data, "sections"):
        for index, name in entries(section, "lessons"):
            if isinstance(name, str):
                yield ("sections", number, "lessons", index), name
