"""How `uses` finds its provider, and `data` its file."""

import shutil

import pytest

from kavra_grader.authoring.json_schema import schema_text
from kavra_grader.check import check_path
from kavra_grader.context import GradingContext
from kavra_grader.files import sibling_lessons
from kavra_grader.files.archive import unpack
from kavra_grader.files.course import load_course, load_path
from kavra_grader.files.problems import LessonError
from kavra_sandbox import Sandbox
from tests.grader.libraries import DOUBLE, QUAD, exercise, write_course, write_lesson

FIRST = exercise("double", DOUBLE, provides=["double"])
SECOND = exercise("quad", QUAD, provides=["quad"], uses=["double"])


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "course").mkdir()
    return write_course(tmp_path / "course")


def errors(path):
    """Each with its file, and the line that it points at."""
    with pytest.raises(LessonError) as caught:
        load_path(path)
    return [
        f"{p.path.name} {p.path.read_text().splitlines()[p.line - 1].strip()} {p.message}"
        for p in caught.value.problems
    ]


def test_the_course_and_each_lone_lesson_pass_check(folder, context):
    for path in (folder, folder / "two.yaml", folder / "three.yaml"):
        assert list(check_path(path, context)) == []
    alone, within = load_path(folder / "three.yaml"), load_course(folder).lessons["three"]
    assert alone.source_of("the-project") == within.source_of("the-project")


def test_parallel_checks_find_the_same_problems(folder, context):
    steps = [
        exercise(f"f{n}", f"f{n} = quad", uses=["quad"], starter=f"f{n} = quad") for n in "123"
    ]
    write_lesson(folder, "three", *steps)
    with Sandbox("local") as other:
        found = list(check_path(folder, context, more=[GradingContext(other)]))
    assert len(found) == 3
    assert found == list(check_path(folder, context))


@pytest.mark.parametrize("target", ["", "two.yaml"])
@pytest.mark.parametrize(
    ("lessons", "expected"),
    [
        ({"two": [SECOND | {"uses": ["triple"]}]}, '"triple" no exercise provides `triple`'),
        ({"one": [{"text": "Hi"}], "three": [FIRST]}, '"double" `double` is provided only later'),
        ({"one": [{"text": "Hi"}], "two": [SECOND, FIRST]}, '"double" `double` is provided only'),
        ({"one": [FIRST, FIRST | {"id": "again"}]}, '"double" both `the-double` in one.yaml and'),
        ({"two": [SECOND | {"solution": DOUBLE}]}, '"quad" the solution does not define `quad`'),
        ({"one": [FIRST | {"points": "x"}]}, '"double" `double` is provided by `the-double`'),
        ({"two": [SECOND | {"uses": ["quad"]}]}, '"quad" `quad` stands under `provides` already'),
        ({"two": [SECOND | {"_library": []}]}, '"_library": [] this key is Kavra\'s own'),
        ({"two": [SECOND | {"library": []}]}, '"library": [] unknown key `library`'),
    ],
)
def test_errors(folder, target, lessons, expected):
    for name, steps in lessons.items():
        write_lesson(folder, name, *steps)
    found = errors(folder / target)
    assert any(error.startswith(f"two.yaml {expected}") for error in found), found


def test_a_name_has_one_provider(folder):
    write_lesson(folder, "three", FIRST | {"id": "again"})
    assert errors(folder) == [
        'three.yaml "double" `the-double` in one.yaml provides `double` too; rename one'
    ]


def test_only_a_draft_may_use_a_draft(folder):
    write_lesson(folder, "two", SECOND, draft=True)
    for path in (folder, folder / "three.yaml"):
        assert "which is a draft" in "".join(errors(path))
    write_lesson(folder, "three", exercise("f", "f = quad", uses=["quad"]), draft=True)
    load_course(folder)


def test_an_unlisted_lesson_uses_the_course_and_gives_it_nothing(folder):
    write_lesson(folder, "extra", exercise("f", "f = quad", uses=["quad"], provides=["f"]))
    assert len(load_path(folder / "extra.yaml").questions["the-f"].parts()) == 2
    load_course(folder)
    write_lesson(folder, "three", exercise("g", "g = f", uses=["f"]))
    assert "no exercise provides `f`" in "".join(errors(folder))


def test_a_lone_lesson_needs_no_course_for_its_own_functions(tmp_path):
    assert load_path(write_lesson(tmp_path, "both", FIRST, SECOND)).questions["the-quad"].parts()
    assert "beside its course.yaml" in errors(write_lesson(tmp_path, "two", SECOND))[0]


def test_a_lone_lesson_parses_only_the_siblings_that_it_needs(folder, monkeypatch):
    write_course(folder, ["missing", "broken", "one", "two", "three"])
    (folder / "broken.yaml").write_text("double: [")
    write_lesson(folder, "one", {"type": "code", "id": "unfinished"}, FIRST)
    (folder / "one.yaml").rename(folder / "01.yaml")
    parsed, parse = [], sibling_lessons.parse_document
    monkeypatch.setattr(
        sibling_lessons, "parse_document", lambda p, t: parsed.append(p) or parse(p, t)
    )
    assert load_path(folder / "two.yaml").questions["the-quad"].parts()[0].lesson == "one"
    assert parsed == [folder / "01.yaml"]
    (folder / "01.yaml").unlink()
    assert "cannot be read: broken.yaml" in errors(folder / "two.yaml")[0]


def test_check_loads_the_solution_as_a_module(folder, context):
    guarded = "if __name__ == '__main__':\n    double = lambda x: 2 * x"
    (problem,) = check_path(write_lesson(folder, "one", FIRST | {"solution": guarded}), context)
    assert "Later exercises use your `double`" in problem.message


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("../out.json", "1", "outside the lesson's folder"),
        ("link.json", None, "through a link"),
        ("/data/model.json", None, "absolute path"),
        ("https://example.org/a.json", None, "remote"),
        (".hidden.json", "1", "hidden"),
        ("data/Model.json", None, "did you mean `model.json`"),
        ("a.txt", "1", "must be a .json file"),
        ("a.json", "{", "not valid JSON"),
        pytest.param("a.json", " " * 2**21 + "1", "limit of 2 MB", id="large"),
        pytest.param("a.json", "[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("a.json", '{"a":' * 40 + "1" + "}" * 40, "too large to hand", id="nested"),
    ],
)
def test_a_data_file_that_cannot_be_used(folder, name, content, words):
    (folder.parent / "out.json").write_text("1")
    (folder / "link.json").symlink_to(folder.parent / "out.json")
    if content:
        (folder / name).write_text(content)
    write_lesson(folder, "three", exercise("f", "f = abs", data={"model": name}))
    (error,) = errors(folder)
    assert error.startswith('three.yaml "model"')
    assert words in error


def test_data_survives_a_zip(folder, tmp_path):
    shutil.make_archive(tmp_path / "upload", "zip", folder)
    (tmp_path / "unpacked").mkdir()
    unpacked = unpack((tmp_path / "upload.zip").read_bytes(), tmp_path / "unpacked")
    sources = [load_path(p).lessons["three"].source_of("the-project") for p in (folder, unpacked)]
    assert sources[0] == sources[1]


def test_the_schema_shows_only_the_keys_for_authors():
    schema = schema_text()
    assert all(f'"{key}"' in schema for key in ("provides", "uses", "data"))
    assert not any(f'"{key}"' in schema for key in ("_library", "library", "_data", "Part"))
