"""A learner solves the decoder lesson, and the admin sees it, on each way to run Kavra."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.pages import fill_account, pair, reach, send, write_program
from tests.support import decoder
from tests.support.stack import compose_stack

PAIRS = {
    "Encoder self-attention": "Sees the whole sequence",
    "Masked self-attention": "Sees only the past",
    "Cross-attention": "Sees the source sentence",
    "np.tril": "Makes the lower-triangular mask",
}
NAME = "Işık <b>Öğrenci</b>"


@pytest.fixture(params=["embedded", pytest.param("compose", marks=pytest.mark.stack)])
def deployment(request, browser):
    if request.param == "embedded":
        yield request.getfixturevalue("site")
        return
    with compose_stack() as stack:
        assert "no issues" in stack.check_for_deployment("https://kavra.example.org")
        yield stack


def answer_the_four_questions(page):
    choice = reach(page, "kv-source")
    choice.get_by_label("The decoder itself").check()
    expect(send(choice, "wrong").locator("[data-code=option]")).to_be_visible()
    choice.get_by_label("The encoder's output").check()
    send(choice, "correct")

    blank = reach(page, "mask-fill")
    for typed, verdict in [("nan", "wrong"), ("inf", "correct")]:
        blank.get_by_label("Blank 1").fill(typed)
        send(blank, verdict)

    match = reach(page, "attention-kinds")
    rights = list(PAIRS.values())
    for order, verdict in [(rights[1:] + rights[:1], "wrong"), (rights, "correct")]:
        for left, right in zip(PAIRS, order, strict=True):
            pair(match, left, right)
        send(match, verdict)

    code = reach(page, "masked-and-cross")
    write_program(code, decoder.TRANSPOSED)
    expect(send(code, "ran", mode="run").locator(".stdout")).to_contain_text("(5, 3)")
    expect(code.locator(".badge")).to_be_hidden()
    send(code, "wrong")
    write_program(code, decoder.RIGHT)
    printed = send(code, "correct").locator(".stdout")
    expect(printed).to_contain_text("[0.248 0.248 0.503]] (3, 5)")
    expect(code.locator(".badge")).to_be_visible()


def test_learner_solves_the_lesson_and_staff_see_it(deployment, open_page):
    page = open_page(deployment)
    page.goto("/")
    page.locator("main .card a").first.click()
    page.get_by_role("link", name="Sign up").click()
    fill_account(page, NAME, "isik@example.org")
    page.get_by_role("link", name="The decoder").click()
    page.wait_for_url(f"**{decoder.LESSON}")
    page.evaluate("window.sameDocument = true")
    answer_the_four_questions(page)
    expect(page.locator(".solved-count")).to_contain_text("4 of 10 solved")
    assert page.evaluate("window.sameDocument")
    # Under compose, this shows that a Celery worker graded, and that it heard through Redis.
    assert ": correct" in deployment.logs("worker")
    assert "No word from the broker" not in deployment.logs("worker")

    deployment.restart()
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator(".solved-count")).to_contain_text("4 of 10 solved")
    expect(page.locator("#masked-and-cross textarea[name]")).to_have_value(decoder.RIGHT)
    assert page.goto("/staff/").status == 403

    admin = open_page(deployment)
    link = re.findall(r"http://\S+/setup/\S+/", deployment.logs("web"))[-1]
    admin.goto(link)
    fill_account(admin, "Admin")
    admin.get_by_role("link", name="Learners").click()
    table = admin.get_by_role("table").filter(has_text="The decoder")
    expect(table.get_by_role("row").filter(has_text=NAME)).to_contain_text("4 / 10")
    assert open_page(deployment).goto(link).status == 404
