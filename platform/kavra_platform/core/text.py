"""Helpers for what people type."""

import unicodedata
from collections.abc import Callable


def normalized(text: str) -> str:
    """Removes case, accents and punctuation, so that İ, I, ı and i are the same letter."""
    parts = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i")
    return "".join(filter(str.isalnum, parts))


def search_for(query: str) -> Callable[..., bool]:
    """Returns a test of some texts. It is in Python, as no database matches `isik` with `IŞIK`."""
    words = [normalized(word) for word in query[:200].split()]

    def matches(*texts: str) -> bool:
        joined = " ".join(map(normalized, texts)) if words else ""
        return all(word in joined for word in words)

    return matches


def one_line(text: str) -> str:
    """Makes text safe for a mail header or a database column: no line ends, no control signs."""
    return " ".join("".join(sign if sign.isprintable() else " " for sign in text).split())
