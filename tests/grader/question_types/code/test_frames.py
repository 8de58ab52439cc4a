"""Data frames, series and sparse matrices, as values and as inputs."""

import pytest

from kavra_grader.context import GradingContext
from kavra_grader.result import GradeResult
from kavra_sandbox import decode
from tests.grader.questions import codes, grade, question, said

HEAD = "import numpy as np, pandas as pd\n"
SETUP = """
import pandas as pd
t = pd.DataFrame({
    "city": ["Van", "Rize", "Van", "İzmir", None, "Rize"],
    "day": pd.date_range("2024-03-29", periods=6),
    "rain": [1.5, np.nan, 4, 2, 3, 8] + rng.uniform(size=6),
    "size": pd.Categorical(list("slsmls"), list("sml"), ordered=True),
    "n": pd.array([3, None, 1, 2, 2, 5], dtype="Int64"),
})
"""
MEANS = "t.groupby('city').rain.mean()"
SUMMARY = "t.groupby('city').rain.agg(['mean', 'max'])"


def program(expression):
    return f"{HEAD}def f(t):\n    return {expression}"


def asked(expression, setup=SETUP, mistakes=(), libraries=("pandas",), **test):
    tests = [{"name": "T", "setup": setup, "call": "f(t)", **test}]
    keys = {"libraries": libraries, "tests": tests, "mistakes": mistakes}
    return question("code", solution=program(expression), **keys)


@pytest.mark.parametrize(
    ("solution", "answer"),
    [
        ("t", "t[t.columns[::-1]].astype(object)"),
        ("t[['n']]", "t[['n']].astype(float)"),
        ("t[['size']]", "t[['size']].astype(str)"),
        ("t.day", "t.day.dt.date"),
        ("t.dropna()", "t.dropna().reset_index(drop=True)"),
        ("t.dropna().reset_index(drop=True)", "t.dropna()"),
        ("t.city.value_counts().sort_index()", "t.groupby('city').size()"),
        ("pd.get_dummies(t.city)", "pd.get_dummies(t.city, dtype=float)"),
        ("t.rain * 2", "2 * t.rain.to_numpy()"),
        ("t.rain.to_numpy()", "t.rain"),
        ("t.city.dropna().unique()", "['Van', 'Rize', 'İzmir']"),
        ("t.day.max()", "t.day.to_numpy().max()"),
        ("t.day - t.day[0]", "pd.Series(pd.to_timedelta(range(6), 'D'))"),
        ("t.groupby(['city', 'size']).rain.sum()", "t.groupby(['city', 'size']).rain.agg('sum')"),
        (
            "t.groupby('city').agg({'rain': ['min', 'max']})",
            "t.groupby('city')[['rain']].agg(['max', 'min'])",
        ),
        ("t.groupby('city').rain.agg(list)", "t.groupby('city').rain.apply(list)"),
        ("pd.cut(t.rain, [0, 3, 20])", "pd.cut(t.rain, [0.0, 3.0, 20.0])"),
        ("(t.shape, {'a': t.rain})", "(t.shape, {'a': t.rain + 1e-9})"),
    ],
)
def test_another_style_is_right(solution, answer, context):
    result = grade(asked(solution), program(answer), context=context)
    assert result.verdict == "correct", said(result)


@pytest.mark.parametrize(
    ("solution", "answer", "code", "words"),
    [
        (SUMMARY, f"{SUMMARY}.assign(max=0)", "values", "column `'max'`, the row `'Rize'`"),
        (SUMMARY, f"{SUMMARY}[['max']]", "columns", "`'mean'` is missing"),
        (SUMMARY, f"{SUMMARY}.assign(x=1)", "columns", "`'x'` should not"),
        (SUMMARY, f"{SUMMARY}.reset_index()", "index", "set_index"),
        (f"{SUMMARY}.reset_index()", SUMMARY, "columns", "reset_index"),
        (SUMMARY, f"{SUMMARY}.reset_index(drop=True)", "index", "only counts"),
        (SUMMARY, f"{SUMMARY}[::-1]", "row-order", "order"),
        (SUMMARY, f"{SUMMARY}[1:]", "index", "`'Rize'` is missing"),
        (SUMMARY, f"{SUMMARY}.to_numpy()", "type", "a DataFrame of shape `(3, 2)`"),
        (MEANS, f"{MEANS}.to_frame()", "type", "should be a Series"),
        (MEANS, f"{MEANS}.to_numpy()", "type", "a Series of length 3"),
        (MEANS, f"{MEANS}.rename(str.upper)", "index", "labelled `'Rize'`"),
        (MEANS, "None", "no-return", "return"),
        ("t.rain", "t.rain.fillna(0)", "values", "position 1: expected `NaN`"),
        ("t.day", "t.day.astype(str)", "values", "got `'2024-03-29'`"),
        ("pd.Series([7, 7, 4]).value_counts()", "pd.Series([2, 1])", "index", "only counts"),
    ],
)
def test_feedback_names_the_fault(solution, answer, code, words, context):
    result = grade(asked(solution), program(answer), context=context)
    assert (result.verdict, code in codes(result)) == ("wrong", True), said(result)
    assert words in said(result)
    assert said(result, "tr") != said(result)


