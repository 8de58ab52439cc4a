import json

import pytest
from click.testing import CliRunner

from kavra_grader.api import Grader, Lesson, LessonError
from kavra_grader.check import check_path
from kavra_grader.files.lesson import load_lesson
from kavra_grader.markup import typed_to_html
from kavra_platform.cli.main import kavra

RUBRIC = "rubric: [{id: a, text: A, points: 2}, {id: b, text: B, points: 1.5}, "
RUBRIC += "{id: c, text: C, points: -1}]"


@pytest.fixture
def lesson(tmp_path):
    def lesson(keys=RUBRIC, kind="written"):
        step = f"{{id: q, type: {kind}, prompt: P, {keys}}}"
        (path := tmp_path / "l.yaml").write_text(f"{{format: 1, id: l, title: T, steps: [{step}]}}")
        return path

    return lesson


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Since $x^2$ grows", "pending"),
        (" \n\u200b", "invalid"),
        (["a"], "invalid"),
        ("x" * 70_000, "invalid"),
    ],
    ids=["text", "empty", "a list", "too long"],
)
def test_an_answer_is_pending_and_has_no_score(lesson, answer, verdict):
    with Grader() as grader:
        grade = grader.grade(Lesson(lesson()), "q", answer)
    assert (grade.verdict, grade.score) == (verdict, None)


def test_the_command_says_pending(lesson):
    line = json.dumps({"question": "q", "answer": "Because."})
    done = CliRunner().invoke(kavra, ["grade", str(lesson()), "--batch", "-"], input=line)
    assert (json.loads(done.output)["verdict"], json.loads(done.output)["score"]) == (
        "pending",
        None,
    )


@pytest.mark.parametrize(
    ("kind", "keys", "worth"),
    [
        ("written", RUBRIC, (3.5, 1)),
        ("written", f"points: 10, {RUBRIC}", (10, 1)),
        ("code", f"solution: print(1), points: 3.5, {RUBRIC}", (7, 0.5)),
        ("code", "solution: print(1), points: 3", (3, 0)),
    ],
)
def test_what_a_question_is_worth(lesson, kind, keys, worth):
    spec = load_lesson(lesson(keys, kind)).questions["q"]
    assert (spec.total_points(), spec.rubric_share()) == worth


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("hints: []", "rubric"),
        ("rubric: []", "rubric"),
        ("rubric: [{id: a, text: A, points: 1}, {id: a, text: B, points: 1}]", "`a` stands twice"),
        ("rubric: [{id: a, text: A, points: -1}]", "points above 0"),
        ("rubric: [{id: a, text: A, points: .nan}]", "points"),
    ],
)
def test_a_bad_rubric_is_an_error(lesson, keys, message):
    with pytest.raises(LessonError, match=message):
        Lesson(lesson(keys))


def test_a_written_question_can_have_variants(lesson, context):
    keys = "params: {d: 'int(rng.integers(2, 99))'}, variants: 3, "
    keys += "rubric: [{id: a, text: 'Has {{d}}', points: 1}]"
    path = lesson(keys)
    path.write_text(path.read_text().replace("prompt: P", "prompt: 'Why {{d}}?'"))
    assert [str(problem) for problem in check_path(path, context)] == []


def test_typed_markdown_has_maths_and_nothing_that_loads_or_runs():
    html = typed_to_html("# H\n$x^2$ ![pic](/a) <script>a</script> [l](javascript:alert(1))")
    assert "<math" in html
    assert "pic" in html
    assert [tag for tag in ("<img", "<script", "<h1", "<a ") if tag in html] == []


def test_too_much_markup_is_shown_as_it_is():
    assert typed_to_html("[<" * 5000) == f'<pre class="wrapped">{"[&lt;" * 5000}</pre>'
