import pytest
from django.test import Client

from kavra_grader.files.course import load_path
from kavra_platform.accounts.models import User
from kavra_platform.courses.models import Question
from kavra_platform.courses.sync import sync as sync_files
from kavra_platform.courses.sync import sync_bundled
from kavra_platform.grading.slot import Slot
from tests import decoder

BLANK = "{id: q, type: blank, prompt: P, text: ____, answers: [%s]}"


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


def course_files(course="c", drafts=(), **lessons):
    """Each lesson is given as its steps."""
    section = f"{{title: S, level: beginner, lessons: [{', '.join(lessons)}]}}"
    files = {
        "course.yaml": f"{{format: 1, id: {course}, title: C, summary: S, sections: [{section}]}}"
    }
    for name, steps in lessons.items():
        draft = name in drafts
        files[f"{name}.yaml"] = (
            f"{{format: 1, id: {name}, title: T, draft: {draft}, steps: [{steps}]}}"
        )
    return files


@pytest.fixture
def sync(db, tmp_path):
    def sync(author=None, dry_run=False, **course):
        for name, text in course_files(**course).items():
            (tmp_path / name).write_text(text)
        return sync_files(load_path(tmp_path), author=author, dry_run=dry_run)

    return sync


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
