"""`kavra worker`: a Celery worker, each of whose processes has one slot."""

import gc
import os
import threading
import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from celery.signals import (
    setup_logging,
    worker_process_init,
    worker_process_shutdown,
    worker_shutting_down,
)
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from kavra_grader.question_types import question_types
from kavra_sandbox import Sandbox

from ..core import pool
from ..core.forking import disable_system_proxy_lookup
from .celery_app import GRADE_WAITING, app
from .registry import task_classes
from .slot import Slot

SHUTDOWN_SECONDS = 15

_slots: list[Slot] = []


@app.task(name=GRADE_WAITING)
def grade_waiting() -> None:
    _slots[0].work(wait_for_more=True)


@setup_logging.connect
def _keep_djangos_logging(**_: Any) -> None:
    """Celery leaves logging alone when this signal has a receiver."""


@worker_process_init.connect
def _start_slot(**_: Any) -> None:
    pool.open_pool(pool.SLOT_CONNECTIONS)
    # This signal allows four seconds, so the sandbox starts in one of the slot's threads.
    _slots.append(Slot())
    _slots[0].start()


@worker_process_shutdown.connect
def _stop_slot(**_: Any) -> None:
    for slot in _slots:
        slot.stop()


@worker_shutting_down.connect
def _limit_shutdown_time(**_: Any) -> None:
    # A warm shutdown can stall among many messages. Exiting is safe, since leases expire.
    timer = threading.Timer(SHUTDOWN_SECONDS, os._exit, [0])
    timer.daemon = True
    timer.start()


def run_worker() -> int:
    if not settings.KAVRA_BROKER_URL:
        raise ImproperlyConfigured(
            "A worker needs KAVRA_BROKER_URL. Without a broker, `kavra serve` grades by itself."
        )
    disable_system_proxy_lookup()
    # A broken sandbox fails here, with advice, rather than in every process of the pool.
    with Sandbox() as sandbox:
        sandbox.start()
    # Celery's warning against root is about pickle, which this worker does not accept.
    warnings.simplefilter("ignore", SecurityWarning)
    worker = app.Worker(
        hostname=f"kavra-{os.getpid()}@{os.uname().nodename}",
        concurrency=settings.KAVRA_SLOTS,
        pool="prefork",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    # These are loaded and frozen before the pool forks, so that the slots share their memory.
    question_types()
    task_classes()
    gc.collect()
    gc.freeze()
    worker.start()
    return int(worker.exitcode or 0)
