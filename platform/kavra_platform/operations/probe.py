"""Grades one right and one wrong program for `kavra doctor`, in this process or on a worker."""

import socket
import time
from typing import Any

from django.db import transaction

from kavra_grader.context import GradingContext
from kavra_grader.question import AuthoringError
from kavra_grader.question_types import load_question
from kavra_sandbox import Sandbox

from ..grading import health, queue
from ..grading.models import Ticket
from .models import Probe

RIGHT = "import numpy as np\nprint(np.arange(4).sum())\n"
WRONG = "print(7)\n"
QUESTION = {"id": "doctor", "type": "code", "prompt": "Add up 0 to 3.", "solution": RIGHT}
EXPECTED = ["correct", "wrong"]
# Long enough for the heartbeat of a worker that has just started.
NO_WORKER_SECONDS = 3


def grade_with(sandbox: Sandbox) -> dict[str, Any]:
    # A fresh context, so that no cached result is used or stored.
    question, context = load_question(QUESTION, "en"), GradingContext(sandbox)
    try:
        verdicts = [question.grade(each, "en", context).verdict.value for each in (RIGHT, WRONG)]
    except AuthoringError:
        # The solution itself fails, for example because numpy is broken.
        verdicts = ["failed"]
    where = {"backend": sandbox.backend, "file_guard": sandbox.file_guard}
    return {"host": socket.gethostname(), "verdicts": verdicts, **where}


def ask_a_worker(seconds: int) -> dict[str, Any] | None:
    """Queues a probe and waits for the reply.

    Returns None on timeout, or early if no worker is ready.
    """
    with transaction.atomic():
        probe = Probe.objects.create()
        queue.enqueue("probe", probe.pk, None)
    try:
        began = time.monotonic()
        while probe.reply is None and (waited := time.monotonic() - began) < seconds:
            if waited > NO_WORKER_SECONDS and not health.ready_slots().exists():
                break
            time.sleep(0.1)
            probe.refresh_from_db()
        reply: dict[str, Any] | None = probe.reply
        return reply
    finally:
        Ticket.objects.filter(kind="probe", subject=probe.pk).delete()
        probe.delete()
