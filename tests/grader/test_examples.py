import pytest

from kavra_grader.examples import Examples


def test_an_example_gets_only_the_earlier_statements_that_it_needs():
    examples = Examples()
    first = ">>> a = np.zeros(2)\n>>> b = [1,\n...      2]\n>>> print(a)\n[0. 0.]\n"
    assert (
        examples.program(first)
        == "import numpy as np\na = np.zeros(2)\nb = [1,\n     2]\nprint(a)\n"
    )
    assert (
        examples.program("a[0] = 5  # in place\n")
        == "import numpy as np\na = np.zeros(2)\na[0] = 5  # in place\n"
    )
    assert examples.program(">>> a.sum()\n5.0\n").endswith("a[0] = 5  # in place\na.sum()\n")
    assert examples.program("b = 3\nb += 1\n") == "b = 3\nb += 1\n"


@pytest.mark.parametrize(
    "block", ["q = y @ w_q\n", "def f(x): ...\n  y\n", ">>>x\n", "", "x = 1\n" * 999]
)
def test_a_fragment_cannot_be_run(block):
    assert Examples().program(block) is None
