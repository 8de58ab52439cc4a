"""Runs the course's solutions in the sandbox, and compares them with independent references."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch

from kavra_grader.files.course import load_course
from kavra_grader.files.problems import LessonError
from kavra_grader.question_types.code.jobs import with_question_resources
from kavra_grader.question_types.code.spec import CodeSpec
from kavra_sandbox import Call, Job, Sandbox, SandboxError, Status
from scripts.references import gradients, layers
from scripts.references.case import Case

COURSE = Path(__file__).resolve().parents[1] / "lessons/transformers"
SEED = 0
DRAWS = 10


class NoResult(Exception):
    """A solution is missing, or did not give a value."""


def draw_cases() -> dict[str, list[Case]]:
    rng = np.random.default_rng(SEED)
    by_question = defaultdict(list)
    for _ in range(DRAWS):
        for case in (*layers.cases(rng), *gradients.cases(rng)):
            by_question[case.question].append(case)
    return by_question


def largest_difference(question: object, cases: list[Case], sandbox: Sandbox) -> float:
    if not isinstance(question, CodeSpec):
        raise NoResult("the course has no such exercise")
    calls = tuple(Call(f"{c.function}(*arguments)", {"arguments": c.arguments}) for c in cases)
    outcome = sandbox.run(with_question_resources(Job(question.solution, calls=calls), question))
    for error in (outcome.error, *(result.error for result in outcome.calls)):
        if error:
            raise NoResult(f"{error.type}: {error.message}")
    if outcome.status is not Status.OK:
        raise NoResult(outcome.status)
    return max(c.difference(result.value) for c, result in zip(cases, outcome.calls, strict=True))


def check(folder: Path, sandbox: Sandbox) -> bool:
    lessons = load_course(folder).lessons.values()
    questions = {name: one for lesson in lessons for name, one in lesson.questions.items()}
    print(f"PyTorch {torch.__version__}, numpy {np.__version__}, float64, {DRAWS} draws")
    print(f"{'Exercise':24}{'Reference':36}{'Allowed':9}Largest difference")
    passed = []
    for name, cases in draw_cases().items():
        reference, tolerance = cases[0].reference, cases[0].tolerance
        try:
            difference = largest_difference(questions.get(name), cases, sandbox)
            found = f"{difference:.1e}"
        except NoResult as reason:
            difference, found = np.inf, str(reason)
        passed.append(difference <= tolerance)
        print(
            f"{name:24}{reference:36}{tolerance:<9.0e}{found}  {'ok' if passed[-1] else 'FAILED'}"
        )
    return all(passed)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run cross-check", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=COURSE, help="a copy of the course")
    folder = parser.parse_args().folder
    try:
        with Sandbox() as sandbox:
            sys.exit(0 if check(folder, sandbox) else 1)
    except (LessonError, SandboxError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
