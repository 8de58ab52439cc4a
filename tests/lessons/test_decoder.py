"""The decoder lesson: its answer keys, its exercises, and the numbers in its prose."""

import re

import numpy as np
import pytest

from kavra_grader.context import GradingContext
from kavra_grader.files.lesson import TextStep
from kavra_grader.grading import grade_answer

from .bundled import COURSE

LESSON = COURSE.lessons["decoder"]
QUESTIONS = LESSON.questions

PRINTED = """\
[[1.    0.    0.   ]
 [0.33  0.67  0.   ]
 [0.248 0.248 0.503]]
(3, 5)
"""
ANSWER = """
hidden = np.triu(np.full((len(y), len(y)), -np.inf), 1)
print(softmax(y @ y.T / np.sqrt(y.shape[1]) + hidden).round(3))
print(softmax(y @ enc.T / np.sqrt(y.shape[1])).shape)
"""

# These share no code with the solutions: they go token by token, and never build a mask.
WEIGHTS_BY_LOOPS = """
import math

def shares(query, keys):
    powers = [math.exp(sum(query * key) / math.sqrt(len(key))) for key in keys]
    return [power / sum(powers) for power in powers]

rows = [shares(y[i], y[: i + 1]) + [0] * (len(y) - i - 1) for i in range(len(y))]
print([[round(weight, 3) for weight in row] for row in rows])
print(np.shape([shares(token, enc) for token in y]))
"""
CROSS_BY_LOOPS = """
import math

def cross_attention(target, source, to_query, to_key, to_value):
    result = []
    for token in target:
        total, mix = 0, 0
        for other in source:
            query, key = token.dot(to_query), other.dot(to_key)
            power = math.exp(sum(query * key) / len(key) ** 0.5)
            total, mix = total + power, mix + power * other.dot(to_value)
        result.append(mix / total)
    return np.array(result)
"""
BLOCK_BY_LOOPS = """
from statistics import fmean, pvariance

def standard(row):
    return (row - fmean(row)) * (pvariance(row.tolist()) + 0.00001) ** -0.5

def layer_norm(x):
    return np.array([standard(row) for row in x])

def decoder_block(y, enc, p):
    def look(token, others, kind):
        query = token.dot(p[kind + "_q"])
        powers = np.exp(np.einsum("k,sm,mk->s", query, others, p[kind + "_k"]) / len(query) ** 0.5)
        return np.average(others.dot(p[kind + "_v"]), axis=0, weights=powers)

    rows = []
    for position, token in enumerate(y):
        token = standard(token + look(token, y[: position + 1], "self"))
        token = standard(token + look(token, enc, "cross"))
        rows.append(standard(token + feed_forward(token, p["ff_in"], p["ff_out"])))
    return np.stack(rows)
"""
SECOND_ANSWERS = {
    "masked-and-cross": WEIGHTS_BY_LOOPS,
    "cross-values": CROSS_BY_LOOPS,
    "decoder-block": BLOCK_BY_LOOPS,
}


@pytest.fixture(scope="module")
def each_context(backend, sandbox, context):
    """One context for each back end, so that neither works a reference out twice."""
    return context if backend == "local" else GradingContext(sandbox)


def grade_addition(context, lines, name="masked-and-cross", language="en"):
    """Grades the starter with `lines` typed below it."""
    question = QUESTIONS[name]
    return grade_answer(question, question.starter.get(language) + lines, language, context)


def softmax(scores):
    return np.exp(scores) / np.exp(scores).sum(axis=-1, keepdims=True)


def norm(row):
    return (row - row.mean()) / row.std()


def test_the_solution_prints_the_weights_and_the_shape(each_context):
    question = QUESTIONS["masked-and-cross"]
    result = grade_answer(question, question.solution, "en", each_context)
    assert (result.verdict, result.stdout) == ("correct", PRINTED)


def test_the_transposed_product_is_wrong(context):
    assert grade_addition(context, ANSWER).verdict == "correct"
    result = grade_addition(context, ANSWER.replace("y @ enc.T", "enc @ y.T"))
    assert result.verdict == "wrong"
    assert result.stdout.endswith("(5, 3)\n")


@pytest.mark.parametrize(
    "lines",
    [
        f"print({PRINTED!r})",
        ANSWER.replace("softmax(y @ enc.T / np.sqrt(y.shape[1])).shape", "(3, 5)"),
    ],
    ids=["everything", "the-shape"],
)
def test_typed_out_output_is_wrong(context, lines):
    result = grade_addition(context, lines)
    assert result.verdict == "wrong"
    assert "hidden-inputs" in [item.code for item in result.feedback]


