"""Limits the markup in a file, since that, and not its size, sets the time to parse it."""

from collections.abc import Iterable

from ..markup import MAX_SIGNS, count_signs
from .document import Document
from .passages import Passage

MAX_IN_FILE = 100_000


def within_limits(passages: Iterable[Passage], document: Document) -> list[Passage]:
    """Returns the passages within the limits, and reports the others to the document."""
    kept, total = [], 0
    for passage in passages:
        counts = [count_signs(markdown) for _, markdown in passage.markdown()]
        if max(counts, default=0) > MAX_SIGNS:
            message = f"this text is over the limit of {MAX_SIGNS:,} signs of markup; split it"
            document.report(passage.place, message)
        elif (total := total + sum(counts)) > MAX_IN_FILE:
            message = f"the file is over the limit of {MAX_IN_FILE:,} signs of markup; split it"
            document.report(passage.place, message)
            break
        else:
            kept.append(passage)
    return kept
