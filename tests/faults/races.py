"""Two transactions, interleaved in one fixed order. `test_races.py` runs each on PostgreSQL."""

import secrets
from concurrent.futures import ThreadPoolExecutor

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.http import HttpRequest

from kavra_grader.files.course import load_path
from kavra_platform.accounts.models import User
from kavra_platform.answering.submit import submit
from kavra_platform.authoring.sync import sync
from kavra_platform.courses.models import Question
from kavra_platform.grading import queue
from kavra_platform.grading.models import Ticket
from kavra_platform.grading.registry import task_for
from kavra_platform.people.erasure import erase
from kavra_platform.policy.learner import LearnerPolicy
from kavra_platform.study.guests import create_guest, merge_guest_into_account
from kavra_platform.submissions.models import Result, Submission
from tests.support import decoder
from tests.support.site import ROOT, eventually


def prepare():
    sync(load_path(ROOT / "lessons/transformers/decoder.yaml"))


def _someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()


def _overlap(first, second):
    """`second` starts within the transaction of `first`, which commits once it is waited for."""
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            first()
            later = pool.submit(second)
            eventually(lambda: later.done() or _someone_waits_for_a_lock())
        later.result()


def _people():
    Ticket.objects.all().delete()
    request = HttpRequest()
    request.session = SessionStore()
    return request, create_guest(request), User.objects.create_user(f"{secrets.token_hex(4)}@a.org")


def _answer(learner):
    question = Question.objects.get(slug=decoder.EXERCISE)
    submit(LearnerPolicy(learner, question.course), question, decoder.RIGHT, "en")


def _finish(claim):
    assert queue.finish(claim, task_for(claim.kind, claim.subject))


def signing_in_while_an_answer_is_stored():
    request, guest, user = _people()
    _overlap(lambda: _answer(guest), lambda: merge_guest_into_account(request, user))
    assert Submission.objects.filter(learner=user).count() == 1
    assert Ticket.objects.get().owner == user


def signing_in_while_a_result_is_stored():
    request, guest, user = _people()
    _answer(guest)
    claim = queue.claim_next()
    _overlap(lambda: _finish(claim), lambda: merge_guest_into_account(request, user))
    assert Result.objects.get(pk=claim.subject).learner == user


def a_result_is_stored_while_signing_in():
    request, guest, user = _people()
    _answer(guest)
    claim = queue.claim_next()
    _overlap(lambda: merge_guest_into_account(request, user), lambda: _finish(claim))
    assert Result.objects.get(pk=claim.subject).learner == user


def erasing_while_a_result_is_stored():
    admin, user = _people()[2], _people()[2]
    _answer(user)
    claim = queue.claim_next()
    # The result's key to its learner is checked only at the commit.
    _overlap(lambda: _finish(claim), lambda: erase(user, admin))
    assert not Result.objects.filter(pk=claim.subject).exists()
    assert not User.objects.filter(email=user.email).exists()


def two_slots_claim_for_one_person():
    _, _, user = _people()
    for subject in (1, 2):
        queue.enqueue("submission", subject, user.pk)
    second = Ticket.objects.filter(subject=2)
    _overlap(lambda: second.update(lease=secrets.token_hex(16)), queue.claim_next)
    assert Ticket.objects.get(lease__isnull=False).subject == 2
