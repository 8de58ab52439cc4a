"""A slot is one sandbox that works through the queue, in a Celery process or the web process."""

import logging
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import Error as DatabaseError
from django.db import connection

from kavra_grader.context import GradingContext, ShortTimeoutExpired
from kavra_grader.question import AuthoringError
from kavra_sandbox import Cancelled, Job, Sandbox, SandboxError

from ..core import logs, pool
from ..core.outages import find_outage
from . import health, preemption, queue, wakeup
from .references import StoredReferences
from .registry import task_for
from .signals import enqueue_due_work, save_counters, send_outboxes
from .warming import Warmer

logger = logging.getLogger(__name__)

TICK_SECONDS = 2
SANDBOX_CHECK_SECONDS = 10
BATCH_SECONDS = 5
NOTIFY_AGAIN_AFTER = timedelta(seconds=1)
# When a ticket has waited this long, an idle slot claims it without a message from the broker.
BROKER_TIMEOUT = timedelta(seconds=15)


def slot_sandbox() -> Sandbox:
    """Returns a sandbox with one slot's share of the worker's memory for libraries."""
    return Sandbox(library_mb=settings.KAVRA_LIBRARY_MB // settings.KAVRA_SLOTS)


class Slot:
    def __init__(self, sandbox: Sandbox | None = None) -> None:
        self._id = uuid.uuid4()
        sandbox = sandbox or slot_sandbox()
        self._context = GradingContext(sandbox, StoredReferences())
        self._warmer = Warmer(sandbox)
        self._working = threading.Lock()
        self._stopping = threading.Event()
        self._claim: queue.Claim | None = None
        self._reservation = preemption.Reservation()
        self._sandbox_worked_at: float | None = None
        self._sandbox_error = ""
        # Tickets from before this slot started say nothing about the broker.
        self._trust_broker_until = time.monotonic() + BROKER_TIMEOUT.total_seconds()

    def start(self) -> None:
        for step in (self._heartbeat, self._poll, self._send):
            threading.Thread(target=self._repeat, args=[step], daemon=True).start()

    def stop_claiming(self) -> None:
        self._stopping.set()

    def release_claim(self, *, after: float) -> None:
        """Puts the running task back in the queue, unless it ends within that many seconds."""
        if self._working.acquire(timeout=after):
            self._working.release()
            return
        # If the database is down, the lease expires instead.
        with suppress(DatabaseError):
            if claim := self._claim:
                queue.release(claim)
        pool.release()
        self._context.sandbox.interrupt()

    def stop(self) -> None:
        self._stopping.set()
        with self._working:
            self._context.sandbox.close()
        save_counters.send(Slot)
        pool.release()

    def work(self, *, wait_for_more: bool = False) -> None:
        """Runs waiting tasks for a few seconds at most, so that a worker can always stop soon.

        With `wait_for_more`, it waits a moment for a new ticket when the queue is empty.
        """
        with self._working:
            try:
                self._run_batch(wait_for_more)
            except DatabaseError:
                # The connection may date from before a restart of the database.
                connection.close()
                self._run_batch(wait_for_more)
            finally:
                pool.release()

    def _run_batch(self, wait_for_more: bool) -> None:
        deadline = time.monotonic() + BATCH_SECONDS
        while not self._stopping.is_set() and self._sandbox_works():
            if not (claim := queue.claim_next(before_turn=self._reservation.before_turn)):
                pool.release()
                if wait_for_more and time.monotonic() < deadline and wakeup.wait_on_broker():
                    continue
                return
            self._claim = claim
            try:
                with logs.log_subject(claim):
                    self._run_task(claim)
            except DatabaseError as error:
                if find_outage(error):
                    # A full disk may have room for this update, though not for a result.
                    queue.release(claim)
                raise
            finally:
                self._claim = None
            self._reservation.renew()
            if time.monotonic() > deadline:
                wakeup.notify_workers()
                return

    def _sandbox_works(self) -> bool:
        """Tests the sandbox now and then. A broken slot claims nothing, so it uses up no tries."""
        worked_at = self._sandbox_worked_at
        if worked_at is None or time.monotonic() > worked_at + SANDBOX_CHECK_SECONDS:
            pool.release()
            try:
                self._context.sandbox.run(Job(""))
            except SandboxError as error:
                if str(error) != self._sandbox_error:
                    logger.error("%s", error)
                self._sandbox_worked_at, self._sandbox_error = None, str(error)
                return False
            self._sandbox_worked_at, self._sandbox_error = time.monotonic(), ""
        return True

    def _run_task(self, claim: queue.Claim) -> None:
        task = task_for(claim.kind, claim.subject)
        self._context.short_timeout = task.short_timeout and not claim.runs_long
        try:
            # The thread that renews the lease needs the same connection.
            watched = preemption.watch(claim, self._context.sandbox, optional=task.optional)
            with pool.released_between_queries(), watched:
                task.run(self._context)
            self._sandbox_worked_at = time.monotonic()
        except ShortTimeoutExpired:
            queue.defer_slow(claim)
            return
        except Cancelled:
            queue.release(claim)
            if not task.optional:
                self._reservation.begin(claim)
            return
        except SandboxError as error:
            if self._stopping.is_set():
                queue.release(claim)
                return
            logger.error("%s lost its sandbox: %s", claim, error)
            self._sandbox_worked_at = None
            queue.retry(claim, after=timedelta(seconds=1))
            return
        except DatabaseError:
            raise
        except Exception as error:
            known = isinstance(error, AuthoringError | ObjectDoesNotExist)
            logger.error("%s cannot be done: %s", claim, error, exc_info=not known)
        queue.finish(claim, task)

    def _repeat(self, step: Callable[[], None]) -> None:
        while not self._stopping.is_set():
            try:
                step()
            except Exception as error:
                trace = not isinstance(error, DatabaseError)
                logger.warning("A slot will try again: %s", error, exc_info=trace)
                connection.close()
                self._stopping.wait(TICK_SECONDS)
        connection.close()

    def _heartbeat(self) -> None:
        if claim := self._claim:
            queue.renew(claim)
        health.report(self._id, ready=self._sandbox_worked_at is not None)
        queue.sweep()
        enqueue_due_work.send(Slot)
        if self._sandbox_worked_at and not self._stopping.is_set():
            self._warmer.tick()
        save_counters.send(Slot)
        # While the sandbox starts, ticks are short, so that the slot is soon reported as ready.
        self._pause(TICK_SECONDS if self._sandbox_worked_at else 0.2 + bool(self._sandbox_error))

    def _send(self) -> None:
        self._pause(TICK_SECONDS)
        for _receiver, outcome in send_outboxes.send_robust(Slot, stopping=self._stopping):
            if isinstance(outcome, DatabaseError):
                raise outcome

    def _poll(self) -> None:
        """Without a broker, this does the slot's work. With one, it makes up for lost messages."""
        if not settings.KAVRA_BROKER_URL:
            self.work()
            wakeup.wait_in_process(TICK_SECONDS)
            return
        if self._working.acquire(blocking=False):
            try:
                ready = not self._stopping.is_set() and self._sandbox_works()
            finally:
                self._working.release()
            if ready and queue.any_due():
                is_new = time.monotonic() < self._trust_broker_until
                if not is_new and queue.claimable(BROKER_TIMEOUT).exists():
                    logger.warning("No word from the broker; grading what has waited")
                    self.work()
                elif queue.claimable(NOTIFY_AGAIN_AFTER).exists():
                    wakeup.notify_workers()
        self._pause(TICK_SECONDS)

    def _pause(self, seconds: float) -> None:
        pool.release()
        self._stopping.wait(seconds)
