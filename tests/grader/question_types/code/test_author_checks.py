"""What `kavra check` reports about trivial answers, arbitrary results, checks and `forbid`."""

import pytest

from tests.grader.questions import NUMPY, question


@pytest.fixture
def found(context):
    def findings(solution, call, setup="x = rng.normal(size=(5, 3))", test=(), **keys):
        tests = [{"name": "t", "hidden": True, "setup": setup, "call": call, **dict(test)}]
        asked = question("code", solution=NUMPY + solution, tests=tests, **keys)
        return list(asked.check(context))

    return findings


def messages(findings, name):
    return " ".join(finding.message for finding in findings if finding.name == name)


@pytest.mark.parametrize(
    ("body", "setup", "words"),
    [
        ("x.sort()", "x = rng.random(3)", "is empty, and so returns `None`"),
        ("return np.maximum(x, 0)", "x = -rng.random(3)", "returns zeros"),
        ("return np.maximum(x, 0)", "x = rng.random(3)", "returns its input `x` unchanged"),
        ("return bool(x.sum() > 0)", "x = rng.random(3)", "returns the constant 1"),
        ("return {'n': len(x), 'ok': [np.inf]}", "x = rng.random(3)", "the same constant"),
    ],
)
def test_a_trivial_answer_that_passes_is_reported(found, body, setup, words):
    findings = found(f"def f(x): {body}", "f(x)", setup)
    assert words in messages(findings, "trivial-answer")
    assert {finding.level for finding in findings} == {"warning"}


def test_each_method_is_tried_by_itself(found):
    solution = "class L:\n def forward(self, x): return 2 * x\n def backward(self, g): return 2 * g"
    test = {"run": "layer = L()\nlayer.backward(x)"}
    (finding,) = found(solution, "layer.forward(x)", test=test)
    assert "`L.backward` is empty" in finding.message


def test_a_weak_check_is_reported(found):
    findings = found(
        "def f(x): return x * 2", "f(x)", test={"check": "assert got.shape == x.shape"}
    )
    assert "returns zeros" in messages(findings, "trivial-answer")


def test_printing_an_input_unchanged_is_reported(context):
    asked = question("code", solution="x = 2\nprint(abs(x))", vary={"x": "rng.integers(3, 99)"})
    assert "prints its input `x` unchanged" in messages(asked.check(context), "trivial-answer")


def test_what_the_starter_hands_out_is_not_tried(found):
    given = "def same(x): return x\n"
    assert found(f"{given}def f(x): return x * 2", "same(f(x))", starter=given) == []


@pytest.mark.parametrize(
    ("expression", "word", "compare"),
    [
        ("np.linalg.eigh(x.T @ x)[1]", "`eigh`", "sign"),
        ("x @ np.linalg.svd(x).Vh[0]", "`svd`", "sign"),
        ("np.linalg.qr(x)[0]", "`qr`", "sign"),
        ("np.linalg.eigvals(x.T @ x)", "`eigvals`", "order"),
        ("list(set(x[0].tolist()))", "a set", "order"),
        ("[2 * v for v in {*x[0].tolist()}]", "a set", "order"),
    ],
)
def test_arbitrary_signs_or_order_need_up_to(found, expression, word, compare):
    solution = f"def f(x): return {expression}"
    assert word in messages(found(solution, "f(x)"), "arbitrary-result")
    assert not messages(found(solution, "f(x)", compare={"up_to": compare}), "arbitrary-result")


@pytest.mark.parametrize(
    "expression",
    [
        "np.linalg.svd(x)[1], np.linalg.svd(x, compute_uv=False)",
        "np.linalg.eigh(x.T @ x)[1] ** 2",
        "sorted(set(x[0].tolist()))",
    ],
)
def test_a_result_that_does_not_depend_on_them_is_left_alone(found, expression):
    assert not messages(found(f"def f(x): return {expression}", "f(x)"), "arbitrary-result")


@pytest.mark.parametrize(
    ("test", "key", "words"),
    [
        (
            {"check": "assert got < 0, 'Too large.'"},
            "check",
            "refuses the solution's value: Too large.",
        ),
        ({"check": "assert gott"}, "check", "NameError"),
        ({"check": "assert ("}, "check", "SyntaxError"),
        ({"raises": "KeyError"}, "raises", "should raise `KeyError`, and raises nothing"),
        ({"run": "g()"}, "run", "NameError"),
        ({"setup": "def x(): pass"}, "setup", "make it under `run` instead"),
    ],
)
def test_a_test_that_the_solution_fails_is_an_error(found, test, key, words):
    (finding,) = found("f = len", "f(x)", test=test)
    assert (finding.level, finding.place, words in finding.message) == (
        "error",
        ("tests", 0, key),
        True,
    )


@pytest.mark.parametrize(
    ("solution", "keys", "place"),
    [
        ("f = lambda x: sorted(x[0])", {"forbid": ["sorted"]}, ("solution",)),
        ("f = lambda x: eval('sorted')(x[0])", {"forbid": ["sorted"]}, ("solution",)),
        ("f = np.exp", {"forbid": ["loops"], "starter": "for _ in []: ..."}, ("starter", "en")),
        ("f = np.exp", {"forbid": ["math", "numpy.linalg.inverse"]}, ("forbid", 1)),
        ("f = np.exp", {"forbid": ["loop"]}, ("forbid", 0)),
    ],
)
def test_forbid_is_checked(found, solution, keys, place):
    (finding,) = found(solution, "f(x)", **keys)
    assert (finding.level, finding.place, "forbid" in str(finding)) == ("error", place, True)


def test_a_random_result_that_is_too_slow_to_sample_is_reported(found):
    solution = "import time\ndef f():\n end = time.process_time() + 0.03\n"
    solution += " while time.process_time() < end: pass\n return np.random.rand()"
    assert "too slow" in messages(
        found(solution, "f()", limits={"seconds": 0.3}), "slow-random-result"
    )
