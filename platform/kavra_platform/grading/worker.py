"""`kavra worker`."""

import gc
import os
import warnings

from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import import_string

from kavra_grader.question_types import question_types
from kavra_sandbox import Sandbox

from ..core.forking import disable_system_proxy_lookup
from .chores import CHORES


def run_worker() -> int:
    if not settings.KAVRA_BROKER_URL:
        raise ImproperlyConfigured(
            "A worker needs KAVRA_BROKER_URL. Without a broker, `kavra serve` grades by itself."
        )
    disable_system_proxy_lookup()
    # Fails here, with advice, rather than in every process of the pool.
    with Sandbox() as sandbox:
        sandbox.start()
    # Celery's warning against root is about pickle, which this worker does not accept.
    warnings.simplefilter("ignore", SecurityWarning)
    from .tasks import app

    worker = app.Worker(
        hostname=f"kavra-{os.getpid()}@{os.uname().nodename}",
        concurrency=settings.KAVRA_SLOTS,
        pool="prefork",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    # Loaded before the pool forks and then left alone by the collector, so that slots share it.
    question_types()
    for chore in CHORES.values():
        import_string(chore)
    gc.collect()
    gc.freeze()
    worker.start()
    return int(worker.exitcode or 0)
