"""Answers that a learner might give. Which of them are wrong is for the grader to say."""

import re
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from kavra_grader.question import QuestionSpec

MAX_NAMED = 5
MAX_MUDDLES = 6
LAST_STEP = re.compile(r"(?s:(.*\n))( *)(?:return (.+)|print\((.+)\))\s*")


def _named(spec: QuestionSpec[Any]) -> Iterator[str]:
    """One program for each of the author's first mistakes, and then for derived ones."""
    programs: dict[str, str] = {}
    for name, program in spec.known_mistakes():
        # The rules' own helpers and aliases are nothing that a learner would write.
        if "_kavra" not in program and "_np." not in program:
            programs.setdefault(name, program)
    every = list(programs.values())
    yield from every[: MAX_NAMED - 1] + every[MAX_NAMED - 1 :][-1:]


def _unnamed(solution: str) -> Iterator[str]:
    """Mistakes that no rule knows. The first two read differently and behave alike."""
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


def _muddled(part: Any, random: Random) -> Any:
    """With two neighbours exchanged, or with one entry a little off."""
    if isinstance(part, dict):
        return dict(zip(part, _muddled(list(part.values()), random), strict=True))
    if isinstance(part, list):
        changed, at = list(part), random.randrange(len(part))
        if at and random.random() < 0.6:
            changed[at - 1], changed[at] = part[at], part[at - 1]
        else:
            changed[at] = _muddled(part[at], random)
        return changed
    with suppress(ValueError):
        number = float(part)
        return f"{random.choice([number + 1, number - 1, number * 2, -number]) + 0:g}"
    if whole := re.search(r"\d+", part):
        return part.replace(whole[0], str(int(whole[0]) + random.choice([1, 2])), 1)
    return random.choice([part[:-1], f"{part}s"])


def slips(spec: QuestionSpec[Any], language: str, random: Random) -> Iterator[Any]:
    """The likelier ones come first. Some may repeat, or not be usable answers."""
    right = spec.right_answer()
    if spec.needs_sandbox:
        yield from _named(spec)
        yield from _unnamed(right)
    elif picks := spec.picks(language):
        for key, _, is_right in random.sample(picks, len(picks)):
            yield sorted({*right} ^ {key}) if len(right) > 1 or is_right else [key]
    else:
        yield from (_muddled(right, random) for _ in range(MAX_MUDDLES))
