import pytest

from .exercises import calling, outcome, outcomes

SOFTMAX = """
def softmax(z):
    e = np.exp(z - z.max(-1, keepdims=True))
    return e / e.sum(-1, keepdims=True)
"""


def function(arguments, result):
    return f"{SOFTMAX}def f({arguments}):\n    return {result}\n"


@pytest.mark.parametrize(
    "allowed",
    [
        "np.tril(np.ones((n, m)), k=m - n)",
        "np.triu(np.ones((n, m)), m - n + 1) == 0",
        "np.arange(m) <= np.arange(m - n, m)[:, None]",
        "(m - n + np.arange(n))[:, None] >= np.arange(m)[None, :]",
    ],
)
def test_a_cache_needs_an_offset(context, allowed):
    def hiding(mask):
        return function("s, n, m", f"softmax(np.where({mask}, s, -np.inf))")

    asked = calling(hiding(allowed), "f(s, *s.shape)", "s = rng.normal(size=(3, 7))")
    answers = [
        ("correct", hiding("np.tri(n, m, m - n)")),
        ("mask-offset", hiding("np.tri(n, m)")),
        ("mask-hides-diagonal", hiding("np.tri(n, m, m - n - 1)")),
    ]
    assert outcomes(context, asked, answers) == []


@pytest.mark.parametrize("masked", ["np.where(keep, s, -1e9)", "s + (1 - keep) * -1e9"])
def test_a_mask_that_the_test_passes_in(context, masked):
    setup = "s = rng.normal(size=(3, 4)); keep = np.array([True, True, False, False])"
    asked = calling(function("s, keep", f"softmax({masked})"), "f(s, keep)", setup)
    answers = [
        ("mask-flipped", function("s, keep", "softmax(np.where(keep, -np.inf, s))")),
        ("mask-with-zero", function("s, keep", "softmax(s * keep)")),
        ("mask-after-softmax", function("s, keep", "softmax(s) * keep")),
    ]
    assert outcomes(context, asked, answers) == []


@pytest.mark.parametrize(
    ("solution", "flipped"),
    [
        ("np.tri(n, dtype=bool)", "np.tri(n, dtype=bool).T"),
        ("np.tril(np.ones((n, n), bool))", "np.tri(n) == 0"),
        ("np.triu(np.full((n, n), -np.inf), 1)", "np.where(np.tri(n), -np.inf, 0)"),
    ],
)
def test_an_exercise_that_only_builds_the_mask(context, solution, flipped):
    asked = calling(f"def causal_mask(n): return {solution}", "causal_mask(4)", "")
    assert outcome(context, asked, f"def causal_mask(n): return {flipped}") == "mask-flipped"


def test_a_triangle_that_is_no_mask(context):
    asked = calling("def f(a): return np.tril(a)", "f(a)", "a = rng.normal(size=(3, 3))")
    assert outcome(context, asked, "def f(a): return np.triu(a)") is None


def test_a_fully_masked_row(context):
    plain = "softmax(np.where(keep, s, -np.inf))"
    guarded = function("s, keep", f"np.where(keep.any(-1, keepdims=True), {plain}, 0.0)")
    setup = "s = rng.normal(size=(3, 4)); keep = np.tri(3, 4, -1, dtype=bool)"
    asked = calling(guarded, "f(s, keep)", setup)
    assert outcome(context, asked, function("s, keep", plain)) == "fully-masked-row"
