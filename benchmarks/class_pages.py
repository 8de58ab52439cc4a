"""One step of `./run benchmark classes`, in a process of its own. It prints JSON."""

import json
import statistics
import sys
import threading
import time
from typing import Any

import django
import psutil

ROUNDS = 5


def fill(learners: str) -> dict[str, int]:
    from django.db import connection

    from kavra_platform.courses.bundled import sync_bundled
    from kavra_platform.courses.models import Question
    from kavra_platform.server import migrate
    from kavra_platform.submissions.models import Submission

    from . import term

    migrate()
    sync_bundled()
    with connection.cursor() as cursor:
        # Only while filling, which would otherwise write everything twice.
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA journal_mode=MEMORY")
            cursor.execute("PRAGMA cache_size=-500000")
            cursor.execute("PRAGMA synchronous=OFF")
        else:
            cursor.execute("SET session_replication_role=replica")
        term.fill(int(learners))
        # What autovacuum does by itself in a term. Nothing does it for SQLite.
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")
    return {"submissions": Submission.objects.count(), "questions": Question.live.count()}


def _teacher() -> Any:
    from django.test import Client

    from kavra_platform.accounts.models import User

    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get(is_teacher=True))
    return client


def _paths() -> dict[str, str]:
    from kavra_platform.classes.models import Class
    from kavra_platform.submissions.models import Submission

    klass = Class.objects.get()
    place, section = klass.enrolments.all()[0], klass.sections.all()[0]
    theirs = Submission.objects.filter(learner=place.user).order_by("pk")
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
        "A learner": f"learners/{place.pk}/",
        "A submission": f"submissions/{theirs.filter(question=program)[1].pk}/",
        "Gradebook": "gradebook/",
    }
    return {name: klass.get_absolute_url() + path for name, path in pages.items()}


def pages() -> dict[str, dict[str, float]]:
    """The pages take turns. The first round warms up, and counts queries."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    client, paths = _teacher(), _paths()
    processes = [psutil.Process()]
    if connection.vendor == "postgresql":
        processes.append(psutil.Process(connection.connection.info.backend_pid))

    def timed(path: str) -> tuple[float, float]:
        start, cpu = time.perf_counter(), sum(sum(p.cpu_times()[:2]) for p in processes)
        if (status := client.get(path).status_code) != 200:
            raise RuntimeError(f"{path} answered {status}")
        return time.perf_counter() - start, sum(sum(p.cpu_times()[:2]) for p in processes) - cpu

    figures: dict[str, dict[str, float]] = {}
    for name, path in paths.items():
        with CaptureQueriesContext(connection) as queries:
            timed(path)
        figures[name] = {"queries": len(queries)}
    rounds = [{name: timed(path) for name, path in paths.items()} for _ in range(ROUNDS)]
    for name in paths:
        seconds, cpu = map(statistics.median, zip(*(each[name] for each in rounds), strict=True))
        figures[name] |= {"seconds": seconds, "cpu": cpu}
    return figures


def export(layout: str, form: str) -> dict[str, float]:
    """`before` and `peak` are the process's resident memory."""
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


if __name__ == "__main__":
    django.setup()
    step: Any = {"fill": fill, "pages": pages, "export": export}[sys.argv[1]]
    print(json.dumps(step(*sys.argv[2:])))
