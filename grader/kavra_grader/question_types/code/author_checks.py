"""What `kavra check` finds out about a code question by running it."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from ...context import GradingContext
from ...question import AuthoringError, Finding
from ...result import Verdict
from .hardcoded_output import hardcoded_output
from .judge import judge
from .reference import Reference
from .reference_cache import reference_for
from .spec import CodeSpec
from .trivial_answers import passing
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
    caught = {s.mistake.id: s.behaviour[0].error for s in reference.suspects if s.by_author}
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


def _a_starter_passes(spec: CodeSpec, reference: Reference, context: GradingContext) -> bool:
    return any(passing(spec, reference, set(spec.starter.root.values()), context))


def findings(spec: CodeSpec, context: GradingContext) -> Iterator[Finding]:
    yield from _by_reading(spec)
    try:
        reference = reference_for(spec, context)
    except AuthoringError as flaw:
        yield Finding(flaw.place, str(flaw), mention=flaw.mention)
        return
    solved = judge(spec, spec.solution, context)
    if lack := next((item for item in solved.feedback if item.code == "not-provided"), None):
        yield Finding(("provides",), f"the solution would be told: {lack.message.own}")
        return
    if solved.verdict is not Verdict.CORRECT:
        message = (
            "the solution gives another result each time it runs; "
            "use no clock, and take random numbers only from numpy or `random`"
        )
        yield Finding(("solution",), message)
        return

    if spec.expected is not None:
        printed = reference.expected[0][0].raw if reference.prints else ""
        compare = spec.comparison().model_copy(update={"extra": "refuse"})
        if not compare.same(compare.read(spec.expected), compare.read(printed)):
            shown = re.sub(r"\s+", " ", printed).strip()[:200] or "nothing"
            yield Finding(("expected",), f"the solution does not print this, but: {shown}")
    if _a_starter_passes(spec, reference, context):
        yield Finding(("starter",), "the starter already passes; take the answer out of it")
    if spec.vary and len(reference.runs) == 1:
        message = "`vary` is never used: the solution prints nothing and no test is hidden"
        yield Finding(("vary",), f"{message}; remove it, or hide a test", "warning", "unused-vary")
    yield from _of_mistakes(spec, reference)
    if typed := hardcoded_output(spec, reference):
        yield typed
    yield from undetected_mistakes(spec, reference, context.sandbox)
