"""Rules for comparing what people type or paste."""

import re
import unicodedata

TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛′", "'") | dict.fromkeys("“”„‟″", '"') | dict.fromkeys("−–‐‑‒", "-")
)
# Invisible, though Unicode does not class them as format characters.
FILLERS = re.compile("[\u034f\u115f\u1160\u180b-\u180d\u3164\ufe00-\ufe0f\uffa0]")
TURKISH_CAPITALS = str.maketrans("Iİ", "ıi")
CODE_TOKEN = re.compile(r"""'([^']*+)'|"([^"]*+)"|(\w++|\S)""")


def clean(text: str) -> str:
    visible = "".join(
        character
        for character in FILLERS.sub("", text)
        if character.isspace() or unicodedata.category(character) not in ("Cf", "Cc")
    )
    return " ".join(unicodedata.normalize("NFC", visible).translate(TYPOGRAPHY).split())


def _same_turkish_word(key: str, typed: str) -> bool:
    if key.isascii() and typed.isascii() and key.lower() == typed.lower():
        # An English term, where I is the capital of i.
        return True
    return (
        key.translate(TURKISH_CAPITALS).casefold() == typed.translate(TURKISH_CAPITALS).casefold()
    )


def same_words(key: str, typed: str, language: str) -> bool:
    key, typed = clean(key), clean(typed)
    if language.partition("-")[0] not in ("tr", "az"):
        return key.casefold() == typed.casefold()
    # Word by word, since a phrase may mix Turkish with English terms.
    keys, words = re.split(r"(\W)", key), re.split(r"(\W)", typed)
    return len(keys) == len(words) and all(map(_same_turkish_word, keys, words))


def _code_tokens(code: str) -> list[str]:
    tokens = CODE_TOKEN.findall(clean(code))
    return [other.replace('"', "'") or f"'{single}{double}'" for single, double, other in tokens]


def same_code(key: str, typed: str) -> bool:
    return _code_tokens(key) == _code_tokens(typed)
