import itertools
import json
import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from kavra_platform.classes.models import Assignment, Extension, Sitting, SittingEvent
from kavra_platform.courses.models import Lesson, Question
from kavra_platform.exams.collection import enqueue_ended_sittings
from kavra_platform.scoring.gradebook import Gradebook
from kavra_platform.study.models import Draft, EarlierDraft
from kavra_platform.submissions.models import Result, Submission
from tests.platform.conftest import add_lesson, assign
from tests.support import midterm

EDITS = itertools.count(1)


def set_exam(klass, **terms):
    """An hour's exam, in a window of two hours that has just opened."""
    add_lesson(midterm.LESSON)
    Lesson.objects.filter(slug="midterm").update(private=True)
    opens_at = timezone.now() - timedelta(minutes=1)
    window = {"opens_at": opens_at, "due_at": opens_at + timedelta(hours=2), "duration": 60}
    return assign(klass, "midterm", **window | terms)


@pytest.fixture
def exam(klass):
    return set_exam(klass)


def wait(**delta):
    """Lets time pass, by moving all stored times back."""
    for model, fields in {
        Assignment: "opens_at due_at scores_at keys_at",
        Extension: "opens_at due_at",
        Sitting: "started_at ends_at last_seen_at",
        SittingEvent: "at",
        Draft: "saved_at",
        EarlierDraft: "saved_at",
        Submission: "received_at",
        Result: "received_at",
    }.items():
        model.objects.update(**{name: F(name) - timedelta(**delta) for name in fields.split()})


def grade_ended(slot):
    enqueue_ended_sittings()
    slot.work()


class Candidate:
    """Does what the exam's page does."""

    def __init__(self, person, exam):
        self.person, self.exam, self.url = person, exam, f"/exams/{exam.pk}/"

    def page(self):
        return self.person.get(self.url)

    def start(self, **form):
        return self.person.client.post(self.url, {"start": ""} | form, follow=True)

    def hand_in(self):
        return self.person.client.post(self.url, {"hand_in": ""}, follow=True)

    def type(self, slug, writer="tab", **typed):
        typed = {
            name: value if isinstance(value, list) else [value] for name, value in typed.items()
        }
        form = {"typed": json.dumps(typed), "writer": writer, "edit": next(EDITS)}
        return self.person.post(f"{self.url}questions/{slug}/draft/", **form)

    def press(self, slug, slot=None, **form):
        version = Question.objects.get(slug=slug).current_id
        reply = self.person.post(f"{self.url}questions/{slug}/", version=version, **form)
        if slot and reply.status_code == 202:
            slot.work()
            return self.person.get(re.search('data-poll="(.*?)"', reply.text)[1])
        return reply

    def seconds_left(self):
        return self.person.post(f"{self.url}clock/").json()["seconds"]

    def scores(self):
        row = Gradebook(self.exam.klass, only=[self.exam.pk]).row_of(self.person.enrolment)
        return {item.slug: mark.score for item, mark in row.grades[0].marks if mark}


@pytest.fixture
def candidate(learner, exam):
    return Candidate(learner, exam)
