"""Prepares a lesson's figure for a page, in the reader's language."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import ValidationError

from .figures import figure_folders, figure_types
from .files.document import read_document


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
def _example(name: str) -> Any:
    return read_document(figure_folders()[name] / "example.yaml").data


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
