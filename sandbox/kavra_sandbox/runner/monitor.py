"""Sends a child its job, collects its output and enforces its limits, inside the supervisor."""

import os
import select
import signal
import socket
import struct
import sys
import time
from contextlib import suppress

from .protocol import (
    CANCELLED,
    CONFINED,
    FINISHED,
    LOW_PRIORITY_NICE,
    MAX_OUTPUT_BYTES,
    MAX_REPORT_BYTES,
    REPORT_LIMIT,
    STARVED,
    STATELESS,
    WALL_FACTOR,
)
from .usage import Usage, sample_interval

PID = struct.Struct("i")
# The start of siginfo_t as waitid fills it in: si_code and si_status.
ENDING = struct.Struct("8xi12xi")
PIPE_BYTES = 1 << 16
# The pause before a sample, so that a program cannot time the sample by writing to a pipe.
PAUSE_SECONDS = 0.001


def receive_from(zygote: socket.socket) -> bytes:
    return zygote.recv(128) or sys.exit("the zygote has gone")


class ChildMonitor:
    def __init__(self, zygote: socket.socket, running: int) -> None:
        """Asks the zygote for a new child, and to report when the `running` child ends."""
        theirs, self._job = os.pipe()
        pipes = [os.pipe() for _ in range(4)]
        self._stderr, self._report = pipes[1][0], pipes[3][0]
        self._received = {ours: bytearray() for ours, _ in pipes}
        descriptors = [theirs, *(end for _, end in pipes)]
        for descriptor in descriptors:
            # Or the child could open its other end through /proc, and leave us blocked on a read.
            os.fchmod(descriptor, 0)
        socket.send_fds(zygote, [PID.pack(running)], descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        os.set_blocking(self._job, False)
        self._zygote = zygote
        self._awaited = {*self._received, zygote.fileno()}
        self._poller = select.poll()
        for descriptor in (*self._awaited, 0):
            self._poller.register(descriptor, select.POLLIN)
        self._unsent = memoryview(b"")
        self._pipe_was_full = self._cancelled = False
        self._status = self.pid = self.spare_pid = 0
        self.ending: tuple[int, int] | None = None

    def wait_until_confined(self, statuses: socket.socket) -> None:
        if os.read(self._report, len(CONFINED)) != CONFINED:
            sys.exit(f"a child could not confine itself: {os.read(self._stderr, 4000).decode()}")
        (self._status,) = socket.recv_fds(statuses, 1, 1)[1]

    def start(self, job: bytes) -> None:
        for stream in self._received.values():
            stream.clear()
        self.usage = Usage(self.pid, self._status)
        self._unsent = memoryview(job)
        self._poller.register(self._job, select.POLLOUT)
        self._feed()

    def lower_priority(self) -> None:
        # Root may not do this in a container, where the back end lowers the whole container.
        with suppress(PermissionError):
            nice = os.getpriority(os.PRIO_PROCESS, 0) + LOW_PRIORITY_NICE
            os.setpriority(os.PRIO_PROCESS, self.pid, nice)

    def finished(self) -> bool:
        """Says whether the child has ended a run and is waiting for another job."""
        report = self._received[self._report]
        return report.startswith(STATELESS) and report.endswith(FINISHED)

    def streams(self) -> list[bytes]:
        """Returns stdout, stderr, the calls' stdout, and the report."""
        *printed, report = self._received.values()
        end = 1 - len(FINISHED) if self.finished() else None
        return [*(bytes(stream[:MAX_OUTPUT_BYTES]) for stream in printed), bytes(report[:end])]

    def watch(self, seconds: float, deadline: float) -> str | None:
        """Collects one run's output. Returns the limit for which it was stopped, if any."""
        sample_at = time.monotonic() + sample_interval()
        while self._awaited and not self.finished():
            limit = None
            if (left := sample_at - time.monotonic()) > 2 * PAUSE_SECONDS:
                self._collect(int((left - PAUSE_SECONDS) * 1e3))
            else:
                time.sleep(PAUSE_SECONDS)
                limit = self._sample(seconds, deadline)
                sample_at = time.monotonic() + sample_interval()
            if limit := limit or self._overflow():
                self.stop()
                return limit
        # Output from before the FINISHED marker may still be in the other pipes.
        while self.finished() and not self._overflow() and self._collect(0):
            pass
        return self._overflow()

    def stop(self) -> None:
        # Safe at any moment: the zygote leaves an ended child unreaped until the next job.
        os.kill(self.pid, signal.SIGKILL)
        # The worker may have its answer, and be sending the next request.
        self._poller.unregister(0)
        while self._awaited:
            self._collect(None)

    def close(self) -> None:
        if self._awaited:
            self.stop()
        self._close_job()
        for descriptor in (*self._received, self._status):
            os.close(descriptor)

    def _sample(self, seconds: float, deadline: float) -> str | None:
        usage = self.usage
        usage.sample(blocked_on_pipe=self._pipe_was_full or bool(self._unsent))
        self._pipe_was_full = False
        if usage.too_many_page_tables:
            return "memory"
        cpu = usage.cpu_seconds()
        if cpu >= seconds or cpu + usage.slept >= seconds * WALL_FACTOR:
            return "timeout"
        # Read first: the child may have ended while this process waited for a core.
        self._collect(0)
        running = self.ending is None and not self.finished()
        if running and self._cancelled:
            return CANCELLED
        return STARVED if running and time.monotonic() > deadline else None

    def _overflow(self) -> str | None:
        report = len(self._received[self._report])
        printed = sum(map(len, self._received.values())) - report
        if printed > MAX_OUTPUT_BYTES:
            return "output-limit"
        return REPORT_LIMIT if report > MAX_REPORT_BYTES else None

    def _collect(self, milliseconds: int | None) -> bool:
        events = self._poller.poll(milliseconds)
        for descriptor, _ in events:
            if descriptor == 0:
                # During a run the worker sends nothing but empty frames, of one byte each.
                if not os.read(0, 1):
                    sys.exit("the worker has gone")
                self._cancelled = True
            elif descriptor in self._received:
                self._read(descriptor)
            elif descriptor != self._zygote.fileno():
                self._feed()
            elif not self.spare_pid:
                (self.spare_pid,) = PID.unpack(receive_from(self._zygote))
            else:
                self.ending = ENDING.unpack_from(receive_from(self._zygote))
                self._forget(descriptor)
        return bool(events)

    def _read(self, descriptor: int) -> None:
        if not (chunk := os.read(descriptor, PIPE_BYTES)):
            self._forget(descriptor)
        self._received[descriptor] += chunk
        self._pipe_was_full |= len(chunk) > PIPE_BYTES // 2
        if descriptor == self._report and not self._received[descriptor].startswith(STATELESS):
            # The child gets no further job, and the program reads EOF from its stdin.
            self._close_job()

    def _feed(self) -> None:
        if self._job < 0:
            return
        try:
            with suppress(BlockingIOError):
                self._unsent = self._unsent[os.write(self._job, self._unsent) :]
        except BrokenPipeError:
            self._unsent = memoryview(b"")
        if not self._unsent:
            self._poller.unregister(self._job)

    def _close_job(self) -> None:
        if self._unsent:
            self._unsent = memoryview(b"")
            self._poller.unregister(self._job)
        if self._job >= 0:
            os.close(self._job)
            self._job = -1

    def _forget(self, descriptor: int) -> None:
        self._awaited.remove(descriptor)
        self._poller.unregister(descriptor)
