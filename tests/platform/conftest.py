import html
import json
import re
import shutil
import tempfile
from datetime import timedelta
from itertools import starmap
from pathlib import Path

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from kavra_grader.files.course import load_path
from kavra_grader.result import GradeResult
from kavra_platform.accounts.models import User
from kavra_platform.authoring.sync import sync as sync_files
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course, Question
from kavra_platform.courses.stored_files import file_of, store_files
from kavra_platform.grading.models import Reference
from kavra_platform.grading.slot import Slot
from kavra_platform.submissions.models import Result, Submission
from kavra_platform.teaching.new_class import start_class
from tests.support import decoder
from tests.support.essays import LESSON as ESSAYS
from tests.support.references import known_references
from tests.support.site import ROOT

QUESTIONS = "/courses/transformers/questions/"
BLANK = "{id: q, type: blank, prompt: P, text: ____, answers: [%s]}"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """Here a test works the slot itself, after the request."""
    monkeypatch.setattr("kavra_platform.answering.waiting.MAX_WAIT_SECONDS", 0)
    # A search for the faulty line takes far longer than grading, so it has tests of its own.
    monkeypatch.setattr("kavra_platform.grading.queue.MAX_OPTIONAL_TICKETS", 0)


@pytest.fixture(scope="session")
def decoder_course(tmp_path_factory):
    """The bundled course with its decoder lesson alone, which is ten questions of all six types."""
    folder = tmp_path_factory.mktemp("decoder")
    shutil.copy(ROOT / "lessons/transformers/decoder.yaml", folder)
    (folder / "course.yaml").write_text(course_files("transformers", decoder="")["course.yaml"])
    return load_path(folder)


@pytest.fixture
def course(db, decoder_course):
    """Open to everyone, as the bundled one is. Its main exercise has been graded before."""
    sync_files(decoder_course)
    Reference.objects.bulk_create(starmap(Reference, known_references().items()))
    Course.objects.update(private=False)
    return Course.objects.get()


@pytest.fixture
def exercise(course):
    return Question.objects.get(slug=decoder.EXERCISE)


@pytest.fixture
def slot(local_sandbox, monkeypatch):
    """One call of `work` empties the queue, however slow the machine is."""
    monkeypatch.setattr("kavra_platform.grading.slot.BATCH_SECONDS", 600)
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
    def sync(author=None, dry_run=False, opened=True, **course):
        for name, text in course_files(**course).items():
            (tmp_path / name).write_text(text)
        known = list(Course.objects.values_list("pk", flat=True))
        changes = sync_files(load_path(tmp_path), author=author, dry_run=dry_run)
        if opened and Course.objects.count() > len(known):
            Course.objects.exclude(pk__in=known).update(private=False)
        return changes

    return sync


class Person:
    def __init__(self, name, **fields):
        self.user = User.objects.create_user(f"{name}@example.org", name=name, **fields)
        self.client = Client()
        self.client.force_login(self.user)

    def get(self, path, **headers):
        return self.client.get(path, headers=headers)

    def post(self, path, **form):
        return self.client.post(path, form)

    def answer(self, slug, then="", **form):
        question = Question.objects.get(slug=slug)
        path = f"/courses/{question.course.slug}/questions/{slug}/{then}"
        return self.client.post(path, {"version": question.current_id} | form)

    def hint(self, slug, number):
        return self.answer(slug, "hint/", number=number)

    def submit(self, program, **form):
        return self.answer(decoder.EXERCISE, program=program, **form)


@pytest.fixture
def learner(course):
    return Person("learner")


@pytest.fixture
def classmate(course):
    return Person("classmate")


class Guest(Person):
    def __init__(self):
        self.client = Client()


@pytest.fixture
def teacher(course):
    return Person("teacher", is_teacher=True)


@pytest.fixture
def admin(course):
    return Person("admin", is_staff=True, is_superuser=True)


def enrol(klass, person, **fields):
    """Gives the person back, with their `place`."""
    user = person.user
    person.enrolment = klass.enrolments.create(
        user=user, name=user.name, email=user.email, **fields
    )
    return person


@pytest.fixture
def klass(course, teacher, learner):
    """Taught by `teacher`, with `learner` in it and nothing assigned."""
    made = start_class(Class(name="Fall", course=course, time_zone="Europe/Istanbul"), teacher.user)
    enrol(made, learner, number="00042")
    return made


@pytest.fixture
def assistant(klass):
    person = Person("assistant")
    klass.staff.create(user=person.user, role="assistant")
    return person


def assign(klass, lesson="decoder", **terms):
    return klass.assignments.create(lesson=klass.course.lessons.get(slug=lesson), **terms)


def add_lesson(text):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "lesson.yaml")).write_text(text)
        sync_files(load_path(path), into="transformers")


@pytest.fixture
def essays(klass):
    """An open assignment: a written question of 5 points, and a program of 6 with 2 by hand."""
    add_lesson(ESSAYS)
    return assign(klass, "essays", due_at=timezone.now() + timedelta(days=1))


@transaction.atomic
def give_a_file(slug, name):
    """Gives a published exercise a new version that has one public file."""
    question, file = Question.objects.get(slug=slug), file_of(name, b"1,2\n")
    info = {"name": name, "sha256": file.sha256, "size": file.size, "private": False}
    old = question.version
    source = json.dumps(json.loads(old.source) | {"files": [name], "_files": [info]})
    question.current = question.versions.create(
        type=old.type, language=old.language, source=source, points=old.points
    )
    question.current.files.set(store_files([file]))
    question.save()


def answered(person, slug, score, at=None, mistake="", **fields):
    """Stores a graded answer as of some time, without grading anything."""
    question = Question.objects.get(slug=slug)
    defaults = {"mode": "submit", "answer": question.version.spec.right_answer(), "language": "en"}
    submission = Submission.objects.create(
        learner=person.user,
        question=question,
        version=question.version,
        received_at=at or timezone.now(),
        **defaults | fields,
    )
    Result.record(submission, GradeResult.scored(score, mistake=mistake or None))
    return submission


def accept(person, preview):
    """Presses the button on a page that asks to check a change."""
    fields = re.findall(
        r'<(?:input type="hidden"|button class="primary") name="(.*?)" value="(.*?)"', preview.text
    )
    assert "accepted" in dict(fields), text_of(preview)
    form = {name: [html.unescape(v) for n, v in fields if n == name] for name, _ in fields}
    return person.post(preview.wsgi_request.path, **form)


def queries(person, path):
    with CaptureQueriesContext(connection) as captured:
        assert person.get(path).status_code == 200
    return len(captured)


def text_of(response):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())
