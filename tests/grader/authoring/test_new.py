"""`kavra new`."""

import pytest
from click.testing import CliRunner

from kavra_grader.check import check_path
from kavra_grader.commands import new
from kavra_grader.files.course import load_path
from kavra_grader.question_types import question_types

OUTLINE = "format: 1\nid: c\ntitle: C\nsummary: S\nsections:\n- title: T\n  level: beginner\n"


def run(*arguments):
    return CliRunner().invoke(new, list(map(str, arguments)), catch_exceptions=False)


def test_a_new_course_shows_each_type_and_passes_a_strict_check(tmp_path, context):
    folder = tmp_path / "Işık ve Gölge"
    done = run("course", folder)
    assert all(f"./run {step} '{folder}'" in done.stdout for step in ("preview", "check", "sync"))
    assert list(check_path(folder, context)) == []
    course = load_path(folder)
    assert (course.outline.id, course.outline.title.own) == ("isik-ve-golge", "Işık ve Gölge")
    (lesson,) = course.lessons.values()
    types = [question.type for question in lesson.questions.values()]
    assert (types[0], sorted(types)) == ("choice", sorted(question_types()))
    assert lesson.document.text.count("correct: true") == 1
    assert lesson.document.text.startswith("# yaml-language-server: $schema=kavra.schema.json\n")
    assert (folder / "kavra.schema.json").is_file()


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("İLERİ düzey.YML", "ileri-duzey"),
        ("c\u0327ag\u0306.yaml", "cag"),
        ("1.10 #a: 'b' <<id>>.yaml", "1-10-a-b-id"),
        ("x" * 200 + ".yaml", "x" * 40),
        ("行列.yaml", "lesson-"),
    ],
)
def test_any_name_gives_an_id(tmp_path, name, wanted):
    assert run(tmp_path / name).exit_code == 0
    assert load_path(tmp_path / name).id.startswith(wanted)


def test_lessons_in_a_course_are_listed_and_do_not_clash(tmp_path):
    run(tmp_path)
    first = tmp_path / "first-lesson.yaml"
    first.write_text(first.read_text().replace("id: first-lesson-q", "id: two-q"))
    run("lesson", tmp_path / "First Lesson")
    done = run(tmp_path / "two.yml")
    assert f"./run sync {tmp_path}\n" in done.stdout
    assert list(load_path(tmp_path).lessons) == ["first-lesson", "first-lesson-2", "two"]
    assert "# or intermediate" in (tmp_path / "course.yaml").read_text()


@pytest.mark.parametrize(
    ("before", "after"),
    [("[a]  # b\n", "[a, new]  # b\n"), ("\n  - a # b\n", "\n  - a # b\n  - new\n")],
)
def test_listing_keeps_the_file_as_it_was_saved(tmp_path, before, after):
    def saved(listed):
        return f"{OUTLINE}  lessons: {listed}".replace("\n", "\r\n").encode("utf-8-sig")

    (tmp_path / "course.yml").write_bytes(saved(before))
    run(tmp_path / "new.yaml")
    assert (tmp_path / "course.yml").read_bytes() == saved(after)


@pytest.mark.parametrize("outline", [f"{OUTLINE}  lessons: []", "a: [", "sections: 3"])
def test_the_author_is_told_where_it_cannot_be_listed(tmp_path, outline):
    (tmp_path / "course.yaml").write_text(outline)
    assert "add `new` to the `lessons`" in run(tmp_path / "new.yaml").stdout
    assert (tmp_path / "course.yaml").read_text() == outline


@pytest.mark.parametrize(
    "arguments",
    [
        ["."],
        ["mine.yaml"],
        ["course.yaml"],
        ["lesson", "."],
        ["course", "mine.yaml"],
        ["mine.yaml/below.yaml"],
        ["lesson"],
        ["two", "words"],
    ],
)
def test_nothing_is_overwritten(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    files = dict.fromkeys(("course.yml", "mine.yaml"), "mine")
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = run(*arguments)
    assert done.exit_code != 0
    assert "Error: " in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
