"""One run, and one graded answer, against the other ways to run a program."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack

from kavra_grader.bench import Bench
from kavra_grader.grading import grade_answer
from kavra_sandbox import Job, Sandbox

from . import baselines
from .answers import QUESTION, confirm
from .timing import Row, against, in_turns, percentile


def _confirmed(runner: baselines.Runner) -> Callable[[str], None]:
    return lambda program: confirm(runner(program))


def _running(sandbox: Sandbox) -> Callable[[str], None]:
    return lambda program: confirm(sandbox.run(Job(program)).stdout)


def _grading(bench: Bench) -> Callable[[str], None]:
    def grade(program: str) -> None:
        if (result := grade_answer(QUESTION, program, "en", bench)).score != 1:
            raise RuntimeError(f"a right answer got {result.verdict}")

    return grade


def measure(backends: list[str]) -> Iterator[Row]:
    with ExitStack() as stack:
        contenders = {
            "cold": (_confirmed(baselines.cold), 4),
            "floor": (_confirmed(stack.enter_context(baselines.floor())), 40),
        }
        for backend in backends:
            sandbox = stack.enter_context(Sandbox(backend))
            contenders[f"run {backend}"] = (_running(sandbox), 40)
            contenders[f"grade {backend}"] = (_grading(Bench(sandbox)), 15)
        others = {}
        if "docker" in backends:
            others = {"`docker run`": baselines.docker_run, "epicbox": baselines.with_epicbox()}
        contenders |= {name: (_confirmed(runner), 1) for name, runner in others.items()}
        median = {name: percentile(times) for name, times in in_turns(contenders, 12).items()}

    for name in others:
        yield against(f"One run by {name}", median[name], median["cold"], "cold")
    for backend in backends:
        run, grade = median[f"run {backend}"], median[f"grade {backend}"]
        yield against(f"One sandboxed run, {backend}", run, median["floor"], "the floor", 1.5)
        yield against(f"One graded answer, {backend}", grade, median["cold"], "cold", 0.25)
