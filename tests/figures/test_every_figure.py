"""What holds for all figures, with their examples and with the largest data that they take."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from kavra_grader.figures import figure_types
from tests.support.wcag import WCAG

WORD = "<img src=x>Çekoslovakyalılaştıramadıklar"
ROWS = [[(-1) ** column * (row + 1) * 1234.567 for column in range(8)] for row in range(8)]
SUBLAYERS = ["self-attention", "cross-attention", "masked-self-attention", "feed-forward"]
SIZES = ["tokens", "width", "heads", "hidden", "source_tokens"]
LARGEST = {
    "attention": {"queries": [WORD] * 8, "q": ROWS, "k": ROWS, "v": ROWS},
    "next-token": {"prompt": WORD * 5, "steps": [{"tokens": [WORD] * 8, "logits": ROWS[7]}] * 8},
    "tokenizer": {"corpus": WORD * 50, "merges": 40, "text": WORD * 3},
    "similarity": {"axes": [WORD] * 8, "words": [{"word": WORD, "vector": v} for v in ROWS]},
    "block": {"sublayers": SUBLAYERS, **dict.fromkeys(SIZES, 100_000)},
}
# Brings out what is hidden at first: masks, cuts, messages, a sublayer's shapes.
STIR = """(within) => {
  const all = (selector) => document.querySelectorAll(`${within ?? "main"} :is(${selector})`);
  const presses = "summary, [role=switch], label:last-child > [type=radio], .primary, .sublayer";
  for (const control of all(presses)) control.click();
  for (const input of all("[type=range], [type=text]")) {
    input.value = input.type === "text" ? `${input.value}!` : input.max * 0.7;
    input.dispatchEvent(new Event("input"));
  }
}"""
TOO_SMALL = """() => [...document.querySelectorAll("button, input, summary, [role=grid] td")]
  .filter((node) => node.checkVisibility() && Math.min(node.offsetWidth, node.offsetHeight) < 24)
  .map((node) => node.outerHTML)"""
SPILLING = """() => [...document.querySelectorAll("html, .fig")]
  .filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.className)"""


@pytest.mark.parametrize(
    ("theme", "language", "phone"), [("light", "en", False), ("dark", "tr", True)]
)
def test_the_examples_are_accessible(mount, theme, language, phone):
    options = {"color_scheme": theme, "reduced_motion": "reduce"}
    page = mount(*figure_types(), language=language, phone=phone, **options)
    assert set(page.get_by_role("status").all_text_contents()) == {""}
    page.evaluate(STIR)
    assert page.evaluate("document.getAnimations().length") == 0
    found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate(TOO_SMALL) == page.evaluate(SPILLING) == []
    text = page.locator("main").text_content()
    assert [slip for slip in ("undefined", "NaN", "false", "{") if slip in text] == []


def test_the_largest_data_fits_a_phone_and_stays_text(mount):
    page = mount(*LARGEST.items(), phone=True, reduced_motion="reduce")
    page.evaluate(STIR)
    assert page.evaluate(TOO_SMALL) == page.evaluate(SPILLING) == []
    assert page.locator("img").count() == 0
    assert "NaN" not in page.locator("main").text_content()


def test_two_of_a_kind_keep_apart(mount):
    page = mount(*figure_types(), *figure_types())
    others = page.locator(f"figure:nth-child(n + {len(figure_types()) + 1})")
    before = others.all_inner_texts(), others.locator(":checked").count()
    page.evaluate(STIR, f"figure:nth-child(-n + {len(figure_types())})")
    assert (others.all_inner_texts(), others.locator(":checked").count()) == before
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map((node) => node.id)")
    assert len(ids) == len(set(ids))
