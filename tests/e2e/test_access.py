"""A teacher invites an assistant, who approves a learner, whom a stranger cannot lock out."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.e2e.pages import fill_account
from tests.e2e.test_every_page import problems_on
from tests.e2e.test_roster import press
from tests.support.site import PASSWORD

pytestmark = pytest.mark.lengthy

START = f"""
from kavra_platform.teaching.new_class import start_class
teacher = User.objects.create_superuser("teacher@example.org", "{PASSWORD}", name="Teacher")
klass = Class(name="Fall", course=Course.objects.first(), join_code="ABCDE23456")
start_class(klass, teacher)
User.objects.create_user("proven@example.org", name="Proven", address_proven=True)
klass.enrolments.create(number="00042", name="Işıl Çağ", email="isil@example.org", listed=True)
first = User.objects.create_user("ada@example.org", name="Ada Ak")
klass.enrolments.create(number="00107", name="Ada Ak", user=first, listed=True)
klass.join_requests.create(user=User.objects.create_user("ada+2@example.org", name="Ada Ak"))
"""


def sign_in(page, email, password=PASSWORD):
    page.locator("[name=login]").fill(email)
    page.locator("[name=password]").fill(password)
    with page.expect_navigation():
        press(page, "Sign in")


def assert_accessible(page, name):
    page.wait_for_load_state()
    page.evaluate(Axe().axe_script)
    assert list(problems_on(page, name)) == []


def test_invite_ask_approve_and_sign_in_again(site, open_page):
    site.manage("shell", "-c", START)
    teacher, assistant, learner, stranger = (open_page(site) for _ in range(4))
    teacher.goto("/classes/fall/settings/")
    sign_in(teacher, "teacher@example.org")
    teacher.get_by_role("link", name="Add or remove staff").click()
    teacher.get_by_label("Email").fill("proven@example.org")
    press(teacher, "Invite")
    expect(teacher.locator("main")).to_contain_text("This account is proven")
    assert_accessible(teacher, "pick_account")
    press(teacher, "Give the rights to this account")
    expect(teacher.get_by_role("row", name="Proven")).to_contain_text("Assistant")
    teacher.get_by_label("Email").fill("ta@example.org")
    press(teacher, "Invite")
    assistant.goto(teacher.locator("#link").input_value())
    assert_accessible(teacher, "staff_link")
    assert_accessible(assistant, "staff_invitation")
    fill_account(assistant, "Assistant", "ta@example.org")

    learner.goto("/join/?code=ABCDE23456")
    learner.get_by_role("link", name="Sign up").click()
    fill_account(learner, "Isil Cag", "private@example.org")
    learner.get_by_label("Your student number").fill("42")
    assert_accessible(learner, "ask_to_join")
    press(learner, "Ask to join")
    expect(learner.locator("main")).to_contain_text("Waiting for approval")
    assert_accessible(learner, "waiting")

    teacher.goto("/classes/fall/roster/requests/")
    assert_accessible(teacher, "requests")
    assistant.reload()
    assistant.get_by_role("link", name="Approve or decline").click()
    assistant.get_by_label("00042 Işıl Çağ").check()
    press(assistant, "Save the decisions")
    expect(assistant.get_by_role("status")).to_contain_text("Saved")

    stranger.goto("/accounts/login/")
    for _ in range(11):
        sign_in(stranger, "private@example.org", "a guess")
    expect(stranger.locator("main")).to_contain_text("Too many failed")
    learner.locator(".who").click()
    with learner.expect_navigation():
        press(learner, "Sign out")
    learner.goto("/classes/fall/mine/")
    sign_in(learner, "private@example.org")
    expect(learner.locator("h1")).to_contain_text("Fall")

    teacher.goto("/site/people/?q=00042")
    teacher.get_by_role("link", name="Isil Cag").click()
    assert_accessible(teacher, "unproven_person")
    teacher.get_by_role("link", name="Erase").click()
    expect(teacher.get_by_label("Fall: Işıl Çağ")).not_to_be_checked()
    assert_accessible(teacher, "erase_with_entry")

    teacher.goto("/site/invitations/")
    teacher.get_by_label("Email").fill("author@example.org")
    teacher.get_by_label("Author").check()
    press(teacher, "Invite")
    expect(teacher.get_by_role("row", name="author@example.org")).to_contain_text("Author")
    assert_accessible(teacher, "site_link")
