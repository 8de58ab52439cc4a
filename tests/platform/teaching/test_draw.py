"""An assignment that draws k of its n questions for each learner."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.classes.models import Assignment
from kavra_platform.courses.models import Question
from kavra_platform.scoring.gradebook import Gradebook
from tests.platform.api.conftest import Caller, failure
from tests.platform.conftest import Person, answered, assign, enrol, text_of

PAGE = "/courses/transformers/decoder/"


def asked_of(person):
    return re.findall(r'<section class="question[^>]*?id="([\w-]+)"', person.get(PAGE).text)


@pytest.fixture
def drawing(klass):
    return assign(klass, draw=4)


def test_each_learner_gets_k_of_equal_worth_out_of_the_same_total(drawing, klass, learner):
    people = [learner, *(enrol(klass, Person(f"p{at}")) for at in range(5))]
    draws = [asked_of(person) for person in people]
    assert ({len(each) for each in draws}, len(set(map(tuple, draws))) > 2) == ({4}, True)
    assert list(Caller(learner).questions()) == draws[0]
    for person, own in zip(people, draws, strict=True):
        answered(person, own[0], 1)
    book = Gradebook(klass)
    mean = sum(worth.points for worth in drawing.assigned_points().values()) / 10
    (figures,) = {(row.earned, row.points) for row in book.rows(klass.enrolments.all())}
    assert figures == (pytest.approx(mean, abs=0.005), book.scheme.points)
    assert book.scheme.points == pytest.approx(4 * mean)


def test_the_others_are_shut_until_it_closes_and_never_count(drawing, klass, learner):
    other = Question.objects.exclude(slug__in=asked_of(learner)).first()
    assert learner.answer(other.slug).status_code == 409
    assert learner.hint(other.slug, 1).status_code == 404
    assert failure(Caller(learner).answer(other.slug, "x")) == (403, "not_open")
    answered(learner, other.slug, 1, timezone.now() - timedelta(days=2))
    Assignment.objects.update(due_at=timezone.now() - timedelta(days=1))
    assert len(asked_of(learner)) == 10
    assert Gradebook(klass).row_of(learner.enrolment).earned is None


def test_a_void_question_changes_no_draw_and_no_learners_total(drawing, klass, learner):
    others = [enrol(klass, Person(f"p{at}")) for at in range(6)]
    before = [asked_of(person) for person in (learner, *others)]
    Question.objects.filter(slug=before[0][0]).update(voided=True)
    assert [asked_of(person) for person in (learner, *others)] == before
    book = Gradebook(klass)
    assert {row.points for row in book.rows(klass.enrolments.all())} == {book.scheme.points}


def test_a_question_added_after_the_opening_takes_nobodys_question_away(klass):
    late = Question.objects.order_by("position")[:5].values_list("pk", flat=True)
    Question.objects.filter(pk__in=list(late)).update(draft=True)
    assignment = assign(klass, draw=3)
    learners = [enrol(klass, Person(f"p{at}")).enrolment for at in range(5)]

    def draws():
        rows = Gradebook(klass).rows(learners)
        return [[item.pk for item, _ in row.grades[0].marks] for row in rows]

    before = draws()
    Question.objects.update(draft=False)
    assignment.sync_questions()
    assert draws() == before


def test_more_than_the_lesson_has_is_refused(klass, teacher):
    form = {"lesson": klass.course.lessons.get().pk, "late_percent": 50, "scoring": "best"}
    reply = teacher.post("/classes/fall/assignments/", assign="", draw=11, **form)
    assert "The lesson has only 10 questions." in text_of(reply)
