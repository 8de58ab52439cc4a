"""The limit on what is typed into one small field: a blank, or a cell of a matrix."""

from .question import InvalidAnswer
from .translation import gettext

MAX_CHARACTERS = 1000
TOO_LONG = gettext("this is over the limit of {limit} characters.")


def refuse_long(typed: str, longest_key: int = 0) -> None:
    """Raises InvalidAnswer past the limit, which is always at least twice the longest key."""
    if len(typed) > (limit := max(MAX_CHARACTERS, 2 * longest_key)):
        raise InvalidAnswer(TOO_LONG.format(limit=limit))
