"""Finds the scripts and styles of question types, which lie beside their templates."""

from functools import cache
from pathlib import Path

TYPES = Path(__file__).parent / "templates" / "questions"


def static_folders() -> dict[str, Path]:
    """Each type's `static/` folder, by its URL prefix under /static/."""
    return {f"questions/{folder.parent.name}": folder for folder in sorted(TYPES.glob("*/static"))}


@cache
def widget_files(suffix: str) -> list[str]:
    """The static path of each type's `widget.SUFFIX`, where the type has one."""
    name = f"widget.{suffix}"
    return [f"{prefix}/{name}" for prefix, at in static_folders().items() if (at / name).is_file()]
