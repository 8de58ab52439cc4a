"""Splits the machine's CPU time between the parts of the stack."""

from collections import Counter
from typing import Any

import psutil


def cpu_seconds(site: Any, worker: Any) -> Counter[str]:
    """Returns each part's CPU time so far. Whatever is not accounted for counts as the sandbox."""
    own = psutil.Process().children(recursive=True)
    celery = worker.family()[0]
    parts = {
        "web": site.web.family(),
        "Celery and the grader": [celery, *celery.children()],
        "PostgreSQL and Redis": [p for p in own if _name(p) in ("postgres", "redis-server")],
        "the client": [psutil.Process()],
    }
    spent: Counter[str] = Counter()
    for part, processes in parts.items():
        # A database process that has ended is counted with its parent.
        fields = 4 if part.startswith("PostgreSQL") else 2
        spent[part] = sum(sum(process.cpu_times()[:fields]) for process in processes)
    machine = psutil.cpu_times()
    spent["the sandbox"] = sum(machine) - machine.idle - machine.iowait - spent.total()
    return spent


def _name(process: psutil.Process) -> str:
    try:
        return str(process.name())
    except psutil.NoSuchProcess:
        return ""
