"""A job has the same outcome in a shared child as in a fresh one, or else it does not share."""

import builtins
from dataclasses import replace
from importlib import import_module
from types import ModuleType

import numpy as np
import pytest

from kavra_sandbox import Call, Job, Limits, Module, Sandbox, Status, connection
from kavra_sandbox.runner import stateless

START = "import math, random\nimport numpy as np\nx = 0\n"
COUNTER = Module("m", "seen = []\ndef count(): return seen.append(1) or len(seen)", ("count",))
SHARING = {
    "globals and defaults": "def f(seen=[]):\n seen.append(x)\n return seen\nprint(f(), f())",
    "seeds": "print(random.gauss(0, 1), np.random.randn(), np.random.default_rng().random())\n"
    "random.seed(x)\nnp.random.seed(x)\nnp.random.randn()",
    "no seed": "random.seed()\nnp.random.seed()\nprint(random.random(), np.random.rand())",
    "print options": "print(np.ones(1) / 3)\nnp.set_printoptions(precision=1, legacy='1.13')",
    "error settings": "print(np.ones(1) / 0, np.mean([]))\nnp.seterr(all='raise')",
    "a builtin's name": "print(len([x]))\ndef len(_): return 9",
    "a library": "print(count())",
    "half a line": "print(x, end='')",
    "annotations": "def f(a: np.ndarray) -> np.ndarray: return a\nprint(f(x))",
}
NOT_SHARING = {
    "a module's attribute": "np.seen = x",
    "a function's attribute": "np.ones.__dict__['seen'] = x",
    "deleting": "del math.pi",
    "a loop's target": "for np.seen in [x]: pass",
    "builtins": "import builtins",
    "builtins by name": "__builtins__",
    "setattr": "setattr(np, 'seen', x)",
    "vars": "vars(np)['seen'] = x",
    "exec": "exec('pass')",
    "a module's table": "np.typecodes['seen'] = x",
    "a table, imported": "from numpy import typecodes",
    "a star": "from numpy import *",
    "another module": "import decimal",
    "a module behind a module": "import numpy.ma",
    "a frame": "(x for x in []).gi_frame",
    "within a string": "f'{np.typecodes}'",
    "within a default": "def f(a=np.typecodes): pass",
    "within a decorator": "@repr(np.typecodes).count\ndef f(): pass",
    "within an annotation": "a: vars(np).ndarray = 1",
    "a format": "'{0.typecodes}'.format(np)",
    "a pattern": "match np:\n case object(typecodes=table): pass",
    "old memory": "np.empty(3)",
    "old memory, by the type": "np.ndarray(3)",
    "old memory, by where": "np.divide(np.ones(3), 1, where=False)",
    "a finaliser": "class A:\n def __del__(self): pass",
    "a generator's finaliser": "def f():\n with np.errstate(): yield",
    "catching a limit": "try: pass\nexcept Exception: pass",
    "the clock": "import time",
    "stdin": "input",
    "a warning": "'\\d'",
    "an exception": "1 / 0",
    "claiming to have finished": "import os\nos.write(4, b'!\\nfinished\\n')\nos.read(0, 9999)",
}


def jobs_of(source, calls=(), **job):
    given = Job(START + source, calls=calls, modules=(COUNTER,), imports=("count",), **job)
    return [given, *(replace(given, inputs={"x": x}) for x in (1, 2, 3))]


def shared(sandbox, jobs):
    """Returns the best of a few tries, since one run that happens to be slow ends the sharing."""
    tries = (sandbox.run_sharing(jobs[0], jobs[1:]) for _ in range(3))
    return max(tries, key=len)


@pytest.mark.parametrize("name", SHARING)
def test_the_same_outcomes(sandbox, name):
    jobs = jobs_of(SHARING[name], (Call("print('call') or (x, count())"), Call("1 / (x - 2)")))
    assert shared(sandbox, jobs) == list(map(sandbox.run, jobs))


@pytest.mark.parametrize("name", NOT_SHARING)
def test_what_could_carry_state_gets_a_child_of_its_own(sandbox, name):
    jobs = jobs_of(NOT_SHARING[name])
    (outcome,) = shared(sandbox, jobs)
    assert outcome.status is sandbox.run(jobs[0]).status


def test_libraries_and_later_calls_are_checked_too(sandbox):
    jobs = jobs_of("")
    patching = (replace(COUNTER, program=f"{COUNTER.program}\nimport math\nmath.pi = 3"),)
    assert len(shared(sandbox, [replace(job, modules=patching) for job in jobs])) == 1
    jobs[2] = replace(jobs[2], calls=(Call("setattr(np, 'seen', 1)"),))
    assert len(shared(sandbox, jobs)) == 2


def test_no_allowed_name_leads_to_a_shared_container():
    found = [*map(import_module, stateless.MODULES), np.finfo(float), np.dtype(float)]
    found += [getattr(builtins, name) for name in stateless.BUILTINS]
    for depth in range(3):
        names = stateless.ATTRIBUTES
        found += [getattr(each, n) for each in found for n in names if hasattr(each, n)]
        found = list({id(each): each for each in found}.values())
        assert len(found) > 300 + depth
    assert {each.__name__ for each in found if isinstance(each, ModuleType)} == stateless.MODULES
    assert not [each for each in found if isinstance(each, list | dict | set | np.ndarray)]


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("while True: pass", Status.TIMEOUT),
        ("sum(range(2 * 10**7))", Status.OK),
        ("np.zeros(2**24)", Status.MEMORY),
        ("np.zeros(40 * 2**17)", Status.OK),
        ("print('x' * 70_000)", Status.OUTPUT_LIMIT),
        ("1 / 0", Status.ERROR),
    ],
)
def test_a_later_run_that_fails_or_nears_a_limit_is_left_out(sandbox, line, status):
    seconds = 0.2 if status is Status.TIMEOUT else 5
    jobs = jobs_of(f"if x == 2:\n {line}", limits=Limits(seconds, 64))
    assert [outcome.status for outcome in shared(sandbox, jobs)] == [Status.OK] * 2
    assert sandbox.run(jobs[2]).status is status


def test_a_program_can_recurse_as_far(sandbox):
    jobs = jobs_of(
        "def f(n):\n deepest[0] = n\n f(n + 1)\ndeepest = [0]", (Call("f(0)"), Call("deepest"))
    )
    depths = [outcome.calls[1].value for outcome in (sandbox.run(jobs[0]), *shared(sandbox, jobs))]
    assert depths == [depths[0]] * len(depths)


def test_each_run_has_the_whole_output_limit(sandbox):
    outcomes = shared(sandbox, jobs_of("print(str(x) * 60_000)"))
    assert [outcome.stdout for outcome in outcomes] == [f"{x}" * 60_000 + "\n" for x in range(4)]


def test_a_program_that_slips_past_the_check_finds_no_later_input_while_it_is_shown(monkeypatch):
    sources = connection.runner_sources()
    sources["stateless"] += "\ndef is_stateless(job): return True\n"
    monkeypatch.setattr(connection, "runner_sources", lambda: sources)
    source = """
import os, select
x = 0
print(select.select([0], [], [], 0.1)[0], flush=True)
os.write(4, b"finished\\n")
print(os.read(0, 9999), flush=True)
os.write(4, b"!\\nfinished\\n")
os.read(0, 1)
"""
    with Sandbox("local") as sandbox:
        given, hidden = shared(sandbox, [Job(source), Job(source, {"x": 987654})])
        assert sandbox.run(Job("print(1)")).stdout == "1\n"
    assert given.stdout == "[]\n"
    assert "987654" in hidden.stdout
