"""Hashes what an answer does, so that dashboards can group answers that behave alike."""

import hashlib
import json
import re
from typing import Any

from kavra_grader.cleaning import clean
from kavra_grader.numbers import read_number
from kavra_grader.question import InvalidAnswer
from kavra_grader.result import GradeResult

from ..courses.models import QuestionVersion

LENGTH = 12
DECIMALS = 3
TRACEBACK = re.compile(r'^(?:Traceback \(most recent call last\):|  File ")', re.MULTILINE)
ERROR_TYPE = re.compile(r"^  .*\n([A-Za-z_][\w.]*)(?::|$)", re.MULTILINE)
TOKEN = re.compile(r"(-?\d+\.?\d*(?:e[-+]?\d+)?)|(\w+|[^\s,])")


def _error_type(text: str) -> str:
    start = TRACEBACK.search(text)
    types = ERROR_TYPE.findall(text, start.start()) if start else []
    return str(types[-1]) if types else ""


def _normalised_output(text: str) -> object:
    """Returns the output's words and rounded numbers. For a traceback it returns only the error's
    type, since the lines and message depend on how the program is written.
    """
    # Adding zero makes -0.0 plain.
    return _error_type(text) or [
        round(float(number), DECIMALS) + 0.0 if number else word
        for number, word in TOKEN.findall(text)
    ]


def _of_program(result: GradeResult) -> object:
    if not result.checks:
        # The codes tell one ValueError from another: `matmul`, `broadcast`, `axis`.
        codes = [item.code for item in result.feedback if item.code != "syntax"]
        return [_error_type(result.stderr), codes]
    return [check.passed or _normalised_output(check.actual or "") for check in result.checks]


def _normalised_answer(answer: Any, language: str) -> object:
    if isinstance(answer, list):
        return [_normalised_answer(part, language) for part in answer]
    if not isinstance(answer, str):
        return answer
    try:
        return f"{float(read_number(answer, language)) + 0.0:.9g}"
    except (InvalidAnswer, OverflowError):
        return re.findall(r"\w+|\S", clean(answer).casefold())


def digest(
    version: QuestionVersion, variant: str, answer: Any, language: str, result: GradeResult
) -> str:
    """Returns the hash, or an empty string for a result without a score."""
    if result.score is None:
        return ""
    spec = version.spec_for(variant) or version.spec
    if spec.needs_sandbox:
        seen = _of_program(result)
    elif options := spec.option_list(language):
        # An option's text changes with the variant, but its position does not.
        seen = [at for at, (key, *_) in enumerate(options) if key in answer] if variant else answer
    else:
        # The same number is another mistake in another variant.
        seen = _normalised_answer(answer, language)
        seen = [variant, seen] if variant else seen
    return hashlib.sha256(json.dumps([result.verdict, seen]).encode()).hexdigest()[:LENGTH]


def digest_of_repair(repair: str) -> str:
    """Takes the place of `digest`, so that programs with the same repair are grouped."""
    return hashlib.sha256(repair.encode(errors="replace")).hexdigest()[:LENGTH]
