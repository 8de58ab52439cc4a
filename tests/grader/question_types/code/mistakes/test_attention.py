"""The same wrong answers get the same names, however the author wrote the solution."""

import pytest

from .exercises import calling, outcome, outcomes, question, said

SOLUTIONS = {
    "methods": """
        def attend(q, k):
            n, d = q.shape
            scores = q @ k.T / np.sqrt(d)
            scores = np.where(np.tril(np.ones((n, n), dtype=bool)), scores, -np.inf)
            e = np.exp(scores - scores.max(axis=-1, keepdims=True))
            return e / e.sum(axis=-1, keepdims=True)
    """,
    "in place": """
        import math
        import numpy
        def attend(q, k):
            s = numpy.dot(q, numpy.transpose(k))
            s /= math.sqrt(k.shape[1])
            s[numpy.triu_indices(len(q), 1)] = float("-inf")
            s -= numpy.max(s, 1)[:, None]
            s = numpy.exp(s)
            totals = numpy.sum(s, 1)
            s /= totals[:, numpy.newaxis]
            return s
    """,
    "einsum": """
        from numpy import einsum, exp, ones, sum, triu
        def attend(q, k):
            scale = q.shape[-1] ** -0.5
            future = triu(ones((len(q), len(k))), k=1)
            s = einsum("id,jd->ij", q, k) * scale + future * -1e9
            return exp(s) / sum(exp(s), axis=1, keepdims=True)
    """,
    "helpers": """
        import numpy as xp
        HIDDEN = -1e9
        def softmax(z, axis=-1):
            top = xp.amax(z, axis, keepdims=True)
            e = xp.exp(z - top)
            return e / xp.expand_dims(e.sum(axis), axis)
        def future(n):
            at = xp.arange(n)
            return at[None, :] > at[:, None]
        def attend(q, k):
            q = q * (1 / q.shape[-1] ** 0.5)
            keys = k.swapaxes(-1, -2)
            return softmax(xp.where(future(len(q)), HIDDEN, xp.matmul(q, keys)))
    """,
    "added": """
        from numpy import exp, inf, inner, sqrt, tri, zeros
        def attend(q, k):
            bias = zeros((len(q), len(q)))
            bias[tri(len(q)) == 0] = -inf
            s = inner(q, k) / sqrt(float(q.shape[1]))
            s += bias
            e = exp(s - s.max(1).reshape(-1, 1))
            return e / e.sum(1).reshape(-1, 1)
    """,
}


def answer(
    scores="q.dot(k.T) / d ** 0.5",
    mask="a[j > i] = -np.inf",
    shift="a.max(1, keepdims=True)",
    total="b.sum(1, keepdims=True)",
    result="c",
):
    return f"""
        def attend(q, k):
            n, d = k.shape
            i, j = np.indices((n, n))
            a = {scores}
            {mask}
            b = np.exp(a - {shift})
            c = b / {total}
            return {result}
    """


ANSWERS = [
    ("correct", answer()),
    ("correct", answer(shift="0", mask="a = a - 1e9 * (j > i)")),
    ("wrong-axis", answer(total="b.sum(0)")),
    ("wrong-axis", answer(shift="a.max(0)", total="b.sum(0)")),
    ("wrong-axis", answer(shift="a.max(0)")),
    ("wrong-axis", answer(shift="a.max()", total="b.sum()")),
    ("missing-keepdims", answer(total="b.sum(1)")),
    ("missing-keepdims", answer(shift="0", total="b.sum(1)")),
    ("missing-keepdims", answer(shift="a.max(1)", total="b.sum(1)")),
    ("missing-keepdims", answer(shift="a.max(1)")),
    ("missing-scale", answer(scores="q @ k.T")),
    ("missing-sqrt", answer(scores="q @ k.T / d")),
    ("scale-by-length", answer(scores="q @ k.T / n ** 0.5")),
    ("scale-multiplied", answer(scores="q @ k.T * d ** 0.5")),
    ("scale-after-softmax", answer(scores="q @ k.T", result="c / d ** 0.5")),
    ("mask-flipped", answer(mask="a[j < i] = -np.inf")),
    ("mask-flipped", answer(mask="a[j <= i] = -np.inf")),
    ("mask-flipped", answer(mask="a[j <= i] = -1e9")),
    ("mask-flipped", answer(mask="a -= 1e9 * (j <= i)")),
    ("mask-with-zero", answer(mask="a *= j <= i")),
    ("mask-added", answer(mask="a += j <= i")),
    ("missing-mask", answer(mask="np.where(j > i, -np.inf, a)")),
    ("mask-after-softmax", answer(mask="pass", result="np.tril(c)")),
    ("mask-hides-diagonal", answer(mask="a[j >= i] = -np.inf")),
    ("mask-hides-diagonal", answer(mask="a[j >= i] = -1e9")),
    ("mask-shows-next", answer(mask="a[j > i + 1] = -np.inf")),
    ("swapped-operands", answer(scores="k @ q.T / d ** 0.5")),
    ("keys-from-queries", answer(scores="q @ q.T / d ** 0.5")),
    ("missing-transpose", answer(scores="q @ k / d ** 0.5")),
    ("misplaced-transpose", answer(scores="q.T @ k / d ** 0.5")),
    (None, answer(scores="q @ k.T / 7")),
    (None, answer(scores="k @ q.T")),
    (None, answer(result="np.zeros((n, n))")),
    (None, answer(result="c * np.nan")),
    (None, answer(result="1 / 0")),
]
SETUPS = ("q, k = rng.normal(size=(2, 3, 3))", "q, k = rng.normal(size=(2, 5, 3))")


