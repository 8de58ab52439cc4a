"""Finds formulas that a page would show wrongly, or as plain text."""

import re
from collections.abc import Iterator

from ..files.passages import Passage
from ..markup import BLANK, STAND_IN, Mention, tokens_in
from ..mathml import BadMaths, to_mathml
from ..question import Finding, KeyPath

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


def _formula_findings(
    place: KeyPath, latex: str, mention: Mention, *, display: bool
) -> Iterator[Finding]:
    shown = mention.text.strip()[:60]
    if ESCAPED.search(latex):
        yield Finding(place, f"bad maths in `{shown}`: {IN_DOUBLE_QUOTES}", mention=mention)
        return
    try:
        lost = to_mathml(latex, display=display).lost
    except BadMaths as error:
        advice = "mend the LaTeX, or write \\$ for a plain dollar sign"
        yield Finding(place, f"bad maths in `{shown}`: {error}; {advice}", mention=mention)
        return
    if lost:
        message = f"a page shows `{shown}` without {' and '.join(dict.fromkeys(lost))}"
        yield Finding(place, message, "warning", "lost-formatting", mention)


def _markdown_findings(place: KeyPath, markdown: str, *, has_blanks: bool) -> Iterator[Finding]:
    before = ""
    for token, line in tokens_in(markdown):
        after_dollar, before = before.endswith("$"), token.content * (token.type == "text")
        if token.type == "math_inline" and after_dollar and f"$${token.content}$$" in markdown:
            mention = Mention(f"$${token.content}", line)
            yield Finding(place, f"bad maths: {IN_A_LINE}", mention=mention)
        elif token.type.startswith("math"):
            latex = BLANK.sub(STAND_IN, token.content) if has_blanks else token.content
            mention = Mention(token.content, line)
            yield from _formula_findings(place, latex, mention, display=token.type != "math_inline")
        elif token.type == "text" and "$" in (text := token.content) and LATEX.search(text):
            start = text.index("$")
            mention = Mention(text[start : start + 12], line)
            yield Finding(place, f"bad maths: {UNPAIRED}", mention=mention)


def maths_findings(passage: Passage) -> Iterator[Finding]:
    for place, markdown in passage.markdown():
        if DOLLAR.search(markdown):
            yield from _markdown_findings(place, markdown, has_blanks=passage.place[-1] == "text")
