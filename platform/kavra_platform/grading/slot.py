"""One sandbox at work on the queue: the same in a Celery process and in the server's threads."""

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
from . import bell, health, preemption, queue
from .chores import chore_for
from .references import StoredReferences
from .signals import save_counters

logger = logging.getLogger(__name__)

TICK_SECONDS = 2
PROBE_SECONDS = 10
SHIFT_SECONDS = 5
RING_AGAIN_AFTER = timedelta(seconds=1)
# After this an idle slot stops waiting for the broker to say what the database already shows.
PATIENCE = timedelta(seconds=15)


class Slot:
    def __init__(self, sandbox: Sandbox | None = None) -> None:
        self._id = uuid.uuid4()
        self._context = GradingContext(sandbox or Sandbox(), StoredReferences())
        self._working = threading.Lock()
        self._stopping = threading.Event()
        self._claim: queue.Claim | None = None
        self._reserve = preemption.Reserve()
        self._proved_at: float | None = None
        self._complaint = ""
        # What waited for this slot to start has not waited for the broker.
        self._patient_until = time.monotonic() + PATIENCE.total_seconds()

    def start(self) -> None:
        for duty in (self._keep_lease, self._look_for_work):
            threading.Thread(target=self._repeat, args=[duty], daemon=True).start()

    def take_no_more(self) -> None:
        self._stopping.set()

    def hand_back(self, *, after: float) -> None:
        """Gives up the chore in hand, unless it ends within that many seconds."""
        if self._working.acquire(timeout=after):
            self._working.release()
            return
        # Without a database, the lease's end does the same.
        with suppress(DatabaseError):
            if claim := self._claim:
                queue.hand_back(claim)
        pool.release()
        self._context.sandbox.interrupt()

    def stop(self) -> None:
        self._stopping.set()
        with self._working:
            self._context.sandbox.close()
        save_counters.send(Slot)
        pool.release()

    def work(self, *, lingering: bool = False) -> None:
        """Grades what is waiting, for a short shift, so that a worker can always stop soon.

        `lingering` has it wait a moment for more, when the queue is empty.
        """
        with self._working:
            try:
                self._work_shift(lingering)
            except DatabaseError:
                # The connection may only have died with an earlier database process.
                connection.close()
                self._work_shift(lingering)
            finally:
                pool.release()

    def _work_shift(self, lingering: bool = False) -> None:
        ends = time.monotonic() + SHIFT_SECONDS
        while not self._stopping.is_set() and self._sandbox_works():
            if not (claim := queue.claim_next(before_turn=self._reserve.before_turn)):
                pool.release()
                if lingering and time.monotonic() < ends and bell.linger():
                    continue
                return
            self._claim = claim
            try:
                with logs.log_subject(claim):
                    self._do(claim)
            except DatabaseError as error:
                if find_outage(error):
                    # On a full disk a claim may still be stored where a result cannot.
                    queue.hand_back(claim)
                raise
            finally:
                self._claim = None
                self._reserve.renew()
            if time.monotonic() > ends:
                bell.ring()
                return

    def _sandbox_works(self) -> bool:
        """A slot claims nothing without a sandbox, so an outage uses up nobody's tries."""
        if self._proved_at is None or time.monotonic() > self._proved_at + PROBE_SECONDS:
            pool.release()
            try:
                self._context.sandbox.run(Job(""))
            except SandboxError as error:
                if str(error) != self._complaint:
                    logger.error("%s", error)
                self._proved_at, self._complaint = None, str(error)
                return False
            self._proved_at, self._complaint = time.monotonic(), ""
        return True

    def _do(self, claim: queue.Claim) -> None:
        chore = chore_for(claim.kind, claim.subject)
        self._context.short_timeout = chore.hasty and not claim.runs_long
        try:
            # The thread that renews the lease needs the same connection.
            with pool.released_between_queries(), preemption.allowed(claim, self._context.sandbox):
                chore.do(self._context)
            self._proved_at = time.monotonic()
        except ShortTimeoutExpired:
            queue.set_aside(claim)
            return
        except Cancelled:
            queue.hand_back(claim)
            self._reserve.begin(claim)
            return
        except SandboxError as error:
            if self._stopping.is_set():
                queue.hand_back(claim)
                return
            logger.error("%s lost its sandbox: %s", claim, error)
            self._proved_at = None
            queue.give_back(claim, after=timedelta(seconds=1))
            return
        except DatabaseError:
            raise
        except Exception as error:
            known = isinstance(error, AuthoringError | ObjectDoesNotExist)
            logger.error("%s cannot be done: %s", claim, error, exc_info=not known)
        queue.finish(claim, chore)

    def _repeat(self, duty: Callable[[], None]) -> None:
        while not self._stopping.is_set():
            try:
                duty()
            except Exception as error:
                trace = not isinstance(error, DatabaseError)
                logger.warning("A slot will try again: %s", error, exc_info=trace)
                connection.close()
                self._stopping.wait(TICK_SECONDS)
        connection.close()

    def _keep_lease(self) -> None:
        if claim := self._claim:
            queue.renew(claim)
        health.report(self._id, ready=self._proved_at is not None)
        queue.sweep()
        save_counters.send(Slot)
        self._pause(TICK_SECONDS if self._proved_at else 0.2 + bool(self._complaint))

    def _look_for_work(self) -> None:
        if not settings.KAVRA_BROKER_URL:
            self.work()
            bell.wait(TICK_SECONDS)
            return
        if self._working.acquire(blocking=False):
            try:
                ready = not self._stopping.is_set() and self._sandbox_works()
            finally:
                self._working.release()
            if ready and queue.any_overdue():
                if time.monotonic() > self._patient_until and queue.claimable(PATIENCE).exists():
                    logger.warning("No word from the broker; grading what has waited")
                    self.work()
                elif queue.claimable(RING_AGAIN_AFTER).exists():
                    bell.ring()
        self._pause(TICK_SECONDS)

    def _pause(self, seconds: float) -> None:
        pool.release()
        self._stopping.wait(seconds)
