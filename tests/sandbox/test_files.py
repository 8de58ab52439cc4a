"""A job reads its own files, and can neither find another job's nor change any."""

import hashlib
import io
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from kavra_sandbox import Call, File, Job, Limits, Sandbox, SandboxError, Status, file_cache
from tests.sandbox.conftest import runner_processes, without_landlock
from tests.support.services import require_docker
from tests.support.site import eventually


def file(name, content, reads=None):
    def read():
        if reads is not None:
            reads.append(name)
        return content

    return File(name, hashlib.sha256(content).hexdigest(), len(content), read)


def saved(save, *arrays, **named):
    save(stream := io.BytesIO(), *arrays, **named)
    return stream.getvalue()


FILES = (
    file("data/yağış.csv", b"day,rain\n1,2.5\n2,4\n"),
    file("data/more/x.npy", saved(np.save, np.arange(3))),
    file("both.npz", saved(np.savez_compressed, a=np.ones(2))),
    file("empty.txt", b""),
    file("empty again.txt", b""),
)
SECRET = file("data/key.txt", b"the labels")
START = "import csv, glob, os\nimport numpy as np\nfrom pathlib import Path\n"
READS = {
    "list(csv.reader(open('data/yağış.csv')))[2]": ["2", "4"],
    "np.loadtxt('data/yağış.csv', delimiter=',', skiprows=1).sum()": 9.5,
    "np.genfromtxt('./data/yağış.csv', delimiter=',', names=True)['rain'].max()": 4,
    "np.load('data/more/x.npy').tolist()": [0, 1, 2],
    "np.load('data/more/x.npy', mmap_mode='r').tolist()": [0, 1, 2],
    "np.load('both.npz')['a'].tolist()": [1, 1],
    "Path('empty again.txt').read_text()": "",
    "(Path(__file__).resolve().parent / 'data' / 'yağış.csv').read_text()[:3]": "day",
    "open(os.path.abspath('data/yağış.csv')).read(3)": "day",
    "os.path.getsize('data/yağış.csv'), os.path.isdir('data')": (19, True),
    "os.path.exists('both.npz'), os.path.exists('data/absent')": (True, False),
    "sorted(os.listdir('data')), glob.glob('*.npz')": (["more", "yağış.csv"], ["both.npz"]),
    "[str(path) for path in Path().rglob('*.npy')]": ["data/more/x.npy"],
}


@pytest.fixture(scope="module", params=["local", "docker", "docker without Landlock"])
def box(request):
    if request.param != "local":
        require_docker()
    with Sandbox(request.param.split()[0]) as sandbox:
        with pytest.MonkeyPatch.context() as patch:
            if "without" in request.param:
                without_landlock(patch)
            sandbox.start()
        runner = sandbox._connection
        yield sandbox
        assert sandbox._connection is runner


def values(sandbox, *expressions, files=(), **names):
    """Returns each expression's value, or the name of its exception."""
    outcome = sandbox.run(Job(START, calls=tuple(map(Call, expressions)), names=names, files=files))
    assert outcome.status is Status.OK, outcome
    return [call.error.type if call.error else call.value for call in outcome.calls]


def test_the_usual_ways_of_reading_work(box):
    assert dict(zip(READS, values(box, *READS, files=FILES), strict=True)) == READS


@pytest.mark.parametrize("files", [(), FILES], ids=["no files", "other files"])
def test_a_job_finds_nothing_of_an_earlier_jobs_files(box, files):
    content, folder = values(box, "open('data/key.txt').read()", "os.getcwd()", files=(SECRET,))
    assert content == "the labels"
    looks = {
        "open('data/key.txt')": "FileNotFoundError",
        "os.path.exists('data/key.txt')": False,
        "os.path.exists(folder + '/data/key.txt')": False,
        "os.path.exists('../' + sha256)": False,
        "os.listdir('..')": "PermissionError",
        "sum(len(names) for _, _, names in os.walk('.'))": len(files),
    }
    found = values(box, *looks, files=files, folder=folder, sha256=SECRET.sha256)
    assert found == list(looks.values())


def test_the_cache_cannot_be_read_even_with_its_path():
    with Sandbox("local") as sandbox:
        values(sandbox, files=(SECRET,))
        (cached,) = Path(sandbox._connection._folder).glob(f"*/{SECRET.sha256}")
        assert cached.read_bytes() == b"the labels"
        assert values(sandbox, "open(path)", path=str(cached)) == ["PermissionError"]


