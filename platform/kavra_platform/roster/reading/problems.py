"""Errors and warnings about a roster file, and its size limits."""

from dataclasses import dataclass

from kavra_grader.text import Text

MAX_ROWS = 20_000
MAX_BYTES = 10 * 2**20


@dataclass(frozen=True)
class Problem:
    """An error or warning.

    `row` counts from 1, as in a spreadsheet, or is None for the whole file.
    """

    text: Text
    row: int | None = None


def messages_in(problems: list[Problem], language: str) -> list[tuple[int | None, str]]:
    ordered = sorted(problems, key=lambda problem: problem.row or 0)
    return [(problem.row, problem.text.get(language)) for problem in ordered]


class UnreadableFile(Exception):
    """An error that stops the whole file from being read."""

    def __init__(self, *, en: str, tr: str, row: int | None = None) -> None:
        super().__init__(en)
        self.problem = Problem(Text.of(en=en, tr=tr), row)


def too_many_rows() -> UnreadableFile:
    return UnreadableFile(
        en=f"The file is over the limit of {MAX_ROWS:,} rows. Split it.",
        tr=f"Dosya {MAX_ROWS:_} satır sınırını aşıyor. Dosyayı böl.".replace("_", "."),
    )


def quoted(value: str) -> str:
    shown = "".join(sign if sign.isprintable() else "�" for sign in value[:60])
    return f"“{shown}{'…' * (len(value) > 60)}”"
