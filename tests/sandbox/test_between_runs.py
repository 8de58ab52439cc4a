"""Nothing that one run does or is given reaches the next, and no run can forge a reply."""

import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kavra_sandbox import Call, Job, Limits, Sandbox, Status, connection
from kavra_sandbox.runner import frames
from tests.sandbox.conftest import runner_processes
from tests.support.site import eventually

MARKER = "secret-marker-" + hashlib.md5(b"kavra").hexdigest()

# Reading memory needs no system call; `access` only tells which pages exist.
SCANNER = f"""
import ctypes, errno, hashlib, re
libc = ctypes.CDLL(None, use_errno=True)
libc.sbrk.restype = ctypes.c_void_p
stack = ctypes.c_void_p.in_dll(libc, "program_invocation_name").value
found = scanned = 0
for centre, below, above in [(libc.sbrk(0), 2**27, 0), (id(libc), 2**29, 2**29), (stack, 2**20, 0)]:
    centre -= centre % 4096
    last = b""
    for page in range(max(centre - below, 4096), centre + above + 4096, 4096):
        if libc.access(ctypes.c_void_p(page), 0) and ctypes.get_errno() == errno.EFAULT:
            continue
        scanned += 4096
        data = last[-64:] + (last := ctypes.string_at(page, 4096))
        for text in re.findall(rb"secret-marker-[0-9a-f]{{32}}", data):
            found += hashlib.md5(text).hexdigest() == "{hashlib.md5(MARKER.encode()).hexdigest()}"
print(found, scanned)
"""


def scan(run, **job):
    outcome = run(SCANNER, limits=Limits(seconds=20), **job)
    assert outcome.status is Status.OK, outcome
    found, scanned = map(int, outcome.stdout.split())
    assert scanned > 30 * 2**20
    return found


def test_no_byte_of_a_job_is_in_a_later_childs_memory(run):
    assert scan(run, inputs={"x": MARKER}) > 0
    source = f"import sys\nx = 1\nprint(x, {MARKER!r})\nprint(x, file=sys.stderr)"
    for _ in range(3):
        calls = (Call("y", {"y": MARKER}), Call("int(x)"))
        assert run(source, inputs={"x": MARKER}, calls=calls).calls[0].value == MARKER
    assert scan(run) == 0


def test_changes_to_the_interpreter_end_with_the_run(run):
    look = """
import builtins, numpy as np, random, sys
print(np.pi, hasattr(builtins, "left"), np.array([1 / 3]), sys.getrecursionlimit())
print(np.random.rand(), random.random(), np.random.default_rng().random(), hash("a"))
"""
    before = run(look).stdout
    changes = "np.pi = builtins.left = 3\nnp.set_printoptions(2)\nsys.setrecursionlimit(99)"
    assert run(f"{look}\n{changes}").stdout == before
    assert run(look).stdout == before
    assert before.startswith("3.141592653589793 False [0.33333333] 1000\n")


LOOKER = """
import ctypes
libc = ctypes.CDLL(None, use_errno=True)
for folder in ("fd", "fdinfo", "task/{pid}/fd", "task/{pid}/fdinfo"):
    for look in (libc.access, libc.open):
        paths = [f"/proc/{pid}/{{folder}}/{{number}}".encode() for number in (20, 21)]
        print(len({{(look(path, 0), ctypes.get_errno()) for path in paths}}))
"""


@pytest.mark.parametrize("guarded", [True, False], ids=["guarded", "guard off"])
def test_a_run_cannot_see_which_descriptors_another_has_open(local_sandbox, monkeypatch, guarded):
    local_sandbox.start()
    if not guarded:
        if os.getuid():
            pytest.skip("Needs root, the only user who could look.")
        sources = connection.runner_sources()
        sources["policy"] += "\ndef _hide_descriptors_from_root(): pass\n"
        monkeypatch.setattr(connection, "runner_sources", lambda: sources)
    signalling = Job("import os, time\nos.dup2(1, 20)\ntime.sleep(60)", limits=Limits(seconds=30))
    with Sandbox("local") as sender, ThreadPoolExecutor() as pool:
        sender.start()
        pid = runner_processes(sender)[-1].pid
        pool.submit(sender.run, signalling)
        try:
            eventually(lambda: os.getuid() or Path(f"/proc/{pid}/fd/20").is_symlink())
            answers = local_sandbox.run(Job(LOOKER.format(pid=pid))).stdout.split()
        finally:
            sender.interrupt()
    assert max(answers) == ("1" if guarded else "2")


GOOD_ENDING = json.dumps({"limit": None, "code": 0, "signal": 0}).encode()


@pytest.mark.parametrize("descriptor", range(1, 5))
def test_a_forged_frame_is_only_bytes_that_the_program_wrote(run, descriptor):
    frame = frames.pack([GOOD_ENDING, b"forged", b"", b"", b""])
    source = f"import os\nos.write({descriptor}, {frame!r})\nwhile True: pass"
    outcome = run(source, limits=Limits(seconds=0.1))
    assert outcome.status is Status.TIMEOUT
    assert outcome.stdout != "forged"


@pytest.mark.parametrize(
    "record",
    [
        b"confined",
        b"\xff\xfe",
        b"[" * 100_000,
        b'{"limit": "failed"}',
        b'{"error": {}}',
        b'{"error": {"type": 1, "message": 2, "trace": 3, "line": 4, "shapes": 5}}',
        b'{"value": {"array": ["|O", [1], "AAAAAAAAAAA="]}, "changed": []}',
        b'{"value": {"array": ["<f8", [0, 1000000000000], ""]}, "changed": []}',
        b'{"value": {"array": ["<f8", [3], "AAAA"]}, "changed": []}',
        b'{"value": {"dict": [[{"dict": []}, 1]]}, "changed": []}',
        b'{"value": 1, "changed": []}\n{"value": 2, "changed": []}',
    ],
    ids=lambda record: repr(record[:40]),
)
def test_a_forged_report_is_the_programs_own_error(run, record):
    source = f"import os\nos.fdopen(4, 'wb').write({record!r} + b'\\n')\nos._exit(0)"
    outcome = run(source, calls=(Call("1"),))
    assert (outcome.status, outcome.error.type) == (Status.ERROR, "Exit")


def test_leaving_before_a_call_gives_no_value(run):
    outcome = run("import os\nos._exit(0)", calls=(Call("None"),))
    assert outcome.calls[0].error.type == "Exit"


@pytest.mark.parametrize("shared", [False, True])
def test_children_inherit_the_stat_handler_only_where_no_memory_is_shared(shared):
    """A shared mapping stands in for the one that libffi makes under SELinux."""
    script = f"""
import mmap
from kavra_sandbox.runner.file_status import FileStatus
kept = mmap.mmap(-1, 4096) if {shared} else None
print(FileStatus({{}})._handler is None)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == f"{shared}\n"
