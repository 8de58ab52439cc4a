"""Rules that keep Markdown from swallowing text which only looks like markup.

Lessons are full of prices, formulas and Python, whose signs CommonMark would drop without a word.
"""

import re

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

# Stands for a bar that does not end a cell. The parser has replaced every real NUL by then.
KEPT_BAR = "\0"
ROW_PREFIX = re.compile(r"[ \t>]*+(?:(?:[-+*]|[0-9]{1,9}[.)]) ++)?")
DELIMITER_ROW = re.compile(r"[ \t>]*+(?=[^-]*+-)(?=[^|]*+\|)[-|: \t]++")
BAR = re.compile(r"(?<!\\)\|")
_FORMULA = r"\$(?!\s)(?P<latex>(?:[^$\\]|\\.)++)(?<!\s)\$"
FORMULA = re.compile(_FORMULA, re.DOTALL)
SPAN = re.compile(rf"\\.|(?<!`)(?P<fence>`++).+?(?<!`)(?P=fence)(?!`)|{_FORMULA}")
AMOUNT = re.compile(r"\.?[0-9]")
DUNDER = re.compile(r"__[a-z_]{2,20}?__")
DUNDERS = {*dir(list), *dir(float), *dir(type), "__main__", "__file__", "__next__", "__matmul__"}
DUNDERS |= {"__enter__", "__exit__", "__future__", "__all__", "__slots__", "__array__"}
# What stands on the two sides of `*` in `w*x`, and of `**` in `x**2` or `e**x`.
OPERATOR = re.compile(r"(?<=[\w)\]])\*(?=[\w(])|(?<=[\w)\]])\*\*(?=-?\.?[0-9])|(?<=\b\w)\*\*(?=\w)")
INDEX_AND_CALL = re.compile(r"(?<=[\w)\]])\[[^\[\]\n]{1,40}+\]\([^/#:\n)]{0,80}+\)")
DEFINITION = re.compile(r"(?P<label>\[[^\[\]\n]{1,200}+\]):\s*+(?P<address>\S*+)")


def _is_price(formula: re.Match[str]) -> bool:
    """Tells whether a pair of dollar signs is as in `$2-$5`, `2$-5$` or `$HOME/$USER`."""
    latex, text = formula["latex"], formula.string
    if not set(latex).isdisjoint("\\^_{"):
        return False
    before, after = (
        text[formula.start() - 1 : formula.start()],
        text[formula.end() : formula.end() + 2],
    )
    return bool(
        (AMOUNT.match(latex) and AMOUNT.match(after))
        or (before.isdigit() and latex[-1].isdigit())
        or (latex[1:] and latex[-1] in "/:" and after[:1].isalnum())
    )


def _cell_ends(row: str) -> list[int]:
    """The positions of the bars between a row's cells."""
    prefix = ROW_PREFIX.match(row)
    first, last = prefix.end() if prefix else 0, len(row.rstrip()) - 1
    return [bar.start() for bar in BAR.finditer(row) if first < bar.start() < last]


def _row_with_kept_bars(row: str, columns: int, *, is_header: bool) -> str:
    fits = len(_cell_ends(row)) + 1 == columns

    def kept(span: re.Match[str]) -> str:
        if span["latex"] and not _is_price(span):
            # In a formula `\|` is the double bar of a norm, in a table as anywhere else.
            return span[0].replace(*(("\\|", f"\\{KEPT_BAR}") if fits else ("|", KEPT_BAR)))
        return BAR.sub(KEPT_BAR, span[0]) if span["fence"] and not fits else span[0]

    signs = list(SPAN.sub(kept, row))
    if not is_header:
        # Cells beyond the header's would be dropped, so they join the last one.
        for at in _cell_ends("".join(signs))[columns - 1 :]:
            signs[at] = KEPT_BAR
    return "".join(signs)


def _keep_bars(state: StateCore) -> None:
    if "|" not in state.src or state.inlineMode:
        return
    lines, columns = state.src.split("\n"), 0
    for at, line in enumerate(lines):
        below = lines[at + 1] if at + 1 < len(lines) else ""
        if not line.strip(" \t>"):
            columns = 0
        elif not columns and DELIMITER_ROW.fullmatch(below):
            columns = len(re.findall("-+", below))
            lines[at] = _row_with_kept_bars(line, columns, is_header=True)
        elif columns and not DELIMITER_ROW.fullmatch(line):
            lines[at] = _row_with_kept_bars(line, columns, is_header=False)
    state.src = "\n".join(lines)


def _restore_bars(state: StateCore) -> None:
    for token in state.tokens if KEPT_BAR in state.src else ():
        token.content = token.content.replace(KEPT_BAR, "|")


def _literal(state: StateInline, silent: bool) -> bool:
    """Takes as text a price's dollar sign, a name such as `__init__`, or `layers[i](x)`."""
    source, at, text = state.src, state.pos, ""
    if source[at] == "$":
        formula = FORMULA.match(source, at)
        text = "$" if formula and _is_price(formula) else ""
    elif source[at] == "_":
        name = DUNDER.match(source, at, state.posMax)
        text = name[0] if name and name[0] in DUNDERS else ""
    elif source[at] == "[" and INDEX_AND_CALL.match(source, at) and not silent:
        text = "["
    if not silent:
        state.pending += text
    state.pos += len(text)
    return bool(text)


def _emphasis(state: StateInline, silent: bool) -> bool:
    """A star between two operands opens no emphasis. It may close one, as in `*dizi*ler`."""
    operator, known = OPERATOR.match(state.src, state.pos), len(state.delimiters)
    if not rules_inline.emphasis.tokenize(state, silent):
        return False
    for delimiter in state.delimiters[known:] if operator else ():
        delimiter.open = False
    return True


def _reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[CLS]: token` stays text. A link's definition has an address, and is used somewhere."""
    found = DEFINITION.match(state.src, state.bMarks[start] + state.tShift[start])
    # `[//]: # (note)` is the usual way to write a comment.
    if found and found["address"] not in ("#", "<>"):
        uses = re.findall(re.escape(found["label"]), state.src, re.IGNORECASE)
        if len(uses) < 2 or not re.search(r"[/#]|[.:]\w", found["address"]):
            return False
    return rules_block.reference(state, start, end, silent)


def _whole_alt_text(state: StateCore) -> None:
    """The renderer leaves code and formulas out of an image's description."""
    tokens = (token for block in state.tokens for token in block.children or ())
    for image in (token for token in tokens if token.type == "image"):
        for part in image.children or ():
            part.type = "text" if part.content and part.type != "image" else part.type


def keep_text_plugin(markdown: MarkdownIt) -> None:
    """Must be used after the plugin for formulas."""
    markdown.core.ruler.before("block", "keep_bars", _keep_bars)
    markdown.core.ruler.after("block", "restore_bars", _restore_bars)
    markdown.core.ruler.after("inline", "whole_alt_text", _whole_alt_text)
    markdown.block.ruler.at("reference", _reference)
    markdown.inline.ruler.before("math_inline", "literal", _literal)
    markdown.inline.ruler.at("emphasis", _emphasis)
