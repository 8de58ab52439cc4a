"""Judges values by their tests' `check`, in a child that no learner's code shares."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any

from kavra_sandbox import Call, Job, Outcome, Status

from ...data import as_arrays, find_opaque
from ...question import AuthoringError
from ...result import Feedback, as_code
from ...text import LANGUAGE, Text
from ...translation import gettext
from .observation import Observation
from .random_inputs import SETUP_RUNNER, author_job
from .run_plan import PlannedCall, Run, setup_draw
from .spec import CodeSpec

REFUSED = gettext("the value does not pass this test's check.")
UNUSABLE = gettext(
    "the value could not be checked. Make sure that it has the type and the shape that the task "
    "asks for."
)
NOT_PLAIN = gettext(
    "the value could not be checked. Give back numbers, text, arrays, lists or dicts, and no more "
    "of them than the task asks for."
)
PERCENTAGE = re.compile(r"\s*\d{1,3}(\.\d\d?)?%?")
Pieces = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class CheckResult:
    kind: str
    """`passed`, `refused` or `raised`."""
    detail: Any
    """The pieces of a refusal's message by language, or the text of the exception."""


@cache
def _program() -> str:
    return SETUP_RUNNER + (files(__package__) / "check_runner.py").read_text(encoding="utf-8")


def run_checks(
    spec: CodeSpec,
    values: Sequence[tuple[PlannedCall, Any, Any]],
    run_job: Callable[[Job], Outcome],
) -> list[CheckResult]:
    """Takes calls, each with the value to judge and the solution's. Raises AuthoringError.

    Each setup runs again, with the same seed. So a check sees all that it made, functions included.
    """
    calls, sources = [], []
    for planned, got, expected in values:
        test, draw = spec.tests[planned.test], setup_draw(spec, planned.test, planned.draw)
        values_seen = as_arrays((got, expected))
        names = {"source": test.check, "recipe": draw.recipe(), "values": values_seen}
        calls.append(Call("run_check(source, run_setup(*recipe), *values)", names))
        sources += [test.setup, test.check]
    outcome = run_job(author_job(Job(_program(), calls=tuple(calls)), spec, sources))
    if outcome.status is not Status.OK:
        message = f"the check ends with `{outcome.status}`; make it quicker, or its data smaller"
        raise AuthoringError(message, "tests", values[0][0].test, "check")
    for (planned, _, _), call in zip(values, outcome.calls, strict=True):
        if error := call.error:
            message = f"the check cannot run: {error.type}: {error.message}"
            raise AuthoringError(message, "tests", planned.test, "check")
    results: list[Any] = [call.value for call in outcome.calls]
    return [CheckResult(*result) for result in results]


def _is_percentage(pieces: Pieces, at: int) -> bool:
    kind, text = pieces[at]
    before = "".join(words for _, words in pieces[:at][-1:])
    after = "".join(words for _, words in pieces[at + 1 : at + 2])
    has_sign = text.endswith("%") or before.endswith("%") or after.lstrip().startswith("%")
    return kind == "number" and has_sign and bool(PERCENTAGE.fullmatch(text))


def _markdown(pieces: Pieces, *, hidden: bool) -> str:
    """Of a hidden draw, only percentages are told. Any other value could be one of its inputs."""
    text = ""
    for at, (kind, piece) in enumerate(pieces):
        if kind == "words" or (_is_percentage(pieces, at) if hidden else kind == "number"):
            text += piece
        elif hidden:
            text += "…"
        elif text.count("`") % 2:
            text += as_code(piece.replace("`", "'"), longest=300).strip("`")
        else:
            text += as_code(piece, longest=300)
    return text.encode(errors="replace").decode()[:2000]


def refusal_text(result: CheckResult, *, hidden: bool) -> Text:
    """The text of an exception is left out, since it may quote held-out data."""
    if result.kind == "raised":
        return UNUSABLE
    texts = {
        language or "en": _markdown(pieces, hidden=hidden)
        for language, pieces in result.detail.items()
        if not language or re.fullmatch(LANGUAGE, language)
    }
    return Text(texts) if any(text.strip("… ") for text in texts.values()) else REFUSED


def with_checks(
    spec: CodeSpec,
    run: Run,
    expected: Sequence[Observation],
    seen: Sequence[Observation],
    run_job: Callable[[Job], Outcome],
) -> list[Observation]:
    """Returns `seen`, with a verdict on each value that has a check. Raises AuthoringError."""
    judged, pending = list(seen), {}

    def refuse(at: int, message: Text) -> None:
        remark = Feedback(code="check", message=message)
        judged[at] = replace(seen[at], accepted=False, remark=remark)

    for at, planned in enumerate(run.planned_calls, len(seen) - len(run.planned_calls)):
        if spec.tests[planned.test].check and not seen[at].error:
            if find_opaque(seen[at].raw):
                refuse(at, NOT_PLAIN)
            else:
                pending[at] = (planned, seen[at].raw, expected[at].raw)
    results = run_checks(spec, list(pending.values()), run_job) if pending else []
    for at, result in zip(pending, results, strict=True):
        if result.kind == "passed":
            judged[at] = replace(seen[at], accepted=True)
        else:
            refuse(at, refusal_text(result, hidden=run.role != "given"))
    return judged
