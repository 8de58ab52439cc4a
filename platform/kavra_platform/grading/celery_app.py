"""The Celery application, through which the web process wakes workers. worker.py has its task."""

from celery import Celery
from django.conf import settings

GRADE_WAITING = "kavra.grade_waiting"

# Without Celery's Django fix-up, which would reconnect to the database for each task.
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
