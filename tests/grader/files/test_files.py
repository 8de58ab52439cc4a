"""Lesson and course files, as `kavra check` reports on them."""

from string import ascii_lowercase

import pytest

from kavra_grader.check import check_path
from kavra_grader.files.course import load_course, load_path
from kavra_grader.files.lesson import load_lesson

HEAD = "format: 1\nid: one\ntitle: One\nsteps:\n"
ASK = HEAD + "- id: q\n  prompt: Why?\n"
CODE = ASK + "  type: code\n"
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
COURSE = "format: 1\nid: c\ntitle: C\nsummary: S\n"
COURSE += "sections:\n- {title: T, level: beginner, lessons: [%s]}"
SOUND = ASK + "  type: order\n  lines: [a, b]\n"


def problems(path, context):
    return [str(problem).partition(".yaml:")[2] for problem in check_path(path, context)]


def errors(path, context):
    return [problem for problem in problems(path, context) if ": error: " in problem]


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", "1:1", "is empty"),
        ("- a", "1:1", "expected keys"),
        (SOUND.replace("format: ", "format:\u00a0"), "1:8", "non-breaking"),
        (SOUND.replace("type: ", "type:\u00a0"), "7:8", "non-breaking"),
        (SOUND + "  hints\u200b: []", "9:3", "`hints\\u200b`"),
        (SOUND + "  hints: [a\n  points: 1\n", "10:", "starts in line 9"),
        (SOUND.replace("format: 1", "format: 2"), "1:1", "only format 1"),
        (SOUND + "language: Turkish", "9:1", "language code"),
        (SOUND + "title: Two", "9:1", "`title` stands twice"),
        (SOUND + "  hint: [a]", "9:3", "did you mean `hints`"),
        (SOUND + "  points: many", "9:3", "expected a number"),
        (SOUND + "  points: nan", "9:3", "`points`"),
        (SOUND + "\texplanation: a", "9:1", "tab"),
        (SOUND + "  explanation: a: b", "9:17", "quotes"),
        (SOUND + "  explanation: `a`", "9:16", "quotes"),
        (SOUND + "  explanation: *a*", "9:16", "quote"),
        (SOUND + "  explanation: != is not", "9:16", "starts with !"),
        (SOUND + "  explanation: !!python/name:os.system", "9:16", "tags"),
        (SOUND + "  explanation: [a]", "9:3", "expected text"),
        (SOUND + "  explanation: {english: a}", "9:3", "language code"),
        (SOUND + "  distractors: [a]", "9:17", "also one of the lines"),
        (SOUND + SOUND.removeprefix(HEAD), "9:3", "`q` stands twice"),
        (SOUND + "---\na: b", "10:1", "one document"),
        (SOUND.replace("Why?", "# Why?"), "6:3", "`prompt` is empty"),
        (ASK + "  type: chioce", "7:3", "did you mean `choice`"),
        (ASK + "  type: order", "5:3", "`lines` is missing"),
        (ASK + "  type: order\n  lines: [a]", "8:3", "at least 2"),
        (ASK + "  type: order\n  lines:\n  - a\n  - b\n  - # c", "11:", "empty"),
        (ASK + "  type: choice\n  options: [a, b]", "8:3", "no option has"),
        (ASK + "  type: choice\n  options: [a, {text: a, correct: true}]", "8:16", "twice"),
        (ASK + "  type: match\n  pairs: [[a]]", "8:11", "too few"),
        (ASK + "  type: matrix\n  answer: [[1, 2], [3]]", "8:20", "this row has 1"),
        (ASK + "  type: matrix\n  answer: [[1, x]]", "8:16", "not a number"),
        (ASK + "  type: blank\n  text: a ____\n  answers: [a, b]", "9:3", "1 blanks"),
        (CODE + "  solution: {en: a}", "8:3", "expected text"),
        (CODE + "  solution: a\n  limits: {seconds: 31}", "9:12", "30"),
        (CODE + "  solution: a\n  limits: {memory_mb: 1025}", "9:12", "1024"),
        (CODE + "  solution: print(1 / 0)", "8:13", "ZeroDivisionError"),
        (CODE + "  solution: print(1)\n  expected: 2", "9:3", "does not print this"),
        (CODE + "  solution: print(1)\n  starter: print(1.0)", "9:3", "already passes"),
        (CODE + "  solution: print(1)\n  vary: {x: 1}", "9:10", "does not assign `x`"),
        (CODE + "  solution: x = 1\n  tests: [{name: t, call: x, unchanged: [y]}]", "9:30", "`y`"),
        *[
            (
                CODE + f"  solution: print(1)\n  mistakes: [{{id: m, say: s, replace: {edit}}}]",
                "9:",
                why,
            )
            for edit, why in [("[2, 3]", "contain"), ("[1, 1.0]", "never"), ("[1, (]", "compile")]
        ],
        (SOUND + "  explanation: @ multiplies", "9:16", "`@`"),
        (SOUND + "  explanation: * multiplies", "9:16", "`*`"),
        (SOUND + "  explanation: **Bold** it is", "9:16", "starts with *"),
        (SOUND + "  explanation: > 0", "9:16", "`>`"),
        (SOUND + '  explanation: "$\\sqrt{d}$"', "9:", "single quotes"),
        (SOUND + '  explanation: "a" and b', "9:", "all of a text in quotes"),
        (SOUND + "  explanation: {en: Yes, always}", "9:3", "comma"),
        (SOUND + "  explanation: |\n    a\n\tb", "11:", "tab"),
        (SOUND + "  distractors: [{txet: c}]", "9:18", "did you mean `text`"),
        (SOUND.replace("prompt", "promt"), "6:3", "did you mean `prompt`"),
        (CODE + "  solution: a\n  limits: {second: 1}", "9:12", "did you mean `seconds`"),
        (CODE + "  solution: a\n  tests: [{name: t, cal: a}]", "9:21", "did you mean `call`"),
        (CODE + "  solution: import time; print(time.time_ns() ** 2 % 10**9)", "8:3", "each time"),
        *[
            (CODE + f"  solution: a\n  expected: {matrix}", "9:", "matrix")
            for matrix in (
                "[[1, 0], [0, 1]]",
                "[[1. 0.] [0. 1.]]",
                "[[1. 0.]\n    [0. 1.]]",
                "[[1, 0]]\n    (1, 2)",
            )
        ],
        (ASK + "  type: matrix\n  answer: [[1 0] [0 1]]", "8:11", "commas"),
        (ASK + "  type: matrix\n  answer: [[1 0]]", "8:13", "commas"),
        (HEAD + "- text: a" + "![" * 100_000, "5:3", "signs of markup"),
        (HEAD + "- text: |\n    " + "|a" * 200 + "\n    -" * 200, "5:3", "signs of markup"),
        ("```yaml\n" + SOUND, "1:1", "Markdown fence"),
        (SOUND.replace("One", "#1"), "3:1", "`title` is empty"),
        (HEAD + "- text:" + "".join(f"\n    a{c}: b" for c in ascii_lowercase), "5:3", "20 lang"),
        (HEAD + "-\n" * 60_000, "", "50,000"),
        (SOUND + "#" * 2**20, "1:1", "1 MB"),
        (BOMB, "", "1 MB"),
        ("a: " + "[" * 100_000, "1:", "50"),
        ("a: &a " + "[" * 30 + "]" * 30 + "\nb: " + "[" * 30 + "*a" + "]" * 30, "2:", "50"),
        ("a: &a [*a]", "1:8", "anchor"),
        ("a: \0", "1:", "character"),
    ],
    ids=lambda value: value[-24:],
)
def test_an_error_names_its_place_and_cause(tmp_path, context, text, place, cause):
    path = tmp_path / "one.yaml"
    path.write_text(text, encoding="utf-8")
    (problem,) = errors(path, context)
    assert problem.startswith(place)
    assert cause in problem


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_scalar_is_the_text_that_was_typed(tmp_path, encoding, newline):
    typed = ["no", "010", "1.10", "1:3", "null", "~", "2024-01-02", "1e3", "True", "0x1F", "çığ"]
    path = tmp_path / "one.yaml"
    text = ASK + "  type: order\n  lines:\n" + "".join(f"  - {line}\n" for line in typed)
    path.write_text(text, encoding=encoding, newline=newline)
    assert [line.key for line in load_lesson(path).questions["q"].lines] == typed


