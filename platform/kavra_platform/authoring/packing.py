"""Zips files from disk, so that they are checked and published like an author's upload."""

import io
import re
import zipfile
from contextlib import suppress

from kavra_grader.files.course import Course
from kavra_grader.files.data import data_files
from kavra_grader.files.document import Document, read_document
from kavra_grader.files.file_lists import listed_files
from kavra_grader.files.folder import is_outline, yaml_files
from kavra_grader.files.lesson import Lesson, load_lesson
from kavra_grader.files.problems import LessonError
from kavra_grader.files.scan import lesson_id
from kavra_grader.program import parts_of

from .course_update import Files, lessons_in
from .parsing import SINGLE_LESSON_MARKER


def _name_in_zip(document: Document) -> str:
    """Returns the file's own name, which messages show, or a safe one if it has odd characters."""
    name = document.path.name
    return name if re.fullmatch(r"\w[\w ().,+-]*\.ya?ml", name) else f"{lesson_id(document)}~.yaml"


def _dependencies(lesson: Lesson) -> list[Document]:
    """Returns the outline and the earlier lessons whose functions this lesson uses."""
    parts = (part for question in lesson.questions.values() for part in parts_of(question))
    earlier, found = {part.lesson for part in parts} - {lesson.id}, []
    for path in yaml_files(lesson.document.path.parent) if earlier else ():
        with suppress(LessonError):
            document = read_document(path)
            if is_outline(path) or lesson_id(document) in earlier:
                found.append(document)
    return found


def zip_files(files: Files) -> bytes:
    """Zips only the files that `kavra check` reads."""
    entries, lessons = {}, lessons_in(files)
    if isinstance(files, Course):
        entries[files.path.name] = files.path.read_bytes()
        read = {files.path, *(lesson.document.path for lesson in lessons)}
        lessons += [load_lesson(path) for path in yaml_files(files.path.parent) if path not in read]
    beside = _dependencies(files) if isinstance(files, Lesson) else []
    documents = [*beside, *(lesson.document for lesson in lessons)]
    for document in documents:
        entries |= {_name_in_zip(document): document.path.read_bytes()} | data_files(document)
    entries.update(listed_files(documents))
    for lesson in lessons:
        entries |= lesson.images
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = (
            SINGLE_LESSON_MARKER + _name_in_zip(lessons[0].document).encode() if beside else b""
        )
        for name, data in entries.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()
