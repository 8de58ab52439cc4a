"""Grading with the functions of earlier exercises."""

import json

import pytest
from click.testing import CliRunner

from kavra_grader.commands import grade as grade_command
from kavra_grader.context import GradingContext, ShortTimeoutExpired
from kavra_grader.files.course import load_course
from kavra_grader.program import functions_provided_by, parts_of
from kavra_grader.question_types import load_question
from tests.grader.libraries import DOUBLE, PROJECT, QUAD, exercise, write_course, write_lesson
from tests.grader.questions import codes, grade, question, said

OWN = {"the-double": "double = lambda x: x + x", "the-quad": "quad = lambda x: 2 * double(x)"}
# Reads the job as the child holds it, and every source that it has compiled.
SPY = """
import linecache, sys
frame, seen = sys._getframe(), repr(linecache.cache)
while frame := frame.f_back:
    seen += repr(frame.f_locals.get("job"))
found = [name for name in ("double", "quad") if "reference-" + name in seen]
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def lessons(folder):
    return load_course(folder).lessons


@pytest.fixture
def asked(lessons):
    """As the database gives it back."""
    return load_question(json.loads(json.dumps(lessons["three"].source_of("the-project"))), "en")


def test_a_stored_question_stands_alone(asked, lessons, sandbox):
    assert asked == lessons["three"].questions["the-project"]
    assert [(p.question, p.lesson, p.provides, p.uses, p.program) for p in asked.parts()] == [
        ("the-double", "one", ("double",), (), DOUBLE),
        ("the-quad", "two", ("quad",), ("double",), QUAD),
    ]
    for version in (asked, asked.with_library(OWN)):
        assert grade(version, PROJECT, context=GradingContext(sandbox)).verdict == "correct"
    assert asked.with_library(OWN).parts() == asked.parts()


def test_other_types_have_no_library():
    asked = question("blank", text="____", answers=["1"])
    assert parts_of(asked) == functions_provided_by(asked) == ()


def test_only_the_named_functions_are_ready(asked, context):
    assert "NameError" in said(asked.run("double(1)", context))
    own = "def quad(x): return 4 * x\n" + PROJECT
    broken = asked.with_library({"the-quad": "quad = lambda x: 0"})
    assert grade(broken, own, context=context).verdict == "correct"


def test_data_has_arrays_where_it_can(asked, context):
    assert asked.run("print(model)", context).stdout == (
        "{'w': array([[1. , 2. ],\n       [3. , 4.5]]), 'words': ['çay', \"it's\"], "
        "'ragged': [array([1]), array([2, 3])], 'none': []}\n"
    )


def test_a_replaced_reference_program_reaches_no_child_of_the_learner(asked, sandbox, monkeypatch):
    context = GradingContext(sandbox)
    assert asked.run(SPY + "print(found)", context).stdout == "['double', 'quad']\n"
    own = asked.with_library({"the-double": SPY + "assert found == ['quad']\ndouble = (2).__mul__"})
    assert own.run(SPY + "print(found)", context).stdout == "['quad']\n"

    spy = SPY + "assert not found\n"
    own = asked.with_library(OWN | {"the-double": spy + OWN["the-double"]})
    assert grade(own, spy + PROJECT, context=context).verdict == "correct"
    # A wrong answer gets one run more, on its library alone.
    wrong = asked.with_library(OWN | {"the-double": spy + "double = lambda x: x"})
    assert grade(wrong, spy + PROJECT, context=context).origin == "the-double"


def test_every_library_shares_one_reference(asked, local_sandbox):
    class Store(dict):
        put = dict.__setitem__

    store, wrong = Store(), asked.with_library({"the-double": "double = lambda x: x"})
    assert grade(wrong, PROJECT, context=GradingContext(local_sandbox, store)).verdict == "wrong"
    assert grade(asked, PROJECT, context=GradingContext(local_sandbox, store)).verdict == "correct"
    assert len(store) == 1


@pytest.mark.parametrize("answer", ["\nquad(None)", "def project(x):\n    return quad(None)"])
def test_bad_arguments_do_not_blame_the_exercise_that_raises(asked, context, answer):
    asked = asked.with_library({"the-double": "def double(x):\n    return x + x"})
    result = grade(asked, answer, context=context)
    assert (result.origin, result.line) == (None, 2)
    assert "inside `double`, at line 2 of the exercise `the-double`" in said(result)
    assert "`the-double` alıştırmasının 2. satırında" in said(result, "tr")
    assert asked.run(answer, context).origin is None


def test_nothing_is_traced_from_a_hidden_run(asked, context):
    own = asked.with_library({"the-double": "def double(x):\n    (row,) = x\n    return 2 * x"})
    result = grade(own, PROJECT, context=context)
    assert (result.verdict, result.origin) == ("partial", None)
    assert codes(result) == ["hidden-inputs", "hidden-test"]


def test_an_earlier_answer_that_lacks_its_function(asked, context):
    result = grade(asked.with_library({"the-double": "x = 1"}), PROJECT, context=context)
    assert (result.verdict, result.origin) == ("error", "the-double")
    assert "does not define `double`" in said(result)


@pytest.mark.parametrize(
    ("name", "program", "words"),
    [
        ("double", "double = lambda x: 2 * abs(x)", "`double(<array (1, 2)>)`"),
        ("quad", "quad = lambda x: double(x)", "`quad(<array (1, 2)>)`"),
        ("double", "def double(x):\n    x *= 2\n    return x", "changes its arguments"),
    ],
)
def test_a_wrong_value_is_traced_to_the_earliest_function(asked, context, name, program, words):
    own = asked.with_library(OWN | {f"the-{name}": program})
    result = grade(
        own, "def project(x): return (quad(x) + x - x[0]) @ model['w'] + 1", context=context
    )
    assert (result.origin, codes(result)[0]) == (f"the-{name}", "library")
    assert words in said(result)


def test_a_sound_library_is_not_blamed(asked, context):
    result = grade(asked.with_library(OWN), "def project(x): return quad(x)", context=context)
    assert (result.verdict, result.origin) == ("wrong", None)
    assert "library" not in codes(result)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("if __name__ == '__main__':\n    double = lambda x: 2 * x", "define a function"),
        ("if __name__ == '__main__':\n    k = 2\nk\n" + DOUBLE, "NameError"),
    ],
)
def test_a_provider_must_provide(lessons, context, answer, words):
    result = grade(lessons["one"].questions["the-double"], answer, context=context)
    assert (result.verdict, codes(result)) == ("partial", ["not-provided"])
    assert words in said(result)


@pytest.fixture
def short_timeout_context(local_sandbox):
    context = GradingContext(local_sandbox)
    context.short_timeout = True
    return context


def test_the_short_timeout_holds_when_a_program_is_loaded_as_a_module(
    lessons, short_timeout_context
):
    program = f"{DOUBLE}while __name__ != '__main__': pass"
    with pytest.raises(ShortTimeoutExpired):
        lessons["one"].questions["the-double"].grade(program, "en", short_timeout_context)


def test_the_short_timeout_holds_when_a_library_is_traced(asked, short_timeout_context):
    own = asked.with_library(OWN | {"the-quad": "def quad(x):\n while True: pass"})
    with pytest.raises(ShortTimeoutExpired):
        own.grade("def project(x): return x", "en", short_timeout_context)


def test_a_setup_draws_with_the_reference_library(tmp_path, context):
    test = {"name": "T", "setup": "x = double(model['w'])", "call": "x"}
    keys = {"uses": ["double"], "data": {"model": "data/model.json"}, "tests": [test]}
    write_lesson(write_course(tmp_path), "three", exercise("f", "pass", **keys))
    asked = load_course(tmp_path).lessons["three"].questions["the-f"]
    result = asked.with_library({"the-double": "double = abs"}).run("pass", context)
    assert result.checks[0].inputs == {"x": "[[2.0, 4.0], [6.0, 9.0]]"}


def test_a_batch_line_can_bring_a_library(folder):
    libraries = [OWN, {"the-quad": "quad = abs"}, ["x"], {"the-quad": 1}]
    lines = [{"question": "the-project", "answer": PROJECT, "library": one} for one in libraries]
    typed = "\n".join(map(json.dumps, lines))
    done = CliRunner().invoke(grade_command, [str(folder / "three.yaml"), "--batch", "-"], typed)
    assert [(r["verdict"], r["origin"]) for r in map(json.loads, done.stdout.splitlines())] == [
        ("correct", None),
        ("wrong", "the-quad"),
        *[("invalid", None)] * 2,
    ]
