"""Adds a lesson to course.yaml as text, so that comments and layout stay as they are."""

import copy
import re

from ..files.document import Document, parse_document
from ..files.problems import LessonError


def _with_lesson(outline: Document, written: str, lesson_id: str) -> str:
    sections = outline.data["sections"]
    last = ("sections", len(sections) - 1, "lessons", len(sections[-1]["lessons"]) - 1)
    start, end, number = outline.spans[last]
    lines = written.split("\n")
    line, line_start = lines[number - 1], outline.text.rfind("\n", 0, start) + 1
    if re.fullmatch(r" *- +", lead := outline.text[line_start:start]):
        lines.insert(number, lead + lesson_id + "\r" * line.endswith("\r"))
    else:
        lines[number - 1] = f"{line[: end - line_start]}, {lesson_id}{line[end - line_start :]}"
    return "\n".join(lines)


def list_lesson(outline: Document, lesson_id: str) -> bool:
    """Appends the lesson to the last section. Returns False, and changes nothing, if it cannot."""
    try:
        data = copy.deepcopy(outline.data)
        if any(lesson_id in section["lessons"] for section in data["sections"]):
            return True
        data["sections"][-1]["lessons"].append(lesson_id)
        text = _with_lesson(outline, outline.path.read_bytes().decode(), lesson_id)
        if parse_document(outline.path, text.removeprefix("\ufeff")).data != data:
            return False
        outline.path.write_bytes(text.encode())
    except (LookupError, TypeError, AttributeError, UnicodeError, OSError, LessonError):
        return False
    return True
