"""A teacher's week in a real browser: schedule, write, mark by keyboard, ask and reply."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from kavra_platform.rubrics.models import RubricMark
from kavra_platform.study.models import Draft
from tests.e2e.pages import send, write_program
from tests.platform.conftest import (  # noqa: F401
    Person,
    add_lesson,
    course,
    decoder_course,
    enrol,
    essays,
    klass,
    learner,
    no_waiting,
    teacher,
)
from tests.platform.final_grades.conftest import QUIZ
from tests.support.essays import write
from tests.support.site import eventually

pytestmark = pytest.mark.usefixtures("queries_beside_playwright", "transactional_db")


@pytest.fixture
def page_for(open_page, live_server):
    def page_for(person, address):
        page = open_page(live_server)
        session = person.client.cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page.goto(address)
        return page

    return page_for


def test_writing_with_a_preview_and_asking_about_a_line(request, page_for):
    _, student, staff = map(request.getfixturevalue, ("essays", "learner", "teacher"))
    page = page_for(student, "/courses/transformers/essays/")
    question = page.locator("#why")
    question.locator("textarea").fill("It keeps **the variance** at $1$.")
    expect(question.locator(".preview strong")).to_have_text("the variance")
    expect(question.locator(".preview math")).to_have_count(1)
    eventually(Draft.objects.exists)
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(question.locator(".preview strong")).to_have_text("the variance")
    expect(send(question, "pending")).to_contain_text("Handed in")
    expect(question.locator(".counted")).to_contain_text("Waiting to be marked")

    page.locator("#double").scroll_into_view_if_needed()
    write_program(page.locator("#double"), "x = 1\ny = UNSURE")
    page.locator("#double").get_by_role("button", name="Ask the staff").click()
    page.get_by_label("Line 2").check()
    page.get_by_label("Your message").fill("What goes here?")
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("status")).to_contain_text("Sent")
    inbox = page_for(staff, "/classes/fall/inbox/")
    inbox.get_by_role("link", name="Doubling").click()
    expect(inbox.locator(".chosen")).to_contain_text("UNSURE")


def test_one_key_for_each_item_and_one_to_go_on(request, page_for):
    assignment, staff = map(request.getfixturevalue, ("essays", "teacher"))
    for number in range(4):
        write(enrol(assignment.klass, Person(f"p{number}"), number=str(number)))
    page = page_for(staff, "/classes/fall/marking/")
    page.get_by_role("link", name="Start marking").click()
    for position, (keys, points) in enumerate(
        [("12", "5"), ("", "0"), ("232", "0"), ("13", "2")], 1
    ):
        expect(page.locator("[data-position]")).to_contain_text(f"{position} / 4")
        expect(page.locator("[data-sum]")).to_have_text("0")
        page.keyboard.type(keys)
        expect(page.locator("[data-sum]")).to_have_text(points)
        if position == 2:
            page.keyboard.type("cNo 1 or 2 here")
            page.keyboard.press("Escape")
        page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("That was the last one")
    ticked = RubricMark.objects.order_by("pk").values_list("ticked", flat=True)
    assert list(ticked) == [["variance", "gradient"], [], ["waffle"], ["variance", "waffle"]]
    assert assignment.comments.get().text == "No 1 or 2 here"


def test_fifteen_assignments_take_five_actions(request, page_for):
    own, staff = map(request.getfixturevalue, ("klass", "teacher"))
    for number in range(15):
        add_lesson(QUIZ % (f"l{number}", f"Lesson {number}", f"q{number}"))
    page = page_for(staff, "/classes/fall/assignments/")
    page.get_by_role("link", name="Schedule many lessons").click()
    page.get_by_label("Lesson 14").click()
    page.get_by_label("The first one opens on").fill(str(timezone.localdate() + timedelta(9)))
    page.get_by_role("button", name="Preview the dates").click()
    page.locator("button[name=accepted]").click()
    expect(page).to_have_url(re.compile("/assignments/$"))
    due = [each.due_at.astimezone(own.zone) for each in own.assignments.all()]
    assert [f"{at:%a %H:%M}" for at in due] == ["Sun 23:59"] * 15

    page.get_by_role("link", name="Move many dates").click()
    page.get_by_label("Lesson 0").click()
    page.get_by_label("Lesson 9").click(modifiers=["Shift"])
    expect(page.locator("[data-checklist] :checked")).to_have_count(5)

    for number in range(40):
        own.enrolments.create(name=f"Learner {number}")
    page.goto("/classes/fall/gradebook/")
    page.locator(".gradebook").evaluate("box => { box.scrollIntoView(); box.scrollTo(9999, 500); }")
    for part in ("thead th:last-child", "tfoot td:last-child", "tbody tr:nth-child(16) th"):
        expect(page.locator(f".gradebook {part}")).to_be_in_viewport()
