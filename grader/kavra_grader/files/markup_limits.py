"""Limits the markup in a file, since that, and not its size, sets the time to parse it."""

from collections.abc import Iterable

from .document import Document
from .passages import Passage

# The characters at which the Markdown parser tries its rules.
SIGNS = "[]$*_&<>`!#%+-:=@^{}~\\\n"
MAX_IN_TEXT = 20_000
MAX_IN_FILE = 100_000
# The parser looks far ahead from each of these.
BRACKET_WEIGHT = 10


def _cells(block: str) -> int:
    """Counts a table's cells, including those that the parser adds to short rows."""
    lines = block.split("\n")
    return (max(line.count("|") for line in lines) + 1) * len(lines) if "|" in block else 0


def _markup_count(markdown: str) -> int:
    signs = sum(map(markdown.count, SIGNS))
    cells = sum(map(_cells, markdown.split("\n\n")))
    return signs + cells + (BRACKET_WEIGHT - 1) * markdown.count("[")


def within_limits(passages: Iterable[Passage], document: Document) -> list[Passage]:
    """Returns the passages within the limits, and reports the others to the document."""
    kept, total = [], 0
    for passage in passages:
        counts = [_markup_count(markdown) for _, markdown in passage.markdown()]
        if max(counts, default=0) > MAX_IN_TEXT:
            message = f"this text is over the limit of {MAX_IN_TEXT:,} signs of markup; split it"
            document.report(passage.place, message)
        elif (total := total + sum(counts)) > MAX_IN_FILE:
            message = f"the file is over the limit of {MAX_IN_FILE:,} signs of markup; split it"
            document.report(passage.place, message)
            break
        else:
            kept.append(passage)
    return kept
