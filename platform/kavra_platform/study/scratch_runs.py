"""Runs that belong to no answer: an example from a lesson's text, or a question's playground."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from kavra_grader.grading import parse_answer
from kavra_grader.program import libraries_of, playground_of
from kavra_grader.question import QuestionSpec
from kavra_grader.question_types import load_question
from kavra_grader.result import GradeResult

from ..answering import quotas
from ..answering.library import library_for
from ..answering.outcome import Outcome
from ..answering.waiting import wait_until
from ..core.exceptions import Refused
from ..courses.models import Lesson, Question
from ..grading import queue
from ..policy.learner import LearnerPolicy
from .models import ScratchRun

KIND = "scratch"


def example_spec(libraries: list[str]) -> QuestionSpec[Any]:
    """An example is run like an answer to an exercise that has no tests."""
    source = {"id": "example", "type": "code", "prompt": "-", "solution": "pass"}
    return load_question(source | {"libraries": libraries}, "en")


def _start(policy: LearnerPolicy, lesson: int, **fields: Any) -> ScratchRun:
    """Raises Refused, TooManyWaiting or TooManyGuests."""
    learner = policy.learner
    assert learner
    if policy.is_shut(lesson):
        raise Refused(_("This lesson is not open yet."))
    quotas.reserve(learner, quotas.PROGRAM_RESULT_BYTES)
    with transaction.atomic():
        turn = queue.next_turn(learner, in_class=policy.is_enrolled)
        # The page shows a run once, so only the last is kept.
        ScratchRun.objects.filter(learner=learner, result__isnull=False).delete()
        run = ScratchRun.objects.create(learner=learner, **fields)
        queue.enqueue(KIND, run.pk, learner.pk, turn=turn)
    return run


def run_example(policy: LearnerPolicy, lesson: Lesson, typed: str) -> ScratchRun:
    """The example gets those of the lesson's libraries that it names. Raises InvalidAnswer."""
    program = parse_answer(example_spec([]), typed.replace("\r\n", "\n"), get_language())
    questions = Question.live.filter(lesson=lesson)
    offered = {name for each in questions for name in libraries_of(each.version.spec)}
    libraries = sorted(name for name in offered if name in program)
    return _start(policy, lesson.pk, given={"program": program, "libraries": libraries})


def is_playground_open(policy: LearnerPolicy, question: Question, *, solved: bool) -> bool:
    """The learner's functions can read the playground's program, which may be like the solution."""
    return solved or policy.key_open(question.pk, question.lesson_id, solved=False)


def run_playground(
    policy: LearnerPolicy, question: Question, typed: Mapping[str, str]
) -> ScratchRun:
    """Raises InvalidAnswer, Refused or LibraryIncomplete."""
    spec, solved = question.version.spec, policy.work([question.pk])[question.pk].solved
    playground = playground_of(spec)
    if (
        policy.is_question_shut(question)
        or not playground
        or not is_playground_open(policy, question, solved=solved)
    ):
        raise Refused(_("Solve this exercise first."))
    fields = {
        "given": playground.parse(typed, get_language()),
        "library": library_for(policy, spec),
    }
    return _start(policy, question.lesson_id, version=question.version, **fields)


def wait_for_scratch_run(run: ScratchRun) -> Outcome:
    stored = ScratchRun.objects.filter(pk=run.pk).values_list("result", flat=True)
    if result := wait_until(stored.first):
        return Outcome(
            GradeResult.model_validate(result), is_run=True, is_scratch=True, has_editor=False
        )
    position = queue.queue_position(KIND, run.pk)
    return Outcome(url=reverse("scratch_run", args=[run.pk]), queue_position=position)
