"""Grades an answer, or runs it without grading."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from kavra_sandbox import Outcome, Raised, Status

from ...compare.size import size_of
from ...context import GradingContext
from ...result import Feedback, GradeResult, Verdict, shortened
from . import errors
from .answer_runs import FINISHED, run_each
from .diagnosis import behaves_like, diagnose
from .forbid import guarded_rules
from .library_tracing import confirmed_origin, trace
from .marking import Marking
from .observation import Observation
from .provided_functions import missing_function_feedback
from .raises import raised_as_asked
from .reference_cache import reference_for
from .run_plan import given_run
from .shown_tests import ungraded_check
from .spec import CodeSpec

# How much of each stream a result keeps. The whole of the output is graded.
STDOUT_BYTES, STDERR_BYTES, TRACEBACK_BYTES = 16_000, 4000, 4000
# An ungraded run shows a value only up to this size, plus the size of its inputs.
TRIAL_SIZE = 500
# A table that is read from a file has no inputs to go by.
LIBRARY_TRIAL_SIZE = 20_000


def _streams(
    given: Outcome, error: Raised | None = None, shown: Sequence[Raised | None] = ()
) -> dict[str, Any]:
    error = error or given.error
    raised = error or next(filter(None, shown), None)
    return {
        "stdout": shortened(given.stdout + given.call_stdout, STDOUT_BYTES),
        "stderr": shortened(given.stderr, STDERR_BYTES)
        + shortened(error.traceback if error else "", TRACEBACK_BYTES),
        "line": raised.line if raised else None,
        "origin": errors.origin_of([error, *shown]),
    }


def _stopped(spec: CodeSpec, program: str, given: Outcome) -> list[Feedback]:
    if given.error:
        return errors.error_feedback(given.error, program)
    return [errors.limit_feedback(given, spec.limits, hidden=False)]


def judge(spec: CodeSpec, program: str, context: GradingContext) -> GradeResult:
    reference = reference_for(spec, context)
    marking = Marking(spec, program, reference.prints)
    runs = run_each(spec, program, reference, context)
    given = (first := next(runs)).outcome
    if given.status not in FINISHED:
        feedback = tuple(_stopped(spec, program, given))
        return GradeResult(
            verdict=Verdict(given.status), score=0, feedback=feedback, **_streams(given)
        )

    observed_mistakes = reference.observed_mistakes
    seen: list[Observation] = []
    each = zip(reference.runs, reference.expected, chain([first], runs), strict=True)
    for run, expected, (outcome, got) in each:
        if outcome.status not in FINISHED:
            if given.error:
                observed_mistakes = []
                break
            limit = (errors.limit_feedback(outcome, spec.limits, hidden=True),)
            verdict = Verdict(outcome.status)
            return GradeResult(verdict=verdict, score=0, feedback=limit, **_streams(given))
        seen += map(Observation.graded_part, expected, got)
        if not given.error:
            marking.add(run, outcome, expected, got)
            continue
        # The verdict is settled, so more runs are worth it only while they may name a mistake.
        observed_mistakes = [s for s in observed_mistakes if got and behaves_like(s, seen)]
        if not observed_mistakes:
            break

    score = 0 if given.error else marking.finish()
    mistake = diagnose(observed_mistakes, seen) if score < 1 else None
    named = [Feedback(code="mistake", message=mistake.say)] if mistake else []
    streams = _streams(given, marking.first_error, marking.shown_errors)
    details = {"mistake": mistake and mistake.id, **streams}
    told = _stopped(spec, program, given) if given.error else marking.feedback
    if mistake:
        # A guess from the numbers only competes with a mistake that is known.
        told = [item for item in told if item.code not in ("factor", "pattern")]
    unexplained = score < 1 and not mistake and not streams["origin"]
    if unexplained and (traced := trace(spec, reference.runs[0], context)):
        details["origin"], named = traced[0], [traced[1]]
        told = [item for item in told if item.code != "library"]
    elif unexplained:
        raised = [given.error, *marking.shown_errors]
        details["origin"] = confirmed_origin(spec, program, reference.runs[0], raised, context)
    if given.error:
        feedback = (*named, *told)
        return GradeResult(verdict=Verdict.ERROR, score=0, feedback=feedback, **details)
    if score == 1 and (lack := missing_function_feedback(spec, program, context)):
        # It counts like one more test, and only when it fails.
        points = sum(test.points for test in spec.tests) + reference.prints
        score, named = points / (points + 1), [lack]
    return GradeResult.scored(score, feedback=named + told, checks=marking.checks, **details)


def run_shown_tests(spec: CodeSpec, program: str, context: GradingContext) -> GradeResult:
    """Compares the visible inputs alone. Nothing hidden runs, so not even its time can tell."""
    whole = reference_for(spec, context)
    run, expected = whole.runs[0], whole.expected[0]
    reference = replace(whole, runs=[run], expected=[expected], observed_mistakes=[])
    given, got = next(run_each(spec, program, reference, context))
    if given.status is not Status.OK:
        feedback = tuple(_stopped(spec, program, given))
        return GradeResult(verdict=Verdict(given.status), feedback=feedback, **_streams(given))
    marking = Marking(spec, program, reference.prints)
    marking.add(run, given, expected, got)
    return GradeResult(
        verdict=Verdict.RAN,
        feedback=tuple(marking.feedback),
        checks=tuple(marking.checks),
        **_streams(given, marking.first_error, marking.shown_errors),
    )


def run_ungraded(spec: CodeSpec, program: str, context: GradingContext) -> GradeResult:
    """Runs the program on the visible inputs and the shown tests, and compares nothing."""
    run = context.cached(
        f"given {spec.model_dump_json()}", lambda: given_run(spec, context.sandbox)
    )
    spare = LIBRARY_TRIAL_SIZE if spec.libraries else TRIAL_SIZE
    sizes = [spare + size_of(planned.names) for planned in run.planned_calls]
    job = run.job(spec, program, sizes, capture=True)
    given = context.run_answer(replace(job, forbidden=guarded_rules(spec), variables=True))
    if given.status is not Status.OK:
        feedback = tuple(_stopped(spec, program, given))
        details = {"variables": given.variables, **_streams(given)}
        return GradeResult(verdict=Verdict(given.status), feedback=feedback, **details)
    calls = [
        (spec.tests[p.test], p, c) for p, c in zip(run.planned_calls, given.calls, strict=True)
    ]
    checks = tuple(ungraded_check(*each) for each in calls)
    unwanted = (c.error for t, _, c in calls if not (t.raises and raised_as_asked(c, t.raises)))
    raised = next(filter(None, unwanted), None)
    feedback = tuple(errors.error_feedback(raised, program)) if raised else ()
    details = {"checks": checks, "variables": given.variables, **_streams(given, shown=[raised])}
    return GradeResult(
        verdict=Verdict.ERROR if raised else Verdict.RAN, feedback=feedback, **details
    )
