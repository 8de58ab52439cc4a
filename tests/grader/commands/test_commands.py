import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from kavra_grader.commands import check, grade

LESSON = str(Path(__file__).parents[1] / "cases" / "lesson.yaml")
WORDS = '{"question": "words", "answer": ["SINIR"], "language": "tr_TR"}'


def run(command, *arguments, typed=None):
    return CliRunner().invoke(command, arguments, input=typed, catch_exceptions=False)


def batch(data):
    done = run(grade, LESSON, "--batch", "-", typed=data)
    assert done.exit_code == 0
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_check_and_grade_need_no_database(tmp_path):
    kavra, home = Path(sys.executable).with_name("kavra"), tmp_path / "home"
    environment = os.environ | {"KAVRA_HOME": str(home), "KAVRA_DATABASE_URL": "unusable"}
    for arguments in (["check", LESSON], ["grade", LESSON, "--batch", "-"]):
        done = subprocess.run(
            [kavra, *arguments], input=WORDS, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads(done.stdout)["verdict"] == "correct"
    assert not home.exists()


def test_check_fails_on_errors_and_with_strict_on_warnings(tmp_path):
    path = tmp_path / "one.yaml"
    path.write_text("format: 1\nid: one\ntitle: One\nsteps:\n- figure: nothing")
    assert (run(check, str(path)).exit_code, run(check, str(path), "--strict").exit_code) == (0, 1)
    path.write_text("format: 1\nid: one\ntitle: One\nsteps: none")
    done = run(check, str(path))
    assert (done.exit_code, done.stdout) == (1, f"{path}:4:1: error: `steps`: expected a list\n")


def test_a_batch_has_one_line_out_for_each_line_in():
    bad = [
        b"not json",
        b"[]",
        b"[" * 99999,
        b'{"question": "words"}',
        b'{"question": "gone", "answer": []}',
        b'{"question": ["words"], "answer": []}',
        b'{"question": "words", "answer": ["\\ud800"]}',
        b'{"question": "words", "answer": ["s\xfdn\xfdr"]}',
        b'{"question": "vector", "answer": 1, "language": {}}',
    ]
    results = batch(b"\n".join([*bad, b"", WORDS.encode()]))
    assert [(r["verdict"], r["score"]) for r in results] == [
        *[("invalid", None)] * len(bad),
        ("correct", 1),
    ]
    keys = {"question", "verdict", "score", "mistake", "feedback", "stdout", "stderr", "checks"}
    keys |= {"origin", "line"}
    assert all(result.keys() == keys for result in results)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_batch_saved_on_windows(encoding):
    results = batch(f"{WORDS}\r\n{WORDS}\r\n".encode(encoding))
    assert [result["verdict"] for result in results] == ["correct"] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_program_saved_on_windows(encoding):
    program = "# Çözüm\r\nprint([0, 0, 1])\r\n"
    clean = run(grade, LESSON, "--question", "vector", "-", typed="print([0, 0, 1])")
    saved = run(grade, LESSON, "--question", "vector", "-", typed=program.encode(encoding))
    assert (saved.exit_code, saved.stdout) == (0, clean.stdout)


def test_feedback_is_in_the_answers_language():
    (result,) = batch(WORDS.replace("SINIR", "sinir"))
    assert result["feedback"] == [{"code": "blank", "message": "Boşluk 1: `sinir` doğru değil."}]


def test_a_single_answer_gets_a_readable_report():
    done = run(grade, LESSON, "--question", "vector", "-", typed="print([0, 0, 1], '\\x1b[2J')")
    assert done.exit_code == 0
    assert done.stdout.startswith("wrong (0%)\n- Output: ")
    assert "expected:\n" in done.stdout
    assert "\x1b" not in done.stdout
    done = run(grade, LESSON, "--question", "number", "--language", "TR", "-", typed='["0,25"]')
    assert done.stdout == "correct (100%)\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([LESSON, "-"], "either --question"),
        ([LESSON, "--question", "vectr", "-"], "did you mean `vector`"),
        ([LESSON, "--question", "words", "-"], "as JSON"),
        ([__file__, "--batch", "-"], ": error: "),
    ],
)
def test_misuse_is_explained(arguments, cause):
    done = run(grade, *arguments, typed="boundary")
    assert done.exit_code != 0
    assert cause in done.output


def test_a_problem_is_printed_on_a_terminal_that_lacks_its_letters(tmp_path):
    (tmp_path / "ışık.yaml").write_text("")
    done = CliRunner(charset="cp1252").invoke(check, [str(tmp_path / "ışık.yaml")])
    assert done.stdout.endswith("k.yaml:1:1: error: the file is empty\n")
