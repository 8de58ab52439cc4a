"""Options, sides of pairs and lines: how they are named, found and shuffled."""

import hashlib
import hmac
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Self, TypeVar

from pydantic import GetJsonSchemaHandler, model_validator

from .cleaning import clean
from .question import AuthoringError, Id, InvalidAnswer, Spec
from .result import as_code
from .text import MAX_LANGUAGES, Text
from .translation import gettext

UNKNOWN = gettext("{name} is not among this question's choices.")
# Passed as the language of a stored answer, so that keys win over translations that equal them.
STORED = ""


class Item(Spec):
    text: Text
    id: Id | None = None

    @model_validator(mode="before")
    @classmethod
    def _accept_plain_text(cls, value: Any) -> Any:
        has_keys = isinstance(value, dict) and not cls.model_fields.keys().isdisjoint(value)
        return value if has_keys else {"text": value}

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: GetJsonSchemaHandler) -> Any:
        made = handler.resolve_ref_schema(reference := handler(core))
        if "properties" in made:
            full = dict(made)
            has_keys = {"type": "object", "anyOf": [{"required": [k]} for k in cls.model_fields]}
            made.clear()
            made |= {"if": has_keys, "then": full, "else": dict(full["properties"]["text"])}
        return reference

    @model_validator(mode="after")
    def _text_is_not_empty(self) -> Self:
        if not all(self.text.root.values()):
            raise AuthoringError("the text is empty; put it in quotes if it starts with #", "text")
        return self

    @property
    def key(self) -> str:
        """The item's name in a stored answer."""
        return self.id or self.text.own

    @property
    def token(self) -> str:
        """The item's name in a page.

        It hashes the text, since an id or a position could reveal the key.
        """
        return hashlib.sha256(repr(sorted(self.text.root.items())).encode()).hexdigest()[:16]

    def reads_like(self, other: "Item", language: str) -> bool:
        return self.key == other.key or self.text.get(language) == other.text.get(language)


ItemT = TypeVar("ItemT", bound=Item)


@dataclass(frozen=True)
class ShownItem:
    token: str
    text: str


def show(item: Item, language: str) -> ShownItem:
    return ShownItem(item.token, item.text.get(language))


class Names:
    """Finds items by id, or by text in any language, the answer's own first."""

    def __init__(self, items: Sequence[Item], language: str) -> None:
        shown = [] if language == STORED else [(i.text.get(language), i.key) for i in items]
        keys = [(item.key, item.key) for item in items]
        texts = [(text, item.key) for item in items for text in item.text.root.values()]
        # Backwards, so that the first to claim a name keeps it.
        claims = [*shown, *keys, *texts][::-1]
        self._exact = dict(claims)
        self._cleaned = {clean(name): key for name, key in claims}

    def key_of(self, name: str) -> str:
        """Raises InvalidAnswer."""
        if key := self._exact.get(name) or self._cleaned.get(clean(name)):
            return key
        raise InvalidAnswer(UNKNOWN.format(name=as_code(name)))


def by_key(items: Iterable[ItemT]) -> dict[str, ItemT]:
    return {item.key: item for item in items}


def texts_for(items: Iterable[Item], keys: Iterable[str], language: str) -> list[str]:
    """Returns the texts of a stored answer's keys.

    The key of a removed item is returned as it is.
    """
    texts = {item.key: item.text.get(language) for item in items}
    return [texts.get(key, key) for key in keys]


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {' '.join(line.split())}" for line in lines)


def names_for(items: Iterable[Item], tokens: Iterable[str], language: str) -> list[str]:
    """Turns a form's tokens into item texts. An unknown token is kept, for `parse` to refuse."""
    names = {item.token: item.text.get(language) for item in items}
    return [names.get(token, token) for token in tokens]


def refuse_repeats(items: Sequence[Item], field: str, *, texts: bool = True) -> None:
    """Raises AuthoringError if two items share an id or, with `texts`, a text in any language."""
    languages = sorted({language for item in items for language in item.text.root})
    if len(languages) > MAX_LANGUAGES:
        raise AuthoringError(f"these items are over the limit of {MAX_LANGUAGES} languages", field)
    seen: dict[tuple[str, str], str] = {}
    for index, item in enumerate(items):
        names = [("", item.key)]
        names += [(language, item.text.get(language)) for language in languages if texts]
        for name in names:
            if name in seen and (texts or seen[name] != item.text.own):
                raise AuthoringError(
                    f"`{name[1]}` stands twice; change or remove one", field, index
                )
            seen[name] = item.text.own


def shuffled(
    items: Sequence[ItemT], seed: str, gives_key: Callable[[list[ItemT]], bool] = lambda _: False
) -> list[ItemT]:
    """Shuffles by the seed, whatever the author's order.

    It avoids an order for which `gives_key` is true.
    """
    for attempt in count():
        key = f"{seed}:{attempt}".encode()
        order = sorted(items, key=lambda item: hmac.digest(key, item.token.encode(), "sha256"))
        # With two items, always avoiding the right order would reveal it.
        if len({item.token for item in items}) < 3 or attempt > 50 or not gives_key(order):
            break
    return order
