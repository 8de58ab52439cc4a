"""Cleans and validates the cells of one row."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from .problems import Problem, quoted

MAX_LENGTHS = {"number": 64, "name": 150, "email": 254, "section": 64}
SHEET_ERROR = re.compile(r"#(N/A|YOK|[\w/]+[!?]|#+)")
NAME_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV", re.IGNORECASE)
# 2,02E+10, 42.0 and 20,231,042
REWRITTEN_NUMBER = re.compile(r"\d+([.,]\d+)?E\+\d+|\d+[.,]0+|\d{1,3}(,\d{3})+", re.IGNORECASE)
# What Turkish letters become in the wrong encoding. No name has these.
GARBLED = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffd¡-©¬-³µ¶¸¹¼-¿÷€‚ƒ„†‡ˆ‰‹›˜™Ÿ]|[ÃÄÅ][–œž]|\?\w|\w\?")
# These only give warnings: they may be an Icelandic name or a registrar's number format.
SUSPICIOUS_VALUES = [
    (
        "name",
        re.compile("[ýþðÝÞÐ]"),
        gettext_lazy("{value} may be in a wrong encoding, where ý, þ and ð stand for ı, ş and ğ."),
    ),
    (
        "number",
        re.compile(r"^\D+$"),
        gettext_lazy("{value} has no digit. It may be a user name, and not a student number."),
    ),
    (
        "number",
        re.compile(r"^\d{1,3}([. ]\d{3})+$"),
        gettext_lazy(
            "{value} may have been rewritten by a spreadsheet, with its digits in groups."
        ),
    ),
]


class Person(NamedTuple):
    number: str
    name: str
    email: str
    section: str


def unwrapped(cell: str) -> str:
    """Removes a spreadsheet's text markers, as in ="00042" or '00042. A lone dash means empty."""
    if not cell.strip("-–—"):
        return ""
    found = re.fullmatch(r'="([^"]*)"|\'([\d=+@-].*)', cell)
    return (found[1] or found[2] or "") if found else cell


def as_key(cell: str) -> str:
    """Cleans a number or an address, removing the `#` that Brightspace puts before it."""
    value = unwrapped(cell)
    return value if SHEET_ERROR.fullmatch(value) else value.removeprefix("#")


def first_name_first(name: str) -> str:
    """Turns "King, Martin" into "Martin King", and leaves "Martin King, Jr." as it is."""
    parts = [part.strip() for part in name.split(",")]
    names = [part for part in parts if not NAME_SUFFIX.fullmatch(part)]
    if len(names) != 2:
        return name
    return " ".join(filter(None, [*reversed(names), *filter(NAME_SUFFIX.fullmatch, parts)]))


def address_in(cell: str) -> str:
    found = re.fullmatch(r"[^<@]*<(.+)>|mailto:(.+)", cell, re.IGNORECASE)
    return (found[1] or found[2]) if found else cell


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    # Django's validator accepts ı and İ as "i", but no real address has them.
    return not {"ı", "İ"} & set(text.rpartition("@")[0]) and "İ" not in text


def error_in(field: str, value: str) -> str | None:
    shown, longest = quoted(value), MAX_LENGTHS[field]
    if len(value) > longest:
        return _("{value} is over the limit of {limit} characters.").format(
            value=shown, limit=longest
        )
    if SHEET_ERROR.fullmatch(value):
        return _("{value} is a spreadsheet's error, not a value.").format(value=shown)
    if GARBLED.search(value):
        return _(
            "{value} has letters that were lost to a wrong encoding. Mend them, and save "
            "the file as “CSV UTF-8” or xlsx."
        ).format(value=shown)
    if field == "email" and value and not _is_address(value):
        return _("{value} is not an email address.").format(value=shown)
    if field != "email" and "@" in value and _is_address(value):
        return _("{value} is an email address, in another column. Has a cell slipped?").format(
            value=shown
        )
    if field == "number" and REWRITTEN_NUMBER.fullmatch(value):
        return _(
            "The number {value} was rewritten by a spreadsheet. Format the column as "
            "text, and enter it again."
        ).format(value=shown)
    return None


def value_warnings(people: dict[int, Person]) -> Iterator[Problem]:
    """Yields only the first warning of each kind, since the other rows are usually alike."""
    for field, pattern, text in SUSPICIOUS_VALUES:
        for row, person in people.items():
            if pattern.search(value := getattr(person, field)):
                yield Problem(text.format(value=quoted(value)), row)
                break
