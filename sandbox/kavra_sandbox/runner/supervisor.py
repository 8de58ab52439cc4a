"""The supervisor process, which passes each request to a child and replies with the results."""

import json
import os
import signal
import socket
import sys
import time
from typing import Any

from . import cgroups, frames
from .monitor import PID, ChildMonitor, receive_from
from .protocol import STATELESS
from .working_folder import WorkingFolder

# The CPU limit of a run in a shared child. For a longer run, a fork is a small part of the cost.
MAX_SHARED_SECONDS = 0.05
MAX_SHARED_REPLY_BYTES = 2**20


def _read_exactly(size: int) -> bytes:
    data = sys.stdin.buffer.read(size)
    if len(data) < size:
        sys.exit()
    return data


def _send(parts: list[bytes]) -> None:
    data = memoryview(frames.pack(parts))
    while data:
        data = data[os.write(1, data) :]


def _ending(
    child: ChildMonitor, limit: str | None, kills: cgroups.MemoryKills | None
) -> dict[str, Any]:
    if limit or not child.ending:
        return {"limit": limit, "code": 0, "signal": 0}
    how, status = child.ending
    if how == os.CLD_EXITED:
        return {"limit": None, "code": status, "signal": 0}
    if status == signal.SIGKILL and kills and kills.any_new():
        return {"limit": "memory", "code": 0, "signal": 0}
    if status in (signal.SIGKILL, signal.SIGTERM):
        sys.exit("a child was killed from outside")
    return {"limit": None, "code": 0, "signal": status}


def _reply(
    child: ChildMonitor, ending: dict[str, Any], request: dict[str, Any]
) -> tuple[bytes, list[bytes]]:
    """Returns the bytecode that the child sent, and the five frame parts that describe its run."""
    *printed, lines = child.streams()
    first, whole, report = lines.partition(b"\n")
    if ending["limit"]:
        report = b""
    elif len(report) > (longest := request["max_record_bytes"]):
        # One extra byte is kept, so that the worker can tell that a record was too long.
        *records, _ = report.split(b"\n", request["max_records"])
        report = b"".join(record[: longest + 1] + b"\n" for record in records)
    bytecode = first.removeprefix(STATELESS) if whole else b""
    return bytecode, [json.dumps(ending).encode(), *printed, report]


def _run_later_jobs(
    child: ChildMonitor, jobs: list[bytes], request: dict[str, Any], deadline: float
) -> list[bytes]:
    """Runs more jobs in a child that has finished a stateless one, and returns their replies.

    A job is sent only once the previous run's output is collected, so no run can print a later
    job's inputs. A run counts only if it stays far below its time limit, as a fresh child would.
    """
    seconds = min(request["seconds"] / 2, MAX_SHARED_SECONDS)
    parts: list[bytes] = []
    for job in jobs:
        if child.usage.cpu_seconds() > seconds or sum(map(len, parts)) > MAX_SHARED_REPLY_BYTES:
            break
        child.start(b"\n" + job + b"\n")
        limit = child.watch(seconds, deadline)
        if limit or not child.finished() or child.usage.cpu_seconds() > seconds:
            break
        parts += _reply(child, {"limit": None, "code": 0, "signal": 0}, request)[1]
    return parts


def _next_request(folder: WorkingFolder) -> tuple[dict[str, Any], list[bytes]]:
    """Returns the next request to run jobs, after any changes to the cache that precede it."""
    while True:
        if not (frame := frames.read(_read_exactly)):
            # A cancellation that came after its run had ended.
            continue
        head, *parts = frame
        match json.loads(head):
            case {"append_file": sha256}:
                folder.append_to_cache(sha256, parts[0])
            case {"remove_file": sha256}:
                folder.remove_from_cache(sha256)
            case request:
                return request, parts


def main(
    zygote: socket.socket,
    statuses: socket.socket,
    kills: cgroups.MemoryKills | None,
    folder: WorkingFolder,
) -> None:
    child = ChildMonitor(zygote, 0)
    greeting = receive_from(zygote)
    (child.pid,) = PID.unpack(receive_from(zygote))
    _send([greeting])
    # The bytecode of the last program with inputs, under its key: see bytecode.py.
    compiled: dict[str, bytes] = {}
    while True:
        request, (job, *later) = _next_request(folder)
        child.wait_until_confined(statuses)
        folder.fill(request["files"])
        if request["low_priority"]:
            child.lower_priority()
        child.start(b"\n".join([compiled.get(request["bytecode_key"], b""), job, b""]))
        spare = ChildMonitor(zygote, child.pid)
        deadline = time.monotonic() + request["timeout"]
        limit = child.watch(request["seconds"], deadline)
        bytecode, parts = _reply(child, _ending(child, limit, kills), request)
        if request["bytecode_key"] and bytecode:
            compiled = {request["bytecode_key"]: bytecode}
        if not limit and child.finished():
            parts += _run_later_jobs(child, later, request, deadline)
        _send(parts)
        child.close()
        folder.clear()
        spare.pid, child = child.spare_pid, spare
