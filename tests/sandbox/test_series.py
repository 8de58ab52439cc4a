"""A series has the same outcomes as its runs would have one by one."""

from dataclasses import replace

import pytest

from kavra_sandbox import Call, Job, Limits, Module

LIMITS = Limits(seconds=0.5, memory_mb=64)
COUNTER = Module(
    "m", "seen = []\ndef count():\n    seen.append(1)\n    return len(seen)", ("count",)
)
JOBS = [
    Job("", calls=(Call("print('call') or x"), Call("1 / 0")), limits=LIMITS),
    Job("", {"x": [5], "y": 1}, (Call("count(), x.pop()"),), LIMITS, (COUNTER,), ("count",)),
]
PLAIN = """
import math, random
import numpy as np
x = [1]
print("ğ", np.random.rand(2), random.random(), np.random.default_rng().random(), math.pi)
np.ones(1) / 0
"""
ODD = {
    "settings": "import numpy as np\nnp.set_printoptions(precision=1)\nnp.seterr(all='raise')",
    "a patch": "import math\nmath.pi = 3",
    "an error": "print(1)\nx = None + 1",
    "an exit": "x = 1\nexit()",
    "a death": "import os\nos._exit(3)",
    "a raw write": "import os\nos.write(1, b'raw')",
    "no end": "while True: pass",
    "too much memory": "x = bytearray(2**30)",
    "too much output": "print('x' * 70_000)",
}


def alone(sandbox, program):
    outcomes = []
    for job in JOBS:
        outcomes.append(sandbox.run(replace(job, program=program)))
        if outcomes[-1].status not in ("ok", "error"):
            break
    return outcomes


@pytest.mark.parametrize("odd", ODD)
def test_the_same_outcomes(sandbox, odd):
    plain, other = alone(sandbox, PLAIN), alone(sandbox, ODD[odd])
    first, middle, last = sandbox.run_series([PLAIN, ODD[odd], PLAIN], JOBS)
    assert first == last == plain
    if odd == "too much output":
        assert [outcome.status for outcome in middle] == ["output-limit"]
    else:
        assert middle == other


def test_it_shares_children_and_outlasts_one(sandbox):
    programs = [f"import os\nprint({number}, os.getpid())" for number in range(450)]
    printed = [outcome.stdout.split() for (outcome,) in sandbox.run_series(programs, [Job("")])]
    assert [int(number) for number, _ in printed] == list(range(450))
    assert 3 <= len({pid for _, pid in printed}) < 20


def test_each_run_has_the_whole_time_limit(sandbox):
    slow = "import time\nend = time.process_time() + 0.2\nwhile time.process_time() < end: pass"
    found = sandbox.run_series([slow] * 4, [Job("", limits=LIMITS)])
    assert [outcome.status for (outcome,) in found] == ["ok"] * 4
