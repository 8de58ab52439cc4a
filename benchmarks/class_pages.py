"""The steps of `./run benchmark classes`, each of which step.py runs in a new process."""

import threading
import time
from typing import Any

import psutil
from django.db import connection
from django.test import Client

from kavra_platform.accounts.models import User
from kavra_platform.authoring.bundled import sync_bundled
from kavra_platform.classes.models import AssignmentQuestion, Class
from kavra_platform.core.migrate import migrate
from kavra_platform.courses.models import Question
from kavra_platform.marking.answers import QuestionAnswers
from kavra_platform.marking.views.loading import address
from kavra_platform.submissions.models import Submission

from . import by_hand, term
from .step import serve_timings


def fill(learners: str) -> dict[str, int]:
    migrate()
    sync_bundled()
    with connection.cursor() as cursor:
        # These settings last only for the filling, which they make much faster.
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA journal_mode=MEMORY")
            cursor.execute("PRAGMA cache_size=-500000")
            cursor.execute("PRAGMA synchronous=OFF")
        else:
            cursor.execute("SET session_replication_role=replica")
        term.fill(int(learners))
        by_hand.fill(Class.objects.get(), User.objects.get(is_teacher=True))
        # In real use autovacuum does this. SQLite has no such thing, so it is left as it is.
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")
    questions = Question.live.filter(course__slug="transformers")
    submissions = Submission.objects.filter(question__in=questions)
    return {"submissions": submissions.count(), "questions": questions.count()}


def _teacher() -> Any:
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get(is_teacher=True))
    return client


def _marking_paths() -> dict[str, str]:
    asked = AssignmentQuestion.objects.get(question__slug=by_hand.WRITTEN)
    answer = Submission.objects.filter(question=asked.question).earliest("pk")
    return {
        "Marking": f"{asked.assignment.klass.get_absolute_url()}marking/",
        "Marking, a question's answers": address(asked),
        "Marking, one answer": address(asked, answer.pk),
    }


def _paths() -> dict[str, str]:
    klass = Class.objects.get(slug="term")
    enrolment, section = klass.enrolments.all()[0], klass.sections.all()[0]
    theirs = Submission.objects.filter(learner=enrolment.user).order_by("pk")
    choice = theirs.filter(version__type="choice")[0].question.slug
    program = theirs.filter(version__type="code", result__score=0)[0].question
    day = theirs[100].received_at.date()
    assignment = klass.assignments.get(lesson=program.lesson)
    programs = f"marking/{assignment.pk}/{program.slug}/"
    counted = QuestionAnswers(assignment, program).all[0].submission
    pages = {
        "Overview": "",
        "Overview, filtered": f"?section={section.pk}&since={day}",
        "Stuck now": "stuck/",
        "Questions": "questions/",
        "A choice question": f"questions/{choice}/",
        "An exercise": f"questions/{program.slug}/",
        "Misconceptions": "misconceptions/",
        "A learner": f"learners/{enrolment.pk}/",
        "A submission": f"submissions/{theirs.filter(question=program)[1].pk}/",
        "Gradebook": "gradebook/",
        "Gradebook, sorted by final grade": "gradebook/?sort=-final",
        "A learner's total": f"gradebook/{enrolment.pk}/",
        "Weights and columns": "gradebook/final/",
        "A column's scores": f"gradebook/columns/{klass.columns.all()[0].pk}/",
        "The end of the term": "gradebook/term/",
        "An assignment's distribution": f"assignments/{assignment.pk}/",
        "Inbox": "inbox/",
        "A thread": f"inbox/{klass.threads.earliest('pk').pk}/",
        "Groups of programs": programs,
        "Commenting on a program": f"{programs}{counted}/",
    }
    paths = {name: klass.get_absolute_url() + path for name, path in pages.items()}
    return paths | _marking_paths()


def pages() -> None:
    serve_timings(_teacher(), _paths())


def export(layout: str, form: str) -> dict[str, float]:
    """Downloads one export. `before` and `peak` in the result are the resident memory."""
    client, own, done = _teacher(), psutil.Process(), threading.Event()
    path = "/classes/term/gradebook/export/"
    client.get(path)
    memory = [own.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.02):
            memory.append(own.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    response = client.get(path, {"layout": layout, "format": form})
    size = sum(map(len, response.streaming_content))
    seconds = time.perf_counter() - start
    done.set()
    peak = max(*memory, own.memory_info().rss)
    return {"seconds": seconds, "before": memory[0], "peak": peak, "bytes": size}
