"""What `kavra check` finds beyond the schema, and that one problem hides no other."""

import json

import pytest
from click.testing import CliRunner

from kavra_grader.check import check_path
from kavra_grader.commands import check

HEAD = "format: 1\nid: one\ntitle: One\nsteps:\n"
BILINGUAL = HEAD.replace("One", "{en: One, tr: Bir}")
NUMPY = "import numpy as np\n"
SOFTMAX = f"""{NUMPY}
def softmax(z):
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)
"""


@pytest.fixture
def found(tmp_path, context):
    def problems(text):
        (tmp_path / "one.yaml").write_text(text, encoding="utf-8")
        return list(check_path(tmp_path / "one.yaml", context))

    return problems


def exercise(solution, **keys):
    step = {"id": "q", "type": "code", "prompt": "Do it.", "solution": solution, **keys}
    return f"{HEAD}- {json.dumps(step)}"


def calls(call, *setups):
    return [
        {"name": "t", "call": call, "setup": setup, "hidden": index > 0}
        for index, setup in enumerate(setups)
    ]


def warned(problems):
    assert all(problem.level == "warning" for problem in problems)
    return {p.message.partition("`waive: {")[2].partition(":")[0] for p in problems}


def test_every_problem_of_a_course_comes_in_one_pass(tmp_path):
    (tmp_path / "course.yaml").write_text(
        "format: 1\nid: c\ntitle: C\nsummary: $\\nope$\n"
        "sections:\n- {title: T, level: beginer, lessons: [one, two, two]}"
    )
    (tmp_path / "broken.yaml").write_text("a:\n\tb: c")
    (tmp_path / "one.yaml").write_text(
        HEAD.replace("title", "titel")
        + "- id: q\n  type: choice\n  prompt: See ![](gone.png)\n"
        + "  options: [a, {text: b, corect: true}]\n"
        + "- text: >\n    Fine $x$.\n\n    Not fine\n    at all: $\\frac{1$\n"
        + "- id: r\n  type: code\n  prompt: Do it.\n  solution: |\n    x = 1\n    print(y)\n"
        + "  mistakes: [{id: m, replace: [x = 2, x = 3], say: s}]\n"
    )
    (tmp_path / "two.yaml").write_text(HEAD.replace("one", "two") + "- {id: q, type: order}")
    done = CliRunner().invoke(check, [str(tmp_path)], catch_exceptions=False)
    wanted = [
        ("broken.yaml:2:1", "tab"),
        ("course.yaml:4:11", "bad maths"),
        ("course.yaml:6:14", "did you mean `beginner`"),
        ("course.yaml:6:50", "listed twice"),
        ("one.yaml:3:1", "did you mean `title`"),
        ("one.yaml:7:19", "`gone.png` is missing"),
        ("one.yaml:8:26", "did you mean `correct`"),
        ("one.yaml:13:14", "bad maths"),
        ("one.yaml:19:5", "NameError"),
        ("one.yaml:20:22", "perhaps from `x = 1`"),
        ("two.yaml:5:3", "`lines` is missing"),
        ("two.yaml:5:3", "`prompt` is missing"),
        ("two.yaml:5:4", "has the id `q` too"),
    ]
    for line, (place, cause) in zip(done.stdout.splitlines(), wanted, strict=True):
        assert line.startswith(f"{tmp_path}/{place}: error: ")
        assert cause in line
    assert done.stderr.startswith("[1/2] one.yaml\n[2/2] two.yaml\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"$\nosuch$", "nosuch"),
        (r"Divide by $\sqrt{d} $.", "no space"),
        (r"Divide by $\sqrt{d}.", "close it"),
        ("So $$x$$ it is", "single `$`"),
        (r'"$a \times b$"', "single quotes"),
        (r"$\newcommand{\a}{b}$", "not supported"),
        ("$" + "{" * 100_000 + "$", "limit"),
        ("$" + r"\sqrt" * 700 + " x$", "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_maths(found, text, cause):
    (problem,) = found(f"{HEAD}- text: {text}")
    assert (problem.level, problem.line) == ("error", 5)
    assert cause in problem.message


@pytest.mark.parametrize(
    ("latex", "lost"),
    [
        (r"\phase{x}", "the enclosure `phasorangle`"),
        (r"a \hspace{-11em} b", "the style `margin-left: -11em`"),
        (r"a \\ b", "a line break outside an environment"),
        (r"\begin{matrix} a \\[4pt] b \end{matrix}", r"the space in `\\[4pt]`"),
    ],
)
def test_formatting_that_a_page_cannot_show_is_reported(found, latex, lost):
    (problem,) = found(f"{HEAD}- text: ${latex}$")
    assert (problem.level, problem.line) == ("warning", 5)
    assert lost in problem.message


def test_formatting_that_a_page_shows_is_not_reported(found):
    latex = (
        r"\color{red}\boxed{\cancel{a}}\!\kern2pt\cfrac{a}{b}\text{\large a}\textsc{a}"
        r"\begin{array}{||r:l}\hline a&b\\\hdashline c\end{array}\begin{cases}a&b\end{cases}"
        r"\begin{multline}a\\b\end{multline}\begin{align}a&=b\end{align}"
        r"\begin{subarray}{l}a\end{subarray}"
    )
    assert found(f"{HEAD}- text: ${latex}$") == []


@pytest.mark.parametrize("text", ["It is $5, or $6.", r"See `$\no$`", r"\$ and \alpha", "$a$$b$"])
def test_valid_maths_and_plain_dollars_are_not_reported(found, text):
    assert found(f"{HEAD}- text: {text}") == []


@pytest.mark.parametrize(
    "text",
    ["0.25", "(3, 5)", "`softmax`", "$x^2$", "np.exp", "s = q @ k.T", "for row in x:", "True"],
)
def test_code_and_numbers_need_no_translation(found, text):
    assert found(f"{BILINGUAL}- text: '{text}'") == []


@pytest.mark.parametrize(
    "text", ["Rows", "Yes, always", "Cross-attention", "'Note: this'", "{en: Rows, tr: ''}"]
)
def test_words_need_the_languages_that_the_lesson_uses(found, text):
    (problem,) = found(f"{BILINGUAL}- text: {text}")
    assert (problem.level, problem.line) == ("warning", 5)
    assert "no translation into tr" in problem.message


def test_a_waiver_holds_for_its_step_or_its_file(found):
    waiver = "waive: {missing-translation: A quotation.}\n"
    assert [p.line for p in found(f"{BILINGUAL}- text: Rows\n  {waiver}- text: Rows")] == [7]
    assert found(f"{BILINGUAL}- text: Rows\n- text: Rows\n{waiver}") == []
    (idle,) = found(f"{HEAD}- text: Rows\n  {waiver}")
    assert (idle.line, idle.level) == (6, "warning")
    assert "waives nothing" in idle.message


def test_a_waiver_needs_its_name_and_a_reason(found):
    assert found(exercise("print(1)", waive={"typed-output": "A first program."})) == []
    problems = found(exercise("print(1)", waive={"typed-out": "A first program."}))
    assert "did you mean `typed-output`" in problems[1].message
    (problem,) = found(exercise("print(1)", waive={"typed-output": ""}))
    assert (problem.level, "reason" in problem.message) == ("error", True)
    (problem,) = found(exercise("print(1 / 0)", waive={"typed-output": "A first program."}))
    assert "ZeroDivisionError" in problem.message


@pytest.mark.parametrize(
    ("solution", "keys", "typable"),
    [
        ("x = 1\nprint(x)", {}, True),
        ("x = 1\nprint(x * 0)", {"vary": {"x": "rng.random()"}}, True),
        ("x = 1\nprint(x)", {"vary": {"x": "rng.random()"}}, False),
        ("f = abs", {"tests": calls("f(x)", "x = 1")}, True),
        ("f = abs", {"tests": calls("f(x)", "x = 1", "x = -1")}, True),
        ("f = abs", {"tests": calls("f(x)", "x = 1", "x = rng.random()")}, False),
        ("f = bool", {"tests": [*calls("f(0)", ""), *calls("f(x)", "x = 1", "x = 2")]}, False),
    ],
)
def test_an_exercise_that_hardcoded_output_passes_is_reported(found, solution, keys, typable):
    names = warned(found(exercise(solution, **keys))) - {"trivial-answer"}
    assert names == ({"typed-output"} if typable else set())


def test_an_undetected_mistake_is_reported_and_the_suggested_fix_works(found):
    solution = f"{NUMPY}def f(q, k):\n    n, d = q.shape\n    return q @ k.T / np.sqrt(d)\n"
    square = "q, k = rng.normal(size=(2, 4, 4))"
    (problem,) = found(exercise(solution, tests=calls("f(q, k)", square, square)))
    assert "`scale-by-length`" in problem.message
    assert "in place of `return q @ k.T / np.sqrt(d)`" in problem.message
    assert "another number of rows" in problem.message
    longer = "q, k = rng.normal(size=(2, 7, 4))"
    assert found(exercise(solution, tests=calls("f(q, k)", square, longer))) == []


@pytest.mark.parametrize(
    ("draw", "keys", "survivors"),
    [
        ("rng.normal(size=(3, 4)) + 1000", {}, set()),
        ("rng.normal(size=(3, 4))", {}, {"missing-max-subtraction"}),
        ("rng.normal(size=(3, 4))", {"waive": {"missing-max-subtraction": "Later."}}, set()),
        ("rng.normal(size=4) + 1000", {}, {"wrong-axis", "missing-keepdims"}),
    ],
)
def test_an_edit_that_changes_no_result_is_not_reported(found, draw, keys, survivors):
    tests = calls("softmax(z)", f"z = {draw}", f"z = {draw}")
    assert warned(found(exercise(SOFTMAX, tests=tests, **keys))) == survivors


def test_lines_that_the_starter_gives_and_symmetric_products_are_left_alone(found):
    starter = f"{SOFTMAX}y = np.eye(3)\n"
    solution = f"{starter}print(softmax(y @ y.T))"
    assert found(exercise(solution, starter=starter, vary={"y": "rng.random((4, 3))"})) == []


@pytest.mark.parametrize(
    ("ending", "keys"),
    [
        ("print(f(x))", {}),
        ("", {"tests": calls("f(np.array([[1.0, 2.0], [2.0, 5.0]]))", "")}),
    ],
)
def test_typed_in_inputs_that_hide_a_mistake(found, ending, keys):
    solution = f"{NUMPY}x = np.array([[1.0, 2.0], [2.0, 5.0]])\n"
    solution += f"def f(a):\n    return a.sum(axis=1)\n{ending}"
    assert warned(found(exercise(solution, **keys))) == {"typed-output", "wrong-axis"}
