"""Makes up plausible answers to a question. The grader decides which of them are wrong."""

import re
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from kavra_grader.question import QuestionSpec

MAX_NAMED = 5
MAX_PERTURBED = 6
LAST_STEP = re.compile(r"(?s:(.*\n))( *)(?:return (.+)|print\((.+)\))\s*")


def _known_mistakes(spec: QuestionSpec[Any]) -> Iterator[str]:
    """Yields programs for the first few known mistakes and the last, which is a derived one."""
    programs: dict[str, str] = {}
    for name, program in spec.known_mistakes():
        # Skip programs that use the mistake rules' helpers, since no learner would write them.
        if "_kavra" not in program and "_np." not in program:
            programs.setdefault(name, program)
    every = list(programs.values())
    yield from every[: MAX_NAMED - 1] + every[MAX_NAMED - 1 :][-1:]


def _unknown_mistakes(solution: str) -> Iterator[str]:
    """Yields mistakes that no rule recognises. The first two differ in text but behave alike."""
    if found := LAST_STEP.fullmatch(solution):
        before, indent, returned, printed = found.groups()
        stored = f"{before}{indent}result = {returned or printed}\n"
        if returned:
            yield f"{before}{indent}print({returned})\n"
            yield f"{stored}{indent}print(result)\n"
        else:
            yield stored
            yield f"{stored}{indent}result\n"
    yield "".join(solution.rsplit(")", 1))


def _perturbed(part: Any, random: Random) -> Any:
    """Returns an answer with two neighbouring entries swapped, or one entry slightly changed."""
    if isinstance(part, dict):
        return dict(zip(part, _perturbed(list(part.values()), random), strict=True))
    if isinstance(part, list):
        changed, at = list(part), random.randrange(len(part))
        if at and random.random() < 0.6:
            changed[at - 1], changed[at] = part[at], part[at - 1]
        else:
            changed[at] = _perturbed(part[at], random)
        return changed
    with suppress(ValueError):
        number = float(part)
        return f"{random.choice([number + 1, number - 1, number * 2, -number]) + 0:g}"
    if whole := re.search(r"\d+", part):
        return part.replace(whole[0], str(int(whole[0]) + random.choice([1, 2])), 1)
    return random.choice([part[:-1], f"{part}s"])


def sample_answers(spec: QuestionSpec[Any], language: str, random: Random) -> Iterator[Any]:
    """Yields answers, the likelier ones first. Some may be duplicates or invalid."""
    right = spec.right_answer()
    if spec.needs_sandbox:
        yield from _known_mistakes(spec)
        yield from _unknown_mistakes(right)
    elif picks := spec.option_list(language):
        for key, _, is_right in random.sample(picks, len(picks)):
            yield sorted({*right} ^ {key}) if len(right) > 1 or is_right else [key]
    else:
        yield from (_perturbed(right, random) for _ in range(MAX_PERTURBED))
