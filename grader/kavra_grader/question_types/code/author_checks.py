"""Runs the checks of `kavra check` on a code question."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from kavra_sandbox import LibraryMissing

from ...context import GradingContext
from ...question import AuthoringError, Finding
from ...result import GradeResult, Verdict
from .arbitrary_results import arbitrary_results
from .edited_solutions import passing
from .forbid import first_breach
from .forbid_checks import forbid_findings
from .hardcoded_output import hardcoded_output
from .judge import judge
from .reference import Reference
from .reference_cache import reference_for
from .spec import CodeSpec
from .trivial_answers import trivial_answers
from .undetected_mistakes import undetected_mistakes


def _by_reading(spec: CodeSpec) -> Iterator[Finding]:
    for index, test in enumerate(spec.tests):
        for name in test.unchanged:
            if name not in [
                *re.findall(r"\w+", f"{test.setup} {test.run} {spec.solution}"),
                *spec.data,
            ]:
                message = f"nothing assigns `{name}`; name something that `setup` makes"
                yield Finding(("tests", index, "unchanged"), message)
    lines = [line.strip()[:200] for line in spec.solution.splitlines()[:500]]
    for index, mistake in enumerate(spec.mistakes):
        if (old := mistake.replace[0]) not in spec.solution:
            close = get_close_matches(old[:200], lines, n=1, cutoff=0.4)
            like = f", perhaps from `{close[0]}`" if close else ""
            message = f"the solution does not contain `{old}`; copy the text exactly{like}"
            yield Finding(("mistakes", index, "replace"), message)


def _of_mistakes(spec: CodeSpec, reference: Reference) -> Iterator[Finding]:
    caught = {
        s.mistake.id: s.behaviour[0].error for s in reference.observed_mistakes if s.by_author
    }
    for index, mistake in enumerate(spec.mistakes):
        if mistake.replace[0] not in spec.solution:
            continue
        if mistake.id not in caught:
            message = (
                f"`{mistake.id}` is never named: it passes every run, or hits a limit; "
                "add a draw or a test on which it goes wrong, or remove it"
            )
            yield Finding(("mistakes", index), message)
        elif (error := caught[mistake.id]) and error[0] in ("SyntaxError", "IndentationError"):
            message = f"the edited solution does not compile: {error[1]}"
            yield Finding(("mistakes", index, "replace"), message)


def _of_random_results(reference: Reference) -> Iterator[Finding]:
    for index in reference.too_slow:
        message = (
            "the result is random, but the call is too slow to be repeated, so an answer must draw "
            "exactly the solution's numbers; make the call smaller, or add a `check`"
        )
        yield Finding(("tests", index, "call"), message, "warning", "slow-random-result")


def _why_the_solution_fails(solved: GradeResult) -> Finding:
    by_code = {item.code: item.message.own for item in solved.feedback}
    if "not-provided" in by_code:
        return Finding(("provides",), f"the solution would be told: {by_code['not-provided']}")
    if "forbidden" in by_code:
        return Finding(("solution",), f"the solution breaks `forbid`: {by_code['forbidden']}")
    message = (
        "the solution gives another result each time it runs; "
        "use no clock, and take random numbers only from numpy, torch or `random`"
    )
    return Finding(("solution",), message)


def findings(spec: CodeSpec, context: GradingContext) -> Iterator[Finding]:
    yield from _by_reading(spec)
    try:
        context.sandbox.require(spec.libraries)
    except LibraryMissing as error:
        yield Finding(("libraries",), str(error))
        return
    yield from forbid_findings(spec, context.sandbox)
    try:
        reference = reference_for(spec, context)
    except AuthoringError as error:
        yield Finding(error.place, str(error), mention=error.mention)
        return
    if first_breach(spec, spec.solution):
        return
    if (solved := judge(spec, spec.solution, context)).verdict is not Verdict.CORRECT:
        yield _why_the_solution_fails(solved)
        return

    if spec.expected is not None:
        printed = reference.expected[0][0].raw if reference.prints else ""
        compare = spec.comparison().model_copy(update={"extra": "refuse"})
        if not compare.same(compare.read(spec.expected), compare.read(printed)):
            shown = re.sub(r"\s+", " ", printed).strip()[:200] or "nothing"
            yield Finding(("expected",), f"the solution does not print this, but: {shown}")
    if any(passing(spec, reference, set(spec.starter.root.values()), context)):
        yield Finding(("starter",), "the starter already passes; take the answer out of it")
    if spec.vary and len(reference.runs) == 1:
        message = "`vary` is never used: the solution prints nothing and no test is hidden"
        yield Finding(("vary",), f"{message}; remove it, or hide a test", "warning", "unused-vary")
    yield from _of_mistakes(spec, reference)
    if typed := hardcoded_output(spec, reference):
        yield typed
    yield from trivial_answers(spec, reference, context, try_constant=not typed)
    yield from arbitrary_results(spec, reference, context)
    yield from _of_random_results(reference)
    yield from undetected_mistakes(spec, reference, context.sandbox)


def passing_mistakes(spec: CodeSpec, context: GradingContext) -> set[str]:
    """Proves one variant. Returns the derived mistakes that pass. Raises AuthoringError."""
    reference, solved = reference_for(spec, context), judge(spec, spec.solution, context)
    if solved.score != 1:
        found = _why_the_solution_fails(solved)
        raise AuthoringError(found.message, *found.place)
    caught = {each.mistake.id for each in reference.observed_mistakes}
    for index, mistake in enumerate(spec.mistakes):
        if mistake.replace[0] in spec.solution and mistake.id not in caught:
            raise AuthoringError(f"the mistake `{mistake.id}` earns full marks", "mistakes", index)
    return {mistake.id for mistake in reference.unnoticed} - caught
