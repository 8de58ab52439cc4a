"""Two versions of one answer: from tabs, devices, a lost connection and a guest."""

import json
import secrets

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.e2e.pages import fill_account, reach, send, write_program
from tests.e2e.test_every_page import UNFOLD, problems_on
from tests.support import decoder
from tests.support.site import PASSWORD, eventually

TYPES = {
    "blank": "mix-values",
    "matrix": "causal-by-hand",
    "choice": "kv-source",
    "match": "attention-kinds",
    "order": "block-order",
    "code": decoder.EXERCISE,
}


def answer(question, number):
    """Gives the answer of this number, and its words."""
    words = f"{number}{number}7"
    match question.get_attribute("data-type"):
        case "code":
            write_program(question, words)
        case "blank" | "matrix":
            question.get_by_role("textbox").first.fill(words)
        case kind:
            item = question.locator(".option" if kind == "choice" else ".tray .piece").nth(number)
            words = item.text_content().strip()
            item.click()
    return words


def shown(question):
    """The part of a question that shows its answer, which for some types is not its fields."""
    return {
        "code": question.locator(".ace_content"),
        "choice": question.locator(".option:has(:checked)"),
        "match": question.locator(".pairs"),
        "order": question.locator(".sequence"),
    }.get(question.get_attribute("data-type"))


def expect_answer(question, words, other=None):
    question.scroll_into_view_if_needed()
    if not (part := shown(question)):
        expect(question.get_by_role("textbox").first).to_have_value(words)
        return
    expect(part).to_contain_text(words)
    if other:
        expect(part).not_to_contain_text(other)


def saved(question):
    expect(question.locator(".saved")).to_have_text("Saved")


def opened(page, slug):
    page.goto(decoder.LESSON)
    return reach(page, slug)


def sign_in(page, email):
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill(email)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator(".who")).to_be_visible()


def restore(question, words):
    question.get_by_role("button", name="Earlier versions").click()
    row = question.locator(".versions li").filter(has_text=words)
    row.get_by_role("button", name="Restore").click()


@pytest.fixture
def email():
    return f"{secrets.token_hex(6)}@example.org"


@pytest.fixture
def page(site, open_page, email):
    page = open_page(site)
    page.goto("/accounts/signup/")
    fill_account(page, "Learner", email)
    return page


@pytest.mark.parametrize("slug", TYPES.values(), ids=TYPES)
def test_a_stale_tab_keeps_both_and_either_can_be_restored(page, slug):
    stale, fresh = opened(page, slug), opened(page.context.new_page(), slug)
    newer = answer(fresh, 1)
    saved(fresh)
    older = answer(stale, 0)
    saved(stale)
    expect(stale.locator(".conflict pre")).to_contain_text(newer)
    expect_answer(stale, older, newer)

    fresh.page.reload()
    expect_answer(fresh, newer, older)
    expect(fresh.locator(".conflict pre")).to_contain_text(older)

    stale.get_by_role("button", name="Use this version").click()
    expect_answer(stale, newer, older)
    expect(stale.locator(".conflict")).to_have_count(0)
    restore(stale, older)
    expect_answer(stale, older, newer)
    saved(stale)
    fresh.page.reload()
    expect_answer(fresh, older, newer)
    expect(fresh.locator(".conflict")).to_have_count(0)


def test_a_copy_left_in_one_browser_does_not_overwrite_another_devices_work(
    site, open_page, page, email
):
    code = opened(page, decoder.EXERCISE)
    expect(code.locator(".ace_editor")).to_be_visible()
    page.context.set_offline(True)
    write_program(code, "on the train")
    expect(code.locator(".saved")).to_have_text("Saved in this browser")
    # The browser puts a closing page back online, and the page would then save.
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    page.close()
    page.context.set_offline(False)
    page = page.context.new_page()

    sign_in(desktop := open_page(site), email)
    elsewhere = opened(desktop, decoder.EXERCISE)
    write_program(elsewhere, "at the desk")
    saved(elsewhere)

    code = opened(page, decoder.EXERCISE)
    expect_answer(code, "at the desk")
    expect(code.locator(".conflict pre")).to_have_text("on the train")
    eventually(lambda: page.evaluate("localStorage.length") == 0)
    code.get_by_role("button", name="Earlier versions").click()
    code.locator(".versions summary").click()
    page.evaluate("scrollTo(0, 0)")
    page.evaluate(Axe().axe_script)
    assert list(problems_on(page, "conflict")) == []
    code.get_by_role("button", name="Keep the answer above").click()
    saved(code)
    desktop.reload()
    expect(elsewhere.locator(".conflict")).to_have_count(0)
    restore(elsewhere, "on the train")
    expect_answer(elsewhere, "on the train")


