"""`kavra grade --batch`: a line of JSON in, and a line of JSON out."""

import io
import json
from collections.abc import Iterator
from typing import Any, BinaryIO, cast

from ..context import GradingContext
from ..files.lesson import Lesson
from ..grading import ANSWER_BYTES, Options, grade_in_lesson
from ..result import GradeResult, as_code
from ..text import Text
from ..translation import gettext, language_code

BAD_LINE = gettext("Each line must be a JSON object with `question` and `answer`.")
BAD_LIBRARY = gettext("`library` must map the ids of questions to programs of at most 64 KB.")
NO_QUESTION = gettext("This lesson has no question {id}.")


def _as_json(question: object, result: GradeResult, language: str) -> str:
    data = result.model_dump(mode="json")
    for entry, item in zip(data["feedback"], result.feedback, strict=True):
        entry["message"] = item.message.get(language)
    for entry, tried in zip(data["checks"], result.checks, strict=True):
        entry["name"] = tried.name.get(language)
    for holder in (data, *data["checks"]):
        for picture in (*holder.get("pictures", ()), *holder.get("expected_pictures", ())):
            picture["description"] = Text(picture["description"]).get(language)
    return json.dumps({"question": question, **data})


def lines_in(file: BinaryIO) -> Iterator[str]:
    """Yields each line that is not blank, as soon as it arrives."""
    stream = file if isinstance(file, io.BufferedReader) else io.BufferedReader(cast(Any, file))
    encoding = json.detect_encoding(stream.peek(4))
    # A byte that cannot be decoded becomes an escape that JSON refuses, and spoils only its line.
    return filter(str.strip, io.TextIOWrapper(stream, encoding, "backslashreplace"))


def _is_library(library: object) -> bool:
    return isinstance(library, dict) and all(
        isinstance(program, str) and len(program) <= ANSWER_BYTES for program in library.values()
    )


def grade_line(
    lesson: Lesson, line: str, language: str, context: GradingContext, *, pointer: bool
) -> str:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        entry = None
    name = entry.get("question") if isinstance(entry, dict) else None
    if not isinstance(name, str):
        return _as_json(None, GradeResult.invalid(BAD_LINE), language)
    language = language_code(str(entry.get("language") or language))
    if "answer" not in entry:
        result = GradeResult.invalid(BAD_LINE)
    elif not _is_library(library := entry.get("library", {})):
        result = GradeResult.invalid(BAD_LIBRARY)
    elif name in lesson.questions:
        options = Options(variant=entry.get("variant", 0), pointer=pointer, library=library)
        result = grade_in_lesson(lesson, name, entry["answer"], language, context, options)
    else:
        result = GradeResult.invalid(NO_QUESTION.format(id=as_code(name)))
    return _as_json(name, result, language)
