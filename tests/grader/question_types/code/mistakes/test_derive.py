import ast
import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from kavra_grader.question_types.code.mistakes import MAX_PROGRAMS, derive, rules
from kavra_grader.question_types.code.mistakes.registry import all_rules
from kavra_grader.text import Text

from .exercises import program
from .test_attention import SOLUTIONS
from .test_layers import HEADS, NORMS

ATTENTION = program(SOLUTIONS["methods"])
DOCS = Path(__file__).parents[5] / "docs/authors/mistakes.md"


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.id)
def test_every_rule_is_translated_and_documented(rule):
    module = import_module(f"{rules.__name__}.{rule.id.replace('-', '_')}")
    messages = [value for value in vars(module).values() if isinstance(value, Text)]
    assert messages
    for message in messages:
        assert message.root["en"] != message.root["tr"]
        assert re.findall("{.*?}", message.root["en"]) == re.findall("{.*?}", message.root["tr"])
    assert f"| `{rule.id}` |" in DOCS.read_text(encoding="utf-8")


@pytest.mark.parametrize("source", [*SOLUTIONS.values(), *NORMS, HEADS], ids=range(8))
def test_programs_are_valid_distinct_and_always_the_same(source, caplog):
    found = derive(program(source))
    assert found == derive(program(source))
    assert len({(m.id, ast.dump(ast.parse(m.program))) for m in found}) == len(found) > 0
    assert not caplog.records


@pytest.mark.parametrize(
    "source",
    [
        "",
        "def (",
        "x = '\0'\0",
        "x = '\ud800'",
        "x = " + "(" * 500 + "1" + ")" * 500,
        "x = " + "-" * 20_000 + "1",
        "x = " + "+".join(["a.sum(1)"] * 5000),
        "x = a.sum(axis=1)\n" * 100_000,
        "x = 0x" + "f" * 9000,
        "def f(x): return f(f(x)) + g(x)\ndef g(x): return f(x) / f(x)",
        "import numpy as np\nnp.sum()\nnp.where(*a)\nnp.einsum(s, a, b)\nnp.tril(**k)",
    ],
    ids=range(11),
)
def test_an_unusual_solution_gives_no_mistakes(source, caplog):
    assert derive(source) == []
    assert not caplog.records


def test_a_star_import_is_understood():
    starred = ATTENTION.replace("import numpy as np", "from numpy import *").replace("np.", "")
    assert [m.id for m in derive(starred)] == [m.id for m in derive(ATTENTION)]


@pytest.mark.parametrize(
    "line",
    [
        "return x + 10000 * y",
        "return np.where(y, x, np.inf)",
        "return x * np.sqrt(x.shape[1])",
        "return x * np.tanh(np.sqrt(2 / np.pi) * x)",
        "return y.normal(size=x.shape) / np.sqrt(len(x))",
        "return x + np.abs(x)",
        "return np.arange(x) < y[:, None]",
    ],
)
def test_look_alikes_give_no_mistake(line):
    assert derive(program(f"def f(x, y): {line}")) == []


def test_nothing_is_run(tmp_path):
    mark = tmp_path / "ran"
    assert derive(f"open({str(mark)!r}, 'w')\n{ATTENTION}")
    assert not mark.exists()


def test_a_future_import_stays_first():
    found = derive(f"from __future__ import annotations\n{ATTENTION}")
    assert {mistake.program.split("\n")[0] for mistake in found} == {
        "from __future__ import annotations"
    }


def test_the_limit_on_programs_is_shared_among_the_rules():
    found = derive("".join(ATTENTION.replace("attend", f"attend{n}") for n in range(20)))
    counts = Counter(mistake.id for mistake in found)
    assert len(found) == MAX_PROGRAMS
    assert set(counts) >= {mistake.id for mistake in derive(ATTENTION)} - {"elementwise-product"}
    assert max(counts.values()) <= 10


def test_inputs_are_left_alone():
    assert derive(program("w = rng.normal(size=(3, 3)).T.sum(axis=0)\nprint(w)")) == []
