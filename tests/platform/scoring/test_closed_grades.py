"""An assignment follows its lesson until it closes, and then only with its teacher's consent."""

import pytest

from kavra_platform.audit.models import Entry
from kavra_platform.classes.models import Assignment
from kavra_platform.courses.models import Question
from tests.platform.conftest import Person, accept, assign, enrol, text_of
from tests.platform.scoring.conftest import ASSIGNMENTS, DAY, HOUR, lesson, question, send, total

EDITS = {
    "points": ({"one": lesson(p=1, q=3)}, (1, 4)),
    "removed": ({"one": lesson(q=3)}, (0, 3)),
    "added": ({"one": lesson(p=2, q=3, s=5)}, (2, 10)),
    "moved": ({"one": lesson(q=3), "two": lesson(r=1, p=2)}, (0, 3)),
    "draft": ({"one": lesson(p=2, q=3), "drafts": ["one"]}, (None, 0)),
    "archived": ({}, (None, 0)),
}


@pytest.fixture
def assignment(klass, learner, clock):
    made = assign(klass, "one", due_at=clock.now + HOUR)
    send(learner, clock, "p", "a")
    send(learner, clock, "q", "x")
    return made


@pytest.mark.parametrize(("files", "followed"), EDITS.values(), ids=EDITS)
def test_an_open_one_follows(klass, learner, assignment, sync, files, followed):
    changes = sync(**{"two": lesson(r=1)} | files)
    assert total(klass, learner) == followed
    assert "the class “Fall”" in changes[-1]
    assert "from 5 to" in str(klass.audit_entries.first())


@pytest.mark.parametrize(("files", "followed"), EDITS.values(), ids=EDITS)
def test_a_closed_one_waits_for_its_teacher(
    klass, teacher, learner, assignment, sync, clock, files, followed
):
    clock.now += DAY
    files, page = {"two": lesson(r=1)} | files, assignment.get_absolute_url()
    assert "Keep the grades for “one” in the class “Fall” as they are" in sync(**files)[-1]
    assert sync(**files) == []
    assert "Total 2 / 5" in text_of(learner.get("/classes/fall/mine/"))
    assert "The lesson has changed" in teacher.get(ASSIGNMENTS).text
    entries, preview = Entry.objects.count(), teacher.post(page, follow="")
    assert "learner 00042 2 / 5" in text_of(preview)
    assert (total(klass, learner), Entry.objects.count()) == ((2, 5), entries)
    accept(teacher, preview)
    assert total(klass, learner) == followed
    assert Entry.objects.first().by == teacher.user
    assert "The lesson has changed" not in teacher.get(ASSIGNMENTS).text


def test_consent_is_the_teachers_and_to_what_was_shown(
    klass, teacher, learner, assistant, assignment, sync, clock
):
    clock.now += DAY
    sync(one=lesson(p=1, q=3))
    assert assistant.post(assignment.get_absolute_url(), follow="").status_code == 403
    preview = teacher.post(assignment.get_absolute_url(), follow="")
    sync(one=lesson(q=3))
    assert "Things have changed since" in accept(teacher, preview).text
    assert total(klass, learner) == (2, 5)


def test_reopening_shows_what_following_again_changes(
    klass, teacher, learner, assignment, sync, clock
):
    clock.now += DAY
    sync(one=lesson(p=4, q=3))
    form = {"due_at": clock.typed(DAY), "late_percent": 50, "scoring": "best"}
    preview = teacher.post(assignment.get_absolute_url(), save="", **form)
    assert ("About p 2 4" in text_of(preview), total(klass, learner)) == (True, (2, 5))
    accept(teacher, preview)
    assert total(klass, learner) == (4, 7)


def test_an_extension_still_has_the_question_that_was_removed(
    klass, learner, assignment, sync, clock
):
    late = enrol(klass, Person("late"))
    assignment.extensions.create(enrolment=late.enrolment, due_at=clock.now + 2 * DAY)
    clock.now += DAY
    sync(one=lesson(q=3))
    people = (learner, late)
    assert ['id="p"' in person.get("/courses/c/one/").text for person in people] == [False, True]
    assert [send(person, clock, "p", "a").status_code for person in people] == [404, 200]
    assert [total(klass, person) for person in people] == [(2, 5), (2, 5)]


def test_a_question_that_only_the_assignment_has_can_be_scored_by_hand(
    klass, teacher, learner, assignment, sync, clock
):
    clock.now += DAY
    sync(one=lesson(p=2))
    form = {"question": Question.objects.get(slug="q").pk, "percent": 50, "reason": "R"}
    teacher.post(f"/classes/fall/gradebook/{learner.enrolment.pk}/", override="", **form)
    assert total(klass, learner) == (3.5, 5)


def test_a_removed_one_comes_back_whole(klass, teacher, learner, assignment, clock):
    assignment.extensions.create(enrolment=learner.enrolment, due_at=clock.now + 2 * DAY)
    clock.now += DAY
    send(learner, clock, "q", "a")
    teacher.post(assignment.get_absolute_url(), remove="")
    assert (total(klass, learner), learner.get("/courses/c/one/").status_code) == ((None, 0), 404)
    assert "Removed assignments" in teacher.get(ASSIGNMENTS).text
    teacher.post(ASSIGNMENTS, restore=assignment.pk)
    assert (total(klass, learner), Assignment.objects.get().extensions.count()) == ((5, 5), 1)
    assert [str(entry) for entry in Entry.objects.all()[:2]] == [
        "Brought back the assignment “one”",
        "Removed the assignment “one”",
    ]


@pytest.mark.parametrize("scoring", ["best", "last"])
def test_a_regrades_preview_is_the_gradebooks_change(
    klass, teacher, learner, sync, clock, slot, scoring
):
    """By the best answer alone, this learner would have a right one before and after."""
    assign(klass, "one", due_at=clock.now + HOUR, scoring=scoring)
    send(learner, clock, "p", *(["b", "a"] if scoring == "last" else ["a"]))
    clock.now += DAY
    send(learner, clock, "p", "b")
    sync(one=f"{question('p', 2, 'b')}, {question('q', 3)}")
    page = teacher.post("/authoring/courses/c/p/", action="regrade").url
    slot.work()
    preview = text_of(teacher.get(page))
    assert "Learners who lose: 1" in preview
    assert "learner 00042 2 / 5 0 / 5 Loses" in preview
    assert "Loses" not in text_of(teacher.get(f"{page}?never_lower"))
    teacher.post(page, action="apply")
    assert total(klass, learner) == (0, 5)


def test_an_owners_score_by_hand_is_in_the_classs_log(klass, teacher, learner, assignment):
    form = {"email": learner.user.email, "percent": 0, "reason": "Copied"}
    teacher.post("/authoring/courses/c/p/", action="override", **form)
    assert (total(klass, learner), klass.audit_entries.first().reason) == ((0, 5), "Copied")


def test_an_extension_is_told_what_no_longer_matches_the_lesson(
    klass, teacher, learner, assignment, sync, clock
):
    assignment.extensions.create(enrolment=learner.enrolment, due_at=clock.now + 2 * DAY)
    clock.now += DAY
    assert "no longer find all" in sync(one=lesson(p=2, s=3), two=lesson(r=1, q=3))[-1]
    assert "find them in this lesson: About q" in text_of(
        teacher.get(assignment.get_absolute_url())
    )
    assert learner.get("/courses/c/one/").text.count("not part of your assignment") == 1