def test_an_exception_shows_only_the_learners_lines(each_context):
    lines = "def weights():\n    return y @ enc\nweights()\n"
    above = QUESTIONS["masked-and-cross"].starter.get("en").count("\n")
    result = grade_addition(each_context, lines)
    frames = re.findall(r'File "(.*)", line (\d+)', result.stderr)
    assert (result.verdict, result.line) == ("error", above + 2)
    assert [int(line) for _, line in frames] == [above + 3, above + 2]
    assert len({file for file, _ in frames}) == 1
    assert "return y @ enc" in result.stderr
    assert "ValueError" in result.stderr


def test_an_endless_loop_is_a_timeout(each_context):
    assert grade_addition(each_context, "while True:\n    pass\n").verdict == "timeout"


def test_the_width_may_be_written_as_two(context):
    assert grade_addition(context, ANSWER.replace("y.shape[1]", "2")).verdict == "correct"


def test_an_own_plain_softmax_is_right(context):
    plain = "def softmax(z):\n    return np.exp(z) / np.exp(z).sum(axis=1)[:, None]\n"
    assert grade_addition(context, plain + ANSWER).verdict == "correct"


@pytest.mark.parametrize("language", ["en", "tr"])
@pytest.mark.parametrize("name", [q.id for q in QUESTIONS.values() if q.type == "code"])
def test_an_answer_in_another_style_is_correct(context, name, language):
    assert grade_addition(context, SECOND_ANSWERS[name], name, language).verdict == "correct"


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("cross-values", "cross_attention = lambda y, enc, q, k, v: 0 * y @ v"),
        ("decoder-block", "decoder_block = lambda y, enc, p: 0 * y"),
    ],
)
def test_zeros_of_the_right_shape_earn_nothing(context, name, lines):
    assert grade_addition(context, lines, name).verdict == "wrong"


@pytest.mark.parametrize(
    ("name", "answer", "verdict"),
    [
        ("kv-source", ["The encoder's output"], "correct"),
        ("kv-source", ["The decoder itself"], "wrong"),
        ("kv-source", ["The position encoding"], "wrong"),
        ("kv-source", ["A random start"], "wrong"),
        ("mask-fill", ["inf"], "correct"),
        ("mask-fill", ["nan"], "wrong"),
        (
            "attention-kinds",
            {
                "Encoder self-attention": "Sees the whole sequence",
                "Masked self-attention": "Sees only the past",
                "Cross-attention": "Sees the source sentence",
                "`np.tril`": "Makes the lower-triangular mask",
            },
            "correct",
        ),
    ],
)
def test_the_short_questions(context, name, answer, verdict):
    assert grade_answer(QUESTIONS[name], answer, "en", context).verdict == verdict


def test_the_keys_of_the_pencil_questions_agree_with_numpy(context):
    powers = np.array([[2, 5, 1], [1, 3, 4], [1, 2, 2]])
    total = np.array([1, 0, 2, 0, 3]) + np.array([-1, 0, -2, 0, 2])
    computed = {
        "mix-values": softmax([7, 7]) @ [[2, 0], [4, 2]],
        "causal-by-hand": softmax(np.where(np.tri(3), np.log(powers), -np.inf)),
        "add-and-norm": np.array([total.mean(), total.var(), norm(total)[-1]]),
    }
    for name, values in computed.items():
        typed = values.astype(str).tolist()
        assert grade_answer(QUESTIONS[name], typed, "en", context).verdict == "correct", name


def written(values):
    cells = (f"{value:.0f}" if value == round(value) else f"{value:.3f}" for value in values)
    return f"({', '.join(cells)})"


@pytest.mark.parametrize("language", ["en", "tr"])
def test_the_worked_numbers_agree_with_numpy(language):
    steps = (step.text.get(language) for step in LESSON.steps if isinstance(step, TextStep))
    prose = " ".join(steps).replace("**", "")
    dots = np.array([[1, 1, 0, 1], [0, 0, 1, 1]]) @ [1, 1, 0, 0]
    weights = softmax(dots / np.sqrt(4))
    wiped = softmax([1, 0, 2]) * [1, 1, 0]
    projected = np.array([1, 2, 0]) @ [[1, 0], [1, 2], [0, 3]]
    total = np.array([1, 0, 2, 1]) + np.array([0, 1, 3, 4])
    worked = [
        f"| {dots[0]} | 1 | {np.e:.3f} | {weights[0]:.3f} |",
        f"| {dots[1]} | 0 | 1 | {weights[1]:.3f} |",
        f"{np.e:.3f} / {np.e + 1:.3f} = {weights[0]:.3f}",
        written(weights @ [[2, 0], [0, 1]]),
        str(np.tril(np.ones((3, 3), dtype=bool))),
        *(written(softmax([1, 0, last])) for last in (2, 0, -3, -np.inf)),
        written(wiped),
        f"{wiped.sum():.3f}",
        f"{projected[0]} & {projected[1]}",
        written(total),
        written(total - total.mean()),
        f"16 / 4 = {total.var():.0f}",
        written(norm(total)),
    ]
    assert [numbers for numbers in worked if numbers not in prose] == []
