"""The base class of figures, and the field types that their specs share."""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence, Sized
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field

from ..question import AuthoringError, Spec
from ..text import Text


def at_most(letters: int) -> AfterValidator:
    def bounded(text: Text) -> Text:
        if not all(0 < len(string) <= letters for string in text.root.values()):
            raise ValueError(f"this text needs from 1 to {letters} characters")
        return text

    return AfterValidator(bounded)


Label = Annotated[Text, at_most(40)]
Entry = Annotated[float, Field(ge=-10_000, le=10_000, allow_inf_nan=False)]
Vector = Annotated[tuple[Entry, ...], Field(min_length=1, max_length=8)]


def plain(label: Text, language: str) -> str:
    """Strips a label's backticks, which only tell `check` that it needs no translation."""
    return re.sub(r"^`([^`]+)`$", r"\1", label.get(language))


def plain_each(labels: Sequence[Text], language: str) -> list[str]:
    return [plain(label, language) for label in labels]


def require_length(entries: Sized, length: int, reason: str, *place: str | int) -> None:
    if len(entries) != length:
        key = next(part for part in reversed(place) if isinstance(part, str))
        what = f"`{key}`" if key == place[-1] else f"this row of `{key}`"
        raise AuthoringError(
            f"{what} has {len(entries)} item(s) but needs {length}, {reason}", *place
        )


class Figure(Spec):
    """The `data` of a figure step."""

    title: ClassVar[Text]
    note: ClassVar[Text]
    # The script gets these as `words`, and fills in any `{names}`.
    interface: ClassVar[Mapping[str, Text]]

    caption: Text | None = None

    @abstractmethod
    def settings(self, language: str) -> dict[str, Any]:
        """The JSON that the figure's script draws."""
