"""The pages about one learner."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from ...accounts.models import User
from ...classes.models import Class
from ...policy.class_access import class_staff_required
from ...study.steps import shown_question
from ..activity import activity
from ..answers import describe_answer
from ..diff import answer_diff
from ..progress import Progress
from ..scope import Scope
from ..stuck import stuck_rows
from ..timeline import outcome_for_staff, submissions_in, timeline, with_verdicts_only
from ..variants import variant_row_of
from .decorators import Context, dashboard, paged, refuse_examinee

EVENTS_PER_PAGE = 50
NEIGHBOURS = 10


@dashboard
def learner(request: HttpRequest, scope: Scope, number: int) -> Context:
    enrolment = get_object_or_404(scope.klass.enrolments.select_related("section"), pk=number)
    scope = replace(scope, section=None, enrolment=enrolment)
    progress = Progress(scope)
    return {
        "enrolment": enrolment,
        "progress": progress,
        "by_lesson": progress.by_lesson(),
        "periods": activity(progress),
        "stuck": [(scope.questions[row.question], row) for row in stuck_rows(scope)],
        "page": paged(request, timeline(scope), EVENTS_PER_PAGE),
    }


@require_safe
@class_staff_required
def submission(request: HttpRequest, user: User, klass: Class, number: int) -> HttpResponse:
    refuse_examinee(user, klass)
    visible = submissions_in(Scope(klass))
    found = get_object_or_404(visible.select_related("version", "result", "question"), pk=number)
    theirs = visible.filter(learner=found.learner_id, question=found.question_id).order_by("pk")
    series = list(enumerate(with_verdicts_only(theirs), 1))
    at = next(n for n, each in series if each.pk == found.pk)
    before = theirs.filter(pk__lt=found.pk).select_related("version").last()
    context = {
        "klass": klass,
        "enrolment": get_object_or_404(klass.enrolments.all(), user=found.learner_id),
        "submission": found,
        "variant": variant_row_of(found.version, found.variant),
        "asked": shown_question(
            found.spec, "", reverse("answer", args=[klass.course.slug, found.question.slug]), 0
        ),
        "answer": describe_answer(found),
        "outcome": outcome_for_staff(found) if hasattr(found, "result") else None,
        "number": at,
        "total": len(series),
        "series": series[max(at - 1 - NEIGHBOURS, 0) : at + NEIGHBOURS],
        "before": before,
        "changes": before and answer_diff(before, found),
    }
    return render(request, "dashboards/submission.html", context)
