import uuid
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from kavra_grader.result import GradeResult
from kavra_platform.answering.queue_tasks import GradeSubmission
from kavra_platform.courses.models import QuestionVersion
from kavra_platform.grading import health, preemption, queue
from kavra_platform.grading.models import Ticket
from kavra_platform.grading.registry import register, task_classes
from kavra_platform.grading.slot import Slot
from kavra_platform.regrades import actions
from kavra_platform.submissions.models import Result, Submission
from kavra_sandbox import Sandbox
from tests.platform.conftest import Guest, Person
from tests.support import decoder


def claimed_program():
    claim = queue.claim_next()
    return claim and Submission.objects.get(pk=claim.subject).answer


def finish(claim, result):
    task = GradeSubmission(claim.subject)
    task.result = result
    return queue.finish(claim, task)


def expire_leases():
    Ticket.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    queue.sweep()


def test_a_learner_holds_one_slot_and_others_go_past(learner, classmate):
    learner.submit("first")
    learner.submit("second")
    classmate.submit("third")
    assert [claimed_program() for _ in range(3)] == ["first", "third", None]


def test_a_first_answer_goes_before_others_second(learner, classmate):
    for number in range(3):
        learner.submit(f"a{number}")
        classmate.submit(f"b{number}")
    assert "queue: 3" in Person("newcomer").submit("late").text
    for _ in range(2):
        finish(queue.claim_next(), GradeResult.scored(0))
    assert claimed_program() == "late"


LONG = "import time\nwhile time.process_time() < 0.35: pass\n"


def test_a_program_that_runs_long_lets_others_go_first_and_loses_nothing(learner, classmate, slot):
    learner.submit(LONG + decoder.RIGHT)
    classmate.submit(decoder.RIGHT)
    slot.work()
    graded = Result.objects.order_by("graded_at").values_list("submission__answer", "verdict")
    assert list(graded) == [(decoder.RIGHT, "correct"), (LONG + decoder.RIGHT, "correct")]


def start_long_runs(people, slots):
    for _ in range(slots):
        health.report(uuid.uuid4(), ready=True)
    for person in people:
        person.submit("long")
    for claim in [queue.claim_next() for _ in people]:
        queue.defer_slow(claim)
    assert set(Ticket.objects.values_list("tries", flat=True)) == {0}
    return [queue.claim_next() for _ in people]


@pytest.mark.parametrize(
    ("running", "slots", "waiting", "preempted"),
    [
        ("aaa", 3, "a", [False, False, True]),
        ("aaa", 4, "a", [False] * 3),
        ("aaa", 3, "g", [False] * 3),
        ("a", 1, "a", [False]),
        ("g", 1, "a", [True]),
        ("ag", 2, "a", [False, True]),
        ("gg", 2, "g", [False, True]),
    ],
)
def test_long_runs_take_any_free_slot_and_the_last_is_preempted(
    course, running, slots, waiting, preempted
):
    """Each letter is someone with an account, or a guest."""
    *people, newcomer = (
        Guest() if kind == "g" else Person(f"p{n}") for n, kind in enumerate(running + waiting)
    )
    claims = start_long_runs(people, slots)
    assert not any(map(preemption.should_preempt, claims))
    newcomer.submit("quick")
    Ticket.objects.filter(lease=None).update(due_at=timezone.now() - timedelta(seconds=1))
    assert list(map(preemption.should_preempt, claims)) == preempted


def test_a_preempted_slot_claims_only_what_is_more_urgent(learner, classmate):
    (claim,) = start_long_runs([learner], 1)
    queue.release(claim)
    reservation = preemption.Reservation()
    reservation.begin(claim)
    before_turn = reservation.before_turn
    assert queue.claim_next(before_turn=before_turn) is None
    classmate.submit("quick")
    assert not queue.claim_next(before_turn=before_turn).runs_long


@pytest.mark.parametrize(("slots", "stays_reserved"), [(1, True), (2, False)])
def test_only_the_last_free_slot_stays_reserved(learner, monkeypatch, slots, stays_reserved):
    (claim,) = start_long_runs([learner], slots)
    queue.release(claim)
    reservation, clock = preemption.Reservation(), SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(preemption, "time", clock)
    reservation.begin(claim)
    clock.monotonic = lambda: preemption.RESERVED_SECONDS - 0.5
    reservation.renew()
    clock.monotonic = lambda: preemption.RESERVED_SECONDS + 0.5
    assert (queue.claim_next(before_turn=reservation.before_turn) is None) is stays_reserved


