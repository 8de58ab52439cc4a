"""Library modules pass their functions on to a program, and affect it in no other way."""

import numpy as np
import pytest

from kavra_sandbox import Call, Limits, Module, Origin, Status

HALF = Module("half", "K = 2\n\ndef half(x):\n    return [x / K for _ in 'a'][0]\n", ("half",))


def test_each_has_its_own_globals_and_only_what_it_imports(run):
    program = "K = 5\ndef part(): return half(K * w.sum()), __name__ == '__main__'"
    second = Module("main", program, ("part",), ("half",), {"w": np.ones(2)})
    calls = (Call("part()"), Call("sorted(n for n in globals() if n[0] != '_')"))
    job = {"modules": (HALF, second), "imports": ("part",), "names": {"v": 1}, "calls": calls}
    outcome = run("K = v", **job)
    assert [call.value for call in outcome.calls] == [(5, False), ["K", "np", "part", "v"]]


def test_it_leaves_no_trace(run):
    noisy = """
import atexit, random, sys, warnings
import numpy as np
def f():
    print("debug")
    return 1
print("top"); sys.stdout.write("x" * 100_000); print("oh", file=sys.stderr)
np.random.seed(7); random.random(); np.random.default_rng().random()
np.set_printoptions(precision=1); np.seterr(all="raise"); warnings.simplefilter("error")
atexit.register(sys.stdout.write, "bye")
sys.stdout = None
exit(3)
"""
    program = """
import random, sys
import numpy as np
print(f(), np.random.rand(2), random.random(), np.random.default_rng().random(), sys.stdin.read())
print(np.ones(1) / 0, np.arange(1001))
"""
    alone = run(program.replace("f()", "1"))
    after = run(program, modules=(Module("noisy", noisy, ("f",)),), imports=("f",))
    assert (after.status, after.stdout, after.stderr) == (Status.OK, alone.stdout, alone.stderr)


def test_an_exception_is_placed_in_the_module_and_in_the_program(run):
    error = run("\nhalf(None)", modules=(HALF,), imports=("half",)).error
    assert (error.type, error.line, error.origin) == ("TypeError", 2, Origin("half", "half", 4))
    assert "x / K" in error.traceback


def test_one_in_a_callback_is_the_programs_own(run):
    module = Module("m", "def call(f): f()", ("call",))
    assert run("call(lambda: 1 / 0)", modules=(module,), imports=("call",)).error.origin is None


@pytest.mark.parametrize(
    ("program", "origin"),
    [
        ("def f(): pass\n1 / 0", Origin("m", "", 2)),
        ("\n\ndef f(:", Origin("m", "", 3)),
        ("f = 3", Origin("m", "f", None)),
        ("exit()\ndef f(): pass", Origin("m", "f", None)),
    ],
)
def test_a_module_that_does_not_load(run, program, origin):
    error = run("print(1)", modules=(Module("m", program, ("f",)),)).error
    assert (error.origin, error.line) == (origin, None)


def test_a_forged_origin_is_dropped(run):
    forged = "import sys\nsys.modules['kavra_runner.program'].MODULES['main.py'] = 'other'\n1 / 0"
    error = run(forged, modules=(HALF,)).error
    assert (error.type, error.origin) == ("ZeroDivisionError", None)


def test_the_limits_hold_for_modules(run):
    endless = (Module("m", "while True: pass"),)
    assert run("", modules=endless, limits=Limits(seconds=0.2)).status is Status.TIMEOUT
