"""How a value is written into prose, maths and code."""

import ast

import pytest

from kavra_grader.markup import to_html
from kavra_grader.variants.writing import fill_code, fill_data, fill_markdown

HOSTILE = [
    "<script>x</script>",
    "**bold** [a](https://example.org) ![b](c.png)",
    "$x$ `y` \\frac{1}{2} }",
    "# one | two",
    "'); print(1); ('",
    '"""',
    "{{v}}",
]


@pytest.mark.parametrize(
    ("text", "value", "english", "turkish"),
    [
        ("{{v}}", 0.1 + 0.2, "0.3", "0,3"),
        ("{{v}}", -2, "−2", "−2"),
        ("{{v}}", [1.5, 2], "(1.5, 2)", "(1,5; 2)"),
        ("{{v}}", (2, 3), "(2, 3)", "(2, 3)"),
        ("`{{v}}`", [1.5, 2], "`[1.5, 2]`", "`[1.5, 2]`"),
        ("$x^{{v}}$", 12, "$x^{12}$", "$x^{12}$"),
        ("${{v}}$", 2.5e-7, r"${2.5 \times 10^{-7}}$", r"${2{,}5 \times 10^{-7}}$"),
        ("$1 + {{v}} = {{v}}$", -3, "$1 + (-3) = {-3}$", "$1 + (-3) = {-3}$"),
        ("${{v}}^2$", -3, "$(-3)^2$", "$(-3)^2$"),
        ("$x^{{2}}$ {{other}}", 1, "$x^{{2}}$ {{other}}", "$x^{{2}}$ {{other}}"),
    ],
)
def test_a_value_is_written_to_fit_its_place_and_language(text, value, english, turkish):
    assert [fill_markdown(text, {"v": value}, code) for code in ("en", "tr")] == [english, turkish]


def test_a_matrix_is_typeset():
    assert to_html(fill_markdown("{{v}}", {"v": [[1, -2], [3, 4]]}, "en")).count("<mtr>") == 2


@pytest.mark.parametrize("value", HOSTILE)
def test_a_text_stays_text(value):
    plain = to_html(fill_markdown("It is {{v}}.", {"v": value}, "en"))
    assert (plain.count("<"), plain[:3]) == (2, "<p>")
    for text, tag in (("`{{v}}`", "<code"), ("${{v}}$", "<math")):
        html = to_html(fill_markdown(text, {"v": value}, "en"))
        assert (html.count(tag), "<script" in html, "<a " in html) == (1, False, False)
    for code in ("{{v}}", "'{{v}}'"):
        assert ast.literal_eval(fill_code(code, {"v": value})) == value


def test_a_negative_number_keeps_its_meaning_in_code():
    assert eval(fill_code("{{v}} ** 2 - {{v}}", {"v": -3})) == 12


def test_a_key_takes_a_whole_list():
    assert fill_data("{{v}}", {"v": [[1, 0.5]]}) == [["1", "0.5"]]
