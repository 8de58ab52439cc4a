"""Names a question for staff: by its `title`, or else by the first words of its prompt.

A migration calls `title_of`, so it stays in this module.
"""

import re
from typing import Any

from django.utils.text import Truncator

from kavra_grader.markup import to_plain
from kavra_grader.text import Text

MAX_LENGTH = 60
PLACEHOLDER = re.compile(r"\{\{.*?\}\}")
LATEX_COMMAND = re.compile(r"\\(?:text|mathrm|mathbf|operatorname|left|right)\b|[\\{}]")


def _first_words(markdown: str) -> str:
    paragraph = markdown.strip().split("\n\n")[0][:500].lstrip("#> ")
    plain = to_plain(PLACEHOLDER.sub("…", paragraph) or "…")
    return " ".join(LATEX_COMMAND.sub(" ", plain).split())


def title_of(source: dict[str, Any], language: str) -> dict[str, str]:
    """Returns the name in each language. `source` is a question as it is stored."""
    written = source.get("title") or source["prompt"]
    text = Text.model_validate(written, context={"language": language})
    plain = str.strip if source.get("title") else _first_words
    return {
        code: Truncator(plain(words)).chars(MAX_LENGTH, "…") or source["id"]
        for code, words in text.root.items()
    }