@pytest.mark.parametrize("style", SOLUTIONS)
def test_names_do_not_depend_on_the_style_of_the_solution(context, style):
    asked = calling(SOLUTIONS[style], "attend(q, k)", *SETUPS)
    assert outcomes(context, asked, ANSWERS) == []


def test_columns_are_said_to_add_up_only_when_they_do(context):
    asked = calling(SOLUTIONS["methods"], "attend(q, k)", *SETUPS)
    columns = "Your columns add up to 1; each row should."
    assert said(context, asked, answer(total="b.sum(0)")).startswith(columns)
    assert "maximum runs along the wrong axis" in said(context, asked, answer(shift="a.max(0)"))
    assert "whole array" in said(context, asked, answer(total="b.sum()"))


def test_the_authors_mistake_wins(context):
    own = {"id": "own", "replace": [" / np.sqrt(d)", ""], "say": "Scale it."}
    asked = calling(SOLUTIONS["methods"], "attend(q, k)", *SETUPS, mistakes=[own])
    assert outcome(context, asked, answer(scores="q @ k.T")) == "own"


def test_where_two_mistakes_fit_neither_is_named(context):
    # With 9 positions of width 3, the root of the length is the width.
    asked = calling(SOLUTIONS["methods"], "attend(q, k)", "q, k = rng.normal(size=(2, 9, 3))")
    assert outcome(context, asked, answer(scores="q @ k.T / d")) is None


def two_attentions(first="y @ y.T / 2 ** 0.5", second="y @ enc.T / 2 ** 0.5"):
    return f"""
        y = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])
        enc = np.random.default_rng(0).normal(size=(5, 2)) / np.sqrt(2)
        a = np.tril(np.exp({first}))
        b = np.exp({second})
        print(a / a.sum(1)[:, None], b / b.sum(1)[:, None])
    """


def test_a_printing_program_with_one_function_for_two_attentions(context):
    solution = """
        y = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])
        enc = np.random.default_rng(0).normal(size=(5, 2)) / np.sqrt(2)
        def weights(q, k, allowed=None):
            s = q @ k.T / np.sqrt(2)
            if allowed is not None:
                s[~allowed] = -np.inf
            return np.exp(s) / np.exp(s).sum(-1, keepdims=True)
        print(weights(y, y, np.tri(len(y), dtype=bool)))
        print(weights(y, enc))
    """
    vary = {"y": "rng.normal(size=(4, 2))", "enc": "rng.normal(size=(6, 2))"}
    masked = "np.where(np.tri(len(y), len(enc)), y @ enc.T / 2 ** 0.5, -np.inf)"
    answers = [
        ("correct", two_attentions()),
        ("missing-scale", two_attentions(first="y @ y.T")),
        ("missing-scale", two_attentions(second="y @ enc.T")),
        ("missing-scale", two_attentions("y @ y.T", "y @ enc.T")),
        ("swapped-operands", two_attentions(second="enc @ y.T / 2 ** 0.5")),
        ("missing-keepdims", two_attentions().replace("a.sum(1)[:, None]", "a.sum(1)")),
        ("wrong-axis", two_attentions().replace("b.sum(1)[:, None]", "b.sum(0)")),
        ("needless-mask", two_attentions(second=masked)),
        (None, two_attentions().replace(" / np.sqrt(2)", "")),
    ]
    assert outcomes(context, question(solution, vary=vary), answers) == []
