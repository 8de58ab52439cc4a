"""The examples in the pages for authors are true."""

import json
import re
import shlex
from pathlib import Path
from textwrap import indent

import pytest
from click import Group
from click.testing import CliRunner

from kavra_grader.check import check_path
from kavra_grader.commands import COMMANDS
from kavra_grader.compare.output import Comparison
from kavra_grader.files.lesson import load_lesson
from kavra_grader.question_types import question_types
from tests.grader.questions import grade

DOCS = Path(__file__).parents[2] / "docs/authors"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def examples(text):
    return re.findall(r"^```yaml\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_lesson_and_its_course_pass_check(tmp_path, context):
    lesson, course, waiving_step = examples(page("lessons.md"))
    for name, text in {"shapes": lesson + indent(waiving_step, "  "), "course": course}.items():
        (tmp_path / f"{name}.yaml").write_text(text, encoding="utf-8")
    assert list(check_path(tmp_path, context)) == []


@pytest.mark.parametrize("kind", question_types())
def test_each_type_has_a_page_whose_examples_pass_check(tmp_path, context, kind):
    text, path = page(f"questions/{kind}.md"), tmp_path / "lesson.yaml"
    steps = "".join(examples(text))
    path.write_text(f"format: 1\nid: docs\ntitle: Docs\nsteps:\n{steps}", encoding="utf-8")
    (tmp_path / "data").mkdir()
    for name, days in {"train": range(9), "test": range(2, 30, 3)}.items():
        (tmp_path / f"data/{name}.csv").write_text("".join(f"{x},{2 * x + 3}\n" for x in days))
    assert list(check_path(path, context)) == []

    first = next(iter(load_lesson(path).questions.values()))
    assert first.type == kind
    for _, answer in re.findall(r"^As JSON.*?: (`+)(.*)\1\.$", text, re.MULTILINE):
        assert grade(first, json.loads(answer)).score is not None


def test_the_examples_with_libraries_pass_check(tmp_path, context):
    """test_torch.py checks the one that needs torch."""
    steps = "".join(text for text in examples(page("libraries.md")) if "[torch]" not in text)
    path = tmp_path / "lesson.yaml"
    path.write_text(f"format: 1\nid: docs\ntitle: Docs\nsteps:\n{steps}", encoding="utf-8")
    assert list(check_path(path, context)) == []


def test_the_tutorials_steps_give_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kavra, lesson = Group(commands=COMMANDS), tmp_path / "numpy-basics/shares.yaml"
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", page("tutorial.md"), re.DOTALL | re.MULTILINE)
    exits = []
    for kind, block in blocks:
        if kind == "yaml":
            lines = lesson.read_text(encoding="utf-8").splitlines(keepends=True)
            kept = lines[:1] if block.startswith("format") else lines
            lesson.write_text("".join(kept) + block, encoding="utf-8")
            continue
        command, *shown = block.splitlines()
        arguments = shlex.split(command.removeprefix("$ ./run "))
        if arguments[0] in kavra.commands:
            done = CliRunner().invoke(kavra, arguments, catch_exceptions=False)
            assert all(line.removesuffix("…") in done.output for line in shown)
            exits.append(done.exit_code)
    assert exits == [0, 0, 1, 0]


def test_the_table_of_outputs():
    compare = Comparison()
    rows = re.findall(r"^\| `(.*?)` \| `(.*?)` \| (yes|no) ", page("comparison.md"), re.MULTILINE)
    assert rows
    for expected, printed, matches in rows:
        assert compare.same(compare.read(expected), compare.read(printed)) == (matches == "yes")
