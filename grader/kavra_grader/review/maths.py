"""Formulas that a page would not show as formulas."""

import re
from collections.abc import Iterator

from ..files.passages import Passage
from ..markup import BLANK, STAND_IN, BadMaths, Mention, to_mathml, tokens_in
from ..question import Finding

# What YAML makes of \times, \frac or \beta between double quotes.
ESCAPED = re.compile(r"[\a\b\t\v\f\x1b][a-z]{2}")
LATEX = re.compile(r"\\[A-Za-z]{2}|[_^]\{|\$\$|" + ESCAPED.pattern)
DOLLAR = re.compile(r"(?<!\\)\$")
IN_DOUBLE_QUOTES = "double quotes turn its backslash into a control character; use single quotes"
IN_A_LINE = "`$$` needs an empty line before it; within a sentence, use a single `$`"
UNPAIRED = (
    "a `$` here makes no formula; close it, and put no space just inside either sign. "
    "A plain dollar sign is written \\$"
)


def _fault(latex: str, *, display: bool) -> str | None:
    if ESCAPED.search(latex):
        return IN_DOUBLE_QUOTES
    try:
        to_mathml(latex, display=display)
    except BadMaths as error:
        return f"{error}; mend the LaTeX, or write \\$ for a plain dollar sign"
    return None


def _faults(markdown: str, *, has_blanks: bool) -> Iterator[tuple[str, Mention]]:
    before = ""
    for token, line in tokens_in(markdown):
        after_dollar, before = before.endswith("$"), token.content * (token.type == "text")
        if token.type == "math_inline" and after_dollar and f"$${token.content}$$" in markdown:
            yield f"bad maths: {IN_A_LINE}", Mention(f"$${token.content}", line)
        elif token.type.startswith("math"):
            latex = BLANK.sub(STAND_IN, token.content) if has_blanks else token.content
            if fault := _fault(latex, display=token.type != "math_inline"):
                message = f"bad maths in `{token.content.strip()[:60]}`: {fault}"
                yield message, Mention(token.content, line)
        elif token.type == "text" and "$" in (text := token.content) and LATEX.search(text):
            start = text.index("$")
            yield f"bad maths: {UNPAIRED}", Mention(text[start : start + 12], line)


def bad_maths(passage: Passage) -> Iterator[Finding]:
    for place, markdown in passage.markdown():
        if DOLLAR.search(markdown):
            for message, mention in _faults(markdown, has_blanks=passage.place[-1] == "text"):
                yield Finding(place, message, mention=mention)
