"""Errors and warnings about a roster file, and its size limits."""

from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext as _

MAX_ROWS = 20_000
MAX_BYTES = 10 * 2**20


@dataclass(frozen=True)
class Problem:
    """An error or warning.

    `row` counts from 1, as in a spreadsheet, or is None for the whole file.
    """

    text: str
    row: int | None = None


def messages_in(problems: list[Problem]) -> list[tuple[int | None, str]]:
    ordered = sorted(problems, key=lambda problem: problem.row or 0)
    return [(problem.row, problem.text) for problem in ordered]


class UnreadableFile(Exception):
    """An error that stops the whole file from being read."""

    def __init__(self, message: str, row: int | None = None) -> None:
        super().__init__(message)
        self.problem = Problem(message, row)


def too_many_rows() -> UnreadableFile:
    return UnreadableFile(
        _("The file is over the limit of {limit} rows. Split it.").format(
            limit=number_format(MAX_ROWS, force_grouping=True)
        ),
    )


def quoted(value: str) -> str:
    shown = "".join(sign if sign.isprintable() else "�" for sign in value[:60])
    return f"“{shown}{'…' * (len(value) > 60)}”"