def test_submitting_before_the_scripts_have_loaded_loses_nothing(page):
    page.route("**/*.js", lambda route: route.abort())
    page.goto(decoder.LESSON)
    page.evaluate(UNFOLD)
    question = page.locator("#mask-fill")
    question.locator("[name=blank]").fill("inf")
    question.locator("button[value=submit]").click()
    expect(question.locator("[name=blank]")).to_have_value("inf")


def test_two_tabs_without_a_connection_both_reach_the_site(page):
    tabs = [opened(each, "mix-values") for each in (page, page.context.new_page())]
    page.context.set_offline(True)
    words = [answer(tab, number) for number, tab in enumerate(tabs)]
    expect(tabs[1].locator(".conflict pre")).to_contain_text(words[0])
    page.context.set_offline(False)
    for tab in tabs:
        saved(tab)
    assert page.evaluate("localStorage.length") == 0
    page.reload()
    expect_answer(tabs[0], words[0])
    expect(tabs[0].locator(".conflict pre")).to_contain_text(words[1])


def test_a_lost_reply_is_no_conflict(page):
    blank = opened(page, "mix-values")
    page.route("**/draft/", lambda route: (route.fetch(), route.abort()))
    with page.expect_event("requestfailed"):
        answer(blank, 1)
    page.unroute("**/draft/")
    page.reload()
    words = answer(blank, 2)
    saved(blank)
    expect(blank.locator(".conflict")).to_have_count(0)
    page.reload()
    expect_answer(blank, words)


@pytest.mark.parametrize("has_answered", [False, True], ids=["visitor", "guest"])
def test_what_was_typed_before_signing_in_is_kept_beside_the_accounts_draft(
    site, open_page, page, email, has_answered
):
    own = answer(question := opened(page, "attention-kinds"), 0)
    saved(question)
    visitor = open_page(site)
    if has_answered:
        answer(blank := opened(visitor, "mask-fill"), 0)
        send(blank, "wrong")
    question = opened(visitor, "attention-kinds")
    question.locator(".tray .piece").filter(has_not_text=own).first.click()
    theirs = question.locator(".slot.filled").text_content()
    if has_answered:
        saved(question)
    sign_in(visitor, email)
    question = opened(visitor, "attention-kinds")
    expect_answer(question, own, theirs)
    question.get_by_role("button", name="Use this version").click()
    expect_answer(question, theirs, own)


def test_a_visitors_tabs_keep_both_in_the_browser_alone(site, open_page):
    stale = opened(page := open_page(site), "mix-values")
    newer = answer(opened(page.context.new_page(), "mix-values"), 1)
    older = answer(stale, 0)
    page.reload()
    expect_answer(stale, newer)
    stale.get_by_role("button", name="Use this version").click()
    page.reload()
    expect_answer(stale, older)
    expect(stale.locator(".conflict")).to_have_count(0)
    restore(stale, newer)
    expect_answer(stale, newer)


def test_what_a_reset_replaces_outlasts_a_reload(page):
    code = opened(page, decoder.EXERCISE)
    write_program(code, "mine = 1")
    code.get_by_role("button", name="Reset to the starter").click()
    saved(code)
    page.reload()
    restore(code, "mine = 1")
    expect(code.locator(".ace_content")).to_have_text("mine = 1")


def test_a_copy_that_the_first_release_left_in_the_browser_is_opened(page):
    blank = opened(page, "mask-fill")
    account = page.locator(".lesson").get_attribute("data-account")
    key = f"draft:{account}:{blank.locator('form').get_attribute('action')}"
    page.evaluate("(item) => localStorage.setItem(...item)", [key, json.dumps({"blank": ["old"]})])
    page.reload()
    expect_answer(blank, "old")
    saved(blank)
