from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from kavra_platform.accounts.models import User
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course
from kavra_platform.teaching.new_class import start_class
from tests.platform.conftest import Person, answered, enrol

CHOICE = """{id: pick, type: choice, prompt: Which, hints: [One, Two], options: [
    {id: a, text: Apple, correct: true}, {id: b, text: Pear}, {id: c, text: Plum}]}"""
BLANKS = [f"{{id: q{n}, type: blank, prompt: P, text: ____, answers: [1]}}" for n in range(1, 5)]


@pytest.fixture
def course(sync):
    """Lesson `one` has q1 to q3, and lesson `two` has q4 and `pick`."""
    sync(one=", ".join(BLANKS[:3]), two=f"{BLANKS[3]}, {CHOICE}")
    return Course.objects.get()


@pytest.fixture
def klass(course, teacher):
    return start_class(Class(name="Fall", course=course, time_zone="Europe/Istanbul"), teacher.user)


@pytest.fixture
def pupil(klass):
    """Enrols someone who never signs in, which is quicker."""

    def pupil(name, **details):
        user = User.objects.create(email=f"{name}@example.org", name=name)
        return enrol(klass, SimpleNamespace(user=user), **details)

    return pupil


@pytest.fixture
def learner(klass):
    return enrol(klass, Person("learner"))


def march(day, hour=12, minute=0):
    return datetime(2025, 3, day, hour, minute, tzinfo=ZoneInfo("Europe/Istanbul"))


def tries(person, slug, *scores, **fields):
    return [answered(person, slug, score, **fields) for score in scores]
