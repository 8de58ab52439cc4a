from playwright.sync_api import expect

from kavra_grader.files.lesson import load_lesson
from tests import decoder
from tests.e2e.pages import fill_account, open_lesson, send, write_program
from tests.site import ROOT


def test_a_mistake_is_named_and_the_cells_that_differ_are_marked(site, open_page):
    page = open_page(site)
    open_lesson(page)
    code = page.locator("#masked-and-cross")
    write_program(code, decoder.UNSCALED)
    outcome = send(code, "wrong")
    expect(outcome.locator(".feedback").first).to_have_attribute("data-code", "mistake")
    expect(outcome.locator(".array").first.locator("mark")).to_have_count(5)


def test_errors_and_limits_are_shown_and_output_stays_text(site, open_page):
    page = open_page(site)
    open_lesson(page)
    code = page.locator("#masked-and-cross")
    write_program(code, "print('<img src=x>')\nraise ValueError('`<img src=y>` [a](//b)')\n")
    outcome = send(code, "error")
    expect(outcome.locator(".stdout")).to_have_text("<img src=x>")
    expect(outcome.locator(".stderr")).to_contain_text('File "main.py", line 2')
    expect(outcome.locator("img, a")).to_have_count(0)
    # Longer than a request waits, so this verdict arrives by polling.
    write_program(code, decoder.ENDLESS)
    page.keyboard.press("Control+Shift+Enter")
    expect(outcome).to_have_attribute("data-verdict", "waiting")
    expect(outcome).to_have_attribute("data-verdict", "timeout")


def test_matrix_and_order_in_turkish_on_a_phone(site, open_page):
    page = open_page(site, locale="tr-TR", viewport={"width": 375, "height": 700})
    open_lesson(page)
    matrix = page.locator("#causal-by-hand")
    expect(send(matrix, "invalid")).to_contain_text("Puanlanmadı")
    cells = ["1", "0", "0", "0,25", "3/4", "0", "0,2", "0,4", "0,5"]
    for field, typed in zip(matrix.locator("[name=cell]").all(), cells, strict=True):
        field.fill(typed)
    expect(send(matrix, "partial")).to_contain_text("Kısmen doğru %89")

    lines = load_lesson(ROOT / "lessons/transformers/decoder.yaml").questions["block-order"].lines
    order = page.locator("#block-order")
    for sequence, verdict in [(lines[::-1], "wrong"), (lines, "correct")]:
        for field, line in zip(order.locator("select").all(), sequence, strict=False):
            field.select_option(label=line.text.get("tr"))
        send(order, verdict)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_what_was_typed_survives_signing_up_and_a_change_of_language(site, open_page):
    page = open_page(site)
    page.goto(decoder.LESSON)
    write_program(page.locator("#masked-and-cross"), "print('ğ')")
    page.locator("#mask-fill").get_by_label("Blank 1").fill("in")
    page.get_by_role("link", name="Sign up").click()
    fill_account(page, "Learner")
    page.get_by_role("button", name="Türkçe").click()
    expect(page.locator("#mask-fill").get_by_label("1. boşluk")).to_have_value("in")
    expect(page.locator("#masked-and-cross .ace_content")).to_have_text("print('ğ')")


def test_a_lost_connection_or_sign_in_is_explained(site, open_page):
    page = open_page(site)
    open_lesson(page)
    blank = page.locator("#mask-fill")
    blank.get_by_label("Blank 1").fill("inf")
    page.context.set_offline(True)
    blank.get_by_role("button", name="Submit").click()
    expect(blank.locator(".outcome")).to_contain_text("The site did not answer")
    page.context.set_offline(False)
    page.context.clear_cookies(name="sessionid")
    expect(send(blank, "refused")).to_contain_text("Sign in to answer")
    expect(blank.get_by_label("Blank 1")).to_have_value("inf")


def test_a_double_click_is_one_submission(site, open_page):
    page = open_page(site)
    open_lesson(page, name="Hasty")
    code = page.locator("#masked-and-cross")
    write_program(code, decoder.RIGHT)
    code.get_by_role("button", name="Submit").dblclick(delay=120)
    expect(code.locator(".outcome")).to_have_attribute("data-verdict", "correct")
    expect(code.locator("form")).not_to_have_attribute("aria-busy", "true")
    own = "FROM submissions_submission s JOIN accounts_user u ON u.id = s.learner_id"
    assert site.rows(f"SELECT count(*) {own} WHERE u.name = 'Hasty'") == [(1,)]
