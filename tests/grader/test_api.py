"""The public Python interface. Changing an expectation here breaks someone's program."""

import re

import pytest

from kavra_grader.api import Grader, Lesson, LessonError
from tests.support import decoder
from tests.support.site import ROOT


def test_the_documented_example_prints_what_it_says(monkeypatch, capsys):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/promises.md").read_text(), re.S)
    monkeypatch.chdir(ROOT)
    exec(example, {})
    assert capsys.readouterr().out == example.partition("# ")[2]


def test_a_program_is_graded_and_its_mistake_named():
    lesson = Lesson(ROOT / "lessons/transformers/decoder.yaml")
    assert (lesson.id, lesson.question_ids[:2]) == ("decoder", ("mix-values", "mask-fill"))
    with Grader() as grader:
        grade = grader.grade(lesson, decoder.EXERCISE, decoder.UNSCALED, language="tr")
        assert grader.grade(lesson, "mask-fill", 7).verdict == "invalid"
        with pytest.raises(KeyError):
            grader.grade(lesson, "none", [])
    assert (grade.verdict, grade.score, grade.mistake) == ("wrong", 0, "missing-scale")
    assert (grade.feedback[0][0], grade.feedback[0][1][:4]) == ("mistake", "Skor")
    assert (grade.stdout[-7:], grade.stderr) == ("(3, 5)\n", "")


def test_a_bad_file_says_where(tmp_path):
    (tmp_path / "a.yaml").write_text("format: 1\nid: a\ntitel: A\n")
    with pytest.raises(LessonError, match=r"a\.yaml:3:1: error: unknown key `titel`"):
        Lesson(tmp_path / "a.yaml")
    with pytest.raises(LessonError, match=r"none\.yaml"):
        Lesson(str(tmp_path / "none.yaml"))
