"""An answer that failed through our fault costs no attempt, even once it is regraded."""

from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_grader.result import GradeResult
from kavra_platform.grading import queue
from kavra_platform.grading.registry import task_for
from kavra_platform.policy.learner import LearnerPolicy
from kavra_platform.regrades import actions
from kavra_platform.scoring.gradebook import Gradebook
from kavra_platform.submissions.models import Result, Submission
from tests.platform.conftest import assign
from tests.support import decoder

WRONG = "print(1)"


@pytest.fixture
def fail(learner):
    def fail(program):
        learner.submit(program, replace="")
        claim = queue.claim_next()
        queue.finish(claim, task_for(claim.kind, claim.subject))
        assert Result.objects.get(pk=claim.subject).verdict == GradeResult.failed().verdict

    return fail


@pytest.fixture
def regrade(exercise, slot):
    def regrade():
        slot.work()
        started = actions.start(exercise, None)
        slot.work()
        actions.apply(started, None, never_lower=False)
        return started

    return regrade


def mark(klass, learner):
    (grade,) = Gradebook(klass).row_of(learner.enrolment).grades
    (found,) = (mark for _, mark in grade.marks if mark)
    return found


def verdicts():
    return list(Result.objects.order_by("pk").values_list("verdict", flat=True))


@pytest.mark.parametrize("scoring", ["best", "last"])
def test_it_does_not_push_out_the_attempt_that_it_gave_back(
    klass, learner, exercise, fail, regrade, scoring
):
    assign(klass, attempts=1, scoring=scoring)
    fail(WRONG)
    learner.submit(decoder.RIGHT)
    regrade()
    assert mark(klass, learner).score == 1
    assert not actions.outdated(exercise).exists()


def test_trying_again_during_the_fault_uses_up_nothing(klass, learner, exercise, fail, regrade):
    assign(klass, attempts=2)
    for _ in range(2):
        fail(WRONG)
    regrade()
    policy = LearnerPolicy(learner.user, klass.course)
    assert policy.class_work(exercise.pk).attempts_left(timezone.now()) == 2


def test_the_best_of_them_counts_and_can_be_undone(klass, learner, fail, regrade):
    assign(klass, attempts=1)
    for program in (WRONG, decoder.RIGHT, decoder.RIGHT):
        fail(program)
    applied = regrade()
    assert (mark(klass, learner).score, verdicts()) == (1, ["wrong", "correct", "correct"])
    assert (mark(klass, learner).reason, mark(klass, learner).attempts) == ("after_fault", 0)
    actions.undo(applied, None)
    assert verdicts() == ["failed"] * 3


def test_one_in_time_replaces_its_late_repeat(klass, learner, fail, regrade):
    now, day = timezone.now(), timedelta(days=1)
    assign(klass, attempts=1, due_at=now - day, late_until=now + day)
    fail(decoder.RIGHT)
    for model in (Submission, Result):
        model.objects.update(received_at=now - 2 * day)
    learner.submit(decoder.RIGHT)
    regrade()
    assert (mark(klass, learner).score, mark(klass, learner).late) == (1, False)


def test_it_is_never_the_last_attempt(klass, learner, fail, regrade, slot):
    assign(klass, scoring="last")
    learner.submit(decoder.RIGHT)
    slot.work()
    fail(WRONG)
    regrade()
    assert (mark(klass, learner).score, verdicts()) == (1, ["correct", "wrong"])


def test_without_a_limit_each_gets_its_result(klass, fail, regrade):
    assign(klass)
    for program in (WRONG, decoder.RIGHT):
        fail(program)
    regrade()
    assert verdicts() == ["wrong", "correct"]
