"""Rules for comparing what people type or paste."""

import re
import unicodedata
from itertools import groupby

TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛′", "'") | dict.fromkeys("“”„‟″", '"') | dict.fromkeys("−–‐‑‒", "-")
)
# Invisible, though Unicode does not class them as format characters.
FILLERS = re.compile("[\u034f\u115f\u1160\u180b-\u180d\u3164\ufe00-\ufe0f\uffa0]")
TURKISH_CAPITALS = str.maketrans("Iİ", "ıi")


def _composed(text: str) -> str:
    """NFC. Python sorts a run of combining marks in quadratic time, so they go in sorted."""
    parts = "".join(unicodedata.normalize("NFD", character) for character in text)
    runs = groupby(parts, key=lambda character: unicodedata.combining(character) > 0)
    ordered = "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)
    return unicodedata.normalize("NFC", ordered)


def clean(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        visible = "".join(
            character
            for character in FILLERS.sub("", text)
            if character.isspace() or unicodedata.category(character) not in ("Cf", "Cc")
        )
        text = _composed(visible).translate(TYPOGRAPHY)
    return " ".join(text.split())


def _folded(text: str) -> str:
    # Outside Turkish, lowering İ leaves its dot behind as a combining mark.
    return text.casefold().replace("i\u0307", "i")


def _same_turkish_word(key: str, typed: str) -> bool:
    lowered = _folded(typed.translate(TURKISH_CAPITALS))
    # A key in plain ASCII may be an English term, where I is the capital of i.
    if key.isascii() and key.lower() in (lowered, _folded(typed)):
        return True
    return _folded(key.translate(TURKISH_CAPITALS)) == lowered


def same_words(key: str, typed: str, language: str) -> bool:
    """Takes cleaned text."""
    if language.partition("-")[0] not in ("tr", "az"):
        return _folded(key) == _folded(typed)
    # Word by word, since a phrase may mix Turkish with English terms.
    keys, words = (re.split(r"([^\w\u0307])", text) for text in (key, typed))
    return len(keys) == len(words) and all(map(_same_turkish_word, keys, words))
