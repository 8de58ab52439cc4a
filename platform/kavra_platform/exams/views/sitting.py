"""The exam's page as a learner sees it: before, during and after their sitting."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from kavra_grader.program import libraries_of

from ...accounts.decorators import require_get_or_post, sign_in_required
from ...accounts.models import User
from ...answering.fragments import fragment_view
from ...classes.models import SittingEvent
from ...core.arrival import received_at
from ...core.exceptions import Refused
from ...courses.images import image_response
from ...courses.models import Image, Lesson
from ...grading import warming
from ...policy.exams import keys_are_out
from ...study.request_learner import account_id_of
from ...study.steps import lesson_context
from .. import sittings
from ..examinee import Examinee
from ..paper import exam_questions
from .answers import posting_examinee

# Plain SQL, since a whole class opens the page at once.
LESSON = "SELECT id, title, language, steps FROM courses_lesson WHERE id = %s"


def _paper(request: HttpRequest, examinee: Examinee, *, is_new: bool) -> HttpResponse:
    (lesson,) = Lesson.objects.raw(LESSON, [examinee.exam.lesson_id])
    questions = exam_questions(examinee, is_new=is_new)
    warming.request(libraries_of(each.version.spec) for each in examinee.questions)
    context: dict[str, Any] = {
        "exam": examinee.exam,
        "in_exam": True,
        "title": lesson.title,
        "account": account_id_of(examinee.user),
        "seconds_left": f"{examinee.sitting.seconds_left:.1f}",
    }
    context |= lesson_context(lesson.steps, lesson.language, questions)
    return render(request, "exams/paper.html", context)


def _cover(request: HttpRequest, examinee: Examinee) -> HttpResponse:
    rules, now = examinee.rules, timezone.now()
    context = {
        "exam": examinee.exam,
        "rules": rules,
        "minutes_now": round((rules.end_if_started_at(now) - now) / timedelta(minutes=1)),
        "keys_are_out": keys_are_out(examinee.exam),
    }
    return render(request, "exams/cover.html", context)


@never_cache
@require_get_or_post
@sign_in_required
def exam(request: HttpRequest, user: User, exam: int) -> HttpResponse:
    examinee, at = Examinee.load(user, exam), received_at(request)
    if "hand_in" in request.POST:
        sittings.hand_in(examinee.sitting, at)
    elif "start" in request.POST:
        try:
            # The clock starts only now, so that waiting for the server costs no time.
            if started := sittings.start(examinee, request.POST.get("code", ""), timezone.now()):
                # Not a redirect: when a whole class starts, that would nearly double the work.
                return _paper(request, started, is_new=True)
        except Refused as refusal:
            messages.error(request, str(refusal))
    if request.method == "POST":
        return redirect(request.path)
    if not examinee.rules.is_running:
        return _cover(request, examinee)
    sittings.note_contact(examinee.sitting, at)
    sittings.log_sparingly(examinee.sitting, SittingEvent.Kind.OPENED, at)
    return _paper(request, examinee, is_new=False)


@require_POST
@fragment_view
def clock(request: HttpRequest, exam: int) -> HttpResponse:
    """Notes that the learner's page is there, and says how long they have left."""
    sitting = posting_examinee(request, exam).sitting
    if sitting.seconds_left:
        sittings.note_contact(sitting, timezone.now())
    return JsonResponse({"seconds": sitting.seconds_left})


@require_safe
@sign_in_required
def image(request: HttpRequest, user: User, exam: int, name: str) -> HttpResponse:
    if not (examinee := Examinee.load(user, exam)).rules.is_running:
        raise Http404
    found = get_object_or_404(Image, lesson=examinee.exam.lesson_id, name=name.replace("\0", ""))
    return image_response(name, bytes(found.data))
