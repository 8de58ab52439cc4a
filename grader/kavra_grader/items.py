"""Options, sides of pairs and lines: how they are named, found and shuffled."""

import hashlib
import hmac
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

from pydantic import model_validator

from .cleaning import clean
from .question import Flaw, Id, InvalidAnswer, Spec
from .result import as_code
from .text import Text

UNKNOWN = Text.of(
    en="{name} is not among this question's choices.",
    tr="{name} bu sorunun seçenekleri arasında yok.",
)


class Item(Spec):
    text: Text
    id: Id | None = None

    @model_validator(mode="before")
    @classmethod
    def _text_alone(cls, value: Any) -> Any:
        has_keys = isinstance(value, dict) and not cls.model_fields.keys().isdisjoint(value)
        return value if has_keys else {"text": value}

    @property
    def key(self) -> str:
        """What a stored answer calls this item."""
        return self.id or self.text.own

    @property
    def token(self) -> str:
        """What a page calls it. Made from its text, as an id or a position could give the key."""
        return hashlib.sha256(self.text.own.encode()).hexdigest()[:16]

    def reads_like(self, other: "Item", language: str) -> bool:
        return self.text.own == other.text.own or self.text.get(language) == other.text.get(
            language
        )


ItemT = TypeVar("ItemT", bound=Item)


@dataclass(frozen=True)
class ShownItem:
    token: str
    text: str


def show(item: Item, language: str) -> ShownItem:
    return ShownItem(item.token, item.text.get(language))


def find(items: Sequence[ItemT], name: str, language: str) -> ItemT:
    """By id, or by text in any language, the answer's own first. Raises InvalidAnswer."""
    names: list[Callable[[ItemT], Iterable[str]]] = [
        lambda item: [item.text.get(language)],
        lambda item: [item.key],
        lambda item: item.text.root.values(),
    ]
    for tidy in (str, clean):
        wanted = tidy(name)
        for names_of in names:
            for item in items:
                if wanted in map(tidy, names_of(item)):
                    return item
    raise InvalidAnswer(UNKNOWN.format(name=as_code(name)))


def by_key(items: Iterable[ItemT]) -> dict[str, ItemT]:
    return {item.key: item for item in items}


def names_for(items: Iterable[Item], tokens: Iterable[str], language: str) -> list[str]:
    """Turns a form's tokens into names for `find`. An unknown one is left for it to refuse."""
    names = {item.token: item.text.get(language) for item in items}
    return [names.get(token, token) for token in tokens]


def refuse_repeats(items: Sequence[Item], field: str, *, texts: bool = True) -> None:
    """Two items must not share an id, nor, with `texts`, read alike in any language."""
    languages = {language for item in items for language in item.text.root}
    seen: dict[tuple[str, str], str] = {}
    for index, item in enumerate(items):
        names = [("", item.key)]
        names += [(language, item.text.get(language)) for language in languages if texts]
        for name in names:
            if name in seen and (texts or seen[name] != item.text.own):
                raise Flaw(f"`{name[1]}` stands twice", field, index)
            seen[name] = item.text.own


def shuffled(
    items: Sequence[ItemT], seed: str, gives_key: Callable[[list[ItemT]], bool] = lambda _: False
) -> list[ItemT]:
    """Depends on the items and the seed, not on the order in which the author wrote them."""
    for attempt in count():
        key = f"{seed}:{attempt}".encode()
        order = sorted(items, key=lambda item: hmac.digest(key, item.token.encode(), "sha256"))
        # Of two items, never showing the right order would itself tell the right order.
        if len({item.token for item in items}) < 3 or attempt > 50 or not gives_key(order):
            break
    return order
