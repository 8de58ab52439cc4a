"""Ids and titles from the names that people give their files."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from itertools import chain, count

# Leaves room for a number and a question's own name within the 64 characters of an id.
MAX_ID_LENGTH = 40
UNCOMPOSED = str.maketrans({"ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})


def id_from(name: str, kind: str) -> str:
    letters = unicodedata.normalize("NFKD", name).casefold().translate(UNCOMPOSED)
    plain = "".join(sign for sign in letters if not unicodedata.combining(sign))
    slug = "-".join(re.findall(r"[a-z0-9]+", plain))[:MAX_ID_LENGTH].rstrip("-")
    return slug or f"{kind}-{hashlib.sha256(ascii(name).encode()).hexdigest()[:6]}"


def title_from(name: str) -> str:
    printable = "".join(filter(str.isprintable, unicodedata.normalize("NFC", name)))
    words = " ".join(re.sub(r"[-_]", " ", printable).split()) or "Untitled"
    # The capital of a Turkish i is İ, and a name does not tell its language.
    return words if words[0] == "i" and not words.isascii() else words[0].upper() + words[1:]


def first_free(wanted: str, is_taken: Callable[[str], bool]) -> str:
    numbered = (f"{wanted}-{number}" for number in count(2))
    return next(name for name in chain([wanted], numbered) if not is_taken(name))
