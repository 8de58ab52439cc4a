import logging

import pytest
from django.db import IntegrityError
from django.test import Client

from kavra_platform.grading.slot import Slot
from kavra_platform.submissions.models import Submission
from tests.platform.operations.conftest import PASSWORD
from tests.support import decoder

PRIVATE = "the_learners_own_words"
PROGRAM = f"print('{PRIVATE}')"


@pytest.fixture
def log(caplog):
    """As the site's own handler writes it."""
    (handler,) = [each for each in logging.root.handlers if each.name == "stderr"]
    caplog.handler.setFormatter(handler.formatter)
    yield caplog
    assert PRIVATE not in "".join(map(handler.format, caplog.get_records("call")))


def test_a_fault_in_grading_names_the_submission_and_the_place_alone(
    learner, slot, log, monkeypatch
):
    def trip_over(self, answer, *_):
        try:
            compile(f"{answer} (", "answer", "exec")
        except SyntaxError as error:
            logging.getLogger("kavra_grader").warning("On the way: %s", error)
            raise KeyError(answer) from error

    learner.submit(PROGRAM)
    submission = Submission.objects.get()
    monkeypatch.setattr(type(submission.version.spec), "grade", trip_over)
    slot.work()
    for logged in (
        " is received",
        ": On the way: SyntaxError",
        " cannot be done: KeyError",
        ": failed",
    ):
        assert f"Submission {submission.pk}{logged}\n" in log.text
    assert "in trip_over" in log.text


def test_a_fault_in_storing_names_the_submission(learner, local_sandbox, log, monkeypatch):
    def refuse(submission, result):
        raise IntegrityError(f"DETAIL: Failing row contains ({result.stdout})")

    learner.submit(PROGRAM)
    monkeypatch.setattr("kavra_platform.submissions.models.Result.record", refuse)
    with pytest.raises(IntegrityError) as raised:
        Slot(local_sandbox)._run_batch(wait_for_more=False)
    # As Celery tells of a task that failed.
    told = {"exc": repr(raised.value)}
    logging.getLogger("celery").error("Task raised: %(exc)s", told, exc_info=raised.value)
    assert f"Submission {Submission.objects.get().pk}: Task raised: IntegrityError" in log.text


@pytest.mark.parametrize("start", ["/setup/", "/invitations/", "/accounts/reset/"])
def test_an_error_on_a_one_time_link_hides_the_link(db, log, monkeypatch, start):
    def fail(self, view):
        raise ValueError(PRIVATE)

    monkeypatch.setattr("django.core.handlers.base.BaseHandler.make_view_atomic", fail)
    client = Client(raise_request_exception=False)
    assert client.get(f"{start}{PRIVATE}/").status_code == 500
    client.get(decoder.LESSON)
    assert f"Internal Server Error: {start}***/\n" in log.text
    assert f"Internal Server Error: {decoder.LESSON}\n" in log.text


def test_passwords_keys_and_tokens_are_hidden(log, settings):
    settings.KAVRA_METRICS_TOKEN = "a-token-of-enough-length"
    settings.KAVRA_BROKER_URL = f"redis://:{PASSWORD}@host/0"
    secrets = f"{settings.SECRET_KEY} {settings.KAVRA_METRICS_TOKEN} {PASSWORD}"
    error = OSError(f"postgres://me:p@ss@host/name {secrets}")
    logging.getLogger("kavra_platform").error("Lost: %s", error, exc_info=error)
    assert log.text.count("OSError: postgres://me:***@host/name *** *** ***\n") == 2


def test_a_traceback_that_is_already_text_keeps_only_its_places(log):
    place = 'Traceback (most recent call last):\n  File "a.py", line 1, in f'
    logging.getLogger("_granian").error(f"It raised\n{place}\n    f()\nKeyError: {PRIVATE}")
    assert log.text.endswith(f"It raised\n{place}\n")
