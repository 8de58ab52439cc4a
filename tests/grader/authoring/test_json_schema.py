"""The schema agrees with the loader, on files as an editor's YAML parser types them."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from kavra_grader.authoring.scaffold import new_course
from kavra_grader.commands import schema
from kavra_grader.files.lesson import load_lesson
from kavra_grader.files.problems import LessonError

ROOT = Path(__file__).parents[3]
SCHEMA = json.loads(CliRunner().invoke(schema).stdout)
HEAD = "format: 1\nid: 1\ntitle: 1.10\nsteps:\n- "


def faults(text):
    return list(Draft7Validator(SCHEMA).iter_errors(YAML(typ="safe", pure=True).load(text)))


def ask(kind, keys):
    return f"{{id: q, prompt: Why, type: {kind}, {keys}}}"


def test_it_takes_the_bundled_lessons_and_the_templates(tmp_path):
    Draft7Validator.check_schema(SCHEMA)
    new_course(tmp_path)
    paths = [*ROOT.glob("lessons/*/*.yaml"), *tmp_path.glob("*.yaml")]
    for path in [*paths, ROOT / "tests/grader/cases/lesson.yaml"]:
        assert faults(path.read_text(encoding="utf-8")) == []
    assert faults((tmp_path / "course.yaml").read_text().replace("beginner", "easy"))


SOUND = [
    "text: {en: a, pt-BR: 3}\n  waive: {missing-translation: Later}",
    "text: null\ndraft: yes",
    "figure: elsewhere\n  data: {a: [1]}",
    "figure: attention",
    "figure: attention\n  data: {queries: [a], q: [[-1]], k: [[1]], v: [[1]]}",
    ask("choice", "options: [010, {en: a}, {id: b, text: {tr: c}, correct: 'true'}], points: '2'"),
    ask("blank", "code: ____ ____ ____ ____, answers: [1, [a, true], {number: 1/4}, {shape: []}]"),
    ask("match", "pairs: [[a, {id: x, text: b}]], distractors: [no]"),
    ask("matrix", "answer: [[1, -inf, '2.5e-1']], compare: {atol: 1e-3}"),
    ask("code", "solution: a, vary: {x: 1}, compare: {mode: exact}, limits: {memory_mb: 64}"),
    ask("code", "solution: a, vary: [{x: a}], mistakes: [{id: m, replace: [1, ''], say: s}]"),
]
FAULTY = [
    "txet: a",
    "figure: attention\n  data: {a: [1]}",
    "text: [a]",
    "text: {english: a}",
    "text: a\ndraft: maybe",
    "text: a\n  waive: {typed-output: ''}",
    "text: a\n  waive: {a b: c}",
    "{id: q, prompt: Why}",
    ask("essay", "points: 1"),
    ask("order", "lines: [a]"),
    ask("order", "lines: [a, b], points: 0"),
    ask("order", "lines: [a, b], hint: c"),
    ask("choice", "options: [a, {text: b, corect: true}]"),
    ask("choice", "options: [a, {correct: true}]"),
    ask("blank", "code: ____, answers: [{accepted: [a]}]"),
    ask("blank", "code: ____, answers: [{number: 1, shape: [1]}]"),
    ask("blank", "code: ____, answers: [{shape: [-1]}]"),
    ask("match", "pairs: [[a, b, c]]"),
    ask("matrix", "answer: [[x]]"),
    ask("code", "solution: {en: a}"),
    ask("code", "solution: a, expected: [[1]]"),
    ask("code", "solution: a, limits: {seconds: 31}"),
    ask("code", "solution: a, tests: [{name: t}]"),
]


@pytest.mark.parametrize("step", SOUND)
def test_what_loads_is_valid(tmp_path, step):
    (tmp_path / "a.yaml").write_text(HEAD + step)
    assert load_lesson(tmp_path / "a.yaml").steps
    assert faults(HEAD + step) == []


@pytest.mark.parametrize("step", FAULTY)
def test_what_does_not_load_is_invalid(tmp_path, step):
    (tmp_path / "a.yaml").write_text(HEAD + step)
    with pytest.raises(LessonError):
        load_lesson(tmp_path / "a.yaml")
    assert faults(HEAD + step)
