"""Sends the outbox's grades to an LMS. One that does not arrive waits for another try."""

import logging
import math
import threading
import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.grade import Grade
from pylti1p3.lineitem import LineItem as LmsLineItem
from pylti1p3.utils import add_param_to_url

from ..core.backoff import backoff
from .models import Change, Platform, Score
from .services import Connector, Failure, calling, grade_service

logger = logging.getLogger(__name__)

CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
# Mail and other LMSs wait for the same thread.
BATCH_SECONDS = 10
BATCH = 1000
# Longer than the requests for one grade can take.
LEASE = timedelta(minutes=2)
FAILURES_BEFORE_PAUSE = 8


def due_scores() -> QuerySet[Score]:
    now = timezone.now()
    # A change that has yet to be compared may withhold the grade.
    about = Q(learner=None) | Q(learner=OuterRef("enrolment__user"))
    changes = Change.objects.filter(about, course=OuterRef("line_item__course"))
    waiting = Score.objects.filter(
        state=Score.State.WAITING, due_at__lte=now, leased_until__lte=now
    )
    counted = waiting.filter(enrolment__dropped=False, line_item__assignment__removed=False)
    return counted.exclude(line_item__url="").exclude(Exists(changes))


def _claim(pk: int) -> Score | None:
    """Takes the lease, and returns the score as it was before, with its new timestamp."""
    if not (score := due_scores().select_related("line_item__course").filter(pk=pk).first()):
        return None
    now, last = timezone.now(), score.timestamp
    # Moodle wants each timestamp later than the last in whole seconds.
    score.timestamp = max(now, last + timedelta(seconds=1)) if last else now
    unclaimed = Score.objects.filter(pk=pk, version=score.version, timestamp=last)
    lease = {"leased_until": now + LEASE, "timestamp": score.timestamp, "in_doubt": True}
    return score if unclaimed.update(**lease) else None


def _grade_of(score: Score) -> Grade:
    assert score.timestamp
    grade = Grade().set_user_id(score.lms_user_id).set_score_maximum(score.out_of)
    grade.set_timestamp(score.timestamp.isoformat(timespec="milliseconds"))
    # Canvas counts each new submission as an attempt, so a regrade is not one.
    canvas: dict[str, Any] = {
        "new_submission": score.submitted_at not in (None, score.sent_submitted_at)
    }
    if score.submitted_at:
        canvas["submitted_at"] = score.submitted_at.isoformat(timespec="milliseconds")
        grade.set_submitted_at(canvas["submitted_at"])
    grade.set_extra_claims({CANVAS_SUBMISSION: canvas})
    if score.points is None:
        return grade.set_activity_progress("Initialized").set_grading_progress("NotReady")
    grade.set_score_given(score.points).set_activity_progress("Completed")
    return grade.set_grading_progress("FullyGraded")


def _has_arrived(score: Score, service: AssignmentsGradesService) -> bool:
    """Asks the LMS, so that a grade whose answer was lost is not sent twice."""
    if score.points is None or not service.can_read_grades():
        return False
    narrowed = LmsLineItem().set_id(
        add_param_to_url(score.line_item.url, "user_id", score.lms_user_id)
    )
    try:
        with calling():
            result: Any = next(service.get_grades(narrowed), {})
            if str(result.get("userId")) != score.lms_user_id or result.get("resultScore") is None:
                return False
            share = result["resultScore"] / (result.get("resultMaximum") or 1)
    except Failure as failure:
        # Sending twice does less harm than never sending.
        if failure.is_final or score.tries >= 12:
            return False
        raise
    return math.isclose(share, score.points / score.out_of, abs_tol=1e-6)


def _deliver(score: Score, connector: Connector) -> None:
    """Raises Failure."""
    service = grade_service(connector, score.line_item.course)
    if not service.can_put_grade():
        raise Failure(_("The LMS does not let Kavra send grades."))
    if not (score.in_doubt and _has_arrived(score, service)):
        with calling():
            service.put_grade(_grade_of(score), LmsLineItem().set_id(score.line_item.url))


def _record(score: Score, failure: Failure | None) -> None:
    now, own = timezone.now(), Score.objects.filter(pk=score.pk, timestamp=score.timestamp)
    if failure:
        state = Score.State.REFUSED if failure.is_final else Score.State.WAITING
        due_at = now + backoff(score.tries + 1, first=2, longest=3600)
        outcome = {"state": state, "error": str(failure), "tries": F("tries") + 1, "due_at": due_at}
        learned: dict[str, Any] = {"in_doubt": score.in_doubt or failure.in_doubt}
    else:
        outcome = {"state": Score.State.SENT, "error": ""}
        # Canvas keeps the attempt when its grade is taken back.
        submitted_at = score.submitted_at or score.sent_submitted_at
        learned = {"in_doubt": False, "sent_submitted_at": submitted_at}
    # If the grade has changed meanwhile, the new one goes on waiting.
    if not own.filter(version=score.version).update(leased_until=now, **learned, **outcome):
        own.update(leased_until=now, **learned)


def _pause_after(platform: Platform, failure: Failure | None) -> timedelta:
    """Counts failures in a row, so that an LMS that is down is not asked once for each grade."""
    failures = platform.failures + 1 if failure and not failure.is_final else 0
    pause = timedelta(seconds=failure.pause if failure else 0)
    if failures >= FAILURES_BEFORE_PAUSE:
        pause = max(pause, backoff(failures - FAILURES_BEFORE_PAUSE + 1, first=2, longest=300))
        logger.warning("LMS %s fails, so its grades wait for %s", platform.pk, pause)
    if failures or platform.failures:
        platform.failures = failures
        Platform.objects.filter(pk=platform.pk).update(failures=failures)
    return pause


def _in_turn(platform: Platform) -> Iterator[int]:
    """The column that failed last goes last, or a locked one would hold up the whole LMS."""
    own = Q(line_item__course__platform=platform)
    failing = Score.objects.filter(own, state=Score.State.WAITING, tries__gt=0)
    failed_at = dict(failing.values_list("line_item").annotate(Max("timestamp")))
    due = due_scores().filter(own)
    columns = set(due.values_list("line_item", flat=True).distinct())
    tried = sorted(columns & set(failed_at), key=failed_at.__getitem__)
    for column in [*sorted(columns - set(failed_at)), *tried]:
        scores = due.filter(line_item=column).order_by("due_at", "pk")
        yield from list(scores.values_list("pk", flat=True)[:BATCH])


def send_due_scores(
    platform: Platform, connector: Connector, stopping: threading.Event
) -> timedelta:
    """Returns how long the LMS should then be left alone."""
    deadline = time.monotonic() + BATCH_SECONDS
    for pk in _in_turn(platform):
        if stopping.is_set() or time.monotonic() > deadline:
            break
        if score := _claim(pk):
            failure = None
            try:
                with translation.override(score.line_item.course.language):
                    _deliver(score, connector)
            except Failure as error:
                failure = error
            _record(score, failure)
            if pause := _pause_after(platform, failure):
                return pause
    return timedelta()
