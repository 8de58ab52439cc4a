"""Derives the common wrong programs from a solution's syntax tree, without running anything."""

import logging
from collections import deque
from collections.abc import Iterator

from .edits import render
from .mistake import Mistake
from .registry import all_rules
from .rule import Rule
from .solution import Solution

__all__ = ["MAX_PROGRAMS", "Mistake", "derive"]

logger = logging.getLogger(__name__)

MAX_PROGRAMS = 80


def _mistakes(rule: Rule, solution: Solution) -> Iterator[Mistake]:
    seen = {render(solution, {})}
    try:
        for variant in rule.variants(solution):
            if variant.edit and (program := render(solution, variant.edit)) not in seen:
                seen.add(program)
                yield Mistake(rule.id, program, variant.say, variant.symptom)
    except Exception:
        # A question must stay gradable when a rule trips over its solution.
        logger.exception("The rule %s failed", rule.id)


def derive(solution: str) -> list[Mistake]:
    """Returns the wrong programs that the rules make of a solution.

    Rules take turns, so the limit cuts off only the rarest variants of each. A program that two
    rules both give stays under both ids, so that neither is named.
    """
    parsed = Solution.parse(solution)
    if parsed is None:
        return []
    turns = deque(_mistakes(rule, parsed) for rule in all_rules())
    found: list[Mistake] = []
    while turns and len(found) < MAX_PROGRAMS:
        rule = turns.popleft()
        if mistake := next(rule, None):
            found.append(mistake)
            turns.append(rule)
    return found
