import random

import numpy as np
import pytest

from kavra_sandbox import Call, Limits, Opaque, Status

NUMPY = [
    "np.allclose(np.linalg.inv(np.eye(3) * 2), np.eye(3) / 2)",
    "np.allclose(np.linalg.svd(np.diag([3.0, 1.0]))[1], [3, 1])",
    "np.allclose(np.fft.ifft(np.fft.fft([1, 2, 3])), [1, 2, 3])",
    "np.random.default_rng(0).integers(100) == 85",
    "np.einsum('ij,jk->', np.ones((2, 3)), np.ones((3, 4)), optimize=True) == 24",
    "(np.ones((1000, 1000)) @ np.ones((1000, 1000))).min() == 1000",
    "np.polynomial.Polynomial([1, 2])(3) == 7",
    "np.ma.masked_less([1, 2, 3], 2).sum() == 5",
    "np.testing.assert_allclose([1.0], [1.0]) is None",
    "np.lib.stride_tricks.sliding_window_view(np.arange(4), 2).shape == (3, 2)",
    "np.median(np.unique([3, 1, 1, 2])) == 2",
    "np.strings.upper(np.array(['a']))[0] == 'A'",
]
MODULES = """
    abc array base64 bisect cmath collections contextlib copy csv dataclasses datetime decimal enum
    fractions functools graphlib hashlib heapq inspect io itertools json logging math numbers
    operator pathlib pickle pprint queue random re secrets statistics string struct textwrap time
    timeit typing unicodedata unittest uuid warnings zlib numpy.typing encodings.cp1254
"""
ORDINARY = {
    "asyncio": (
        """
import asyncio

async def after(seconds, queue):
    await asyncio.sleep(seconds)
    await queue.put(seconds)

async def main():
    queue = asyncio.Queue()
    await asyncio.gather(after(0.02, queue), after(0, queue))
    try:
        await asyncio.wait_for(asyncio.Event().wait(), 0.01)
    except TimeoutError:
        print(queue.get_nowait(), queue.get_nowait())

asyncio.run(main())
asyncio.run(main())
""",
        "0 0.02\n0 0.02\n",
    ),
    "the null device": (
        """
import contextlib, logging, os, pathlib, numpy as np
with open(os.devnull, "w") as null, contextlib.redirect_stdout(null):
    print("x" * 10**6)
logging.basicConfig(filename=os.devnull)
logging.error("unseen")
np.savetxt(os.devnull, np.eye(2))
pathlib.Path(os.devnull).write_bytes(b"x")
print(repr(open(os.devnull).read()), repr(open(os.devnull, "r+").read()))
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
print("unseen")
""",
        "'' ''\n",
    ),
    "stdout by its name": ("with open('/dev/stdout', 'w') as out: print(1, file=out)", "1\n"),
    "time zones": (
        """
import datetime, zoneinfo
print(datetime.datetime(2024, 1, 1, tzinfo=zoneinfo.ZoneInfo("Europe/Istanbul")).utcoffset())
print("Asia/Tokyo" in zoneinfo.available_timezones())
""",
        "3:00:00\nTrue\n",
    ),
    "doctest": (
        "import doctest\ndef f():\n    '>>> 1 + 1\\n2'\nprint(doctest.testmod().attempted)",
        "1\n",
    ),
    "facts of the machine": (
        """
import locale, os, platform, shutil, sys
print(os.cpu_count() > 0, platform.system(), shutil.get_terminal_size().columns)
print(sys.stdout.isatty(), repr(sys.stdin.read()), locale.getpreferredencoding().lower())
""",
        "True Linux 80\nFalse '' utf-8\n",
    ),
    "media types": ("import mimetypes\nprint(mimetypes.guess_type('a.png')[0])", "image/png\n"),
    "sqlite": (
        "import sqlite3\nprint(sqlite3.connect(':memory:').execute('select 1').fetchone())",
        "(1,)\n",
    ),
}


@pytest.mark.parametrize("claim", NUMPY)
def test_numpy(run, claim):
    outcome = run(f"import numpy as np\nprint({claim})")
    assert (outcome.stdout, outcome.stderr, outcome.error) == ("True\n", "", None)


def test_the_standard_library(run):
    source = f"""
import {", ".join(MODULES.split())}

@dataclasses.dataclass
class Point:
    x: decimal.Decimal

print(pickle.loads(pickle.dumps(Point(decimal.Decimal("1.10")))), statistics.mean([1, 2]))
print(hashlib.sha256(b"").hexdigest()[:8], zlib.decompress(zlib.compress(b"ok")), "ışık".upper())
"""
    outcome = run(source)
    assert (outcome.error, outcome.stderr) == (None, "")
    assert outcome.stdout == "Point(x=Decimal('1.10')) 1.5\ne3b0c442 b'ok' IŞIK\n"


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_uses_of_the_system(run, name):
    source, printed = ORDINARY[name]
    outcome = run(source, limits=Limits(seconds=20))
    assert (outcome.stdout, outcome.stderr, outcome.error) == (printed, "", None)


