"""Adds pictures of the figures that a program drew on the visible inputs.

They are rendered in a run of their own, so that the time and memory for it cost the learner
nothing. Only raw pixels leave the sandbox, and the image files are made here.
"""

import io
from base64 import b64encode
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from PIL import Image

from kavra_sandbox import Call, Drawing, Job, Limits, Outcome

from ...compare.drawing_description import describe
from ...compare.drawing_wording import A_FIGURE
from ...context import GradingContext
from ...result import Check, GradeResult, Picture, Verdict
from .forbid import guarded_rules
from .reference_cache import reference_for
from .run_plan import Run, given_run
from .spec import FIGURE_CALL, CodeSpec

MAX_PICTURES, MAX_BYTES, MAX_SIDE = 6, 24_000, 1000
MAX_PICTURED_TESTS = 3
SPARE_SECONDS, SPARE_MB = 3, 128
FINISHED = (Verdict.CORRECT, Verdict.PARTIAL, Verdict.WRONG, Verdict.RAN)


def _files(image: Image.Image) -> Iterator[tuple[str, bytes]]:
    """Yields ever smaller files. A plot has few colours and fits the first; noise does not."""

    def saved(each: Image.Image, kind: str, **options: Any) -> tuple[str, bytes]:
        each.save(file := io.BytesIO(), kind, **options)
        return kind, file.getvalue()

    yield saved(image.quantize(255, Image.Quantize.FASTOCTREE), "png")
    for factor, quality in ((1, 70), (1, 40), (2, 50), (4, 40), (8, 30)):
        yield saved(image.reduce(factor), "jpeg", quality=quality)


def picture_of(rendered: object) -> Picture | None:
    """The program can forge what it sends, so its form is checked."""
    match rendered:
        case (drawing, np.ndarray(shape=(height, width, 3)) as pixels):
            if pixels.dtype != np.uint8 or not (0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE):
                return None
            words = describe(drawing) if isinstance(drawing, Drawing) else A_FIGURE
            for kind, data in _files(Image.fromarray(pixels)):
                if len(data) <= MAX_BYTES:
                    url = f"data:image/{kind};base64,{b64encode(data).decode()}"
                    return Picture(url=url, width=width, height=height, description=words)
    return None


def _rendered(job: Job, run_job: Callable[[Job], Outcome], calls: list[Call]) -> list[list[Any]]:
    """Returns what each of the calls drew."""
    limits = Limits(job.limits.seconds + SPARE_SECONDS, job.limits.memory_mb + SPARE_MB)
    calls = [replace(call, pictures=True, capture=False, watched=()) for call in calls]
    results = run_job(replace(job, calls=tuple(calls), limits=limits)).calls
    values = [result.value if isinstance(result.value, list) else [] for result in results]
    return values or [[] for _ in calls]


def _pictures(rendered: list[Any], most: int) -> tuple[Picture, ...]:
    return tuple(filter(None, map(picture_of, islice(rendered, max(most, 0)))))


def _expected(spec: CodeSpec, run: Run, at: int, context: GradingContext) -> tuple[Picture, ...]:
    def render() -> tuple[Picture, ...]:
        job = run.job(spec.with_library({}), spec.solution)
        return _pictures(_rendered(job, context.sandbox.run, [job.calls[at]])[0], MAX_PICTURES // 2)

    return context.cached(f"pictures {at} {spec.model_dump_json()}", render)


def with_pictures(
    result: GradeResult, spec: CodeSpec, program: str, context: GradingContext
) -> GradeResult:
    if "matplotlib" not in spec.libraries or not (result.checks or result.verdict in FINISHED):
        return result
    run = context.cached(
        f"given {spec.model_dump_json()}", lambda: given_run(spec, context.sandbox)
    )
    job = replace(run.job(spec, program), forbidden=guarded_rules(spec))
    checks: list[Check] = list(result.checks)
    # Each shown test has a check, in order, after the one for the program's output.
    reference = None if result.score is None else reference_for(spec, context)
    start = int(bool(reference and reference.prints))
    places = range(start, start + len(run.planned_calls))
    # A failed test needs its pictures most.
    tests = sorted(range(len(places)), key=lambda at: bool(checks[places[at]].passed))
    tests = tests[:MAX_PICTURED_TESTS]
    calls = [job.calls[at] for at in tests]
    if not any(call.expression == FIGURE_CALL for call in calls):
        calls.append(Call(FIGURE_CALL))
    rendered, room = _rendered(job, context.run_answer, calls), MAX_PICTURES
    for at, drawn in zip(tests, rendered, strict=False):
        check = checks[places[at]]
        wanted = reference.expected[0][places[at]].raw if reference else None
        # Where many values are right, the solution's is not shown.
        is_due = check.expected is not None and not check.passed and isinstance(wanted, Drawing)
        expected = _expected(spec, run, at, context)[: room // 2] if is_due else ()
        pictures = _pictures(drawn, room - len(expected))
        room -= len(expected) + len(pictures)
        update = {"pictures": pictures, "expected_pictures": expected}
        checks[places[at]] = check.model_copy(update=update)
    shown = {picture.url for check in checks for picture in check.pictures}
    own = _pictures(rendered[-1], room) if len(rendered) > len(tests) else ()
    own = tuple(picture for picture in own if picture.url not in shown)
    return result.model_copy(update={"checks": tuple(checks), "pictures": own})