def test_a_claim_is_leased_for_ten_seconds(learner):
    learner.submit("x")
    queue.claim_next()
    assert 5 < (Ticket.objects.get().due_at - timezone.now()).total_seconds() <= 10


def test_every_released_kind_of_ticket_is_registered_once():
    assert {"submission", "upload", "trial", "regrade", "sample", "probe"} <= task_classes().keys()
    with pytest.raises(ValueError, match="Two queue tasks"):
        register(type("Twin", (GradeSubmission,), {}))


def test_a_class_goes_before_other_accounts_and_they_before_guests(klass, learner, classmate):
    Guest().submit("a guest's")
    classmate.submit("no class")
    learner.submit("in a class")
    assert [claimed_program() for _ in range(3)] == ["in a class", "no class", "a guest's"]


def test_long_runs_move_to_the_front_one_at_a_time(learner, classmate):
    for claim in start_long_runs([learner, classmate], 2):
        queue.release(claim)
    wait_a_minute()
    Person("newcomer").submit("quick")
    assert [claimed_program() for _ in range(3)] == ["long", "quick", "long"]


def test_a_long_run_goes_before_a_guest(learner):
    learner.submit("long")
    queue.defer_slow(queue.claim_next())
    Guest().submit("a guest's")
    assert claimed_program() == "long"


def wait_a_minute():
    Ticket.objects.filter(lease=None).update(due_at=timezone.now() - timedelta(seconds=61))
    for _ in range(2):
        queue.sweep()


@pytest.mark.parametrize("runs_long", [True, False])
def test_newcomers_cannot_keep_an_answer_waiting_for_ever(learner, classmate, runs_long):
    for program in ("first", "second", "third")[runs_long:]:
        learner.submit(program)
    if runs_long:
        queue.defer_slow(queue.claim_next())
    else:
        finish(queue.claim_next(), GradeResult.scored(0))
    Guest().submit("a guest's")
    wait_a_minute()
    classmate.submit("newcomer")
    order = []
    while claim := queue.claim_next():
        order.append(Submission.objects.get(pk=claim.subject).answer)
        finish(claim, GradeResult.scored(0))
    assert order == ["second", "newcomer", "third", "a guest's"]


def test_a_live_lease_is_left_alone(learner):
    learner.submit("x")
    claim = queue.claim_next()
    Ticket.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    queue.renew(claim)
    queue.sweep()
    assert queue.claim_next() is None
    assert claim.ticket().exists()


def test_only_the_slot_that_holds_the_lease_can_finish(learner):
    learner.submit("x")
    lost = queue.claim_next()
    expire_leases()
    held = queue.claim_next()
    assert not finish(lost, GradeResult.scored(0))
    assert finish(held, GradeResult.scored(1))
    assert not finish(held, GradeResult.scored(0))
    assert Result.objects.get().score == 1


def test_what_keeps_killing_slots_fails_without_a_score(learner):
    learner.submit("x")
    for _ in range(queue.MAX_TRIES):
        assert queue.claim_next()
        expire_leases()
    assert list(Result.objects.values_list("verdict", "score")) == [("failed", None)]
    assert not Ticket.objects.exists()


def test_a_regrade_waits_behind_live_work_and_keeps_its_time(learner, classmate, slot):
    learner.submit(decoder.RIGHT)
    finish(queue.claim_next(), GradeResult.failed())
    old = Submission.objects.get()
    regrade = actions.start(old.question, None)
    assert "queue: 1" in classmate.submit("live").text
    assert queue.queue_position("regrade", regrade.pk) == 2
    assert claimed_program() == "live"
    slot.work()
    actions.apply(regrade, None, never_lower=False)
    assert Submission.objects.get(result__score=1).received_at == old.received_at


def test_without_a_sandbox_answers_wait_and_use_no_tries(learner, monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none")
    learner.submit(decoder.RIGHT)
    Slot(Sandbox("docker")).work()
    assert Ticket.objects.get().tries == 0
    assert "did not start" in caplog.text


@pytest.mark.parametrize("broken", ["1 / 0", "while True: pass"])
def test_a_broken_solution_is_our_fault(learner, exercise, slot, broken):
    source = f'{{"id": "q", "type": "code", "prompt": "P", "solution": "{broken}"}}'
    exercise.current = QuestionVersion.objects.create(
        question=exercise, type="code", language="en", source=source, points=1
    )
    exercise.save()
    learner.submit("print(1)")
    slot.work()
    assert list(Result.objects.values_list("verdict", "score")) == [("failed", None)]
