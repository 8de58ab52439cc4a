"""Stops a spreadsheet from reading users' text as a formula or a number."""

import re

FORMULA_PREFIXES = ("=", "+", "-", "@")
# XML cannot hold these characters, and a spreadsheet would not show them.
CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
DATE_WORDS = re.compile(
    "jan(uary)?|feb(ruary)?|mar(ch|t)?|apr(il)?|may(ıs)?|june?|july?|aug(ust)?|sep(tember|t)?|"
    "oct(ober)?|nov(ember)?|dec(ember)?|ocak?|şub(at)?|nis(an)?|haz(iran)?|tem(muz)?|ağu(stos)?|"
    "eyl(ül)?|ekim?|kas(ım)?|ara(lık)?|[ap]m?$",
    re.IGNORECASE,
)
NUMBER_LIKE = re.compile(r"(?![eE])(?=.*[0-9])[0-9.,:/ %()$€£₺eE+-]+")
CONSTANT = re.compile(r"true|false|doğru|yanlış|#[\w/]+[!?]?", re.IGNORECASE)
SHOWN_AS_TYPED = re.compile("0|[1-9][0-9]{0,10}")
MAX_FORMULA_TEXT_LENGTH = 255


def safe_text(text: str) -> str:
    """Puts an apostrophe before CSV text that would start a formula."""
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(FORMULA_PREFIXES)
    return f"'{text}" if risky else text


def _excel_would_convert(text: str) -> bool:
    """Whether English or Turkish Excel may read it as a number, date, boolean or error value."""
    if SHOWN_AS_TYPED.fullmatch(text) or text.startswith(FORMULA_PREFIXES):
        return False
    return bool(CONSTANT.fullmatch(text) or NUMBER_LIKE.fullmatch(DATE_WORDS.sub("", text)))


def excel_text(text: str) -> str:
    """Escapes CSV text for Excel, which reads even a quoted 00042 as 42, and 1-2 as a date."""
    fits = len(text) <= MAX_FORMULA_TEXT_LENGTH
    return f'="{text}"' if fits and _excel_would_convert(text) else safe_text(text)


def printable(text: str) -> str:
    """Replaces control characters, other than tabs and line ends."""
    return CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", text)
