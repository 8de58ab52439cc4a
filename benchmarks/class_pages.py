"""The steps of `./run benchmark classes`, each of which step.py runs in a new process."""

import threading
import time
from typing import Any

import psutil
from django.db import connection
from django.test import Client

from kavra_platform.accounts.models import User
from kavra_platform.authoring.bundled import sync_bundled
from kavra_platform.classes.models import Class
from kavra_platform.core.migrate import migrate
from kavra_platform.courses.models import Question
from kavra_platform.submissions.models import Submission

from . import term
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
        # In real use autovacuum does this. SQLite has no such thing, so it is left as it is.
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")
    questions = Question.live.filter(course__slug="transformers")
    return {"submissions": Submission.objects.count(), "questions": questions.count()}


def _teacher() -> Any:
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get(is_teacher=True))
    return client


def _paths() -> dict[str, str]:
    klass = Class.objects.get()
    enrolment, section = klass.enrolments.all()[0], klass.sections.all()[0]
    theirs = Submission.objects.filter(learner=enrolment.user).order_by("pk")
    choice = theirs.filter(version__type="choice")[0].question.slug
    program = theirs.filter(version__type="code", result__score=0)[0].question
    day = theirs[100].received_at.date()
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
    }
    return {name: klass.get_absolute_url() + path for name, path in pages.items()}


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
