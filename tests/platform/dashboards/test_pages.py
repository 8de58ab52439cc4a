import re

import pytest

from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Question
from kavra_platform.dashboards.diff import answer_diff
from kavra_platform.study.models import HintUse
from kavra_platform.submissions.models import Submission
from kavra_platform.teaching.new_class import start_class
from tests.platform.conftest import BLANK, Person, answered, enrol, queries, text_of

from .conftest import march, tries

FILTERED = ["", "stuck/", "questions/", "questions/pick/", "misconceptions/"]


def work(person, strong=True):
    for slug in ("q1", "q2", "q3", "q4"):
        answered(person, slug, int(strong))
    answered(person, "pick", 0, answer=["c"], mistake="plums")
    return tries(person, "pick", 0, 0, answer=["b"])[-1]


def paths(enrolment, submission):
    own = [f"learners/{enrolment.pk}/", f"submissions/{submission.pk}/"]
    return [f"/classes/fall/{path}" for path in FILTERED + own]


def test_every_page_is_for_the_classs_staff_alone(klass, learner, assistant):
    other = Person("other", is_teacher=True)
    for path in paths(learner.enrolment, work(learner)):
        assert [who.get(path).status_code for who in (assistant, learner, other)] == [200, 404, 404]


def test_staff_see_no_work_from_outside_their_class_or_its_course(klass, teacher, pupil, sync):
    ada, gone, stranger = pupil("ada"), pupil("gone", dropped=True), Person("stranger")
    enrol(start_class(Class(name="Other", course=klass.course), teacher.user), stranger)
    hidden = [
        answered(ada, "q1", 1, mode="run"),
        answered(ada, "q1", 1, mode="review"),
        answered(gone, "q1", 1),
        answered(stranger, "q1", 1),
    ]
    sync(course="d", elsewhere=BLANK % 1)
    hidden.append(answered(ada, "q", 1))
    for each in hidden:
        assert teacher.get(f"/classes/fall/submissions/{each.pk}/").status_code == 404
    assert teacher.get(f"/classes/fall/learners/{stranger.enrolment.pk}/").status_code == 404
    assert teacher.get("/classes/fall/questions/q/").status_code == 404
    assert "No attempts" in teacher.get(f"/classes/fall/learners/{ada.enrolment.pk}/").text
    assert "was dropped" in teacher.get(f"/classes/fall/learners/{gone.enrolment.pk}/").text


def test_query_counts_do_not_grow_with_the_class(klass, teacher, pupil):
    sent = [(person := pupil(f"p{n}"), work(person)) for n in range(2)]
    pages = paths(sent[0][0].enrolment, sent[0][1])
    before = [queries(teacher, path) for path in pages]
    for n in range(2, 9):
        work(pupil(f"p{n}", section=klass.sections.create(name=str(n))), strong=n % 2)
    work(sent[0][0])
    assert [queries(teacher, path) for path in pages] == before


def test_an_empty_class_and_an_empty_course_have_pages(klass, teacher, pupil):
    for change in (
        lambda: None,
        lambda: pupil("ada"),
        lambda: Question.objects.update(voided=True),
    ):
        change()
        assert {teacher.get(f"/classes/fall/{path}").status_code for path in FILTERED} == {200}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("since=2025-02-30", "First day: Enter a valid date."),
        ("until=9999-12-31", "between the years 2000 and 2999"),
        ("since=0001-01-01", "between the years 2000 and 2999"),
        ("since=2025-03-02&until=2025-03-01", "The period ends before it begins."),
        (f"section={'9' * 30}", "This class has no such section."),
        ("section=%00&since=%00", "This class has no such section."),
    ],
)
def test_a_bad_filter_names_its_cause(klass, teacher, query, cause):
    response = teacher.get(f"/classes/fall/questions/?{query}")
    assert response.status_code == 400
    assert cause in text_of(response)


