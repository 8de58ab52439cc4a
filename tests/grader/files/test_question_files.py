"""`files` and `private_files`, from the lesson's folder to the verdict."""

import json
import pickle
import subprocess
import sys
import unicodedata

import numpy as np
import pytest

from kavra_grader.check import check_path
from kavra_grader.context import GradingContext
from kavra_grader.files.course import load_path
from kavra_grader.files.problems import LessonError
from kavra_grader.question import AuthoringError
from kavra_grader.question_types import load_question
from kavra_grader.script.assembly import as_script
from kavra_sandbox import SandboxError
from tests.grader.questions import NUMPY, codes, grade

MB = 2**20
TOTAL = NUMPY + "print(np.loadtxt('data/yağış.csv', delimiter=',', skiprows=1)[:, 1].sum())"
PRINTS = {"solution": TOTAL, "files": ["data/yağış.csv"], "waive": {"typed-output": "Fixed."}}
SCALE = NUMPY + "FACTOR = np.load('data/w.npz')['w']\ndef scale(x):\n    return x * FACTOR"
HELD_OUT = {
    "solution": SCALE,
    "files": ["data/w.npz"],
    "private_files": ["data/held.npy"],
    "tests": [
        {
            "name": "Held",
            "hidden": True,
            "setup": "x = np.load('data/held.npy') * rng.integers(1, 99)",
            "call": "scale(x)",
        }
    ],
}


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "course" / "data").mkdir(parents=True)
    (folder / "yağış.csv").write_text("day,rain\n1,2.5\n2,4\n")
    np.savez(folder / "w.npz", w=3)
    np.save(folder / "held.npy", [2.0, 5.0])
    return folder.parent


def write(folder, *questions):
    steps = [{"id": f"q{n}", "type": "code", "prompt": "P"} | q for n, q in enumerate(questions)]
    lesson = {"format": "1", "id": "l", "title": "T", "steps": steps}
    (folder / "l.yaml").write_text(json.dumps(lesson, ensure_ascii=False, indent=1))
    return folder / "l.yaml"


def load(folder, *questions):
    return list(load_path(write(folder, *questions)).questions.values())[-1]


def errors(folder, *questions):
    with pytest.raises(LessonError) as caught:
        load(folder, *questions)
    return "\n".join(problem.message for problem in caught.value.problems)


def sparse(path, size):
    with path.open("wb") as file:
        file.write(path.name.encode())
        file.truncate(size)
    return f"data/{path.name}"


def test_an_answer_reads_the_public_files_and_setup_the_private_ones(folder, sandbox):
    context, asked = GradingContext(sandbox), load(folder, HELD_OUT)
    assert grade(asked, SCALE, context=context).verdict == "correct"
    wrong = grade(asked, "def scale(x): return x", context=context)
    assert wrong.verdict == "wrong"
    listing = "import os\nprint(os.listdir('data'), os.path.exists('data/held.npy'))\n"
    assert asked.run(listing + SCALE, context).stdout == "['w.npz'] False\n"
    prying = grade(
        asked, NUMPY + "def scale(x): return np.load('data/held.npy') * 3", "en", context
    )
    assert prying.score == 0


def test_a_check_reads_private_files_and_its_errors_do_not_quote_them(folder, sandbox):
    (folder / "data/labels.txt").write_text("zebra")
    check = "label = open('data/labels.txt').read()\nassert got == label or int(label), 'No.'"
    test = {"name": "T", "call": "guess()", "check": check}
    solution = "def guess(): return 'zebra'"
    asked = load(
        folder, {"solution": solution, "private_files": ["data/labels.txt"], "tests": [test]}
    )
    context = GradingContext(sandbox)
    assert grade(asked, solution, context=context).verdict == "correct"
    for answer in ("def guess(): return 'a'", "def guess(): return open('data/labels.txt').read()"):
        result = grade(asked, answer, context=context)
        assert result.score == 0
        assert "zebra" not in result.model_dump_json()


def test_a_misspelt_path_gets_advice(folder, context):
    result = grade(load(folder, PRINTS), "open('yağış.csv')", context=context)
    assert (result.verdict, codes(result)[0]) == ("error", "refused")


def test_vary_can_read_only_the_public_files(folder, context):
    keys = HELD_OUT | {"solution": "x = 1\nprint(x)", "tests": []}
    public = load(folder, keys | {"vary": {"x": "np.load('data/w.npz')['w'] * rng.random()"}})
    assert grade(public, "x = 1\nprint(x)", context=context).verdict == "correct"
    private = load(folder, keys | {"vary": {"x": "np.load('data/held.npy')"}})
    with pytest.raises(AuthoringError, match="FileNotFoundError"):
        private.grade("x = 1\nprint(x)", "en", context)


def test_check_passes_and_names_a_solution_that_reads_a_private_file(folder, context):
    assert list(check_path(write(folder, PRINTS, HELD_OUT), context)) == []
    prying = HELD_OUT | {"solution": SCALE + "\nnp.load('data/held.npy')"}
    (problem,) = check_path(write(folder, prying), context)
    assert "data/held.npy" in problem.message


