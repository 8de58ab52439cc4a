"""Browser actions that the end-to-end tests share."""

import secrets

from playwright.sync_api import expect

from tests.support import decoder
from tests.support.site import PASSWORD


def fill_account(page, name, email=None):
    page.locator("[name=name]").fill(name)
    page.locator("[name=email]").fill(email or f"{secrets.token_hex(6)}@example.org")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("main button.primary").first.click()
    expect(page.locator(".who")).to_have_text(name)


def open_lesson(page, name="Learner"):
    page.goto(f"/accounts/signup/?next={decoder.LESSON}")
    fill_account(page, name)


def reach(page, slug):
    """Opens the step that holds a question, from the progress bar."""
    step = page.locator(f".stage:has(#{slug})").get_attribute("id")
    page.locator(f".stages a[href='#{step}']").click()
    question = page.locator(f"#{slug}")
    question.scroll_into_view_if_needed()
    return question


def pair(question, left, right):
    named = question.page.get_by_text(left, exact=True)
    question.locator(".pair").filter(has=named).locator(".slot").click()
    question.locator(".tray").get_by_role("button", name=right).click()


def write_program(question, program):
    editor = question.locator(".ace_editor")
    editor.locator(".ace_content").click()
    question.page.keyboard.press("Control+a")
    question.page.keyboard.insert_text(program)


def send(question, verdict, mode="submit"):
    question.page.wait_for_load_state()
    address = question.locator("form").get_attribute("action")
    with question.page.expect_response(lambda response: response.url.endswith(address)):
        question.locator(f"button[value={mode}]").click()
    expect(question.locator("form")).not_to_have_attribute("aria-busy", "true")
    expect(question.locator(".outcome")).to_have_attribute("data-verdict", verdict)
    return question.locator(".outcome")
