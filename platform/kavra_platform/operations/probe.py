"""Grades a few programs for `kavra doctor`, in this process or on a worker."""

import socket
import time
from typing import Any

from django.db import transaction

from kavra_grader.context import GradingContext
from kavra_grader.question import AuthoringError
from kavra_grader.question_types import load_question
from kavra_sandbox import Sandbox, SandboxError

from ..grading import health, queue
from ..grading.models import Ticket
from .models import Probe

RIGHT = "import numpy as np\nprint(np.arange(4).sum())\n"
WRONG = "print(7)\n"
QUESTION = {"id": "doctor", "type": "code", "prompt": "Add up 0 to 3.", "solution": RIGHT}
EXPECTED = ["correct", "wrong"]
# Each prints what RIGHT does.
WITH_LIBRARY = {
    "scipy": "from scipy.linalg import det\nprint(round(det([[2, 0], [0, 3]])))",
    "pandas": "import pandas as pd\nprint(pd.Series(range(4)).sum())",
    "matplotlib": "import matplotlib.pyplot as plt\nplt.plot([0, 6])\nplt.gcf().canvas.draw()\n"
    "print(int(plt.gca().dataLim.ymax))",
    "sklearn": "from sklearn.linear_model import LinearRegression\n"
    "print(round(LinearRegression().fit([[0], [1]], [0, 2]).predict([[3]])[0]))",
    "torch": "import torch\nx = torch.tensor(3.0, requires_grad=True)\n(x * x).backward()\n"
    "print(int(x.grad))",
}
# Long enough for the heartbeat of a worker that has just started.
NO_WORKER_SECONDS = 3


def _verdict_with(library: str, context: GradingContext) -> str:
    """Returns the verdict of a right program that uses the library, or why there is none."""
    question = load_question(QUESTION | {"solution": "print(6)", "libraries": [library]}, "en")
    try:
        return question.grade(WITH_LIBRARY[library], "en", context).verdict.value
    except (AuthoringError, SandboxError) as error:
        return str(error)


def grade_with(sandbox: Sandbox) -> dict[str, Any]:
    # A fresh context, so that no cached result is used or stored.
    question, context = load_question(QUESTION, "en"), GradingContext(sandbox)
    try:
        verdicts = [question.grade(each, "en", context).verdict.value for each in (RIGHT, WRONG)]
    except AuthoringError:
        # The solution itself fails, for example because numpy is broken.
        verdicts = ["failed"]
    where = {"backend": sandbox.backend, "file_guard": sandbox.file_guard}
    installed = sandbox.installed_libraries() if verdicts == EXPECTED else ()
    libraries = {name: _verdict_with(name, context) for name in installed}
    return {"host": socket.gethostname(), "verdicts": verdicts, "libraries": libraries, **where}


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
