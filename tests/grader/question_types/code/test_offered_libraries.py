"""A code question's `libraries`: loading, checking, and grading with them."""

import json
from typing import get_args

import pytest

from kavra_grader.check import check_path
from kavra_grader.files.course import load_path
from kavra_grader.files.lesson import load_lesson
from kavra_grader.files.problems import LessonError
from kavra_grader.program import LibraryName
from kavra_grader.question_types import load_question
from kavra_sandbox import LIBRARIES
from tests.grader.questions import codes, grade, question, said

PLAIN = {"id": "plain", "type": "code", "prompt": "P", "solution": "print(1)"}
TOTAL = "import pandas as pd\ndef total(xs): return int(pd.Series(xs).sum())"
PROVIDER = PLAIN | {"id": "total", "solution": TOTAL, "provides": ["total"]}
PROVIDER |= {"tests": [{"name": "T", "call": "total([1, 2])"}]}
USER = PLAIN | {"id": "user", "solution": "print(total([3, 4]))", "uses": ["total"]}
CHOICE = {"id": "c", "type": "blank", "prompt": "P", "text": "____", "answers": ["a"]}


def write(folder, *steps, name="one", **keys):
    lesson = {"format": 1, "id": name, "title": "T", **keys, "steps": steps}
    (path := folder / f"{name}.yaml").write_text(json.dumps(lesson, indent=1))
    return path


def test_a_lesson_can_name_every_library_of_the_sandbox():
    assert get_args(LibraryName) == tuple(LIBRARIES)


def test_a_lessons_libraries_are_stored_with_each_code_question(tmp_path):
    own = PLAIN | {"id": "own", "libraries": ["sklearn"]}
    lesson = load_lesson(write(tmp_path, PLAIN, own, CHOICE, libraries=["pandas"]))
    stored = [load_question(lesson.source_of(name), "en") for name in ("plain", "own")]
    assert [each.libraries for each in stored] == [("pandas",), ("scipy", "pandas", "sklearn")]
    assert lesson.source_of("c") == CHOICE


def test_a_question_without_libraries_is_stored_as_it_was_written(tmp_path):
    assert load_lesson(write(tmp_path, PLAIN)).source_of("plain") == PLAIN


def test_an_earlier_function_brings_its_lessons_libraries(tmp_path, context):
    write(tmp_path, PROVIDER, libraries=["pandas"])
    path = write(tmp_path, USER, name="two")
    section = {"title": "S", "level": "beginner", "lessons": ["one", "two"]}
    course = {"format": 1, "id": "c", "title": "C", "summary": "S", "sections": [section]}
    (tmp_path / "course.yaml").write_text(json.dumps(course))
    first, second = load_path(tmp_path).lessons.values()
    assert grade(first.questions["total"], TOTAL, context=context).verdict == "correct"
    for lesson in (second, load_lesson(path)):
        asked = lesson.questions["user"]
        assert grade(asked, "print(total([7]))", context=context).verdict == "correct"


@pytest.mark.parametrize("on_lesson", [True, False])
def test_an_unknown_name_is_refused_with_the_known_ones(tmp_path, on_lesson):
    keys = {"libraries": ["scikit-learn"]}
    path = write(tmp_path, PLAIN, **keys) if on_lesson else write(tmp_path, PLAIN | keys)
    with pytest.raises(LessonError, match="sklearn"):
        load_lesson(path)


def test_check_refuses_a_library_that_the_site_lacks(tmp_path, context, monkeypatch):
    monkeypatch.setattr("kavra_sandbox.backends.local.find_spec", lambda name: name != "torch")
    (problem,) = check_path(write(tmp_path, PLAIN, libraries=["torch"]), context)
    assert problem.level == "error"
    assert "`kavra add-torch`" in problem.message


@pytest.mark.parametrize(
    "answer",
    [
        "import scipy",
        "import pandas as pd\npd.Series([1]).plot()",
        "import seaborn",
        "import pandas as pd\npd.Series([1]).to_markdown()",
    ],
)
def test_importing_something_else_says_what_is_offered(context, answer):
    asked = question("code", solution="print(1)", libraries=["pandas"])
    result = grade(asked, answer, context=context)
    assert codes(result)[0] == "module"
    assert "you can import `numpy`, `pandas` and" in said(result)
    assert "içe aktarabilirsin: `numpy`, `pandas`." in said(result, "tr")


def test_setup_and_check_can_use_the_libraries(context):
    test = {
        "name": "T",
        "setup": "import pandas as pd\nxs = pd.Series([1, 2]).cumsum().tolist()",
        "call": "total(xs)",
        "check": "import pandas as pd\nassert got == pd.Series(xs).sum()",
    }
    asked = question("code", solution=TOTAL, libraries=["pandas"], tests=[test])
    verdicts = [grade(asked, a, context=context).verdict for a in ("total = sum", "total = max")]
    assert verdicts == ["correct", "wrong"]


@pytest.mark.parametrize(
    ("rule", "use", "allowed"),
    [
        ("pandas.DataFrame.fillna", "frame.fillna(0)", False),
        ("pandas.concat", "getattr(pd, 'con' + 'cat')([frame])", False),
        (".mean", "frame.agg('mean')", False),
        (".mean", "frame.groupby('a').agg({'b': ['sum', 'mean']})", False),
        (".mean", "frame.groupby('a').agg(m=('b', 'mean'))", False),
        (".mean", "frame.groupby('a')['b'].transform(func='mean')", False),
        (".mean", "frame.pivot_table('b', 'a', aggfunc='mean')", False),
        (".mean", "frame.rename(columns={'b': 'mean'}).groupby('a').agg(s=('mean', 'sum'))", True),
        (".mean", "frame.apply(lambda column: column.sum())", True),
        ("loops", "frame.groupby('a').sum().query('b > 0')", True),
    ],
)
def test_forbid_holds_for_a_librarys_ways_to_call(context, rule, use, allowed):
    asked = question("code", solution="print(1)", libraries=["pandas"], forbid=[rule])
    start = "import pandas as pd\nframe = pd.DataFrame({'a': [1], 'b': [2]})"
    result = grade(asked, f"{start}\n{use}\nprint(1)", context=context)
    assert (result.verdict == "correct", "forbidden" in codes(result)) == (allowed, not allowed)
