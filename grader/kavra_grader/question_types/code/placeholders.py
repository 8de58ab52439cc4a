"""Finds the places that a starter marks with `...`, and that an answer has not filled in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...result import Feedback, GradeResult, Verdict
from ...text import Text
from ...translation import gettext

UNFILLED = gettext("Line {line} is not filled in yet. Write your own code in place of the `...`.")
GAP = re.compile(r"(?:return |[\w, ]+= ?)?\.\.\.")
MAX_TOLD = 3
# What is said of the `None` or the `...` that a gap gives would only confuse.
ECHOES = ("type", "no-return")


@dataclass(frozen=True)
class _Gap:
    line: int
    code: str
    neighbours: tuple[str, str]
    """The lines of code before it, and after it in its block."""

    def is_still(self, given: "_Gap") -> bool:
        # People write beside a lone `...` and leave it standing, where it does no harm.
        return self.code == given.code and (
            self.code != "..." or self.neighbours == given.neighbours
        )


def _gaps(program: str) -> Iterator[_Gap]:
    """Reads the program line by line, since an unfinished one may not parse."""
    numbered = enumerate(re.split(r"\r\n?|\n", program), 1)
    lines = [(at, code) for at, line in numbered if (code := line.partition("#")[0].rstrip())]
    around = ["", *(code for _, code in lines), ""]
    for (at, code), before, after in zip(lines, around, around[2:], strict=False):
        if GAP.fullmatch(bare := code.lstrip()):
            in_block = after.startswith(code.removesuffix(bare))
            yield _Gap(at, bare, (before.strip(), after.strip() if in_block else ""))


def placeholders_left(starter: str, program: str) -> list[int]:
    given = list(_gaps(starter))
    return [gap.line for gap in _gaps(program) if any(map(gap.is_still, given))]


def with_placeholder_feedback(result: GradeResult, starters: Text, program: str) -> GradeResult:
    if result.verdict is Verdict.CORRECT or "..." not in program:
        return result
    lines = {
        line for starter in starters.root.values() for line in placeholders_left(starter, program)
    }
    if not lines:
        return result
    told = [
        Feedback(code="unfilled", message=UNFILLED.format(line=line))
        for line in sorted(lines)[:MAX_TOLD]
    ]
    rest = [item for item in result.feedback if item.code not in ECHOES]
    # A named mistake or an exception is about the part that the learner is working on.
    feedback = rest + told if result.mistake or result.verdict is Verdict.ERROR else told + rest
    return result.model_copy(
        update={"feedback": tuple(feedback), "line": result.line or min(lines)}
    )
