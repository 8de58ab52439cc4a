"""The editor and what surrounds it, in a real browser, on a wide screen and on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.e2e.pages import reach, send, write_program
from tests.e2e.test_every_page import problems_on

pytestmark = pytest.mark.lengthy

REVEAL = "Course.objects.update(reveal='{}')"
WIDE = {"viewport": {"width": 1280, "height": 800}}
WRONG_AXIS = """import numpy as np

def shares(x):
    rows = x * 1.0
    totals = rows.sum(axis=0, keepdims=True)
    return rows / totals
"""
SOFTMAX = """import numpy as np
def softmax(logits):
    e = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)
"""
TEMPERED = """def tempered(logits, temperature):
    cooled = logits / temperature
    return softmax(cooled)"""


def opened(open_page, site, lesson, slug, **options):
    page = open_page(site, **WIDE, **options)
    page.goto(f"/courses/transformers/{lesson}/")
    question = reach(page, slug)
    question.locator(".ace_content").wait_for()
    return page, question


def assert_usable(page, name):
    page.evaluate(Axe().axe_script)
    page.evaluate("scrollTo(0, 0)")
    assert list(problems_on(page, name)) == []


def test_the_faulty_line_is_marked_beside_the_task(site, open_page):
    page, question = opened(open_page, site, "arrays", "row-shares")
    expect(question.locator("header")).to_contain_text("Points:")
    write_program(question, WRONG_AXIS)
    outcome = send(question, "wrong")
    expect(outcome.locator("[data-code=pointer]")).to_contain_text("Line 5: look at the axis")
    expect(question.locator(".ace_gutter-cell.faulty")).to_have_text("5")
    expect(outcome.locator(".searching")).to_have_count(0)
    expect(outcome.get_by_text("Yours ÷ expected").first).to_be_visible()
    expect(outcome.locator(".check[open] array-picture mark")).to_have_count(0)

    task, editor = (question.locator(part).bounding_box() for part in (".task", ".code-editor"))
    assert task["x"] + task["width"] <= editor["x"]
    for part in (".ace_content", ".headline"):
        expect(question.locator(part)).to_be_in_viewport()
    outcome.get_by_role("button", name="Go to line 5").click()
    assert (
        question.locator(".ace_editor").evaluate("e => e.env.editor.getCursorPosition().row") == 4
    )
    assert_usable(page, "workbench-pointer")

    write_program(question, WRONG_AXIS.replace("axis=0", "axis=-1"))
    outcome = send(question, "correct")
    outcome.get_by_text("Compare with the sample solution").click()
    expect(outcome.locator(".sample pre")).to_contain_text("return x / totals")


def test_run_shows_each_line_and_a_test_can_be_copied_and_run(site, open_page):
    allowed = {"permissions": ["clipboard-read", "clipboard-write"], "locale": "tr-TR"}
    page, question = opened(open_page, site, "arrays", "row-shares", **allowed)
    write_program(question, WRONG_AXIS)
    check = send(question, "ran", mode="run").locator(".check[open]")
    expect(check.locator("tr", has_text="totals")).to_contain_text("5 totals (1, 2) float64")
    check.locator(".runnable summary").click()
    check.get_by_role("button", name="Kopyala").click()
    expect(check.get_by_role("button", name="Kopyalandı")).to_be_visible()
    assert_usable(page, "workbench-run")

    write_program(question, WRONG_AXIS + page.evaluate("navigator.clipboard.readText()"))
    last = send(question, "ran", mode="run").locator("> .scroll .variables tr").last
    expect(last).to_contain_text("→ (2, 2) float64")

    write_program(question, WRONG_AXIS.replace("axis=0", "dim=0"))
    expect(send(question, "error", mode="run")).to_contain_text("PyTorch")
    expect(question.locator(".ace_gutter-cell.faulty")).to_have_text("5")


def test_the_library_is_completed_and_its_badges_follow(site, open_page):
    page, later = opened(open_page, site, "softmax", "softmax-with-temperature")
    expect(later.locator(".library")).to_contain_text("softmax(z)")
    write_program(later, "")
    page.keyboard.press("Backspace")
    for typed, shown in (("np.linalg.no", "norm(x"), ("\nx.swapa", "swapaxes"), ("\nsof", "(z)")):
        page.keyboard.type(typed, delay=30)
        expect(page.locator(".ace_autocomplete")).to_be_visible()
        expect(
            page.locator(".ace_autocomplete, .ace_tooltip").filter(has_text=shown).first
        ).to_be_visible()
        page.keyboard.press("Tab")
    page.keyboard.type("\nnp.exp", delay=30)
    expect(page.locator(".ace_autocomplete")).to_be_visible()
    page.keyboard.press("Enter")
    expect(later.locator("textarea[name]")).to_have_value(
        "np.linalg.norm\nx.swapaxes\nsoftmax\nnp.exp\n"
    )

    write_program(later, TEMPERED)
    outcome = send(later, "error", mode="run")
    expect(outcome).to_contain_text("which you have not written yet")
    expect(outcome.locator(".check[open] .variables")).to_contain_text("cooled")
    assert_usable(page, "workbench-library")

    write_program(earlier := reach(page, "stable-softmax"), SOFTMAX.replace("e / e", "e + e"))
    send(earlier, "wrong")
    outcome = send(reach(page, "softmax-with-temperature"), "ran", mode="run")
    expect(outcome.locator(".unsolved")).to_contain_text("last answer to stable-softmax")

    write_program(reach(page, "stable-softmax"), SOFTMAX)
    send(earlier, "correct")
    reach(page, "softmax-with-temperature")
    expect(later.locator(".library .tag:visible")).to_have_text(["✓ Your version"])


def test_going_on_with_the_sample_function(site, open_page):
    page, later = opened(open_page, site, "softmax", "softmax-with-temperature")
    later.get_by_text("Or go on with the sample function").click()
    with page.expect_navigation():
        later.locator(".library").get_by_role("button", name="Give up").click()
    expect(later.locator(".library .tag:visible")).to_have_text(["Sample solution"])
    write_program(later, TEMPERED)
    send(later, "correct")
    earlier = reach(page, "stable-softmax")
    expect(earlier.locator("header")).to_contain_text("Given up")
    expect(earlier.locator(".key")).to_contain_text("def softmax(z)")


def test_giving_up_shows_the_solution_and_all_missing_functions_go_at_once(site, open_page):
    page, question = opened(open_page, site, "softmax", "stable-softmax")
    question.get_by_text("Stuck?").click()
    with page.expect_navigation():
        question.get_by_role("button", name="Give up").click()
    expect(question.locator(".key pre")).to_be_in_viewport()

    page.goto("/courses/transformers/capstone/")
    last = reach(page, "write-text")
    last.get_by_text("sample functions for all of these").click()
    with page.expect_navigation():
        last.locator(".library > .give-up").get_by_role("button").click()
    expect(last.locator(".library .tag.warning:visible")).to_have_count(0)


def test_an_example_runs_with_the_variables_of_earlier_ones(site, open_page):
    page = open_page(site, **WIDE)
    page.goto("/courses/transformers/arrays/read")
    page.locator("pre:has-text('order @ prices') + .try").click()
    example = page.locator(".example")
    expect(example.locator(".stdout")).to_have_text("14\n14\n")
    example.locator(".ace_content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text("order * 2")
    page.keyboard.press("Control+Enter")
    expect(example.locator(".variables tr").last).to_contain_text("→ (3,) int64 [4, 2, 6]")
    assert_usable(page, "workbench-example")


def test_the_playground_writes_and_shows_attention(site, open_page):
    site.manage("shell", "-c", REVEAL.format("always"))
    page, _ = opened(open_page, site, "capstone", "write-text")
    playground = page.locator(".playground")
    playground.get_by_label("Prompt").fill("Ben <b>")
    playground.get_by_role("slider", name="Temperature").fill("0.3")
    playground.get_by_role("button", name="Run").click()
    expect(playground.locator(".stdout")).to_contain_text("left out: < > B")
    first = playground.locator("heat-maps table").inner_text()
    playground.get_by_label("Head").select_option("3")
    assert playground.locator("heat-maps table").inner_text() != first
    expect(playground.locator("heat-maps tr").nth(1)).to_have_text("↵100")
    assert_usable(page, "workbench-playground")
    site.manage("shell", "-c", REVEAL.format("solved"))