def test_a_changed_file_changes_the_source_and_the_expected_output(folder, context):
    before = load_path(write(folder, PRINTS))
    assert grade(before.questions["q0"], "print(6.5)", context=context).verdict == "correct"
    (folder / "data/yağış.csv").write_text("day,rain\n1,2.5\n2,5\n")
    after = load_path(folder / "l.yaml")
    assert after.source_of("q0") != before.source_of("q0")
    assert grade(after.questions["q0"], "print(6.5)", context=context).verdict == "wrong"


def test_a_file_that_changes_after_loading_is_never_graded_with(folder, context):
    (folder / "data/yağış.csv").write_text("day,rain\n1,1\n2,77\n")
    asked = load(folder, PRINTS)
    (folder / "data/yağış.csv").write_text("day,rain\n1,1\n2,88\n")
    with pytest.raises(SandboxError, match="has changed since"):
        asked.grade(TOTAL, "en", context)


def test_a_stored_question_names_its_files_and_one_without_is_stored_as_before(folder):
    lesson = load_path(write(folder, HELD_OUT, {"solution": "print(1)"}))
    stored = load_question(json.loads(json.dumps(lesson.source_of("q0"))), "en")
    assert stored.all_files() == lesson.questions["q0"].all_files()
    assert [file.name for file in stored.public_files()] == ["data/w.npz"]
    assert list(lesson.source_of("q1")) == ["id", "type", "prompt", "solution"]
    copy = pickle.loads(pickle.dumps(lesson.questions["q0"]))
    assert copy.public_files()[0].read() == (folder / "data/w.npz").read_bytes()


def test_a_later_exercise_and_its_script_get_the_public_files_of_its_library(folder, context):
    answer = "print(scale(2))"
    later = {"solution": answer, "uses": ["scale"]}
    asked = load(folder, HELD_OUT | {"provides": ["scale"]}, later)
    assert [file.name for file in asked.all_files()] == ["data/w.npz"]
    assert grade(asked, answer, context=context).verdict == "correct"
    provider = load(folder, HELD_OUT | {"provides": ["scale"]})
    assert grade(provider, SCALE, context=context).verdict == "correct"

    (folder / "script.py").write_text(script := as_script(asked, answer))
    assert "file data/w.npz\n" in script
    assert subprocess.check_output([sys.executable, "script.py"], cwd=folder) == b"6\n"


def test_a_name_is_found_however_its_letters_are_composed_or_its_path_is_spelt(folder, context):
    (folder / "data/yağış.csv").rename(folder / unicodedata.normalize("NFD", "data/yağış.csv"))
    asked = load(folder, PRINTS | {"files": ["./data//yağış.csv", "data/yağış.csv"]})
    assert [file.name for file in asked.all_files()] == ["data/yağış.csv"]
    assert grade(asked, TOTAL, context=context).verdict == "correct"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"files": ["data/W.npz"]}, "`data/W.npz` is missing"),
        ({"private_files": ["gone.csv"]}, "`gone.csv` is missing; copy it"),
        ({"files": ["data"]}, "is not a file"),
        ({"files": ["../outside.txt"]}, "is outside the lesson's folder"),
        ({"files": ["data/link.txt"]}, "through a link"),
        ({"files": ["/data/w.npz"]}, "has an absolute path"),
        ({"files": ["https://example.org/a.csv"]}, "is remote"),
        ({"files": [".env"]}, "hidden"),
        ({"files": ["a\nb"]}, "cannot be shown"),
        ({"files": ["l.yaml"]}, "counts as a lesson file"),
        ({"files": ["data/w.npz"], "private_files": ["./data/w.npz"]}, "list it only once"),
        ({"files": ["data/w.npz"], "private_files": ["data/copy"]}, "same content as `data/w.npz`"),
        ({"data": {"d": "data/d.json"}, "private_files": ["data/d.json"]}, "list it only once"),
        ({"files": ["data/w.npz"] * 101}, "100"),
        ({"_files": []}, "Kavra's own"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(folder, keys, expected):
    (folder.parent / "outside.txt").write_text("x")
    (folder / "data/link.txt").symlink_to(folder.parent / "outside.txt")
    (folder / "data/copy").write_bytes((folder / "data/w.npz").read_bytes())
    (folder / "data/d.json").write_text("1")
    assert expected in errors(folder, {"solution": "print(1)"} | keys)


@pytest.mark.parametrize("order", [1, -1])
def test_a_private_file_cannot_be_public_in_another_question(folder, order):
    questions = [HELD_OUT | {"id": "hides"}, PRINTS | {"id": "shows", "files": ["data/held.npy"]}]
    assert "is private in `hides`, but `shows` gives it" in errors(folder, *questions[::order])


def test_a_question_takes_50_megabytes_and_a_course_200(folder):
    def asking(*files, **keys):
        return {"solution": "def f(): pass", "files": files, **keys}

    full = [sparse(folder / f"data/full{n}", 50 * MB) for n in range(4)]
    assert load(folder, *map(asking, full * 2)).public_files()[0].size == 50 * MB
    assert "course's files over the limit of 200" in errors(folder, *map(asking, full), PRINTS)
    over = "question's files over the limit of 50 MB"
    assert over in errors(folder, asking(full[0], private_files=["data/w.npz"]))
    assert over in errors(folder, asking(full[0], provides=["f"]), PRINTS | {"uses": ["f"]})
    # Reading this one would take minutes.
    assert over in errors(folder, asking(sparse(folder / "data/huge", 200_000 * MB)))
