"""Renders Markdown as sanitised HTML, with maths as MathML and no inline styles."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from html import escape
from typing import Any, NamedTuple

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from . import mathml
from .markdown_rules import keep_text_plugin

# Exactly four, so that `__init__` and a longer rule of underscores stay as they are.
BLANK = re.compile(r"(?<!_)_{4}(?!_)")
# A letter, so that Markdown and the highlighter take it for a word, and one that no lesson uses.
STAND_IN = "\ua66e"
TAG = re.compile(r'<(?:"[^"]*+"|[^">])*+>')
TYPED_IMAGE = re.compile(r'<img src="[^"]*" alt="([^"]*)"[^>]*>')
SPACED_IMAGE = re.compile(
    r"!\[[^\[\]]*+\]\(([^()]{1,200}\.(?:png|jpe?g|gif|webp|svg))\)", re.IGNORECASE
)
# The characters at which the Markdown parser tries its rules.
SIGNS = "[]$*_&<>`!#%+-:=@^{}~\\\n"
# The parser looks far ahead from each of these.
BRACKET_WEIGHT = 10
MAX_SIGNS = 20_000
MAX_TYPED_SIGNS = 4000
_new_cleaner = partial(
    nh3.Cleaner,
    attributes={
        "a": {"href", "title"},
        "img": {"src", "alt", "title"},
        "ol": {"start"},
        **{tag: {"class"} for tag in ("span", "code", "div", "td", "th")},
        **dict.fromkeys(mathml.TAGS, mathml.ATTRIBUTES),
    },
    url_schemes={"http", "https", "mailto"},
)
_cleaner = _new_cleaner(tags=nh3.ALLOWED_TAGS | mathml.TAGS)
# An image would make the reader's browser fetch any page of the site.
_cleaner_of_typed = _new_cleaner(tags=nh3.ALLOWED_TAGS - {"img"} | mathml.TAGS)


def _math(latex: str, options: dict[str, Any]) -> str:
    try:
        return mathml.to_mathml(latex, display=options["display_mode"]).mathml
    except mathml.BadMaths:
        return f"<code>{escape(latex)}</code>"


def highlighted(code: str, language: str = "python", _options: str = "") -> str:
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return escape(code)
    return highlight(code, lexer, HtmlFormatter(nowrap=True))


_markdown = (
    MarkdownIt("commonmark", {"html": False, "highlight": highlighted})
    .enable(["table", "strikethrough"])
    .use(dollarmath_plugin, renderer=_math, allow_labels=False, allow_space=False)
    .use(keep_text_plugin)
)


def _sanitised(html: str, cleaner: nh3.Cleaner = _cleaner) -> str:
    # A strict Content-Security-Policy refuses style attributes.
    return cleaner.clean(re.sub(r'style="[^"]*text-align: ?(\w+)[^"]*"', r'class="to-\1"', html))


@lru_cache(maxsize=2048)
def to_html(markdown: str) -> str:
    return _sanitised(_markdown.render(markdown))


@lru_cache(maxsize=2048)
def to_inline_html(markdown: str) -> str:
    return _sanitised(_markdown.renderInline(markdown.strip()))


def _cells(block: str) -> int:
    """Counts a table's cells, including those that the parser adds to short rows."""
    lines = block.split("\n")
    return (max(line.count("|") for line in lines) + 1) * len(lines) if "|" in block else 0


def count_signs(markdown: str) -> int:
    """Measures the markup in a text, which sets the time to parse it."""
    signs = sum(map(markdown.count, SIGNS))
    cells = sum(map(_cells, markdown.split("\n\n")))
    return signs + cells + (BRACKET_WEIGHT - 1) * markdown.count("[")


def typed_to_html(markdown: str) -> str:
    """Renders what someone typed into a page. With too much markup, it is shown as it is."""
    if count_signs(markdown) > MAX_TYPED_SIGNS:
        return f'<pre class="wrapped">{escape(markdown)}</pre>'
    html = TYPED_IMAGE.sub(r"\1", _markdown.render(markdown))
    # Headings would join the outline of the page around it.
    return _sanitised(re.sub(r"<(/?)h[1-6]>", r"<\1h4>", html), _cleaner_of_typed)


def to_plain(markdown: str) -> str:
    """Returns only the text, for places that take no markup, such as a list box."""
    tokens = _markdown.parseInline(markdown.strip())[0].children or ()
    return "".join(token.content or " " * token.type.endswith("break") for token in tokens)


class Mention(NamedTuple):
    """Words to point at in a text. They are on or after `line`, which is counted from 0."""

    text: str
    line: int = 0


def tokens_in(markdown: str) -> Iterator[tuple[Token, int]]:
    """Yields each token with the line on which its block starts."""
    line = 0
    for block in _markdown.parse(markdown):
        line = block.map[0] if block.map else line
        for token in block.children or [block]:
            yield token, line


def images_in(markdown: str) -> Iterator[Mention]:
    for token, line in tokens_in(markdown) if "![" in markdown else ():
        if token.type == "image":
            yield Mention(str(token.attrs["src"]), line)


def spaced_images_in(markdown: str) -> Iterator[Mention]:
    """Finds images whose path has a space, which Markdown leaves as text."""
    for token, line in tokens_in(markdown) if SPACED_IMAGE.search(markdown) else ():
        if token.type == "text":
            paths = SPACED_IMAGE.findall(token.content)
            yield from (Mention(path, line) for path in paths if " " in path)


def around_blanks(source: str, *, in_code: bool) -> list[str]:
    """Returns the HTML before, between and after the blanks."""
    marked = BLANK.sub(STAND_IN, source.replace(STAND_IN, ""))
    html = f"<pre><code>{highlighted(marked)}</code></pre>" if in_code else to_html(marked)
    # A blank in a link's address or title would put the input inside a tag.
    html = TAG.sub(lambda tag: tag[0].replace(STAND_IN, ""), html)
    pieces = html.split(STAND_IN)
    return pieces + [""] * (marked.count(STAND_IN) + 1 - len(pieces))