def test_a_file_in_a_windows_code_page_is_refused_at_its_line(tmp_path, context):
    path = tmp_path / "one.yaml"
    path.write_text(SOUND.replace("Why?", "Niçin?"), encoding="cp1254")
    (problem,) = problems(path, context)
    assert problem.startswith("6:13: error: ")
    assert "Windows-1254" in problem


def test_lessons_are_found_by_id_and_unlisted_ones_are_warned_of(tmp_path, context):
    (tmp_path / "course.yaml").write_text(COURSE % "one")
    (tmp_path / "renamed.yml").write_text(SOUND)
    (tmp_path / "two.yaml").write_text(SOUND.replace("id: one", "id: two"))
    assert list(load_course(tmp_path).lessons) == ["one"]
    assert problems(tmp_path, context) == [
        "2:1: warning: course.yaml does not list this lesson; add `two` to a section"
    ]


@pytest.mark.parametrize(
    ("listed", "cause"),
    [("one, two", "has the id `q` too"), ("one, one", "listed twice"), ("onee", "mean `one`")],
)
def test_a_faulty_course(tmp_path, context, listed, cause):
    (tmp_path / "course.yaml").write_text(COURSE % listed)
    (tmp_path / "one.yaml").write_text(SOUND)
    (tmp_path / "two.yaml").write_text(SOUND.replace("id: one", "id: two"))
    (problem,) = errors(tmp_path, context)
    assert cause in problem


def test_a_course_with_names_as_people_write_them(tmp_path):
    (tmp_path / "Course.YML").write_text(COURSE % "one", encoding="utf-16")
    (tmp_path / "İlk ders (2).yml").write_text(SOUND)
    (tmp_path / "._İlk ders (2).yml").write_bytes(b"\0")
    for path in (tmp_path, tmp_path / "Course.YML"):
        course = load_path(path)
        assert (course.path.name, list(course.lessons)) == ("Course.YML", ["one"])
    assert not course.lessons["one"].draft


def test_a_flood_of_errors_is_cut_off(tmp_path, context):
    (tmp_path / "one.yaml").write_text(HEAD + "- []\n" * 2000)
    found = problems(tmp_path / "one.yaml", context)
    assert len(found) == 501
    assert "limit of 500 errors" in found[-1]