def test_the_filter_narrows_every_page_and_stays_in_links(klass, teacher, pupil):
    section = klass.sections.create(name="A")
    pupil("ada", section=section)
    work(pupil("bo"))
    for path in FILTERED:
        assert re.search(
            "No attempts|Nobody|None in",
            teacher.get(f"/classes/fall/{path}?section={section.pk}").text,
        )
    assert (
        f'/stuck/?section={section.pk}"' in teacher.get(f"/classes/fall/?section={section.pk}").text
    )


def test_the_filter_goes_along_to_the_other_dashboards_tabs(klass, teacher):
    query = f"?section={klass.sections.create(name='A').pk}&amp;since=2025-03-01"
    page = teacher.get(f"/classes/fall/questions/{query.replace('&amp;', '&')}").text
    tabs = re.search(r'<nav class="tabs".*?</nav>', page, re.DOTALL)[0]
    kept = re.findall(r'href="/classes/fall/([^"]*\?[^"]*)"', tabs)
    assert kept == [tab + query for tab in ("", "stuck/", "questions/", "misconceptions/")]


def test_the_heat_map_is_paged_and_can_start_with_those_behind(klass, teacher, pupil):
    work(pupil("ada", number="0"))
    for n in range(40):
        klass.enrolments.create(name=f"p{n}", number="1")
    assert ">ada<" in teacher.get("/classes/fall/").text
    assert ">ada<" not in teacher.get("/classes/fall/?order=behind").text
    assert "ada 3 1 4" in text_of(teacher.get("/classes/fall/?order=behind&page=2"))


def test_a_timeline_has_attempts_and_hints_in_the_classs_time(klass, teacher, pupil):
    ada = pupil("ada")
    first = answered(ada, "pick", 0, march(1, 23, 30), mistake="plums", as_guest=True)
    HintUse.objects.create(
        learner=ada.user, question=first.question, number=1, opened_at=march(2, 0)
    )
    answered(ada, "pick", 1, march(2, 0, 5))
    answered(ada, "q1", 1, march(2, 1)).result.delete()
    path = f"/classes/fall/learners/{ada.enrolment.pk}/"
    assert (
        "Sunday, 2 March 2025 01:00 P Waiting to be graded 00:05 Which Correct "
        "00:00 Which Opened hint 1 Saturday, 1 March 2025 23:30 Which Wrong plums As a guest"
    ) in text_of(teacher.get(path))
    assert "plums" not in teacher.get(f"{path}?since=2025-03-02").text


def test_a_submission_shows_its_result_and_its_changes_as_text(klass, teacher, pupil):
    ada = pupil("ada")
    answered(ada, "q1", 0, answer=["<b>\0"])
    answered(ada, "q1", 0, answer=["review"], mode="review")
    response = teacher.get(f"/classes/fall/submissions/{answered(ada, 'q1', 1).pk}/")
    assert r"<del>&lt;b&gt;\x00</del>" in response.text
    assert "<ins>1</ins>" in response.text
    assert 'data-verdict="correct"' in response.text
    assert "Submission 2 of 2" in response.text


def test_changes_to_a_program_keep_its_lines(sync):
    sync(one='{id: run, type: code, prompt: P, solution: "print(1)"}')
    version = Question.objects.get(slug="run").version
    old, new, long = (
        Submission(version=version, answer=program)
        for program in ("if a:\n    b = '```'\n", "if a:\n  b = '```'\nc\n", "a\n" * 1001)
    )
    assert [(line.kind, line.number, line.text) for line in answer_diff(old, new)[0]] == [
        ("same", 1, "if a:"),
        ("removed", 2, "    b = '```'"),
        ("added", 2, "  b = '```'"),
        ("added", 3, "c"),
    ]
    assert (answer_diff(old, old), answer_diff(old, long)) == ([], None)


def test_turkish_pages_keep_points_in_their_coordinates(klass, teacher, pupil):
    for n in range(11):
        sent = work(person := pupil(f"p{n}"), strong=n % 3)
    for path in paths(person.enrolment, sent):
        page = teacher.get(path, accept_language="tr").text
        assert not re.search(r' (c?[xy][12]?|width|height)="[^"]*,', page)