def test_a_run_in_another_sandbox_cannot_find_a_running_jobs_files(local_sandbox):
    waiting = Job("import time\ntime.sleep(60)", limits=Limits(seconds=30), files=(SECRET,))
    with Sandbox("local") as other, ThreadPoolExecutor() as pool:
        (seen,) = values(other, "os.getcwd()")
        pids = [process.pid for process in runner_processes(other)]
        pool.submit(other.run, waiting)
        try:
            eventually(lambda: list(Path(seen).parent.glob("*/data/key.txt")))
            folders = [seen, *(f"/proc/{pid}/cwd" for pid in pids)]
            looks = [f"os.path.exists('{folder}/data/key.txt')" for folder in folders]
            assert not any(values(local_sandbox, *looks))
        finally:
            other.interrupt()


def test_a_path_that_one_run_saw_never_leads_to_a_later_jobs_files(box):
    runs = [(), (SECRET,), (SECRET,)]
    assert len({values(box, "os.getcwd()", files=files)[0] for files in runs}) == 3


def test_no_run_changes_a_file_for_the_next(box):
    changes = [
        "open('data/key.txt', 'a')",
        "open('data/key.txt', 'r+')",
        "os.open('data/key.txt', os.O_RDONLY | os.O_TRUNC)",
        "np.memmap('data/key.txt', mode='r+')",
        "os.remove('data/key.txt')",
        "os.rename('data/key.txt', 'data/other')",
        "os.chmod('data/key.txt', 0)",
        "open('data/new', 'x')",
        "os.mkdir('new')",
    ]
    assert values(box, *changes, files=(SECRET,)) == ["PermissionError"] * len(changes)
    assert values(box, "np.memmap('data/key.txt', mode='c').fill(0)", files=(SECRET,)) == [None]
    assert values(box, "open('data/key.txt').read()", files=(SECRET,)) == ["the labels"]


def test_one_name_gives_each_job_its_own_content(box):
    for content in ("old", "new", "old"):
        files = (file("x.txt", content.encode()),)
        assert values(box, "open('x.txt').read()", files=files) == [content]


def test_50_megabytes_are_sent_once_and_leave_the_largest_memory_limit_usable(box):
    reads = []
    files = (file("big", bytes(range(256)) * 50 * 2**12, reads),)
    source = "import numpy as np\nprint(np.fromfile('big', np.uint8)[-1])"
    for _ in range(2):
        assert box.run(Job(source, files=files, limits=Limits(20))).stdout == "255\n"
    assert reads == ["big"]
    greedy = "import numpy as np\nprint(np.ones(1000 * 2**20, np.uint8).max())"
    assert box.run(Job(greedy, files=files, limits=Limits(20, 1024))).stdout == "1\n"


def test_the_cache_drops_the_least_recently_used_files(monkeypatch):
    monkeypatch.setattr(file_cache, "MAX_CACHE_BYTES", 250_000)
    reads = []
    files = {name: file(name, name.encode() * 100_000, reads) for name in "abc"}
    with Sandbox("local") as sandbox:
        for name in "abacab":
            assert values(sandbox, f"open('{name}').read(1)", files=(files[name],)) == [name]
        assert reads == list("abcb")
        cached = {path.name for path in Path(sandbox._connection._folder).glob("*/" + "?" * 64)}
        assert cached == {files["a"].sha256, files["b"].sha256}
        with pytest.raises(SandboxError, match="over the limit"):
            values(sandbox, files=tuple(files.values()))


def test_content_that_does_not_match_its_hash_is_our_fault():
    changed = File(SECRET.name, SECRET.sha256, SECRET.size, lambda: b"not labels")
    with Sandbox("local") as sandbox:
        with pytest.raises(SandboxError, match="has changed"):
            values(sandbox, files=(changed,))
        assert values(sandbox, "open('data/key.txt').read()", files=(SECRET,)) == ["the labels"]


def test_a_series_has_its_files_and_jobs_with_other_files_do_not_share_a_child(box):
    ((first,), (second,)) = box.run_series(
        ["print(open('data/key.txt').read())"] * 2, [Job("", files=(SECRET,))]
    )
    assert first.stdout == second.stdout == "the labels\n"
    assert len(box.run_sharing(Job("1", files=(SECRET,)), [Job("1")])) == 1
    with pytest.raises(ValueError, match="same limits and files"):
        box.run_series([""], [Job(""), Job("", files=(SECRET,))])


@pytest.mark.parametrize("name", ["", "/etc/x", "../x", "a/../../x", "a//b", "a/", "a\0"])
def test_a_name_must_be_a_plain_relative_path(name):
    with pytest.raises(ValueError, match="relative path"):
        file(name, b"")


def test_no_cached_file_outlives_its_sandbox(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (abandoned := tmp_path / "kavra-sandbox-killed").mkdir()
    (abandoned / "file").touch()
    with Sandbox("local") as first:
        values(first, files=(SECRET,))
        for folder in tmp_path.iterdir():
            os.utime(folder, (0, 0))
        with Sandbox("local") as second:
            second.start()
        assert list(tmp_path.iterdir()) == [Path(first._connection._folder)]
    assert not list(tmp_path.iterdir())
