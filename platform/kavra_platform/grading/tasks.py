"""The Celery application. Each of a worker's processes has one slot."""

import os
import threading
from typing import Any

from celery import Celery
from celery.signals import (
    setup_logging,
    worker_process_init,
    worker_process_shutdown,
    worker_shutting_down,
)
from django.conf import settings

from ..core import pool
from .slot import Slot

# Celery's Django fix-up would reconnect to the database for each task; a slot minds its own.
app = Celery("kavra", broker=settings.KAVRA_BROKER_URL, fixups=[])
app.conf.update(
    task_default_queue="kavra",
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # Redis sockets have no timeout by default.
    broker_transport_options={"socket_timeout": 3, "socket_connect_timeout": 2, "max_retries": 0},
)

STOP_SECONDS = 15

_slots: list[Slot] = []


@setup_logging.connect
def _keep_djangos_logging(**_: Any) -> None:
    """Celery leaves logging alone when this signal has a receiver."""


@worker_process_init.connect
def _open_slot(**_: Any) -> None:
    pool.open_pool(pool.SLOT_CONNECTIONS)
    # This signal allows four seconds, so the sandbox starts in one of the slot's threads.
    _slots.append(Slot())
    _slots[0].start()


@worker_process_shutdown.connect
def _close_slot(**_: Any) -> None:
    for slot in _slots:
        slot.stop()


@worker_shutting_down.connect
def _bound_the_stop(**_: Any) -> None:
    # A warm shutdown can stall when it comes among many messages. Leases make leaving safe.
    timer = threading.Timer(STOP_SECONDS, os._exit, [0])
    timer.daemon = True
    timer.start()


@app.task(name="kavra.grade_waiting")
def grade_waiting() -> None:
    _slots[0].work(lingering=True)
