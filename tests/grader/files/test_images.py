"""Images that a lesson refers to."""

import pytest

from kavra_grader.files.course import load_path
from kavra_grader.files.problems import LessonError

HEAD = "format: 1\nid: one\ntitle: One\nsteps:\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg">%s</svg>'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "course/img").mkdir(parents=True)
    for name in ("outside.png", "course/img/a b.png", "course/img/c\u0327.JPG", "course/a.bmp"):
        (tmp_path / name).write_bytes(name.encode())
    return tmp_path / "course"


def load(folder, steps):
    (folder / "one.yaml").write_text(HEAD + steps, encoding="utf-8")
    return load_path(folder / "one.yaml")


def refusal(folder, address):
    with pytest.raises(LessonError) as raised:
        load(folder, f"- text: |\n    First.\n\n    See ![it]({address}).\n")
    (problem,) = raised.value.problems
    assert (problem.line, problem.column) == (8, 15)
    return problem.message


def test_images_are_found_in_every_text_and_not_in_code(folder):
    (folder / "d.svg").write_text(SVG % '<path d="M0 0" opacity="1"/>')
    lesson = load(
        folder,
        '- text: {en: "![](./img/../img/a%20b.png) `![](no.png)`", tr: "![](<img/a b.png>)"}\n'
        "- id: q\n  type: choice\n  prompt: Which?\n  options:\n"
        '  - {text: "![][x]\\n\\n[x]: d.svg", correct: true}\n'
        '  - {text: b, feedback: "[![](img/ç.JPG?v=2)](https://example.org)"}\n'
        "draft: true",
    )
    assert lesson.images.keys() == {"img/a b.png", "d.svg", "img/ç.JPG"}
    assert lesson.images["img/a b.png"] == b"course/img/a b.png"
    assert lesson.draft


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("img/ab.png", "did you mean `a b.png`"),
        ("IMG/a.png", "did you mean `img`"),
        ("img/a b.png", "angle brackets"),
        ("/img/a.png", "absolute"),
        ("C:/a.png", "absolute"),
        ("img\\a.png", "backslash"),
        ("../outside.png", "outside"),
        ("link.png", "through a link"),
        ("up/outside.png", "through a link"),
        ("loop.png", "the image"),
        ("https://example.org/a.png", "remote"),
        ("//example.org/a.png", "remote"),
        ("a.bmp", ".webp"),
        ("big.png", "5 MB"),
    ],
)
def test_an_unusable_image_is_an_error_at_its_line(folder, address, cause):
    (folder / "link.png").symlink_to("../outside.png")
    (folder / "loop.png").symlink_to("loop.png")
    (folder / "up").symlink_to("..")
    with (folder / "big.png").open("wb") as file:
        file.truncate(5 * 2**20 + 1)
    assert cause in refusal(folder, address)


@pytest.mark.parametrize(
    ("svg", "cause"),
    [
        (SVG % "<script>1</script>", "`script`"),
        (SVG % '<s:script xmlns:s="http://www.w3.org/2000/svg"/>', "script"),
        (SVG % "<foreignObject/>", "foreignObject"),
        (SVG % '<g onload="1"/>', "onload"),
        (SVG % '<set attributeName="onclick" to="1"/>', "onclick"),
        (SVG % '<a href="java&#10;script:1"/>', "script in `href`"),
        ('<!DOCTYPE svg [<!ENTITY a "b">]>' + SVG % "&a;", "entity"),
        ("<svg>", "not a valid SVG"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_svg_with_active_content_is_refused(folder, svg, cause, encoding):
    (folder / "a.svg").write_text(svg, encoding=encoding)
    assert cause in refusal(folder, "a.svg")


def test_a_summary_takes_no_image(folder):
    (folder / "course.yaml").write_text(
        "format: 1\nid: c\ntitle: C\nsummary: See ![](img/a%20b.png)\n"
        "sections: [{title: T, level: beginner, lessons: []}]"
    )
    with pytest.raises(LessonError, match=r"course\.yaml:4:.*takes no images"):
        load_path(folder)
