"""Sharing a child changes no result."""

import pytest

from kavra_grader.context import GradingContext
from tests.grader.questions import NUMPY, grade, question
from tests.lessons.bundled import EXERCISES
from tests.support.references import SharedReferences

ASKED = question(
    "code",
    solution="a = 1\nprint(a * 2)\nf = abs",
    vary={"a": "rng.integers(10, 10**6)"},
    tests=[{"name": "t", "hidden": True, "setup": "x = rng.integers(9)", "call": "f(-x)"}],
)
# Each is wrong on a hidden draw unless an earlier run has left something behind.
LEANING = {
    "numpy": ("hasattr(np, 'seen')", "np.seen = 1"),
    "builtins": ("'seen' in dir(__builtins__)", "__builtins__.seen = 1"),
    "modules": ("'colorsys' in __import__('sys').modules", "import colorsys"),
    "the seed": ("np.random.rand() != np.random.RandomState(0).rand()", ""),
    "random's seed": ("random.random() < 0.5", "random.seed(1)"),
    "print options": ("len(str(np.ones(1) / 3)) < 9", "np.set_printoptions(precision=1)"),
    "error settings": ("np.seterr()['over'] == 'ignore'", "np.seterr(all='ignore')"),
}


class Counting(GradingContext):
    def __init__(self, sandbox, *, sharing):
        super().__init__(sandbox)
        self.sharing, self.children = sharing, 0

    def run_answer_sharing(self, first, later):
        self.children += 1
        return super().run_answer_sharing(first, later if self.sharing else ())


@pytest.mark.parametrize("name", LEANING)
def test_a_wrong_program_cannot_lean_on_an_earlier_run(sandbox, name):
    found, leave = LEANING[name]
    program = f"{NUMPY}import random\na = 1\nprint(a * 2 if {found} else 2)\nf = abs\n{leave}"
    assert grade(ASKED, program, context=GradingContext(sandbox)).score == 0.5


def test_a_right_program_that_leaves_state_behind_is_right(sandbox):
    program = f"{NUMPY}a = 1\nnp.pi += 1\nprint(a * (int(np.pi) - 2))\nf = abs"
    assert grade(ASKED, program, context=GradingContext(sandbox)).verdict == "correct"


@pytest.mark.parametrize(("program", "children"), [(ASKED.solution, 1), ("a = 1\nprint(2)", 5)])
def test_a_right_answer_takes_one_child_and_a_failed_draw_gets_its_own(sandbox, program, children):
    context = Counting(sandbox, sharing=True)
    grade(ASKED, program, context=context)
    assert context.children == children


@pytest.mark.parametrize("name", ["masked-and-cross", "row-shares", "write-text"])
def test_bundled_answers_get_the_same_result_either_way(local_sandbox, name):
    exercise = EXERCISES[name]
    together, apart = (Counting(local_sandbox, sharing=sharing) for sharing in (True, False))
    together.store = apart.store = SharedReferences()
    for program in [exercise.solution, *dict(exercise.known_mistakes()).values()]:
        assert grade(exercise, program, context=together) == grade(exercise, program, context=apart)
