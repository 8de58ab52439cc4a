"""A test's `run`, `raises` and `compare`, and which names of `setup` reach the learner."""

import pytest
from pydantic import ValidationError

from kavra_grader.context import GradingContext
from kavra_grader.question_types.code.syntax import names_read
from tests.grader.questions import NUMPY, codes, grade, question, said

COUNTER = """
class Counter:
    def __init__(self, start):
        self.total = start
    def add(self, n):
        if n < 0:
            raise ValueError("negative")
        self.total += n
"""
STEPS = "counter = Counter(start)\nfor n in (1, 2):\n    counter.add(n)"
ASKED = question(
    "code",
    solution=COUNTER,
    tests=[
        {"name": "Adds", "setup": "start = 4", "run": STEPS, "call": "counter.total"},
        {"name": "Refuses", "run": "c = Counter(0)", "call": "c.add(-1)", "raises": "ValueError"},
    ],
    mistakes=[{"id": "lenient", "replace": ["n < 0", "False"], "say": "Refuse it."}],
)


def test_a_class_is_built_and_stepped_on_each_back_end(sandbox):
    result = grade(ASKED, COUNTER, context=GradingContext(sandbox))
    assert (result.verdict, result.stderr, result.line) == ("correct", "", None)
    assert [(c.inputs, c.run, c.call, c.raises, c.expected) for c in result.checks] == [
        ({"start": "4"}, STEPS, "counter.total", "", "7"),
        ({}, "c = Counter(0)", "c.add(-1)", "ValueError", None),
    ]


@pytest.mark.parametrize(
    ("before", "raised", "score"),
    [
        ("class Negative(ValueError): pass", "raise Negative", 1),
        ("", "int('minus')", 1),
        ("", "raise TypeError", 0.5),
        ("", "raise Exception('ValueError')", 0.5),
        ("", "return ValueError('negative')", 0.5),
        ("", "print('ValueError')", 0.5),
        ("class ValueError(Exception): pass", "raise ValueError", 0.5),
        ("ValueError = TypeError", "raise ValueError", 0.5),
        ("import os", "os._exit(0)", 0.5),
    ],
)
def test_only_the_exception_or_a_subclass_counts(context, before, raised, score):
    answer = before + COUNTER.replace('raise ValueError("negative")', raised)
    result = grade(ASKED, answer, context=context)
    assert (result.score, "raises" in codes(result)) == (score, score < 1)


def test_an_exception_in_the_statements_is_not_the_one_asked_for(context):
    result = grade(ASKED, COUNTER.replace("self.total = start", "int('x')"), context=context)
    assert (result.score, result.line, codes(result)) == (0, 4, ["exception"])


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("np.linalg.LinAlgError", "np.linalg.inv(np.zeros((1, 1)))", "raise LinAlgError"),
        ("LinAlgError", "raise LinAlgError", "raise ValueError"),
        ("IOError", "raise FileNotFoundError", "raise KeyError"),
        ("SystemExit", "exit(2)", "pass"),
    ],
)
def test_other_ways_to_name_an_exception(context, name, right, wrong):
    program = f"{NUMPY}class LinAlgError(Exception): pass\ndef f(): "
    tests = [{"name": "t", "call": "f()", "raises": name}]
    asked = question("code", solution=program + right, tests=tests)
    assert [grade(asked, program + body, context=context).score for body in (right, wrong)] == [
        1,
        0,
    ]


def test_a_missing_function_does_not_raise_what_is_asked(context):
    tests = [{"name": "t", "call": "f()", "raises": "Exception"}]
    asked = question("code", solution="def f(): raise KeyError", tests=tests)
    assert grade(asked, "g = 1", context=context).score == 0


def test_an_argument_must_stay_unchanged_even_if_the_call_raises(context):
    test = {"name": "t", "setup": "x = [1]", "call": "f(x)", "raises": "KeyError"}
    asked = question("code", solution="f = lambda x: {}[0]", tests=[test | {"unchanged": ["x"]}])
    assert codes(grade(asked, "f = lambda x: {}[x.pop()]", context=context)) == ["changed-input"]


def test_a_mistake_is_named_by_the_exception_that_it_lacks(context):
    answer = COUNTER.replace('raise ValueError("negative")', "pass")
    assert grade(ASKED, answer, context=context).mistake == "lenient"


