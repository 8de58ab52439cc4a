from datetime import UTC, datetime, timedelta

import pytest

from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course
from kavra_platform.scoring.gradebook import Gradebook
from kavra_platform.teaching.new_class import start_class
from tests.platform.conftest import Person, enrol

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
ASSIGNMENTS = "/classes/fall/assignments/"


def question(slug, points=1, key="a"):
    asked = f"id: {slug}, title: About {slug}, type: blank, prompt: P, text: ____"
    return f"{{{asked}, answers: [{key}], points: {points}}}"


def lesson(**points):
    return ", ".join(question(slug, worth) for slug, worth in points.items())


class Clock:
    """It stands still, but for a tick at each reading, so that events keep their order."""

    def __init__(self):
        self.now = datetime(2031, 5, 5, 9, tzinfo=UTC)

    def __call__(self):
        self.now += timedelta(microseconds=1)
        return self.now

    def typed(self, later):
        """As a teacher in a class on UTC types it."""
        return f"{self.now + later:%Y-%m-%dT%H:%M}"


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", clock := Clock())
    return clock


@pytest.fixture
def teacher(db, clock):
    """Owns the course."""
    return Person("teacher", is_teacher=True, is_author=True)


@pytest.fixture
def learner(db, clock):
    return Person("learner")


@pytest.fixture
def klass(sync, teacher, learner):
    """On a private course, whose lesson `one` has the questions p and q, and `two` has r."""
    sync(teacher.user, opened=False, one=lesson(p=2, q=3), two=lesson(r=1))
    made = start_class(Class(name="Fall", course=Course.objects.get()), teacher.user)
    enrol(made, learner, number="00042")
    return made


def total(klass, person):
    row = Gradebook(klass).row_of(person.enrolment)
    return row.earned, row.points


def send(person, clock, slug, *answers):
    """Far enough apart not to be a double click."""
    for answer in answers:
        clock.now += timedelta(seconds=5)
        reply = person.answer(slug, blank=answer, replace="")
    return reply
