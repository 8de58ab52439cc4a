import re
from datetime import datetime
from urllib.parse import parse_qsl, urlsplit

import jwt

from kavra_platform.accounts.models import User
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Lesson
from kavra_platform.scoring.gradebook import Gradebook
from tests.platform.conftest import accept, answered
from tests.platform.exams.conftest import set_exam
from tests.platform.lti.conftest import Browser, work
from tests.support.essays import hidden_fields
from tests.support.lms import ASSISTANT, DEEP_LINKING


def test_picked_lessons_and_exams_reach_the_lms_with_points_and_dates(instructor, lms, klass):
    exam, decoder = set_exam(klass), Lesson.objects.get(slug="decoder")
    assert "Exam" in instructor.launch(deep_link=True).text
    due = {f"due_{decoder.pk}": "2040-10-05T23:59"}
    page = instructor.press(pick="", lessons=[decoder.pk, exam.lesson_id], **due)
    assert f"form-action {lms.url}" in page["Content-Security-Policy"]
    links = {link["custom"]["lesson"]: link for link in lms.take_links(hidden_fields(page))}
    points = {a.lesson.slug: worth for a, worth in Gradebook(klass).points.items()}
    assert {slug: link["lineItem"]["scoreMaximum"] for slug, link in links.items()} == points
    dates = [
        datetime.fromisoformat(links[slug]["submission"]["endDateTime"])
        for slug in ("decoder", exam.lesson.slug)
    ]
    assert dates == [datetime.fromisoformat("2040-10-05T20:59Z"), exam.due_at]
    body = jwt.decode(hidden_fields(page)["JWT"], options={"verify_signature": False})
    assert body["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == "opaque"
    assert instructor.press(pick="", lessons=[decoder.pk]).status_code == 400


def test_the_column_is_found_though_nobody_opens_its_link(instructor, lms, homework):
    (ada := Browser(lms, "ada")).launch()
    answered(ada, "mask-fill", 1)
    instructor.launch(deep_link=True)
    page = instructor.press(pick="", lessons=homework.lesson_id)
    work()
    assert "no column for this yet" in instructor.get("/classes/fall/lms/").text
    lms.take_links(hidden_fields(page))
    work(later=True)
    work()
    assert (len(lms.columns), lms.grades()) == (1, {"ada": 1})


def test_assigning_from_the_picker_asks_before_it_closes_a_lesson(instructor, lms, klass):
    Class.objects.update(reveal="deadline")
    klass.course.owners.add(instructor.user)
    User.objects.filter(pk=instructor.user.pk).update(is_author=True)
    lesson = Lesson.objects.get()
    instructor.launch(deep_link=True)
    preview = instructor.press(
        pick="", lessons=lesson.pk, **{f"due_{lesson.pk}": "2040-01-01T10:00"}
    )
    assert not klass.assignments.exists()
    assert len(lms.take_links(hidden_fields(accept(instructor, preview)))) == 1
    assert Lesson.objects.get().private


def test_the_frame_gets_the_answer_that_the_tab_made(instructor, lms, homework):
    url = lms.login_url("hoca", instructor.roles, deep_link=True)
    frame = instructor.get(url, **{"Sec-Fetch-Dest": "iframe"}).text
    link, waiting = re.search(r'href="(/lti/login.*?)".*?data-return="(.*?)"', frame, re.S).groups()
    login = instructor.get(link.replace("&amp;", "&"))
    instructor.launch(lms.authorize(dict(parse_qsl(urlsplit(login.url).query))))
    without_cookies = Browser(lms, "nobody")
    assert without_cookies.get(waiting).status_code == 204
    assert "Close this tab" in instructor.press(pick="", lessons=homework.lesson_id).text
    assert len(lms.take_links(hidden_fields(without_cookies.get(waiting)))) == 1


def test_who_may_pick_what(instructor, lms, klass):
    assert Browser(lms, "ada").launch(deep_link=True).status_code == 403
    (assistant := Browser(lms, "eda", ASSISTANT)).launch(deep_link=True)
    assistant.press(pick="", lessons=Lesson.objects.get().pk)
    assert not klass.assignments.exists()
    assert instructor.get(assistant.at).status_code == 400


def test_the_lms_sets_how_many_links_and_cannot_send_them_elsewhere(
    instructor, lms, klass, homework
):
    asked = {
        "accept_types": ["ltiResourceLink"],
        "accept_presentation_document_targets": ["iframe"],
    }
    kind = {"https://purl.imsglobal.org/spec/lti/claim/message_type": "LtiDeepLinkingRequest"}
    elsewhere = asked | {"deep_link_return_url": "https://elsewhere.invalid/"}
    assert "not among" in instructor.launch(claims=kind | {DEEP_LINKING: elsewhere}).text
    instructor.launch(
        claims=kind | {DEEP_LINKING: asked | {"deep_link_return_url": f"{lms.url}/return"}}
    )
    both = [homework.lesson_id, set_exam(klass).lesson_id]
    assert "takes one lesson" in instructor.press(pick="", lessons=both).text
