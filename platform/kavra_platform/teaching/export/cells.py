"""Keeps people's text from being taken for a formula or a number by a spreadsheet."""

import re

SIGNS = ("=", "+", "-", "@")
# What XML cannot hold, and a spreadsheet would not show. Tabs and line ends are fine.
CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
DATE_WORDS = re.compile(
    "jan(uary)?|feb(ruary)?|mar(ch|t)?|apr(il)?|may(ıs)?|june?|july?|aug(ust)?|sep(tember|t)?|"
    "oct(ober)?|nov(ember)?|dec(ember)?|ocak?|şub(at)?|nis(an)?|haz(iran)?|tem(muz)?|ağu(stos)?|"
    "eyl(ül)?|ekim?|kas(ım)?|ara(lık)?|[ap]m?$",
    re.IGNORECASE,
)
NUMBER_LIKE = re.compile(r"(?![eE])(?=.*[0-9])[0-9.,:/ %()$€£₺eE+-]+")
CONSTANT = re.compile(r"true|false|doğru|yanlış|#[\w/]+[!?]?", re.IGNORECASE)
SHOWN_AS_TYPED = re.compile("0|[1-9][0-9]{0,10}")
LONGEST_IN_A_FORMULA = 255


def safe_text(text: str) -> str:
    """For a CSV cell: an apostrophe goes before what would start a formula."""
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(SIGNS)
    return f"'{text}" if risky else text


def _is_converted(text: str) -> bool:
    """Whether English or Turkish Excel may take it for a number, a date, a truth or an error."""
    if SHOWN_AS_TYPED.fullmatch(text) or text.startswith(SIGNS):
        return False
    return bool(CONSTANT.fullmatch(text) or NUMBER_LIKE.fullmatch(DATE_WORDS.sub("", text)))


def excel_text(text: str) -> str:
    """Quotes alone would not stop Excel from reading 00042 as 42, or 1-2 as a date."""
    fits = len(text) <= LONGEST_IN_A_FORMULA
    return f'="{text}"' if fits and _is_converted(text) else safe_text(text)


def printable(text: str) -> str:
    return CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)
