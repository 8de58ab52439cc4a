"""An exam and a question's variants, in a real browser, on a real site that is restarted."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.e2e.pages import fill_account, reach, send, write_program
from tests.e2e.test_workbench import assert_usable
from tests.support import midterm
from tests.support.site import eventually

pytestmark = pytest.mark.lengthy

SET_UP = """
from kavra_platform.teaching.new_class import start_class
course, teacher = Course.objects.get(slug="transformers"), User.objects.get(name="Teacher")
klass = start_class(Class(name="Fall", course=course), teacher)
for user in User.objects.filter(name__in=["Ada", "Bo"]):
    klass.enrolments.create(user=user, name=user.name)
"""
END_IN = "UPDATE classes_sitting SET ends_at = datetime('now', '+{} seconds') WHERE NOT handed_in"


def signed_up(open_page, site, name, **options):
    page = open_page(site, **options)
    page.goto("/accounts/signup/")
    fill_account(page, name)
    return page


def set_exam(teacher):
    teacher.goto("/classes/fall/exams/")
    teacher.get_by_label("Lesson").select_option(label="Midterm")
    for label, hours in (("Opens", -1), ("Closes", 2)):
        moment = datetime.now(UTC) + timedelta(hours=hours)
        teacher.get_by_label(label).fill(f"{moment:%Y-%m-%dT%H:%M}")
    teacher.get_by_label("Duration, in minutes").fill("45")
    teacher.get_by_label("Access code").fill("Softmax")
    teacher.get_by_role("button", name="Set the exam").click()
    teacher.get_by_role("button", name="Close to outsiders, and save").click()
    teacher.get_by_role("link", name="Midterm").click()


def start(page):
    page.goto("/classes/fall/mine/")
    page.get_by_role("link", name="Midterm").click()
    page.locator("[name=code]").fill("softmax")
    assert_usable(page, "exam-cover")
    page.locator("[name=start]").click()
    expect(page.get_by_role("timer")).to_have_text(re.compile("^4[345]:"))


def test_an_exam_from_setting_it_to_its_scores(site, open_page, tmp_path):
    (path := tmp_path / "midterm.yaml").write_text(midterm.LESSON)
    site.kavra("sync", path, "--course", "transformers")
    teacher, ada = (signed_up(open_page, site, name) for name in ("Teacher", "Ada"))
    bo = signed_up(open_page, site, "Bo", locale="tr-TR")
    site.manage("shell", "-c", SET_UP)
    set_exam(teacher)

    start(bo)
    bo.locator("#pick").get_by_label("Yes").check()
    expect(bo.locator("[data-unanswered]")).to_have_text("1, 2, 4, 5")
    assert_usable(bo, "exam-paper")
    bo.locator("[id='hand-in:'] [type=checkbox]").check()
    bo.get_by_role("button", name="Teslim et").click()
    expect(bo.locator("main")).to_contain_text("Teslim ettiğin an")

    start(ada)
    (triple := ada.locator("#triple")).scroll_into_view_if_needed()
    write_program(triple, midterm.RIGHT)
    expect(send(triple, "ran", mode="run")).to_contain_text("Passed")
    ada.reload()
    expect(triple.locator("textarea[name]")).to_have_value(re.compile(r"3 \* x"))

    site.web.stop()
    ada.locator("#sum [name=blank]").first.fill("4")
    expect(ada.locator("[data-offline]")).to_be_visible()
    site.start_web()
    expect(ada.locator("#sum .saved")).to_have_text("Saved")

    site.rows(END_IN.format(100))
    teacher.get_by_label("Minutes").fill("3")
    teacher.get_by_role("button", name="Add time for all").click()
    expect(teacher.locator("[data-status=working]")).to_have_text("1")
    assert_usable(teacher, "exam-live")
    ada.evaluate("dispatchEvent(new Event('online'))")
    expect(ada.get_by_role("timer")).to_have_text(re.compile("^[1-4]:"))

    site.rows(END_IN.format(12))
    ada.evaluate("dispatchEvent(new Event('online'))")
    expect(ada.locator("[id='announcer:']")).to_have_text("Minutes left: 1")
    ada.locator("#grid input:visible").first.fill("1")
    expect(ada.locator("main")).to_contain_text("Your time ended", timeout=60_000)
    expect(teacher.locator("[data-status=time_up]")).to_have_text("1", timeout=60_000)

    eventually(lambda: len(site.rows("SELECT 1 FROM submissions_result WHERE score > 0")) == 4)
    teacher.get_by_role("button", name="Release the scores").click()
    ada.reload()
    ada.get_by_role("link", name="See your score").click()
    expect(ada.locator("[data-total]")).to_have_text("2 / 5")


def test_try_another_gives_other_numbers_and_an_empty_form(site, open_page):
    page = open_page(site)
    page.goto("/courses/transformers/arrays/")
    question = reach(page, "entry-by-entry")
    asked = question.locator(".prose").all_inner_texts()
    for field in question.locator("form input:visible").all():
        field.fill("12345")
    send(question, "wrong")
    with page.expect_event("load"):
        question.get_by_role("button", name="Try another").click()
    assert question.locator(".prose").all_inner_texts() != asked
    expect(question.locator("form input:visible").first).to_have_value("")
    expect(question.locator(".outcome")).to_have_count(0)
