"""The learner's library with classes, random functions, and functions with many right values."""

import subprocess
import sys

import pytest

from kavra_grader.files.lesson import load_lesson
from kavra_grader.script.assembly import as_script
from tests.grader.libraries import NUMPY, write_lesson
from tests.grader.questions import codes, grade

LAYER = "class Layer:\n    def __init__(self, w):\n        self.w = w\n"
TWICE = "class Twice(Layer):\n    def go(self, x):\n        return scale(x, self.w)\n"
SCALE = "def scale(x, w):\n    return x * w\n"


def step(name, solution, test, **keys):
    tests = [{"name": "t", **test}]
    return {"id": name, "type": "code", "prompt": "P", "solution": solution, "tests": tests, **keys}


@pytest.fixture
def twice(tmp_path):
    first = step("layer", LAYER + SCALE, {"call": "Layer(1).w"}, provides=["Layer", "scale"])
    test = {"run": "layer = Twice(2)", "call": "layer.go(3), isinstance(layer, Layer)"}
    second = step("twice", TWICE, test, uses=["Layer", "scale"], forbid=["loops"])
    return load_lesson(write_lesson(tmp_path, "one", first, second)).questions["twice"]


def test_a_learners_class_can_be_subclassed_and_downloaded(twice, context, tmp_path):
    own = twice.with_library({"layer": LAYER.replace("= w", "= sum(v for v in [w])") + SCALE})
    assert grade(own, TWICE, context=context).verdict == "correct"
    (script := tmp_path / "s.py").write_text(as_script(own, f"{TWICE}print(Twice(4).go(2))"))
    assert subprocess.check_output([sys.executable, script], text=True) == "8\n"


@pytest.mark.parametrize(("old", "new"), [("= w", "= w.T"), ("x * w", "x + w")])
def test_a_fault_is_traced_where_the_library_has_a_class(twice, context, old, new):
    own = twice.with_library({"layer": (LAYER + SCALE).replace(old, new)})
    result = grade(own, TWICE, context=context)
    assert (result.origin, "library" in codes(result)) == ("layer", True)


@pytest.mark.parametrize(
    ("solution", "own", "keys"),
    [
        ("np.array([1, 2])", "np.array([-1, -2])", {"compare": {"up_to": "sign"}}),
        ("np.random.rand(2)", "np.random.default_rng().random(2)", {}),
    ],
)
def test_a_function_that_is_right_in_another_way_is_not_blamed(
    context, tmp_path, solution, own, keys
):
    first = step("f", f"{NUMPY}f = lambda: {solution}", {"call": "f()"}, provides=["f"], **keys)
    second = step("g", "g = lambda: len(f())", {"call": "g()"}, uses=["f"])
    asked = load_lesson(write_lesson(tmp_path, "one", first, second)).questions["g"]
    result = grade(
        asked.with_library({"f": f"{NUMPY}f = lambda: {own}"}), "g = int", context=context
    )
    assert (result.verdict, result.origin) == ("wrong", None)


def test_an_ordinary_provider_is_stored_with_the_keys_of_release_0_1(twice):
    (part,) = twice.inlined()["_library"]
    assert list(part) == ["question", "lesson", "provides", "uses", "program", "data"]
