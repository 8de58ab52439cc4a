import pytest
from django.test import Client

from kavra_platform.accounts.models import User
from kavra_platform.courses.models import Question
from kavra_platform.courses.sync import sync_bundled
from kavra_platform.grading.slot import Slot
from tests import decoder


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """Here a test works the slot itself, after the request."""
    monkeypatch.setattr("kavra_platform.submissions.waiting.LONGEST_SECONDS", 0)


@pytest.fixture
def course(db):
    sync_bundled()


@pytest.fixture
def exercise(course):
    return Question.objects.get(slug=decoder.EXERCISE)


@pytest.fixture
def slot(local_sandbox):
    return Slot(local_sandbox)


class Person:
    def __init__(self, name, **fields):
        self.user = User.objects.create_user(f"{name}@example.org", name=name, **fields)
        self.client = Client()
        self.client.force_login(self.user)

    def get(self, path, **headers):
        return self.client.get(path, headers=headers)

    def answer(self, slug, **form):
        question = Question.objects.get(slug=slug)
        path = f"/courses/{question.course.slug}/questions/{slug}/"
        return self.client.post(path, {"version": question.current_id} | form)

    def submit(self, program, **form):
        return self.answer(decoder.EXERCISE, program=program, **form)


@pytest.fixture
def learner(course):
    return Person("learner")


@pytest.fixture
def classmate(course):
    return Person("classmate")


@pytest.fixture
def teacher(course):
    return Person("teacher", is_staff=True)
