"""A short term in the browser, as its teacher, an assistant, a learner and an outsider."""

import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.e2e.pages import send
from tests.support.site import PASSWORD
from tests.support.wcag import WCAG

pytestmark = pytest.mark.lengthy

LESSON = """{format: 1, id: quiz, title: Quiz, steps: [
  {id: sum, type: blank, prompt: Add., text: 1 + 1 = ____, answers: ["2"], points: %s},
  {id: word, type: blank, prompt: Name it., text: ____, answers: [softmax], points: 3}]}"""
START = f"""
from kavra_platform.teaching.new_class import start_class
def person(name, **rights):
    return User.objects.create_user(name + "@example.org", "{PASSWORD}", name=name, **rights)
teacher = person("teacher", is_teacher=True, is_author=True)
course = Course.objects.get(slug="quiz")
course.owners.add(teacher)
klass = start_class(Class(name="Fall", course=course), teacher)
klass.staff.create(user=person("assistant"), role="assistant")
klass.enrolments.create(user=person("learner"), name="Ada Learner", number="00042")
"""


def in_days(days):
    return f"{datetime.now(UTC) + timedelta(days=days):%Y-%m-%dT%H:%M}"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def look_at(page, name):
    assert Axe().run(page, options={"runOnly": WCAG}).response["violations"] == []
    if folder := os.environ.get("KAVRA_TEST_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"term-{name}.png", full_page=True)


def test_a_term(site, open_page, tmp_path):
    def signed_in(name, path):
        page = open_page(site)
        page.goto(f"/accounts/login/?next={path}")
        page.locator("[name=login]").fill(f"{name}@example.org")
        page.locator("[name=password]").fill(PASSWORD)
        press(page, "Sign in")
        return page

    (file := tmp_path / "quiz.yaml").write_text(LESSON % 2)
    assert "private to its owners" in site.kavra("sync", file)
    outsider = open_page(site)
    outsider.goto("/courses/quiz/quiz/")
    expect(outsider.locator("h1")).to_have_text("Sign in")
    site.kavra("sync", file, "--open")
    outsider.goto("/courses/quiz/quiz/")
    expect(outsider.locator("h1")).to_have_text("Quiz")

    site.manage("shell", "-c", START)
    teacher = signed_in("teacher", "/classes/fall/assignments/")
    teacher.locator("[name=due_at]").fill(in_days(1))
    teacher.locator("[name=attempts]").fill("3")
    teacher.locator("[name=scoring]").select_option("last")
    press(teacher, "Assign")
    look_at(teacher, "close")
    press(teacher, "Close to outsiders, and save")
    expect(teacher.get_by_role("link", name="Quiz").last).to_be_visible()
    outsider.reload()
    expect(outsider.locator("h1")).to_have_text("Sign in")

    learner = signed_in("learner", "/courses/quiz/quiz/")
    question = learner.locator("#sum")
    question.locator("[name=blank]").fill("2")
    send(question, "correct")
    expect(question.locator(".counted")).to_have_text("Fall: 2 / 2 · Last attempt")
    question.locator("[name=blank]").fill("3")
    send(question, "refused")
    look_at(learner, "replace")
    press(learner, "Submit it anyway")
    expect(question.locator(".counted")).to_have_text("Fall: 0 / 2 · Last attempt")
    expect(question.locator(".badge")).to_be_hidden()
    question.locator("[name=blank]").fill("2")
    send(question, "correct")
    expect(question.locator(".badge")).to_be_visible()

    earlier = "for m in Submission, Result: m.objects.update(received_at=F('received_at') - d)"
    back = "d = timedelta(days=2); Assignment.objects.update(due_at=F('due_at') - d)"
    site.manage(
        "shell",
        "-c",
        f"from django.db.models import F\nfrom datetime import timedelta\n{back}\n{earlier}",
    )
    file.write_text(LESSON % 1)
    assert "in the class “Fall” as they are" in site.kavra("sync", file)
    learner.goto("/classes/fall/mine/")
    expect(learner.locator("[data-total]")).to_have_text("2 / 5")
    teacher.reload()
    look_at(teacher, "assignments")
    teacher.locator("table").get_by_role("link", name="Quiz").click()
    look_at(teacher, "assignment")
    press(teacher, "Preview updating it")
    expect(teacher.locator("[data-losses]")).to_have_text("1")
    look_at(teacher, "preview")
    press(teacher, "Accept and save")

    assistant = signed_in("assistant", "/classes/fall/assignments/")
    assistant.locator("table").get_by_role("link", name="Quiz").click()
    assistant.locator("[name=extension-enrolment]").select_option(label="00042 Ada Learner")
    assistant.locator("[name=extension-due_at]").fill(in_days(1))
    press(assistant, "Give the extension")
    expect(assistant.get_by_role("button", name="Withdraw")).to_be_visible()
    learner.goto("/courses/quiz/quiz/")
    learner.locator("#word [name=blank]").fill("softmax")
    send(learner.locator("#word"), "correct")
    look_at(learner, "lesson")
    learner.goto("/classes/fall/mine/")
    expect(learner.locator("[data-total]")).to_have_text("4 / 4")
    learner.get_by_text("By question").click()
    look_at(learner, "grades")
