"""The child process, which confines itself, reports that it has, and only then reads its job."""

import json
import os
import socket
import sys
import warnings
from contextlib import suppress
from typing import Any, NoReturn

import numpy as np

from . import kernel
from .bytecode import reuse_or_compile
from .execution import execute
from .file_status import FileStatus
from .policy import Policy
from .protocol import CONFINED, FINISHED, STATELESS
from .seeds import seed_everything
from .series import run_series
from .stateless import is_stateless
from .trials import run_trials

CALL_STDOUT, REPORT = 3, 4
OUT_OF_MEMORY = b'{"memory": true}\n'


def _write(line: bytes) -> None:
    data = memoryview(line)
    while data:
        data = data[os.write(REPORT, data) :]


def _report(record: object) -> None:
    _write(json.dumps(record).encode() + b"\n")


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        # The program may have closed or replaced any of them.
        with suppress(Exception):
            stream.flush()  # type: ignore[union-attr]


def _divert_stdout() -> None:
    _flush()
    os.dup2(CALL_STDOUT, 1)


def _read_job() -> tuple[bytes, dict[str, Any]]:
    """Reads two lines from the supervisor: the cached bytecode, if any, and the job."""
    chunks, lines = [], 0
    while lines < 2:
        chunks.append(os.read(0, 1 << 16) or os._exit(0))
        lines += chunks[-1].count(b"\n")
    cached, _, payload = b"".join(chunks).partition(b"\n")
    return cached, json.loads(payload)


def _run_alone(job: dict[str, Any]) -> None:
    """Calls `execute` at the stack depth of `_run_stateless`, so both allow as much recursion."""
    if "programs" in job:
        run_series(job, _report)
    elif "trials" in job:
        run_trials(job, _report)
    else:
        execute(job, _report, _divert_stdout)


def _run_stateless(job: dict[str, Any], policy: Policy, zygote_size: int) -> None:
    """Runs this job and later ones, for as long as they are stateless and raise nothing."""
    stdout = os.dup(1)
    while True:
        with np.printoptions(), np.errstate(), warnings.catch_warnings():
            if not execute(job, _report, _divert_stdout):
                return
        _flush()
        _write(FINISHED[1:])
        _, job = _read_job()
        if not is_stateless(job):
            return
        _write(STATELESS + b"\n")
        os.dup2(stdout, 1)
        seed_everything()
        # A later job gets half its memory, so that what passes here would pass in a fresh child.
        policy.limit_memory(zygote_size + job["memory_mb"] * 2**19)


def _serve(policy: Policy, zygote_size: int) -> None:
    cached, job = _read_job()
    policy.limit_memory(zygote_size + job["memory_mb"] * 2**20)
    stateless = bool(job.get("shared")) and is_stateless(job)
    _write(STATELESS * stateless + reuse_or_compile(job, cached))
    try:
        if stateless:
            _run_stateless(job, policy, zygote_size)
        else:
            _run_alone(job)
    except MemoryError:
        os.write(REPORT, OUT_OF_MEMORY)
    _flush()


def main(
    pipes: list[int],
    supervisor: socket.socket,
    policy: Policy,
    status: FileStatus,
    zygote: int,
    zygote_size: int,
) -> NoReturn:
    confined = False
    try:
        socket.send_fds(supervisor, [b"."], [os.open("/proc/self/status", os.O_RDONLY)])
        own = [*pipes, os.open(os.devnull, os.O_RDWR)]
        status.install()
        policy.drop_rights()
        # This comes after the change of uid, which clears the parent-death signal.
        kernel.die_with(zygote)
        policy.restrict_files()
        for descriptor, opened in enumerate(own):
            os.dup2(opened, descriptor)
        kernel.close_from(len(own))
        policy.restrict_system_calls()
        os.write(REPORT, CONFINED)
        confined = True
        _serve(policy, zygote_size)
        os._exit(0)
    except BaseException as error:
        if not confined:
            os.write(2, repr(error).encode())
    finally:
        os._exit(1)
