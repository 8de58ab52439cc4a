"""Uploaded zips."""

import io
import stat
import zipfile

import pytest

from kavra_grader.files.archive import unpack
from kavra_grader.files.problems import LessonError


def zipped(*names, data=b"a", method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name in names:
            archive.writestr(name, data)
    return buffer.getvalue()


def link():
    entry = zipfile.ZipInfo("course.yaml")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped(entry)


def patched(data, offset, value):
    """Changes a field of the first entry in the zip's directory."""
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


@pytest.mark.parametrize(
    ("names", "found"),
    [
        (["course.yaml", "a.yaml", "img/a.png"], "."),
        (["K/", "K/course.yml", "K/a.yaml", "__MACOSX/K/._a.yaml", ".DS_Store"], "K"),
        (["K\\course.yaml", "K\\img\\", "K\\img\\a.png"], "K"),
        (["./c\u0327ag\u0306.yaml", "img/a.png", "._a.yaml"], "çağ.yaml"),
    ],
)
def test_the_course_or_the_lesson_is_found(tmp_path, names, found):
    assert unpack(zipped(*names), tmp_path) == tmp_path / found


@pytest.mark.parametrize("encoding", ["utf-8", "cp857"])
def test_a_name_whose_encoding_the_zip_does_not_state(tmp_path, encoding):
    name = "Işığı.yaml".encode(encoding)
    data = zipped("x" * len(name)).replace(b"x" * len(name), name)
    assert unpack(data, tmp_path).name == "Işığı.yaml"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"format: 1", "not a zip"),
        (lambda: zipped("a.yaml")[:-30], "not a zip"),
        (lambda: patched(zipped("a.yaml"), 16, b"\0\0"), "damaged"),
        (lambda: patched(zipped("a.yaml"), 8, b"\1"), "password"),
        (lambda: patched(zipped("a.yaml", data=bytes(2**20)), 24, b"\1\0\0\0"), "damaged"),
        (link, "link"),
        (lambda: zipped("../a.yaml"), "leads out"),
        (lambda: zipped("a\\..\\..\\a.yaml"), "leads out"),
        (lambda: zipped("/a.yaml"), "leads out"),
        (lambda: zipped("C:\\a.yaml"), "leads out"),
        (lambda: zipped("a", "a/b.yaml"), "twice"),
        (lambda: zipped("a/" * 30 + "a.yaml"), "deep"),
        (lambda: zipped("a" * 300), "cannot be unpacked"),
        (lambda: zipped(*map(str, range(2001))), "2000 entries"),
        (lambda: zipped(*"abcdefghij", data=bytes(26 * 2**20)), "250 MB"),
        (lambda: zipped("a.yaml", method=zipfile.ZIP_BZIP2), "Deflate"),
        (lambda: zipped("a.yaml", "b.yaml"), "2 lesson files but no course.yaml"),
        (zipped, "no course.yaml"),
    ],
)
def test_a_refusal_names_its_cause(tmp_path, make, cause):
    (folder := tmp_path / "upload").mkdir()
    with pytest.raises(LessonError) as raised:
        unpack(make(), folder)
    (problem,) = raised.value.problems
    assert cause in problem.message
    assert problem.path.is_relative_to(folder)
    assert list(tmp_path.iterdir()) == [folder]
