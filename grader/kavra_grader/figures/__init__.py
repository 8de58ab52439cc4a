"""The registry of figures: each package here is one, and names its class `FIGURE`."""

import pkgutil
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..files.document import read_document
from .figure import Figure

HERE = Path(__file__).parent


@dataclass(frozen=True)
class ShownFigure:
    name: str
    title: str
    caption: str
    """The author's Markdown."""
    note: str
    """Plain text: what is computed, and what is only an illustration."""
    settings: dict[str, Any]
    """JSON for the figure's `mount`, in one language."""


@cache
def _folders() -> dict[str, Path]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    return {name.replace("_", "-"): HERE / name for name in names}


@cache
def figure_types() -> dict[str, type[Figure]]:
    return {name: import_module(f"{__name__}.{at.name}").FIGURE for name, at in _folders().items()}


def static_folders() -> dict[str, Path]:
    """The figures' static folders, by their URL prefix under /static/."""
    folders = {"shared": HERE, **_folders()}
    return {f"figures/{name}": folder / "static" for name, folder in folders.items()}


@cache
def _example(name: str) -> Any:
    return read_document(_folders()[name] / "example.yaml").data


def show_figure(
    name: str, data: dict[str, Any], own_language: str, language: str
) -> ShownFigure | None:
    """Prepares a figure for a page.

    Without `data`, it shows its example. None if it cannot be shown.
    """
    if not (kind := figure_types().get(name)):
        return None
    try:
        figure = kind.model_validate(data or _example(name), context={"language": own_language})
    except ValidationError:
        # Data that was stored while no figure had this name has never been checked.
        return None
    caption = figure.caption.get(language) if figure.caption else ""
    words = {key: text.get(language) for key, text in kind.interface.items()}
    settings = {**figure.settings(language), "words": words}
    return ShownFigure(name, kind.title.get(language), caption, kind.note.get(language), settings)