def test_a_run_shows_the_statements_and_takes_the_exception_calmly(context):
    result = ASKED.run(COUNTER, context)
    assert (result.verdict, result.feedback, result.checks[0].run) == ("ran", (), STEPS)
    assert result.checks[1].actual.endswith("ValueError: negative\n")


def test_hidden_statements_are_never_shown(context):
    test = {"name": "t", "hidden": True, "run": "secret = f(31337)", "call": "secret"}
    asked = question("code", solution="f = abs", tests=[test])
    result = grade(asked, "def f(x): raise KeyError(x)", context=context)
    assert result.score == 0
    assert "31337" not in result.model_dump_json() + repr(asked.present("en", ""))


def test_a_test_inherits_the_keys_of_compare_that_it_leaves_out(context):
    asked = question(
        "code",
        solution="f = lambda: [1.0, 2.0]",
        compare={"atol": 0.1, "types": "strict"},
        tests=[
            {"name": "plain", "call": "f()"},
            {"name": "any order", "call": "f()", "compare": {"up_to": "order"}},
            {"name": "any type", "call": "f()", "compare": {"types": "loose"}},
        ],
    )

    def passed(value):
        return [
            check.passed for check in grade(asked, f"f = lambda: {value}", context=context).checks
        ]

    assert passed("[2.05, 1.0]") == [False, True, False]
    assert passed("(1.05, 2.0)") == [False, False, True]


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("f(x)  # not truth", "f x"),
        ("f(x, truth=1).truth['truth']", "f x"),
        ("[f(truth) for truth in x]", "f x"),
        ("truth = f(x)\ntruth", "f x"),
        ("x = f(x)\nx", "f x"),
        ("x += 1\nf'{y}'", "x y"),
        ("eval('f(x)')", "eval f x"),
    ],
)
def test_only_a_variable_that_is_read_is_sent(source, names):
    assert names_read(source) == set(names.split())


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"raises": "ValueError, KeyError"}, "name of one exception"),
        ({"raises": "ValueError", "check": "assert got"}, "`check` would do nothing"),
        ({"check": "assert got", "compare": {"atol": 1}}, "`compare` would do nothing"),
    ],
)
def test_keys_that_cannot_work_are_refused(keys, words):
    with pytest.raises(ValidationError, match=words):
        question("code", solution="pass", tests=[{"name": "t", "call": "1", **keys}])


COUNTDOWN = question(
    "code",
    solution="def down(n):\n    for i in range(n, 0, -1):\n        print(i)",
    tests=[{"name": str(n), "call": f"down({n})"} for n in (3, 2, 0)],
)


@pytest.mark.parametrize(
    ("body", "passed"),
    [
        ("[print(i) for i in range(n, 0, -1)]", [True, True, True]),
        ("return print(*range(n, 0, -1), sep='\\n') or n", [True, True, True]),
        ("[out.write(f'{i}\\n') for i in range(n, 0, -1)]", [True, True, True]),
        ("pass", [False, False, True]),
        ("return list(range(n, 0, -1))", [False, False, True]),
        ("[print(i) for i in range(n, -1, -1)]", [False, False, False]),
        ("print(3, 2, 1, sep='\\n')", [True, False, False]),
    ],
)
def test_a_function_whose_job_is_to_print(context, body, passed):
    answer = f"from sys import stdout as out\ndef down(n): {body}\nprint(3, 2, 1, sep='\\n')"
    result = grade(COUNTDOWN, answer, context=context)
    assert [check.passed for check in result.checks] == passed
    assert result.checks[0].expected == "3\n2\n1\n"
    assert "\0" not in result.stdout


def test_returning_what_should_be_printed_is_explained(context):
    result = grade(COUNTDOWN, "def down(n): return [n]", context=context)
    assert "should print its result" in said(result)
    assert "yazdırmalı" in said(result, "tr")


def test_prints_do_not_count_where_the_solution_returns_a_value(context):
    asked = question(
        "code", solution="f = lambda: print(1) or 2", tests=[{"name": "t", "call": "f()"}]
    )
    assert grade(asked, "f = lambda: 2", context=context).verdict == "correct"
