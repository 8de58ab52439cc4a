"""`vary`, what is told of hidden runs, and limits."""

import re

import pytest

from tests.grader.questions import NUMPY, codes, grade, question, said

SECRET = "rng.integers(7_000_000, 8_000_000)"
SUM = question(
    "code",
    solution="a = 1\nb = 2\nprint(a + b)",
    vary={"_base": SECRET, "a": "_base + 1", "b": "a * 2"},
    limits={"seconds": "0.3", "memory_mb": "64"},
)
BOTH = question(
    "code",
    solution="a = 1\nf = abs\nprint(a)",
    vary={"a": SECRET},
    compare={"extra": "refuse"},
    tests=[
        {"name": "shown", "call": "f(1)"},
        {"name": "hidden", "hidden": True, "setup": f"x = {SECRET}", "call": "f(x) + 0 * 123456"},
    ],
)


@pytest.mark.parametrize(
    "program",
    [
        "a, b = 1, 2\nprint(a + b)",
        "[a, (b, c)] = 1, (2, 0)\nprint(a + b + c)",
        "a: int = 1; b: int = 2\nprint(a + b)",
        "a = b = 1\nprint(3 if a == 1 else a + b)",
        "a = (\n  1\n)\nb = 2\na = a + b\nprint(a)",
        "a = 1\nb = 2\na += b\nprint(a)",
        "def f():\n  a = 0\n  return a\na = 1\nb = 2\nprint(a + b + f())",
        "if __name__ == '__main__':\n  a = 1\n  b = 2\n  print(a + b)",
        "\ufeffa = 1\r\nb = 2\r\nimport sys\r\nsys.stdout.write(str(a + b))\r\nsys.exit()",
        "a = 1\nb = 2\n_base = 0\nprint(a + b + _base)",
    ],
)
def test_inputs_are_replaced_in_any_style_of_assignment(context, program):
    assert grade(SUM, program, context=context).verdict == "correct"


@pytest.mark.parametrize(
    ("program", "code"),
    [
        ("a = 1\nb = 2\nprint(3)", "hidden-inputs"),
        ("a = 1\nb = 2\na = 1\nprint(a + b)", "hidden-inputs"),
        ("a = 1\nb = 2\nassert a == 1\nprint(a + b)", "hidden-inputs"),
        ("a = 1\nprint(a * 3)", "missing-input"),
        ("def main():\n  a = 1\n  b = 2\n  print(a + b)\nmain()", "missing-input"),
    ],
)
def test_right_only_for_the_given_inputs(context, program, code):
    result = grade(SUM, program, context=context)
    assert (result.verdict, codes(result)) == ("wrong", [code])


@pytest.mark.parametrize("odd_one", range(5))
def test_every_kind_of_draw_meets_the_output_and_the_hidden_tests(context, odd_one):
    asked = question(
        "code",
        solution="n = -1\nprint(n)\nf = lambda: n",
        vary=[{"n": str(kind)} for kind in range(5)],
        tests=[{"name": "t", "call": "f()", "hidden": True}],
    )
    slip = f"n + (n == {odd_one})"
    assert grade(asked, f"n = -1\nprint({slip})\nf = lambda: n", context=context).score == 0.5
    assert grade(asked, f"n = -1\nprint(n)\nf = lambda: {slip}", context=context).score == 0.5


def secrets_in(result):
    return set(re.findall(r"\b7\d{6}\b|123456", result.model_dump_json()))


@pytest.mark.parametrize(
    "leak",
    [
        "print(v, 0)",
        "print(v, file=sys.stderr); print(0)",
        "raise ValueError(v)",
        "raise type(f'E {v}', (Exception,), {})",
        "raise ValueError(f'axis {v} is out of bounds for array of dimension 1')",
        "sys.exit(str(v))",
        "print(0); return v + 0.5",
    ],
)
def test_only_the_one_counter_example_is_ever_shown(context, leak):
    tell = f"import sys\ndef tell(v):\n  if v == 1: return 1\n  {leak}\n"
    example = secrets_in(grade(BOTH, "a = 1\nf = abs\nprint(1)", context=context))
    assert len(example) == 1

    from_calls = grade(BOTH, f"{tell}a = 1\nf = tell\nprint(a)", context=context)
    spared = f"a = 1\nf = abs\nif a != {min(example)}: tell(a)\nprint(a)"
    from_secret_draws = grade(BOTH, tell + spared, context=context)
    for result in (from_calls, from_secret_draws):
        assert result.verdict == "partial"
        assert (secrets_in(result), result.line, result.stderr) == (set(), None, "")
        assert result.stdout == "1\n"

    from_every_draw = grade(BOTH, f"{tell}a = 1\nf = abs\ntell(a)\nprint(a)", context=context)
    assert secrets_in(from_every_draw) == example


@pytest.mark.parametrize(
    ("line", "verdict", "named"),
    [
        ("while True: pass", "timeout", "0.3 s"),
        ("np.ones(10**7 * 2)", "memory", "64 MB"),
        ("print(f'{a} ' * 40000)", "output-limit", "64 KB"),
    ],
)
@pytest.mark.parametrize("when", ["a == 1", "a != 1"], ids=["shown", "hidden"])
def test_a_limit_in_any_run_is_the_verdict(context, line, verdict, named, when):
    result = grade(SUM, f"{NUMPY}a = 1\nb = 2\nif {when}:\n  {line}\nprint(a + b)", context=context)
    assert (result.verdict, result.score, secrets_in(result)) == (verdict, 0, set())
    assert named in said(result)
    assert ("hidden" in said(result)) == (when == "a != 1")


def test_values_that_are_too_large_are_not_blamed_on_prints(context):
    tests = [{"name": f"test {n}", "call": f"f({n})"} for n in range(4)]
    exercise = question("code", solution="def f(n): return n", tests=tests)
    result = grade(exercise, f"{NUMPY}def f(n): return np.ones((1000, 1000))", context=context)
    assert codes(result) == ["output-limit"]
    assert "returns is too large" in said(result)


def test_an_exception_on_the_given_inputs_comes_before_a_later_limit(context):
    result = grade(SUM, "a = 1\nb = 2\nwhile a != 1: pass\n1 / 0", context=context)
    assert (result.verdict, result.line) == ("error", 4)
    assert re.findall(r'File "(.*?)"', result.stderr) == ["main.py"]
