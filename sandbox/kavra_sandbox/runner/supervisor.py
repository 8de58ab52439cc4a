"""Relays each request to a waiting child, and answers with how its runs ended."""

import json
import os
import signal
import socket
import sys
import time
from typing import Any

from . import cgroups, frames, kernel
from .protocol import STATELESS
from .watching import PID, Child, hear

# For a run that follows another in its child. Beyond this, a fork is a small part of its cost.
SHARED_SECONDS = 0.05
SHARED_REPLY_BYTES = 2**20


def _take(size: int) -> bytes:
    data = sys.stdin.buffer.read(size)
    if len(data) < size:
        sys.exit()
    return data


def _send(parts: list[bytes]) -> None:
    data = memoryview(frames.pack(parts))
    while data:
        data = data[os.write(1, data) :]


def _ending(child: Child, limit: str | None, kills: cgroups.MemoryKills | None) -> dict[str, Any]:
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
    child: Child, ending: dict[str, Any], request: dict[str, Any]
) -> tuple[bytes, list[bytes]]:
    """The child's first line, and the five parts that tell the worker of one run."""
    *printed, lines = child.streams()
    first, whole, report = lines.partition(b"\n")
    if ending["limit"]:
        report = b""
    elif len(report) > (longest := request["longest"]):
        # One byte over, by which the worker knows a record that is too long.
        *records, _ = report.split(b"\n", request["records"])
        report = b"".join(record[: longest + 1] + b"\n" for record in records)
    bytecode = first.removeprefix(STATELESS) if whole else b""
    return bytecode, [json.dumps(ending).encode(), *printed, report]


def _follow(
    child: Child, jobs: list[bytes], request: dict[str, Any], deadline: float
) -> list[bytes]:
    """Sends a job only once the last one's output is collected, so that none can show a later one.

    A run counts only far from its time limit, where a fresh child would keep to that too.
    """
    seconds = min(request["seconds"] / 2, SHARED_SECONDS)
    parts: list[bytes] = []
    for job in jobs:
        if child.usage.cpu_seconds() > seconds or sum(map(len, parts)) > SHARED_REPLY_BYTES:
            break
        child.start(b"\n" + job + b"\n")
        limit = child.watch(seconds, deadline)
        if limit or not child.finished() or child.usage.cpu_seconds() > seconds:
            break
        parts += _reply(child, {"limit": None, "code": 0, "signal": 0}, request)[1]
    return parts


def _relay(
    zygote: socket.socket, statuses: socket.socket, kills: cgroups.MemoryKills | None
) -> None:
    child = Child(zygote, 0)
    file_guard = hear(zygote)
    (child.pid,) = PID.unpack(hear(zygote))
    _send([file_guard])
    # Of the last program with inputs, under the name that the worker gave it: see bytecode.py.
    compiled: dict[str, bytes] = {}
    while True:
        head, job, *later = frames.read(_take)
        request = json.loads(head)
        child.wait_until_confined(statuses)
        child.start(b"\n".join([compiled.get(request["name"], b""), job, b""]))
        spare = Child(zygote, child.pid)
        deadline = time.monotonic() + request["clock"]
        limit = child.watch(request["seconds"], deadline)
        bytecode, parts = _reply(child, _ending(child, limit, kills), request)
        if request["name"] and bytecode:
            compiled = {request["name"]: bytecode}
        if not limit and child.finished():
            parts += _follow(child, later, request, deadline)
        _send(parts)
        child.close()
        spare.pid, child = child.spare_pid, spare


def main(settings: dict[str, Any]) -> None:
    """`path` says where numpy is; `container` has an empty folder, and the limits to expect."""
    container = settings["container"]
    if container and (missing := cgroups.unenforced(container)):
        sys.exit(f"this host does not enforce the container's {' and '.join(missing)} limit")
    sys.path += [folder for folder in settings["path"] if folder not in sys.path]
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    # Each child sends its own /proc/PID/status, since `hidepid` would keep us from opening it.
    statuses, childrens = socket.socketpair(type=socket.SOCK_SEQPACKET)
    supervisor = os.getpid()
    if not os.fork():
        ours.close()
        statuses.close()
        kernel.die_with(supervisor)
        from . import zygote

        zygote.main(theirs, childrens, container["jail"] if container else None)
    kernel.hide_memory()
    theirs.close()
    childrens.close()
    _relay(ours, statuses, cgroups.MemoryKills() if container else None)
