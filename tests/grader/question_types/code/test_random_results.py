"""Seeds before each call, and random results, which are compared by their distribution."""

import math
import re

import numpy as np
import pytest

from kavra_grader.compare.output import Comparison
from kavra_grader.context import GradingContext
from kavra_grader.question_types.code import distribution
from kavra_grader.question_types.code.distribution import Distribution, Samples
from tests.grader.question_types.code.test_reference import Shelf
from tests.grader.questions import NUMPY, codes, grade, question, said

START = f"{NUMPY}import random\nr = np.random\nrng = r.default_rng()\n"
X = "x = np.arange(1.0, 25.0).reshape(4, 6)\ny = x[:, 0] * 2\nn = np.arange(12)"
DROPOUT = "x * (r.rand(4, 6) > 0.3) / 0.7"
# The solution, right answers, and wrong answers.
TASKS = {
    "a coin": (
        "bool(r.rand() < 0.3)",
        ["random.random() > 0.7"],
        ["False", "bool(r.rand() < 0.4)", "int(r.rand() < 0.3)"],
    ),
    "a die": ("random.randint(1, 6)", ["rng.integers(6) + 1"], ["r.randint(1, 6)", "r.randint(7)"]),
    "dropout": (
        DROPOUT,
        ["(x * (1 / 0.7) * rng.binomial(1, 0.7, (4, 6))).astype('f4').tolist()"],
        [
            "x * (r.rand(4, 6) > 0.4) / 0.7",
            "x * (r.rand(6) > 0.3) / 0.7",
            f"r.seed(0) or {DROPOUT}",
        ],
    ),
    "weights": (
        "r.randn(60, 80) * 0.01",
        ["rng.normal(0, 0.01, (80, 60)).T"],
        [
            "r.randn(60, 80) * 0.0105",
            "r.uniform(-0.01732, 0.01732, (60, 80))",
            "r.randn(80, 60) / 100",
        ],
    ),
    "a split": (
        "np.split(r.permutation(n), [9])",
        ["(lambda p: (p[3:], p[:3]))(random.sample(range(12), 12))"],
        ["r.permutation(n)[:9], r.permutation(n)[:3]", "np.split(r.choice(n, 12), [9])"],
    ),
    "shuffling together": (
        "(lambda p: {'x': x[p], 'y': y[p]})(r.permutation(4))",
        ["(lambda p: {'y': y[p], 'x': x[p]})(rng.random(4).argsort())"],
        ["{'x': r.permutation(x), 'y': r.permutation(y)}"],
    ),
    "a word": (
        "random.choices(['su', 'ev', 'okul'], [1, 1, 2])[0]",
        ["r.choice(['okul', 'okul', 'ev', 'su'])"],
        ["random.choice(['su', 'ev', 'okul'])"],
    ),
    "a list of any length": (
        "[1] * r.geometric(0.5)",
        ["np.ones(1 + rng.negative_binomial(1, 0.5))"],
        ["[1] * r.geometric(0.3)"],
    ),
    "printing": ("print(r.randint(2))", ["print('Coin:', random.choice([1, 0]))"], ["print(0)"]),
}


BUSY = """
import time
def busy(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
    return 0
"""


def program(expression):
    return f"{START}{BUSY}def f(x, y, n):\n    return {expression}"


def asking(expression, test=(), **keys):
    tests = [{"name": "t", "setup": X, "call": "f(x, y, n)", **dict(test)}]
    return question("code", solution=program(expression), tests=tests, **keys)


@pytest.mark.parametrize("name", TASKS)
def test_any_way_to_draw_is_right_and_another_distribution_is_wrong(context, name):
    solution, right, wrong = TASKS[name]
    results = {a: grade(asking(solution), program(a), context=context) for a in right + wrong}
    assert [a for a, result in results.items() if result.verdict == "correct"] == right
    assert {codes(results[a])[0] for a in wrong} == {"distribution"}


