"""The one file that a learner downloads prints what their answer printed."""

import subprocess
import sys

import pytest

from kavra_grader.files.course import load_course
from kavra_grader.script.assembly import as_script
from kavra_sandbox import Job, Status
from tests.grader.libraries import DOUBLE, NUMPY, PROJECT, QUAD, write_course

ANSWER = NUMPY + PROJECT + "print(project(np.array([[1, 1 / 3]])), np.random.rand())\n"

CASES = {
    "plain": (DOUBLE, QUAD, ANSWER + "print(model)"),
    "helpers that collide": (
        "K = 2\ndef helper(x, K=K):\n    return K * x\ndouble = lambda x: helper(x)",
        "K = 1\ndef helper(x):\n    return [double(K * x) for K in [K]][0]\n"
        "def quad(x):\n    return helper(helper(x))",
        "K = 'ğ'\ndef helper(): pass\n" + ANSWER + "print(K)",
    ),
    "prints and settings": (
        NUMPY + "import sys\nnp.random.seed(5)\nnp.set_printoptions(precision=1)\n"
        "def double(x):\n    print('debug')\n    return 2 * x\nsys.stdout.write(str(double(1)))",
        QUAD + "print(quad(1))\nif __name__ == '__main__':\n    quad = None",
        ANSWER + "if __name__ == '__main__':\n    print('main')",
    ),
    "exits": (
        "TEXT = '''a\n  b'''\ndef double(x):\n\treturn x * (len(TEXT) - 3)\nexit()\ndouble = 0",
        "import sys\n" + QUAD + "def main():\n    sys.exit(3)\nmain()",
        ANSWER,
    ),
    "builtins": (
        "sum = sum([1, 1])\ndef double(x):\n    return max(sum, 0) * x",
        "def quad(x):\n    return sum([double(x), double(x)])",
        "max = dict = None\n" + ANSWER,
    ),
    "imports": (
        "from __future__ import annotations\nfrom numpy import *\nimport math as m\n"
        "def double(x: Unknown):\n    return x * m.sqrt(max([[4]]))",
        "import numpy as m\nimport os.path\n"
        "def quad(x):\n    return m.add(double(x), double(x)) * max(1, len(os.path.sep))",
        "from math import *\nos = floor(1.5)\n" + ANSWER,
    ),
    "the answer's own version": (
        DOUBLE,
        QUAD,
        "given = quad\ndef quad(x):\n    return given(x) + 1\ndouble = 7\n" + ANSWER,
    ),
    "every way to bind": (
        "n = 0\ndef bump():\n    global n\n    n += 1\nclass C:\n    n = 9\n"
        "    def get(self):\n        return n\n"
        "try:\n    1 / 0\nexcept Exception as e:\n    bump()\n"
        "match [1]:\n    case [e]:\n        [(w := e) for _ in 'a']\n"
        "def double(x):\n    return x * int(f'{C().get() + w}')",
        "n = 5\ndef quad(x):\n    return double(double(x)) * len(f'''\n{n=}''')",
        "n = C = e = w = bump = hush = quiet = load_data = sys = random = None\n" + ANSWER,
    ),
}


@pytest.fixture
def asked(tmp_path):
    return load_course(write_course(tmp_path)).lessons["three"].questions["the-project"]


@pytest.mark.parametrize("case", CASES)
def test_it_prints_what_the_answer_prints(case, asked, context):
    double, quad, answer = CASES[case]
    own = asked.with_library({"the-double": double, "the-quad": quad})
    ran = own.run(answer, context)
    assert ran.verdict == "ran", ran.stderr
    outcome = context.sandbox.run(Job(as_script(own, answer)))
    assert outcome.status is Status.OK, outcome.error.traceback
    assert outcome.stdout
    assert outcome.stdout == ran.stdout


def test_it_runs_under_plain_python(asked, context, tmp_path):
    (script := tmp_path / "script.py").write_text(as_script(asked, ANSWER))
    printed = subprocess.check_output([sys.executable, "-I", script], text=True)
    assert printed == asked.run(ANSWER, context).stdout


def test_programs_stand_at_top_level_with_their_comments(asked):
    double = "# My own.\nK = 2  # two\n\ndef double(x):\n    return K * x\n"
    script = as_script(asked.with_library({"the-double": double}), "K = 1\n" + ANSWER)
    assert double.replace("K", "K_the_double") in script
    assert QUAD in script
    assert script.endswith("K = 1\n" + ANSWER)
    assert "reference-double" not in script


def test_nothing_is_executed(asked, tmp_path):
    mark = tmp_path / "mark"
    program = f"open({str(mark)!r}, 'w')\nfrom this import *\n" + DOUBLE
    as_script(asked.with_library({"the-double": program}), program)
    assert not mark.exists()
    assert "this" not in sys.modules
