"""A question with `params` as its author wrote it, and its pool of variants."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from ..question import KeyPath, QuestionSpec
from ..text import LANGUAGE
from ..translation import catalogues
from .writing import PLACEHOLDER, fill_code, fill_data, fill_markdown

POOL = "_pool"
KEY_LENGTH = 12
VARIANT_KEYS = ("params", "require", "variants", "example", POOL)
NEVER_FILLED = {"id", "type", "points", "waive", "after", "_library", "_data", "_files"}
RANDOM = re.compile(r"\b(?:rng|random)\b")


def _plain(stored: Any) -> Any:
    if isinstance(stored, dict):
        ((kind, items),) = stored.items()
        return tuple(map(_plain, items)) if kind == "tuple" else items
    return list(map(_plain, stored)) if isinstance(stored, list) else stored


@dataclass(frozen=True)
class Variant:
    key: str
    """A hash of the values that were drawn at random. It outlasts edits of everything else."""
    stored: dict[str, Any]
    """Each value as JSON, with a tuple as `{"tuple": …}` and an array as `{"array": …}`."""
    retired: bool = False
    """Kept for the learners who have it, and given to no others."""

    @cached_property
    def values(self) -> dict[str, Any]:
        return {name: _plain(v) for name, v in self.stored.items() if not name.startswith("_")}

    def as_json(self) -> dict[str, Any]:
        return {"key": self.key, "values": self.stored, "retired": self.retired}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["key"], data["values"], data["retired"])


@dataclass(frozen=True)
class Template:
    source: dict[str, Any]
    language: str
    kind: type[QuestionSpec[Any]]

    @cached_property
    def random_params(self) -> dict[str, str]:
        """The others follow from these, and are worked out again when their expression changes."""
        return {name: code for name, code in self.source["params"].items() if RANDOM.search(code)}

    @cached_property
    def pool(self) -> list[Variant]:
        """The variants that are given out come first."""
        return [Variant.from_json(entry) for entry in self.source.get(POOL, ())]

    @cached_property
    def keys(self) -> list[str]:
        """The keys of the variants that are given out."""
        return [variant.key for variant in self.pool if not variant.retired]

    def variant(self, key: str) -> Variant | None:
        """An answer from before the question had `params` has no key, and is to its `example`."""
        if not key:
            return self.pool[0] if self.pool and "example" in self.source else None
        return next((variant for variant in self.pool if variant.key == key), None)

    def key_of(self, stored: Mapping[str, Any]) -> str:
        drawn = json.dumps([(name, stored.get(name)) for name in sorted(self.random_params)])
        return hashlib.sha256(drawn.encode()).hexdigest()[:KEY_LENGTH]

    def source_of(self, variant: Variant) -> dict[str, Any]:
        """Returns the source of an ordinary question."""
        plain = {key: value for key, value in self.source.items() if key not in VARIANT_KEYS}
        filled: dict[str, Any] = self._filled(plain, (), variant.values)
        return filled

    def _filled(self, part: Any, path: KeyPath, values: Mapping[str, Any]) -> Any:
        if isinstance(part, dict):
            return {
                key: value if key in NEVER_FILLED else self._filled(value, (*path, key), values)
                for key, value in part.items()
            }
        if isinstance(part, list):
            return [self._filled(entry, (*path, at), values) for at, entry in enumerate(part)]
        if not isinstance(part, str) or "{{" not in part:
            return part
        match self.kind.content_at(self.source, path):
            case "code":
                return fill_code(part, values)
            case "data":
                return fill_data(part, values)
        return self._filled_text(part, path, values)

    def _filled_text(self, text: str, path: KeyPath, values: Mapping[str, Any]) -> Any:
        last = str(path[-1])
        if len(path) > 1 and re.fullmatch(LANGUAGE, last) and last not in ("say", "name"):
            return fill_markdown(text, values, last)
        own = fill_markdown(text, values, self.language)
        if re.search(r"(?<![\\a-zA-Z])[^\W\d_]{2}", PLACEHOLDER.sub("", text)):
            return own
        # A text without words needs no translation, but its numbers follow the reader's language.
        each = {code: fill_markdown(text, values, code) for code in ("en", *catalogues())}
        others = {code: filled for code, filled in each.items() if filled != own}
        return {self.language: own, **others} if others else own
