"""What is worked out once for a question, and faults that are ours."""

import pytest

from kavra_grader.context import GradingContext
from kavra_sandbox import SandboxError
from tests.grader.questions import NUMPY, grade, question

SOLUTION = f"{NUMPY}x = np.ones(2)\nf = lambda z: {{'k': (z * 2, 2**70, 1j)}}\nprint(x * 2)"
ASKED = question(
    "code",
    solution=SOLUTION,
    vary={"x": "rng.normal(size=3).astype('f4')"},
    tests=[
        {"name": "a", "setup": "z = np.random.rand(2)", "call": "f(z)", "unchanged": ["z"]},
        {"name": "b", "setup": "z = rng.random()", "call": "f(z)", "hidden": True},
    ],
    mistakes=[
        {"id": "triple", "replace": ["x * 2", "x * 3"], "say": "Twice."},
        {"id": "crash", "replace": ["z * 2", "z @ 2"], "say": "No product."},
    ],
)
ANSWERS = [
    SOLUTION,
    SOLUTION.replace("x * 2", "x + x + x"),
    SOLUTION.replace("z * 2", "z @ 2"),
    SOLUTION.replace("x * 2", "[2, 2]"),
    f"{SOLUTION}\nimport random\n"
    "print(np.random.default_rng().random(), random.random(), {*'abc'})",
]


class Shelf(dict):
    def put(self, key, data):
        self[key] = data


class Counting:
    def __init__(self, sandbox):
        self.sandbox, self.programs = sandbox, []

    def run_sharing(self, first, later):
        self.programs.append(first.program)
        return self.sandbox.run_sharing(first, later)


class Dead:
    def run(self, job):
        raise SandboxError("gone")

    def run_series(self, programs, jobs):
        raise SandboxError("gone")

    run_sharing = run_series


def test_a_stored_reference_gives_the_same_results_and_is_worked_out_once(local_sandbox):
    shelf = Shelf()
    first = GradingContext(local_sandbox, shelf)
    fresh = [grade(ASKED, answer, context=first) for answer in ANSWERS]
    assert [result.mistake for result in fresh] == [None, "triple", "crash", None, None]
    assert len(shelf) == 1

    counting = Counting(local_sandbox)
    assert [
        grade(ASKED, answer, context=GradingContext(counting, shelf)) for answer in ANSWERS
    ] == fresh
    assert set(counting.programs) == set(ANSWERS)
    assert counting.programs.count(SOLUTION) == 1


def test_the_same_answer_gets_the_same_result_on_any_sandbox(context, sandbox):
    other = GradingContext(sandbox)
    for answer in ANSWERS[-2:]:
        assert grade(ASKED, answer, context=other) == grade(ASKED, answer, context=context)


def test_a_damaged_reference_is_worked_out_again(local_sandbox):
    shelf = Shelf()
    grade(ASKED, SOLUTION, context=GradingContext(local_sandbox, shelf))
    shelf.update({key: data[:50] for key, data in shelf.items()})
    assert grade(ASKED, SOLUTION, context=GradingContext(local_sandbox, shelf)).verdict == "correct"


@pytest.mark.parametrize(
    "keys",
    [
        {"solution": "1 / 0"},
        {"solution": "print("},
        {"solution": "pass"},
        {"solution": "while True: pass", "limits": {"seconds": "0.1"}},
        {"solution": "print(1)", "vary": {"x": "1"}},
        {"solution": "x = 1\nprint(1 / x)", "vary": {"x": "0"}},
        {"solution": "x = 1\nprint(x)", "vary": {"x": "nothing"}},
        {"solution": "pass", "tests": [{"name": "t", "call": "f()"}]},
        {"solution": "pass", "tests": [{"name": "t", "call": "object()"}]},
        {"solution": "pass", "tests": [{"name": "t", "call": "x", "setup": "x = print"}]},
    ],
)
def test_a_broken_question_is_our_fault(context, keys):
    result = grade(question("code", **keys), keys["solution"], context=context)
    assert (result.verdict, result.score, result.stderr) == ("failed", None, "")


def test_a_dead_sandbox_is_our_fault_and_is_not_remembered(local_sandbox):
    context = GradingContext(Dead(), Shelf())
    verdicts = []
    for context.sandbox in (Dead(), local_sandbox, Dead()):
        result = grade(ASKED, SOLUTION, context=context)
        verdicts.append((result.verdict, result.score))
    assert verdicts == [("failed", None), ("correct", 1), ("failed", None)]
