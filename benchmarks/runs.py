"""Compares one sandboxed run, and one graded answer, with other ways to run a program."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

from kavra_grader.context import GradingContext
from kavra_grader.grading import grade_answer
from kavra_sandbox import Job, Sandbox
from tests.support import decoder

from . import baselines
from .answers import QUESTION, SHARES, confirm
from .timing import Row, in_turns, percentile, ratio_row

# The verdict, how the answer is made from a right one, and the target.
ANSWERS: dict[str, tuple[str, Callable[[str], str], float | None]] = {
    "One graded answer": ("correct", str, 0.13),
    "A graded answer that cannot share a child": (
        "correct",
        lambda right: f"import sys\n{right}",
        None,
    ),
    "A wrong answer": ("wrong", lambda right: right.replace(" / np.sqrt(d)", ""), None),
}
# A question, an ordinary wrong answer to it, and a large one.
LARGE = {
    "a large value": (
        SHARES,
        "def shares(x): return x * 2",
        "def shares(x): return [[1, 2], [3]] * 19000",
    ),
    "a large output": (QUESTION, decoder.UNSCALED, "print('[[1,2],[3]]' * 5000)"),
}


def _confirmed(runner: baselines.Runner) -> Callable[[str], None]:
    return lambda program: confirm(runner(program))


def _running(sandbox: Sandbox) -> Callable[[str], None]:
    return lambda program: confirm(sandbox.run(Job(program)).stdout)


def _grading(
    context: GradingContext,
    verdict: str,
    change: Callable[[str], str] = str,
    question: Any = QUESTION,
) -> Callable[[str], None]:
    def grade(program: str) -> None:
        if (result := grade_answer(question, change(program), "en", context)).verdict != verdict:
            raise RuntimeError(f"an answer that is {verdict} got {result.verdict}")

    return grade


def _large_answers(context: GradingContext) -> Iterator[Row]:
    """Measures only this process's CPU time, which is what an answer costs outside the sandbox."""

    def spent(question: Any, program: str) -> float:
        grade, start = _grading(context, "wrong", question=question), time.process_time()
        grade(program)
        return time.process_time() - start

    for name, (question, usual, large) in LARGE.items():
        pairs = [(spent(question, usual), spent(question, large)) for _ in range(20)]
        base, measured = (percentile(list(times)) for times in zip(*pairs, strict=True))
        measure = f"Outside the sandbox, {name}, {context.sandbox.backend}"
        yield ratio_row(measure, measured, base, "an ordinary wrong answer", 2)


def measure(backends: list[str]) -> Iterator[Row]:
    with ExitStack() as stack:
        contenders = {
            "cold": (_confirmed(baselines.cold), 4),
            "floor": (_confirmed(stack.enter_context(baselines.floor())), 40),
        }
        contexts = {}
        for backend in backends:
            sandbox = stack.enter_context(Sandbox(backend))
            contenders[f"run {backend}"] = (_running(sandbox), 40)
            context = contexts[backend] = GradingContext(sandbox)
            for name, (verdict, change, _) in ANSWERS.items():
                contenders[f"{name}, {backend}"] = (_grading(context, verdict, change), 15)
        others = {}
        if "docker" in backends:
            others = {"`docker run`": baselines.docker_run, "epicbox": baselines.with_epicbox()}
        contenders |= {name: (_confirmed(runner), 1) for name, runner in others.items()}
        median = {name: percentile(times) for name, times in in_turns(contenders, 12).items()}
        large = [row for context in contexts.values() for row in _large_answers(context)]

    for name in others:
        yield ratio_row(f"One run by {name}", median[name], median["cold"], "cold")
    for backend in backends:
        run = median[f"run {backend}"]
        yield ratio_row(f"One sandboxed run, {backend}", run, median["floor"], "the floor", 1.5)
        for name, (_, _, target) in ANSWERS.items():
            label = f"{name}, {backend}"
            yield ratio_row(label, median[label], median["cold"], "cold", target)
    yield from large