def test_a_stored_distribution_grades_and_names_a_mistake_on_each_back_end(sandbox):
    mistakes = [{"id": "unscaled", "replace": [" / 0.7", ""], "say": "Scale it."}]
    asked, shelf = asking(DROPOUT, mistakes=mistakes), Shelf()
    assert grade(asked, asked.solution, context=GradingContext(sandbox, shelf)).score == 1
    result = grade(
        asked, program("x * r.binomial(1, 0.7, (4, 6))"), context=GradingContext(sandbox, shelf)
    )
    assert (result.score, result.mistake) == (0, "unscaled")
    assert re.search(r"about `8\.\d+`, and should be about `12\.[456]`", said(result))


def test_a_generator_with_a_fixed_seed_at_top_level_is_still_random(context):
    answer = program("own.integers(1, 7)") + "\nown = r.default_rng(42)"
    assert grade(asking("r.randint(1, 7)"), answer, context=context).verdict == "correct"


@pytest.mark.parametrize(
    ("answer", "code", "words"),
    [
        ("r.seed(1) or r.rand(3)", "distribution", "same every time"),
        ("r.rand(3) * 2 - 0.5", "distribution", "standard deviation of the numbers is about `0.5"),
        ("r.rand(4)", "shape", "length should be 3"),
        ("r.rand(3) + 0 * (1 // r.randint(50))", "exception", "ZeroDivisionError"),
        ("r.rand(3) + 0 * busy(0.04)", "distribution", "too much time"),
    ],
)
def test_the_feedback_says_what_is_wrong(context, answer, code, words):
    asked = asking("r.rand(3)", limits={"seconds": 0.2})
    result = grade(asked, program(answer), context=context)
    assert (result.verdict, codes(result)[-1], words in said(result)) == ("wrong", code, True)


def test_a_hidden_random_test_tells_nothing(context):
    result = grade(asking(DROPOUT, {"hidden": True}), program("x"), context=context)
    assert (result.verdict, codes(result)) == ("wrong", ["hidden-test"])


def test_random_labels_that_always_mean_the_same_are_compared_as_one_value(context):
    asked = asking("(n > 5) ^ r.randint(2)", compare={"up_to": "labels"})
    scores = [grade(asked, program(a), context=context).score for a in ("n // 6 + 7", "n // 5")]
    assert scores == [1, 0]


def test_trying_a_function_at_top_level_changes_nothing(context):
    solution = f"{NUMPY}own = np.random.default_rng(7)\nf = lambda: own.random(2)"
    asked = question("code", solution=solution, tests=[{"name": "t", "call": "f()"}])
    assert grade(asked, f"{solution}\nprint(f())", context=context).verdict == "correct"
    assert grade(asked, solution.replace("7", "8"), context=context).verdict == "wrong"


def samples_of(table):
    columns = {str(at): column for at, column in enumerate(table.T)}
    return Samples(len(table), columns, dict.fromkeys(columns, 1.0), 0.0)


@pytest.mark.parametrize("counts", [(50, 30), (400, 10), (400, 400)])
def test_right_answers_are_refused_less_often_than_the_bound_says(monkeypatch, counts):
    """One in a million cannot be counted, so the same bound is tried at one in two."""
    monkeypatch.setattr(distribution, "FALSE_REFUSALS", 0.5)
    rng = np.random.default_rng(0)

    def draw(count):
        return samples_of(np.stack([rng.normal(size=count), rng.poisson(0.5, count)], axis=1))

    trials = (Distribution.of(draw(counts[0]), Comparison()) for _ in range(300))
    assert sum(bool(known.differences(draw(counts[1]), 1)) for known in trials) < 0.1 * 300


def test_the_bound_on_a_tail_is_never_below_the_exact_chance():
    count, own_count = 30, 50
    for beyond, own in np.ndindex(count + 1, own_count):
        first = beyond + own
        ways = sum(
            math.comb(count, k) * math.comb(own_count, first - k) for k in range(beyond, first + 1)
        )
        exact = ways / math.comb(count + own_count, first)
        bound = distribution._log_chance(np.array(beyond), np.array(own), count, own_count)
        assert exact <= math.exp(bound) * (1 + 1e-9)
        assert exact > 1e-3 or math.exp(bound) < 2 * exact
