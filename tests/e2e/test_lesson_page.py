"""The editor, drafts, verdicts and heat maps."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.e2e.pages import fill_account, open_lesson, reach, send, write_program
from tests.support import decoder
from tests.support.site import PASSWORD, eventually


@pytest.fixture
def page(site, open_page):
    page = open_page(site)
    page.goto(decoder.LESSON)
    return page


def cells(table):
    return [
        text.removesuffix(" (differs)") for text in table.locator("td[class]").all_text_contents()
    ]


def test_a_mistake_is_named_drawn_and_announced(page):
    code = reach(page, decoder.EXERCISE)
    write_program(code, decoder.UNSCALED)
    outcome = send(code, "wrong")
    expect(outcome.locator(".feedback").first).to_have_attribute("data-code", "mistake")
    expected, yours, difference = outcome.locator(".array").all()
    expect(expected.locator("caption")).to_have_text("Expected (3, 3)")
    assert cells(expected)[3:6] == ["0.33", "0.67", "0"]
    assert cells(yours)[3:6] == ["0.269", "0.731", "0"]
    assert cells(difference)[3:6] == ["-0.061", "0.061", "0"]
    expect(yours.locator("mark")).to_have_count(5)
    expect(page.get_by_role("status")).to_contain_text("Not right yet. Your scores are not scaled")


def test_slices_and_windows_of_large_arrays_and_both_shapes(site, open_page, tmp_path):
    solution = "import numpy as np; x = np.arange(4000).reshape(2, 2, 50, 20); print(x)"
    lesson = f"{{id: big, type: code, prompt: P, solution: '{solution}'}}"
    (tmp_path / "big.yaml").write_text(f"{{format: 1, id: big, title: Big, steps: [{lesson}]}}")
    site.kavra("sync", tmp_path / "big.yaml", "--open")
    page = open_page(site)
    page.goto("/courses/big/big/")
    code = page.locator("#big")
    write_program(code, solution.replace("print", "x[1, 0, 30, 17] = -5; print"))
    outcome = send(code, "wrong")
    assert [box.input_value() for box in outcome.locator("select").all()] == ["1", "0", "24", "16"]
    expect(outcome.locator("mark")).to_have_text(
        ["2617 (differs)", "-5 (differs)", "-2622 (differs)"]
    )
    for label, option in [("Axis 0", "0"), ("Axis 1", "1"), ("Rows", "0"), ("Columns", "0")]:
        outcome.get_by_label(label).select_option(option)
    shown = cells(outcome.locator(".array").first)
    assert (len(shown), shown[0], shown[8]) == (96, "1000", "1020")
    write_program(code, solution.replace("print(x)", "print(x[0, 0, 0, :3])"))
    captions = send(code, "wrong").locator("caption")
    expect(captions).to_have_text(["Expected (2, 2, 50, 20)", "Yours (3,)"])


def test_an_errors_line_is_marked_and_output_stays_text(page):
    code = reach(page, decoder.EXERCISE)
    write_program(code, "print('<img src=x>')\nraise ValueError('`<img src=y>` [a](//b)')\n")
    page.keyboard.press("Control+Enter")
    outcome = code.locator(".outcome")
    expect(outcome.locator(".stdout")).to_have_text("<img src=x>")
    expect(outcome.locator(".headline")).to_contain_text("Not graded")
    expect(outcome.locator("img, a")).to_have_count(0)
    expect(code.locator(".ace_gutter-cell.faulty")).to_have_text("2")
    # Longer than a request waits, so this verdict arrives by polling.
    write_program(code, decoder.ENDLESS)
    expect(code.locator(".faulty")).to_have_count(0)
    page.keyboard.press("Control+Shift+Enter")
    expect(outcome).to_have_attribute("data-verdict", "waiting")
    expect(outcome).to_have_attribute("data-verdict", "timeout")


def test_indenting_resetting_restoring_and_the_plain_box(page):
    code = reach(page, decoder.EXERCISE)
    box = code.locator("textarea[name]")
    starter = box.input_value()
    write_program(code, "if True:")
    page.keyboard.press("Enter")
    page.keyboard.type("pass")
    expect(box).to_have_value("if True:\n    pass")
    expect(code.locator(".ace_keyword").first).to_have_text("if")
    send(code, "wrong")
    for button, value in [("Reset to the starter", starter), ("Undo", "if True:\n    pass")] * 2:
        code.get_by_role("button", name=button).click()
        expect(box).to_have_value(value)

    code.get_by_label("Plain text box").check()
    box.fill("x = 1\n1 / 0\n")
    box.press("Control+Enter")
    code.get_by_role("button", name="Go to line 2").click()
    assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "1 / 0"
    code.get_by_role("button", name="Earlier versions").click()
    code.locator(".submissions").get_by_role("button", name="Restore").click()
    page.reload()
    expect(code.get_by_label("Plain text box")).to_be_checked()
    expect(box).to_be_visible()
    code.get_by_label("Plain text box").uncheck()
    expect(code.locator(".ace_content")).to_have_text("if True: pass")


def test_a_guests_work_and_place_survive_signing_up_and_a_change_of_language(page):
    blank = reach(page, "mask-fill")
    blank.get_by_label("Blank 1").fill("inf")
    send(blank, "correct")
    code = reach(page, decoder.EXERCISE)
    write_program(code, "print('ğ')")
    code.get_by_role("button", name="Show a hint").click()
    expect(code.locator(".hint")).to_have_count(1)
    page.get_by_role("link", name="Sign up to keep it").click()
    fill_account(page, "Learner")
    page.get_by_role("button", name="Türkçe").click()
    expect(page.locator(".solved-count")).to_have_text("1 / 10 çözüldü")
    expect(code.locator(".hint h4")).to_have_text(re.compile("İpucu"))
    code.scroll_into_view_if_needed()
    expect(code.locator(".ace_content")).to_have_text("print('ğ')")
    assert page.url.endswith("#step:5")


def test_a_draft_survives_a_lost_connection_and_an_expired_sign_in(site, open_page):
    def sign_in(page):
        page.locator("[name=login]").fill("drafts@example.org")
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")

    page = open_page(site)
    page.goto(f"/accounts/signup/?next={decoder.LESSON}")
    fill_account(page, "Drafter", "drafts@example.org")
    blank = reach(page, "mask-fill")
    page.context.set_offline(True)
    blank.get_by_label("Blank 1").fill("offline")
    blank.get_by_role("button", name="Submit").click()
    expect(blank.locator(".outcome")).to_contain_text("The site did not answer")
    page.context.set_offline(False)
    eventually(lambda: page.evaluate("localStorage.length") == 0)

    page.context.clear_cookies(name="sessionid")
    blank.get_by_label("Blank 1").fill("expired")
    send(blank, "refused").get_by_role("link", name="Sign in").click()
    sign_in(page)
    expect(blank.get_by_label("Blank 1")).to_have_value("expired")
    eventually(lambda: page.evaluate("localStorage.length") == 0)

    elsewhere = open_page(site)
    elsewhere.goto(f"{decoder.LESSON}#mask-fill")
    elsewhere.locator("#mask-fill").get_by_role("textbox").fill("a stranger's")
    elsewhere.goto("/accounts/login/")
    sign_in(elsewhere)
    elsewhere.get_by_role("link", name="Continue where you left off").click()
    expect(elsewhere.locator("#mask-fill").get_by_role("textbox")).to_have_value("expired")


def test_a_double_click_is_one_submission(site, open_page):
    page = open_page(site)
    open_lesson(page, name="Hasty")
    code = reach(page, decoder.EXERCISE)
    write_program(code, decoder.RIGHT)
    code.get_by_role("button", name="Submit").dblclick(delay=120)
    expect(code.locator(".outcome")).to_have_attribute("data-verdict", "correct")
    expect(code.locator("form")).not_to_have_attribute("aria-busy", "true")
    own = "FROM submissions_submission s JOIN accounts_user u ON u.id = s.learner_id"
    assert site.rows(f"SELECT count(*) {own} WHERE u.name = 'Hasty'") == [(1,)]


def test_every_lesson_draws_its_figures_in_under_150_kb_before_the_editor(site, open_page):
    course = "(SELECT id FROM courses_course WHERE slug = 'transformers')"
    lessons = site.rows(f"SELECT slug, steps FROM courses_lesson WHERE course_id = {course}")
    assert len(lessons) == 15
    sizes = """() => performance.getEntries().filter((entry) => !entry.name.includes("django_ace"))
        .reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)"""
    page = open_page(site, locale="tr-TR")
    for slug, steps in lessons:
        page.goto(f"/courses/transformers/{slug}/")
        expect(page.locator("[data-figure]:not(:empty)")).to_have_count(steps.count('{"figure"'))
        assert 20_000 < page.evaluate(sizes) < 150_000


def test_the_first_reader_gets_the_expected_output_without_reloading(site, open_page, tmp_path):
    lesson = "{id: q, type: code, prompt: P, solution: 'print(6 * 7)'}"
    (tmp_path / "a.yaml").write_text(f"{{format: 1, id: unread, title: T, steps: [{lesson}]}}")
    site.kavra("sync", tmp_path / "a.yaml", "--open")
    with closing(sqlite3.connect(site.home / "kavra.sqlite3")) as database, database:
        database.execute("UPDATE courses_course SET reveal = 'always' WHERE slug = 'unread'")
    page = open_page(site)
    assert "data-pending" in page.goto("/courses/unread/unread/read").text()
    expect(page.locator(".key > pre")).to_have_text("42")
    expect(page.locator("[data-pending]")).to_have_count(0)
