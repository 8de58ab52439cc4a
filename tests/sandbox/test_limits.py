import pytest

from kavra_sandbox import Call, Job, Limits, Status

SHORT = Limits(seconds=0.2, memory_mb=64)

ENDLESS = {
    "a loop": "while True: pass",
    "one long numpy call": "import numpy as np\nnp.broadcast_to(1.0, (10**6, 10**6)).sum()",
    "sleeping": "import time\ntime.sleep(600)",
    "deaf to signals": "import signal\n"
    "signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())\nwhile True: pass",
    "with its pipes closed": "import os, time\nos.closerange(0, 9)\ntime.sleep(600)",
    "catching everything": "while True:\n try:\n  while True: pass\n except BaseException: pass",
}
GREEDY = {
    "one array": "import numpy as np\nnp.ones(10**9)",
    "just over": "x = bytearray(80 * 2**20)",
    "bit by bit": "x = []\nwhile True: x.append(bytes(10**5))",
    "small objects": "x = []\nwhile True: x.append([len(x)])",
    "a shared mapping": "import mmap\nmmap.mmap(-1, 2**30)",
}
MAPPING = """
import ctypes, mmap, time
libc = ctypes.CDLL(None)
libc.mmap.restype = ctypes.c_void_p

def mapped(at, size):
    flags = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS
    return ctypes.c_void_p(libc.mmap(ctypes.c_void_p(at), size, 3, flags, -1, 0))
"""
# Each holds more than 64 MB in fewer than 64 MB of addresses.
UNCOUNTED = {
    "page tables, by hints": f"""{MAPPING}
for n in range(1, 12_000):
    ctypes.memset(mapped(n << 30, 4096), 1, 1)
time.sleep(0.5)
""",
    "page tables, by holes": f"""{MAPPING}
for n in range(14_000):
    ctypes.memset(start := mapped(0, 2**21 + 4096), 1, 1)
    libc.munmap(ctypes.c_void_p(start.value + 4096), 2**21)
time.sleep(0.5)
""",
    "shared pages that are unmapped": f"""{MAPPING}
kept = []
for n in range(8):
    kept.append(mmap.mmap(-1, 2**24))
    ctypes.memset(start := ctypes.addressof(ctypes.c_char.from_buffer(kept[n])), 1, 2**24)
    libc.munmap(ctypes.c_void_p(start + 4096), 2**24 - 4096)
""",
}
FLOODS = {
    "stdout": "while True: print('x' * 100)",
    "stderr": "import sys\nwhile True: print('x' * 100, file=sys.stderr)",
    "one write": "print('x' * 10**7)",
    "one byte over": "print('x' * 65536)",
    "the report": "import os\nwhile True: os.write(4, bytes(10**6))",
}


@pytest.mark.parametrize("name", ENDLESS)
def test_time(run, name):
    assert run(ENDLESS[name], limits=SHORT).status is Status.TIMEOUT


@pytest.mark.parametrize("name", GREEDY)
def test_memory(run, name):
    assert run(GREEDY[name], limits=Limits(seconds=10, memory_mb=64)).status is Status.MEMORY


@pytest.mark.parametrize("calls", [(), (Call("fill()"),)], ids=["program", "call"])
def test_running_out_of_the_very_last_bytes(run, calls):
    program = "x = []\ndef fill():\n while True: x.append([len(x)])\n" + "fill()" * (not calls)
    outcomes = [run(program, calls=calls, limits=Limits(3, size)) for size in (8, 11, 16, 21)]
    assert {outcome.status for outcome in outcomes} == {Status.MEMORY}


@pytest.mark.parametrize("name", UNCOUNTED)
def test_memory_that_addresses_do_not_show(run, unguarded, name):
    limits = Limits(seconds=10, memory_mb=64)
    assert run(UNCOUNTED[name], limits=limits).status is Status.MEMORY
    assert unguarded.run(Job(UNCOUNTED[name], limits=limits)).status is Status.OK


@pytest.mark.parametrize("name", FLOODS)
def test_output(run, name):
    outcome = run(FLOODS[name])
    assert outcome.status is Status.OUTPUT_LIMIT
    assert max(len(outcome.stdout), len(outcome.stderr)) <= 65536


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("import time\nwhile time.process_time() < 0.5: pass", Status.TIMEOUT),
        ("import time\ntime.sleep(1.5)", Status.TIMEOUT),
        (GREEDY["just over"], Status.MEMORY),
        (FLOODS["one byte over"], Status.OUTPUT_LIMIT),
    ],
    ids=["computing", "sleeping", "memory", "output"],
)
def test_only_the_guard_stops_it(run, unguarded, source, status):
    assert run(source, limits=SHORT).status is status
    assert unguarded.run(Job(source, limits=SHORT)).status is Status.OK


def test_a_program_just_inside_each_limit_is_fine(run):
    source = "import time\nx = bytearray(50 * 2**20)\ntime.sleep(1.1)\nprint('x' * 65535)"
    outcome = run(source, limits=Limits(seconds=1, memory_mb=64))
    assert (outcome.status, len(outcome.stdout)) == (Status.OK, 65536)


def test_the_largest_budget_can_be_used(run):
    source = "import numpy as np\nprint(np.ones(1000 * 2**20, np.uint8).max())"
    assert run(source, limits=Limits(seconds=20, memory_mb=1024)).stdout == "1\n"


def test_limits_hold_in_a_call_too(run):
    source = "def spin():\n    while True: pass"
    assert run(source, calls=(Call("spin()"),), limits=SHORT).status is Status.TIMEOUT
    assert run(source, calls=(Call("bytearray(10**9)"),), limits=SHORT).status is Status.MEMORY


def test_what_was_printed_before_a_timeout_is_kept(run):
    assert run("print('here')\nwhile True: pass", limits=SHORT).stdout == "here\n"


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("def f(): f()\nf()", "RecursionError"),
        ("import ctypes\nctypes.string_at(0)", "Signal"),
        ("import os\nos.abort()", "Signal"),
        ("import os\nos._exit(3)", "Exit"),
        ("raise SystemExit('no')", "SystemExit"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("input()", "EOFError"),
    ],
)
def test_other_endings_are_errors(run, source, kind):
    outcome = run(source)
    assert (outcome.status, outcome.error.type) == (Status.ERROR, kind)
