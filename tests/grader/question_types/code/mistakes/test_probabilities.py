from .exercises import calling, outcome, outcomes, question, said

SOFTMAX = """
    def softmax(z, temperature=1.0):
        z = z / temperature
        e = np.exp(z - np.max(z, axis=-1, keepdims=True))
        return e / np.sum(e, axis=-1, keepdims=True)
"""


def softmax(logits, result="p"):
    return f"""
        def softmax(z, t=1):
            p = np.exp({logits})
            p /= p.sum(-1)[..., None]
            return {result}
    """


def test_overflow_is_named_only_beside_a_case_that_works(context):
    small, large = "z = rng.normal(size=(2, 3))", "z = 1000 + rng.normal(size=(2, 3))"
    both = calling(SOFTMAX, "softmax(z)", small, large)
    assert outcome(context, both, softmax("z")) == "missing-max-subtraction"
    assert outcome(context, calling(SOFTMAX, "softmax(z)", large), softmax("z")) is None


def test_a_mistake_is_named_though_the_argument_is_modified_too(context):
    test = {"name": "t", "setup": "z = rng.random((2, 3))", "call": "softmax(z)"}
    asked = question(SOFTMAX, tests=[test | {"unchanged": ["z"]}])
    answer = "def softmax(z):\n    z -= z.max()\n    return np.exp(z) / np.exp(z).sum(0)"
    assert outcome(context, asked, answer) == "wrong-axis"


def test_temperature(context):
    asked = calling(SOFTMAX, "softmax(z, 0.5)", "z = rng.normal(size=4)")
    answers = [
        ("correct", softmax("z / t")),
        ("temperature-after-softmax", softmax("z", "p / t")),
        ("missing-temperature", softmax("z", "p / t / (p / t).sum()")),
        ("temperature-multiplied", softmax("z * t")),
    ]
    assert outcomes(context, asked, answers) == []


def test_targets(context):
    solution = """
        def loss(p, ids):
            targets = ids[1:]
            return -np.log(p[:-1][np.arange(len(targets)), targets]).mean()
    """
    asked = calling(solution, "loss(p, ids)", "p = rng.random((5, 7)); ids = rng.permutation(5)")
    loop = "def loss(p, ids): return np.mean([-np.log(p[i, ids[i + {}]]) for i in range({})])"
    answers = [
        ("correct", loop.format(1, 4)),
        ("targets-not-shifted", loop.format(0, 4)),
        ("targets-not-shifted", loop.format(0, 5)),
    ]
    assert outcomes(context, asked, answers) == []


def test_differences_of_neighbours_are_not_taken_for_targets(context):
    asked = calling("def f(x): return x[1:] + x[:-1]", "f(x)", "x = rng.normal(size=5)")
    assert outcome(context, asked, "def f(x): return 2 * x[:-1]") is None


def test_plain_arrays(context):
    setup = "a, b = rng.normal(size=(2, 3, 3))"
    asked = calling("def f(a, b): return (a @ b).sum(axis=0)", "f(a, b)", setup)
    answers = [
        ("elementwise-product", "def f(a, b): return sum(a * b)"),
        ("swapped-operands", "def f(a, b): return sum(b.dot(a))"),
        ("wrong-axis", "def f(a, b): return [sum(row) for row in a @ b]"),
    ]
    assert outcomes(context, asked, answers) == []


def test_no_mistake_is_named_from_a_single_boolean(context):
    asked = question("a = np.ones((2, 3))\nprint(a.sum(axis=1).max() == 3)")
    assert outcome(context, asked, "print(False)") is None


def test_the_first_axis_is_named_beside_a_vector_that_hides_it(context):
    asked = calling(SOFTMAX, "softmax(z)", "z = rng.random(3)", "z = rng.random((2, 3))")
    answer = "def softmax(z): return np.exp(z) / np.exp(z).sum(axis=0)"
    assert "your columns add up to 1; each row should" in said(context, asked, answer)
