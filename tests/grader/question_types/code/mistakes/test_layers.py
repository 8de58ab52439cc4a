import pytest

from .exercises import calling, outcome, outcomes, said

NORMS = [
    """
    def norm(x, eps=1e-5):
        mean = x.mean(axis=-1, keepdims=True)
        return (x - mean) / np.sqrt(x.var(axis=-1, keepdims=True) + eps)
    """,
    """
    def norm(x):
        centred = x - np.mean(x, 1)[:, None]
        variance = np.mean(centred * centred, 1)
        return centred * (1e-5 + variance[:, None]) ** -0.5
    """,
]


def norm(divisor, axis="1, keepdims=True"):
    return f"def norm(x): return (x - x.mean({axis})) / ({divisor.replace('AXIS', axis)})"


@pytest.mark.parametrize("solution", NORMS)
def test_layer_norm(context, solution):
    setups = ("x = rng.normal(size=(4, 4))", "x = rng.normal(size=(3, 5)) / 100")
    asked = calling(solution, "norm(x)", *setups)
    right = "np.sqrt(x.var(AXIS) + 1e-5)"
    answers = [
        ("correct", norm(right)),
        ("wrong-axis", norm(right, axis="0")),
        ("wrong-axis", norm(right, axis="")),
        ("missing-keepdims", norm(right, axis="1")),
        ("unbiased-variance", norm("np.sqrt(x.var(AXIS, ddof=1) + 1e-5)")),
        ("unbiased-variance", norm("x.std(AXIS, ddof=1) + 1e-5")),
        ("epsilon-outside-root", norm("x.std(AXIS) + 1e-5")),
        ("missing-epsilon", norm("x.std(AXIS)")),
        ("missing-sqrt", norm("x.var(AXIS) + 1e-5")),
        (None, norm("1")),
    ]
    assert outcomes(context, asked, answers) == []
    assert "mean runs along the wrong axis" in said(context, asked, norm(right, axis="0"))
    assert "standard deviation" in said(context, asked, norm("x.var(AXIS) + 1e-5"))


def block(first, second):
    return f"""
        def layer_norm(x):
            return (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        def layer(x, w):
            return np.maximum(x @ w, 0)
        def block(x, a, b):
            x = {first}
            return {second}
    """


PRE = ("x + layer(layer_norm(x), a)", "layer(layer_norm(x), b) + x")
POST = ("layer_norm(x + layer(x, a))", "layer_norm(x + np.maximum(x @ b, 0))")


@pytest.mark.parametrize(
    ("right", "other", "bare"),
    [(PRE, POST, "layer(layer_norm(x), {})"), (POST, PRE, "layer_norm(layer(x, {}))")],
)
def test_residuals_and_the_order_of_norms(context, right, other, bare):
    setup = "x = rng.normal(size=(3, 8)); a, b = rng.normal(size=(2, 8, 8))"
    answers = [
        ("norm-order", block(*other)),
        ("missing-activation", block(*right).replace("np.maximum", "np.add")),
        ("missing-residual", block(bare.format("a"), right[1])),
        ("missing-residual", block(right[0], bare.format("b"))),
        ("missing-residual", block(bare.format("a"), bare.format("b"))),
    ]
    assert outcomes(context, calling(block(*right), "block(x, a, b)", setup), answers) == []


def test_adding_positions_is_no_residual(context):
    solution = """
        def waves(n, d): return np.sin(np.arange(n)[:, None] @ np.ones((1, d)))
        def f(x): return x + waves(*x.shape)
    """
    asked = calling(solution, "f(x)", "x = rng.normal(size=(3, 4))")
    assert outcome(context, asked, solution.replace("x + ", "")) is None


HEADS = """
    def split(x, h):
        return x.reshape(len(x), h, -1).transpose(1, 0, 2)
    def attend(y, enc, wq, wk, wv, h):
        q, k, v = split(y @ wq, h), split(enc @ wk, h), split(enc @ wv, h)
        e = np.exp(q @ k.transpose(0, 2, 1) / np.sqrt(y.shape[1] // h))
        heads = e / e.sum(axis=2, keepdims=True) @ v
        return heads.swapaxes(0, 1).reshape(-1, y.shape[1])
"""


def heads(split="reshape(-1, h, 4).swapaxes(0, 1)", width=4, merge="np.hstack(o)", on="y, enc"):
    return f"""
        def attend(y, enc, wq, wk, wv, h):
            a, b = {on}
            q, k, v = (m.{split} for m in (a @ wq, b @ wk, b @ wv))
            w = np.exp(np.einsum("hid,hjd->hij", q, k) / {width} ** 0.5)
            o = np.einsum("hij,hjd->hid", w / w.sum(-1)[..., None], v)
            return {merge}
    """


def test_heads_and_cross_attention(context):
    setup = (
        "y = rng.normal(size=(3, 8)); enc = rng.normal(size=(5, 8))\n"
        "w = rng.normal(size=(3, 8, 8)) / 3"
    )
    flat = {"split": "reshape(h, -1, 4)", "merge": "o.reshape(-1, 8)"}
    answers = [
        ("correct", heads()),
        ("heads-not-transposed", heads(split=flat["split"])),
        ("heads-not-transposed", heads(merge=flat["merge"])),
        ("heads-not-transposed", heads(**flat)),
        ("scale-by-model-width", heads(width=8)),
        ("swapped-sources", heads(on="enc, y")),
        ("keys-from-queries", heads(on="y, y")),
    ]
    assert outcomes(context, calling(HEADS, "attend(y, enc, *w, 2)", setup), answers) == []


def test_dot_t_on_a_batch_is_named_only_if_it_works_on_a_matrix(context):
    solution = "def f(q, k): return q @ np.swapaxes(k, -1, -2)"
    matrix, batch = "q, k = rng.normal(size=(2, 3, 4))", "q, k = rng.normal(size=(2, 5, 3, 4))"
    reversing = "def f(q, k): return q @ k.T"
    answers = [
        ("batch-transpose", reversing),
        (None, "def f(q, k): return q @ k.transpose(1, 0)"),
    ]
    assert outcomes(context, calling(solution, "f(q, k)", matrix, batch), answers) == []
    assert outcome(context, calling(solution, "f(q, k)", batch), reversing) is None
