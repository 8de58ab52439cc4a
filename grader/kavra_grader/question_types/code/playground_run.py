"""Runs a question's playground, and reads the text and the heat maps that it makes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from kavra_sandbox import Call, Job, Status

from ...context import GradingContext
from ...question import Finding
from ...result import Array, GradeResult, HeatMaps, Verdict, shortened
from . import errors
from .jobs import with_question_resources
from .spec import CodeSpec

MAX_CELLS, MAX_LABEL, STDOUT_BYTES = 20_000, 20, 4000
MAPS = Call("globals().get('maps'), globals().get('labels')", size=MAX_CELLS)


def _heat_maps(spec: CodeSpec, value: object) -> HeatMaps | None:
    match value, spec.playground:
        case (np.ndarray() as maps, [*labels]), playground if playground:
            fits = maps.shape[len(playground.axes) :] == (len(labels), len(labels))
            if fits and 0 < maps.size <= MAX_CELLS and maps.dtype.kind in "biuf":
                cells = np.nan_to_num(maps.astype(float)).round(2).ravel().tolist()
                texts = (str(each)[:MAX_LABEL].encode(errors="replace").decode() for each in labels)
                array = Array(shape=maps.shape, cells=tuple(cells))
                return HeatMaps(axes=playground.axes, labels=tuple(texts), array=array)
    return None


def play(spec: CodeSpec, values: Mapping[str, object], context: GradingContext) -> GradeResult:
    assert spec.playground
    job = Job(spec.playground.program, calls=(MAPS,), limits=spec.limits.for_sandbox())
    job = with_question_resources(job, spec)
    functions = tuple(name for module in job.modules for name in module.exports)
    outcome = context.run_answer(replace(job, imports=functions, names={**job.names, **values}))
    stdout = shortened(outcome.stdout, STDOUT_BYTES)
    if outcome.status is Status.OK:
        maps = _heat_maps(spec, outcome.calls[0].value)
        return GradeResult(verdict=Verdict.RAN, stdout=stdout, heat_maps=maps)
    if outcome.error:
        # Its line is one of the author's program, which the learner does not see.
        feedback = errors.error_feedback(replace(outcome.error, line=None), "")
    else:
        feedback = [errors.limit_feedback(outcome, spec.limits, hidden=False)]
    return GradeResult(verdict=Verdict(outcome.status), feedback=tuple(feedback), stdout=stdout)


def playground_findings(spec: CodeSpec, context: GradingContext) -> Iterator[Finding]:
    if not (playground := spec.playground):
        return
    result = play(spec, playground.parse({}, "en"), context)
    if result.verdict is not Verdict.RAN:
        why = result.feedback[-1].message.own
        yield Finding(("playground", "program"), f"the playground fails as it starts: {why}")
    elif playground.axes and not result.heat_maps:
        message = (
            "`maps` must be an array with an axis for each of `axes`, and then two that are as "
            f"long as `labels`, with at most {MAX_CELLS} cells"
        )
        yield Finding(("playground", "program"), message)
