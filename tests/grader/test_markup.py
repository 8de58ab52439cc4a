import pkgutil
import re
from html import unescape
from importlib import import_module
from string import Formatter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kavra_grader
from kavra_grader.markup import around_blanks, to_html, to_inline_html, to_plain
from kavra_grader.result import as_code
from kavra_grader.text import Text


@pytest.mark.parametrize(
    "source",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [b](JaVa&#x53;cript:x) <javascript:x>",
        "![a](data:image/png;base64,AAAA) [a](data:text/html,x)",
        r"$\text{<script>x</script>}$ $\href{javascript:x}{y}$ $\nothing{<script>}$",
        r"$\color{red} x$ $$\begin{array}{lr} a & b \end{array}$$",
        '```"><script>\n<script>\n```',
        "| a |\n|--:|\n| 1 |",
    ],
)
def test_nothing_active_or_styled_gets_through(source):
    for html in (to_html(source), to_inline_html(source)):
        tags = " ".join(re.findall("<[^>]*>", html)).lower()
        assert not re.search(r"<script|onerror| style=|javascript:|data:", tags)


def test_maths_tables_images_and_code():
    html = to_html("$\\frac{a}{b}$ ![x](a.png)\n\n| a |\n|--:|\n| 1 |\n\n```python\nimport a\n```")
    for part in ("<mfrac>", '<img src="a.png"', '<td class="to-right">', '<span class="kn">'):
        assert part in html


def seen(html):
    """The text of a page, with ⟦⟧ around formulas."""
    marked = re.sub("<math[^>]*>", "⟦", html).replace("</math>", "⟧")
    return unescape(re.sub("<[^>]*>", "", marked)).strip()


@pytest.mark.parametrize(
    "source",
    [
        "It costs $5 or $6.",
        "$2-$5",
        "$.50–$1.50, US$5/US$6",
        "5$-10$",
        "$HOME/$USER",
        "x**2 + y**2",
        "2*3*4 and lr*grad + mu*v",
        "__init__ and __call__",
        "layers[i](x)",
        "[CLS]: token\n[SEP]: separator",
        "[CLS] comes first.\n[CLS]: token",
        "[1]: https://example.org/paper",
    ],
)
def test_text_that_only_looks_like_markup_is_kept(source):
    assert seen(to_html(source)) == source


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("$2-$5 and $x$", "$2-$5 and ⟦x⟧"),
        (r"2$\times$3, $n$th, 10$^2$", "2⟦×⟧3, ⟦n⟧th, 10⟦2⟧"),
        (r"$50% + x$, $5\%$", "⟦50%+x⟧, ⟦5%⟧"),
        ("$$\na % a comment\n+ 5%\n$$", "⟦a+5%⟧"),
        ("*dizi*ler, ev**ler**, **a** and __b__", "diziler, evler, a and b"),
        ("[a][B], b[c](/d)\n\n[b]: https://example.org\n[//]: # (a note)", "a, bc"),
        ("```\n| a |\n|---|\n| 1 | $|x|$ |\n```", "| a |\n|---|\n| 1 | $|x|$ |"),
    ],
)
def test_markup_beside_it_still_works(source, text):
    assert seen(to_html(source)) == text


@pytest.mark.parametrize("prefix", ["", "> "])
@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| $|x|$ | size |", ["⟦|x|⟧", "size"]),
        ("$P(a | b)$ | $|y|$", ["⟦P(a|b)⟧", "⟦|y|⟧"]),
        (r"| $\|x\|$ | norm |", ["⟦‖x‖⟧", "norm"]),
        (r"| `a | b` | `c \| d` |", ["a | b", "c | d"]),
        (r"| a \| b | c |", ["a | b", "c"]),
        ("|$5|$6|", ["$5", "$6"]),
        ("|$a$|$b$|", ["⟦a⟧", "⟦b⟧"]),
    ],
)
def test_a_bar_in_a_formula_or_code_does_not_end_a_cell(prefix, row, cells):
    html = to_html("\n".join(prefix + line for line in (row, "|---|:-:|", row)))
    assert list(map(seen, re.findall("<t[hd](?: [^>]*)?>(.*?)</t[hd]>", html))) == cells * 2


def test_cells_beyond_the_header_join_the_last_one():
    assert "<td>2 | 3</td>" in to_html("| a | b |\n|---|---|\n| 1 | 2 | 3 |")


def test_an_images_description_keeps_its_code_and_maths():
    assert 'alt="x against f(x)"' in to_html("![`x` against $f(x)$](a.png)")


def test_plain_text():
    assert to_plain("`a < b` is *so*\ntrue") == "a < b is so true"


@pytest.mark.parametrize(
    ("source", "in_code", "texts"),
    [
        ("a ____ b **____**", False, ["a ", " b ", ""]),
        ("____", False, ["", ""]),
        ("`x[____]`", False, ["x[", "]"]),
        ("def __init__(): a < np.____('____')", True, ["def __init__(): a < np.", "('", "')"]),
        ('[a](b "c>____") d', False, ["a d", ""]),
    ],
)
def test_blanks_split_the_text_and_never_a_tag(source, in_code, texts):
    pieces = around_blanks(source, in_code=in_code)
    bare = [re.sub(r'<(?:"[^"]*"|[^">])*>', "", piece) for piece in pieces]
    assert [unescape(piece).strip("\n") for piece in bare] == texts


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.text("`$*_[]()<>\\#|!&a \n\r\0\u202e\ud800", max_size=30))
def test_what_a_learner_wrote_stays_text(typed):
    html = to_html(f"{as_code(typed)} and {as_code(typed[::-1])}")
    assert re.fullmatch(r"<p><code>[^<]*</code> and <code>[^<]*</code></p>\n", html)
    assert html.strip().isprintable()


def messages():
    for module in pkgutil.walk_packages(kavra_grader.__path__, "kavra_grader."):
        if ".mistakes" not in module.name:
            yield from (v for v in vars(import_module(module.name)).values() if isinstance(v, Text))


def test_every_message_is_a_plain_paragraph_with_the_same_fields_in_both_languages():
    found = list(messages())
    assert len(found) > 50
    for message in found:
        english, turkish = (
            {field for _, field, _, _ in Formatter().parse(message.root[code]) if field}
            for code in ("en", "tr")
        )
        assert english == turkish
        for text in message.format(**dict.fromkeys(english, 1)).root.values():
            assert to_html(text).startswith("<p>"), text
