"""Repeats the calls whose results are random, and judges them by their distribution."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from kavra_sandbox import Job, Outcome, Raised, Sampling, Status

from ...result import Feedback, as_code
from ...text import Text
from ...translation import gettext
from . import errors
from .distribution import Distribution, Samples
from .observation import Observation
from .run_plan import PlannedCall, Run
from .spec import CodeSpec

RunJob = Callable[[Job], Outcome]
# The solution is sampled only once, so it can afford more.
SOLUTION_SAMPLES, ANSWER_SAMPLES = 10_000, 4000
# With fewer of the solution's results than this, nearly any answer would fit them.
MIN_SOLUTION_SAMPLES = 50
MAX_CHILDREN = 4
# The seeds differ, since the bound on false refusals holds for independent samples.
SOLUTION_SEED, MISTAKE_SEED, ANSWER_SEED = 1000, 2000, 3000
# Allows the widest table, which has about 900 columns of 400 rows.
TABLE_SIZE = 60_000

DIFFERENT = gettext(
    "the result is random, so we made the call many times. Your results are not distributed as "
    "they should be."
)
CONSTANT = gettext(
    "the result should be random, but yours is the same every time. Do not set a seed inside "
    "your function."
)
MEAN = gettext("{remark} The mean of the numbers is about {got}, and should be about {expected}.")
SPREAD = gettext(
    "{remark} The standard deviation of the numbers is about {got}, and should be about {expected}."
)
STOPPED = gettext(
    "the result is random, so we made the call many times. One of those calls stopped with {error}"
)
TOO_SLOW = gettext(
    "the result is random, so we make the call many times. Your code needs too much time or "
    "memory for that."
)


def _sample(
    spec: CodeSpec, job: Job, planned: PlannedCall, seed: int, needed: int, run_job: RunJob
) -> Samples | Raised | None:
    """Uses more children until it has `needed` samples. Returns None if a run hits a limit."""
    seconds, up_to = spec.limits.seconds, spec.comparison(planned.test).up_to or ""
    # The program itself, the last repetition and the table need time too.
    limits = replace(job.limits, seconds=3 * seconds + 1, memory_mb=job.limits.memory_mb + 64)
    count = ANSWER_SAMPLES if seed == ANSWER_SEED else SOLUTION_SAMPLES
    found: Samples | None = None
    for child in range(MAX_CHILDREN):
        sampling = Sampling(seed + child, count, seconds / 2, up_to, planned.prints)
        call = replace(planned.call(spec, TABLE_SIZE), sampling=sampling, capture=False)
        outcome = run_job(replace(job, calls=(call,), limits=limits))
        if error := outcome.calls[0].error if outcome.status is Status.OK else outcome.error:
            return error
        if not outcome.calls or not (more := Samples.read(outcome.calls[0].value)):
            return None
        found = found.joined(more) if found else more
        # Either there are enough, or the remaining children could not make it so.
        if found.count >= needed or found.count * MAX_CHILDREN < needed * (child + 1) / 2:
            break
    return found


def distribution_of(
    spec: CodeSpec, job: Job, planned: PlannedCall, seed: int, run_job: RunJob
) -> Distribution | None:
    """For a solution or a mistake. Returns None if its call cannot be repeated."""
    samples = _sample(spec, job, planned, seed, MIN_SOLUTION_SAMPLES, run_job)
    if not isinstance(samples, Samples):
        return None
    return Distribution.of(samples, spec.comparison(planned.test))


def _explained(wanted: Distribution, samples: Samples) -> Text:
    if all(np.ptp(column) == 0 for column in samples.columns.values()):
        return CONSTANT
    if wanted.summary and (summary := samples.summary()):
        pairs = zip((MEAN, SPREAD), wanted.summary, summary, strict=True)
        for sentence, expected, got in pairs:
            # A smaller difference may be noise, and is not what was found.
            if abs(got - expected) > wanted.summary[1] / 10:
                numbers = {"got": as_code(f"{got:.3g}"), "expected": as_code(f"{expected:.3g}")}
                return sentence.format(remark=DIFFERENT, **numbers)
    return DIFFERENT


def _judged(
    wanted: Distribution, seen: Observation, samples: Samples | Raised | None, calls: int
) -> Observation:
    if isinstance(samples, Raised):
        code, message = "exception", STOPPED.format(error=errors.summary(samples))
    elif samples is None or samples.count < wanted.min_samples:
        code, message = "distribution", TOO_SLOW
    elif wanted.differences(samples, calls):
        code, message = "distribution", _explained(wanted, samples)
        seen = replace(seen, samples=samples)
    else:
        return replace(seen, accepted=True, samples=samples)
    return replace(seen, accepted=False, remark=Feedback(code=code, message=message))


def with_distributions(
    spec: CodeSpec,
    run: Run,
    job: Job,
    expected: Sequence[Observation],
    seen: Sequence[Observation],
    run_job: RunJob,
    calls: int,
) -> list[Observation]:
    """Returns `seen`, with a verdict on each random result. The question has `calls` of those.

    Even a result that equals the solution's is sampled, since one toss of a coin proves nothing.
    """
    judged = list(seen)
    for at, planned in enumerate(run.planned_calls, len(seen) - len(run.planned_calls)):
        if (wanted := expected[at].distribution) and not seen[at].error:
            samples = _sample(spec, job, planned, ANSWER_SEED, wanted.min_samples, run_job)
            judged[at] = _judged(wanted, seen[at], samples, calls)
    return judged