@pytest.mark.parametrize(
    "draw",
    [
        "random.seed() or random.random()",
        "random.seed(None) or random.random()",
        "random.Random().random()",
        "random.SystemRandom().random()",
        "np.random.seed() or np.random.rand()",
        "np.random.RandomState().rand()",
        "np.random.default_rng().random()",
        "np.random.Generator(np.random.Philox()).random()",
        "np.random.SeedSequence().entropy",
        "os.urandom(8).hex()",
        "secrets.token_hex()",
        "uuid.uuid4()",
    ],
)
def test_a_draw_without_a_seed_is_repeatable_and_not_constant(run, draw):
    source = f"import os, random, secrets, uuid, numpy as np\nprint({draw}, {draw})"
    drawn = run(source).stdout
    assert len(set(drawn.split())) == 2
    assert run(source).stdout == drawn


def test_a_seed_gives_what_it_gives_anywhere(run):
    source = "import random\nrandom.seed(a=7)\nprint(random.random(), random.Random('x').random())"
    assert run(source).stdout == f"{random.Random(7).random()} {random.Random('x').random()}\n"


def test_it_is_an_ordinary_script(run):
    source = (
        "\ufeffimport sys\r\nif __name__ == '__main__':\r\n"
        "    sys.stdout.buffer.write(b'a')\r\n    print(sys.stdout.fileno(), end='')\r\nexit()\r\n"
    )
    outcome = run(source)
    assert (outcome.status, outcome.stdout) == (Status.OK, "a1")


def test_exit_handlers_run(run):
    assert run("import atexit\natexit.register(print, 'last')").stdout == "last\n"


def test_a_value_with_too_many_parts_is_not_unpacked(run):
    calls = (Call("[[0]] * 1000"), Call("[[0]] * 200_000"))
    small, large = (call.value for call in run("", calls=calls, limits=Limits(seconds=20)).calls)
    assert (len(small), type(large)) == (1000, Opaque)


def test_arrays_are_never_shortened(run):
    source = """
import numpy as np
np.set_printoptions(threshold=5)
with np.printoptions(threshold=5):
    print(np.arange(2000))
print(np.arange(2000))
"""
    assert run(source).stdout.count(" 1000 ") == 2


def test_a_traceback_has_only_the_programs_lines(run):
    source = "import numpy as np\ndef f():\n    return np.linalg.inv(np.zeros((2, 2)))\nf()\n"
    error = run(source).error
    files = [line.split('"')[1] for line in error.traceback.splitlines() if "File" in line]
    assert (error.type, error.line, files) == ("LinAlgError", 3, ["main.py", "main.py"])


def test_a_failed_product_reports_its_operands_shapes(run):
    source = "import numpy as np\nq, k = np.ones((2, 3)), np.ones((4, 5))\nq @ k.T"
    assert run(source).error.shapes == ((2, 3), (5, 4))


@pytest.mark.parametrize(
    "source",
    [
        "x = 1",
        "x: int = 1",
        "x, y = 1, 2",
        "y = x = 1",
        "x = 1 / 0",
        "x, *rest = 1, 2\nrest[0]",
        "x = (y := 1)\ny",
        "x = y = 1\nassert y == x",
        "draws = iter([1, 2])\nx = next(draws)\nassert next(draws) == 2",
        "x = [\n    1,\n]",
        "if __name__ == '__main__':\n    x = 1",
        "def f():\n    x = 5\nx = 1",
    ],
)
def test_an_input_replaces_its_first_assignment(run, source):
    outcome = run(f"{source}\nx = x + 1\nprint(x)", inputs={"x": 40, "absent": 0})
    assert (outcome.stdout, outcome.unassigned) == ("41\n", ("absent",))


def test_plain_data_goes_there_and_back(run):
    array = np.arange(6, dtype=np.float32).reshape(2, 3).T
    value = {("a", 1): [None, True, 2**80, -0.5, 1j, "ğ", b"\0", {1, 2}, np.int8(3)], "b": ()}
    calls = (Call("v", {"v": value}), Call("v", {"v": array}), Call("print"))
    plain, returned, other = (call.value for call in run("", calls=calls).calls)
    assert repr(plain) == repr(value)
    np.testing.assert_array_equal(returned, array, strict=True)
    assert isinstance(other, Opaque)