@pytest.mark.parametrize(
    ("up_to", "solution", "right", "wrong"),
    [
        ("order", SUMMARY, f"{SUMMARY}[::-1]", f"{SUMMARY}.set_axis(['Van', 'Rize', 'İzmir'])"),
        ("order", "t", "t.sort_values('rain')", "t.assign(rain=t.rain.to_numpy()[::-1])"),
        ("sign", SUMMARY, f"{SUMMARY} * [1, -1]", f"{SUMMARY}.mul([1, -1, 1], axis=0)"),
        ("labels", "t['size'].cat.codes", "t['size'].astype(str)", "t.city.fillna('')"),
    ],
)
def test_up_to(up_to, solution, right, wrong, context):
    exercise = asked(solution, compare={"up_to": up_to})
    verdicts = [grade(exercise, program(each), context=context).verdict for each in (right, wrong)]
    assert verdicts == ["correct", "wrong"]


def test_an_input_arrives_as_it_was_made(context):
    setup = SETUP + (
        "t['local'] = t.day.dt.tz_localize('Europe/Berlin')\n"
        "t['month'], t['gap'] = t.day.dt.to_period('M'), t.day.diff()\n"
        "t = t.set_index(['city', 'day'])\nmade = [repr(t), repr(t.dtypes), repr(t.index)]"
    )
    check = "assert got == made, got"
    exercise = asked("[repr(t), repr(t.dtypes), repr(t.index)]", setup, check=check)
    assert grade(exercise, exercise.solution, context=context).verdict == "correct"


def test_a_check_gets_a_frame_and_unchanged_sees_a_change(context):
    exercise = asked("t.dropna()", check="assert got.equals(expected), 'no'", unchanged=["t"])
    assert grade(exercise, program("t[t.notna().all(axis=1)]"), context=context).score == 1
    assert "check" in codes(grade(exercise, program("t"), context=context))
    in_place = program("t.dropna(inplace=True)")
    assert "changed-input" in codes(grade(exercise, in_place, context=context))


def test_a_stored_reference_names_a_mistake(sandbox):
    class Store(dict):
        put = dict.__setitem__

    mistake = {"id": "median", "replace": ["mean", "median"], "say": "Not the median."}
    exercise, store = asked("t[['rain']].mean()", mistakes=[mistake]), Store()
    for _ in range(2):
        context = GradingContext(sandbox, store)
        assert grade(exercise, program("t[['rain']].median()"), context=context).mistake == "median"
    assert len(store) == 1


def test_a_hidden_test_tells_nothing(context):
    result = grade(asked(SUMMARY, hidden=True), program(f"{SUMMARY} + 1"), context=context)
    assert result.verdict == "wrong"
    assert "Rize" not in result.model_dump_json()


@pytest.mark.parametrize(
    "contents",
    [
        ["Table", [[], [], False, None]],
        ["Table", [[1], [1], False, None]],
        ["Column", [[1], [], "", None]],
        ["Column", ["a", "cells", "", None]],
        ["Drawing", [[None]]],
        ["Line", [[[0, 0], [1, 1]], False]],
        ["Opaque", ["x"]],
    ],
)
def test_a_forged_record_is_refused(contents):
    with pytest.raises((ValueError, TypeError)):
        decode({"record": contents})


def test_a_printed_dtype_counts_unless_it_is_a_footer(context):
    start = f"{HEAD}print(1)\nprint('dtype:', "
    exercise = question("code", libraries=["pandas"], solution=f"{start}'int64')")
    assert grade(exercise, f"{start}'float64')", context=context).verdict == "wrong"


def test_a_long_table_shows_its_differing_cell(context):
    setup = "import pandas as pd\nt = pd.DataFrame(np.ones((500, 30)))"
    answer = program("t.mask((t.index == 400)[:, None] & (t.columns == 25), 7)")
    result = grade(asked("t", setup), answer, context=context)
    table = result.checks[0].tables[0].actual
    assert [(r[0].text, c.text) for r in table.rows for c in r if c.differs] == [("400", "7.0")]
    assert (len(table.rows), table.header[-1].text, table.is_whole) == (12, "25", False)
    assert GradeResult.model_validate_json(result.model_dump_json()) == result


def test_a_printed_series_is_compared_without_its_name_and_dtype(context):
    start = f"{HEAD}s = pd.Series(list('abb'))\n"
    exercise = question("code", libraries=["pandas"], solution=f"{start}print(s.groupby(s).size())")
    answers = ["s.value_counts().sort_index().astype(float)", "s.groupby(s).size() + 1"]
    results = [grade(exercise, f"{start}print({each})", context=context) for each in answers]
    assert [result.verdict for result in results] == ["correct", "wrong"]


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("t.toarray().T", "correct"), ("t.T.todok()", "correct"), ("t.tocoo()", "wrong")],
)
def test_a_sparse_matrix_is_an_array(answer, verdict, context):
    setup = "from scipy import sparse\nt = sparse.csr_array(np.triu(rng.normal(size=(4, 4))))"
    exercise = asked("t.T.tocsr()", setup, libraries=["scipy", "pandas"])
    assert grade(exercise, program(answer), context=context).verdict == verdict
