"""What `kavra check` finds out about a code question by running it."""

import re
from collections.abc import Iterator

from ...bench import Bench
from ...question import Finding, Flaw
from ...result import Verdict
from .judge import judge
from .reference import reference_for
from .spec import CodeSpec


def findings(spec: CodeSpec, bench: Bench) -> Iterator[Finding]:
    try:
        reference = reference_for(spec, bench)
    except Flaw as flaw:
        yield Finding(flaw.place, str(flaw))
        return
    if judge(spec, spec.solution, bench).verdict is not Verdict.CORRECT:
        yield Finding(("solution",), "the solution gives another result each time it runs")
        return

    if spec.expected is not None:
        printed = reference.expected[0][0].raw if reference.prints else ""
        if not spec.compare.same(spec.compare.read(spec.expected), spec.compare.read(printed)):
            shown = re.sub(r"\s+", " ", printed).strip()[:200]
            yield Finding(("expected",), f"the solution does not print this, but: {shown}")
    if any(judge(spec, starter, bench).score == 1 for starter in spec.starter.root.values()):
        yield Finding(("starter",), "the starter already passes")
    if spec.vary and len(reference.runs) == 1:
        message = "`vary` is never used: the solution prints nothing and no test is hidden"
        yield Finding(("vary",), message, "warning")

    for index, test in enumerate(spec.tests):
        for name in test.unchanged:
            if name not in re.findall(r"\w+", f"{test.setup} {spec.solution}"):
                yield Finding(("tests", index, "unchanged"), f"nothing assigns `{name}`")

    caught = {s.mistake.id: s.behaviour[0].error for s in reference.suspects if s.by_author}
    for index, mistake in enumerate(spec.mistakes):
        if mistake.replace[0] not in spec.solution:
            message = f"the solution does not contain `{mistake.replace[0]}`"
            yield Finding(("mistakes", index, "replace"), message)
        elif mistake.id not in caught:
            message = f"`{mistake.id}` is never named: it passes every run, or hits a limit"
            yield Finding(("mistakes", index), message)
        elif (error := caught[mistake.id]) and error[0] in ("SyntaxError", "IndentationError"):
            message = f"the edited solution does not compile: {error[1]}"
            yield Finding(("mistakes", index, "replace"), message)
