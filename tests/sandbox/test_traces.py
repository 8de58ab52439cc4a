"""Reading a file leaves traces: its access time, and pages in the cache. No run can see them."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from kavra_sandbox import Job, Sandbox, connection
from kavra_sandbox.backends.docker import CONTAINER_OPTIONS
from tests.sandbox.conftest import without_guards

SECRET = [1, 4, 6]
LONG_AGO = 1_000_000_000

MARKS = {
    "file": "open(path).read()",
    "folder": "os.listdir(path)",
    "link": "os.access(path, os.F_OK)",
}
# Each is an access time, in seconds.
LOOKS = {
    "stat": ("file", "os.stat(path).st_atime"),
    "fstat": ("file", "os.fstat(os.open(path, os.O_RDONLY)).st_atime"),
    "statx": ("file", "statx(path)"),
    "a handler of its own": ("file", "with_own_handler(path)"),
    "a folder": ("folder", "os.stat(path).st_atime"),
    "a link": ("link", "os.lstat(path).st_atime"),
}
READER = """
import ctypes, os, signal, struct

def statx(path):
    status = ctypes.create_string_buffer(256)
    ctypes.CDLL(None).statx(-100, path.encode(), 0, 0xFFF, status)
    return struct.unpack_from("q", status, 64)[0]

def with_own_handler(path):
    signal.signal(signal.SIGSYS, lambda *_: None)
    status = ctypes.create_string_buffer(256)
    ctypes.CDLL(None).syscall({{"x86_64": 262, "aarch64": 79}}[os.uname().machine],
                              -100, path.encode(), status, 0)
    return struct.unpack_from("q", status, 72)[0]

print([bit for bit, path in enumerate({paths}) if {look} > {long_ago}])
"""


@pytest.fixture(scope="module")
def library():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        for bit in range(8):
            (folder / f"file{bit}").write_text("x")
            (folder / f"file{bit}").chmod(0o644)
            (folder / f"folder{bit}").mkdir()
            (folder / f"folder{bit}").chmod(0o755)
            (folder / f"link{bit}").symlink_to("nowhere")
        yield folder


@contextmanager
def sandbox_reading(folder, backend, guards):
    """Yields a sandbox whose programs may read `folder`, as they may read numpy's."""
    sources = connection.runner_sources()
    sources["readable"] += f"SYSTEM_FILES += ('{folder}',)"
    with Sandbox(backend) as sandbox:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(connection, "runner_sources", lambda: sources)
            patch.setitem(CONTAINER_OPTIONS, "volumes", [f"{folder}:{folder}"])
            if not guards:
                without_guards(patch)
                patch.setattr("kavra_sandbox.sandbox.self_test", lambda _: None)
            sandbox.start()
        yield sandbox


@pytest.fixture(scope="module", params=[True, False], ids=["guarded", "guards off"])
def reading(request, library, backend):
    with sandbox_reading(library, backend, request.param) as sandbox:
        yield sandbox, request.param


@pytest.mark.parametrize("way", LOOKS)
def test_access_times_carry_a_secret_only_with_the_guards_off(reading, library, way):
    (sandbox, guarded), (kind, look) = reading, LOOKS[way]
    paths = [str(library / f"{kind}{bit}") for bit in range(8)]
    for path in paths:
        os.utime(path, (LONG_AGO, LONG_AGO), follow_symlinks=False)

    writer = f"import os\nx = []\nfor path in [{paths}[bit] for bit in x]:\n    {MARKS[kind]}"
    assert sandbox.run(Job(writer, inputs={"x": SECRET})).error is None
    if [bit for bit, path in enumerate(paths) if os.lstat(path).st_atime > LONG_AGO] != SECRET:
        pytest.skip("Needs a disk that records access times.")

    outcome = sandbox.run(Job(READER.format(paths=paths, look=look, long_ago=LONG_AGO)))
    if guarded and kind == "link":
        assert outcome.error.type == "FileNotFoundError"
    else:
        assert outcome.stdout == f"{[] if guarded else SECRET}\n", outcome.error


def test_stat_still_tells_what_is_there(run):
    source = """
import inspect, os, pathlib
folder = pathlib.Path(os.__file__).parent
with open(os.__file__, "rb") as file:
    start, size = file.read(5), os.fstat(file.fileno()).st_size
    assert len(start + file.read()) == size == os.path.getsize(os.__file__)
assert folder.is_dir() and not folder.is_file() and (folder / "os.py").is_file()
assert (folder / "os.py").samefile(os.__file__) and not folder.samefile(os.__file__)
assert not any(map(os.path.exists, ["", folder / "absent", folder / "os.py" / "below"]))
assert "decoder.py" in [path.name for path in (folder / "json").glob("*.py")]
assert inspect.getsource(inspect.getdoc).startswith("def getdoc")
"""
    outcome = run(source)
    assert (outcome.error, outcome.stderr) == (None, "")


def test_bytecode_is_used_while_its_source_is_unchanged(backend, library):
    for name in ("fresh", "stale"):
        (source := library / f"{name}.py").write_text("value = 'bytecode'")
        os.utime(source, (LONG_AGO, LONG_AGO))
    find = f"import sys\nsys.path.append({str(library)!r})\n"
    # Compiled by the sandbox's Python, whose version may not be ours.
    with sandbox_reading(library, backend, guards=False) as sandbox:
        compiling = "import fresh, stale, py_compile\nfor m in fresh, stale:\n"
        assert not sandbox.run(Job(f"{find}{compiling} py_compile.compile(m.__file__)")).error
    for name, changed in (("fresh", LONG_AGO), ("stale", LONG_AGO + 1)):
        (source := library / f"{name}.py").write_text("value = 'a source'")
        os.utime(source, (LONG_AGO, changed))
    with sandbox_reading(library, backend, guards=True) as sandbox:
        outcome = sandbox.run(Job(f"{find}import fresh, stale\nprint(fresh.value, stale.value)"))
    assert outcome.stdout == "bytecode a source\n"
