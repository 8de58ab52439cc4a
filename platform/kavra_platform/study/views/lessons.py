"""A lesson's two views: Solve, step by step, and Read, as one page."""

from collections.abc import Callable, Sequence

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from kavra_grader.program import libraries_of

from ...accounts.models import User
from ...answering import quotas
from ...answering.fragments import fragment_view
from ...courses.images import image_response
from ...courses.models import Question
from ...grading import warming
from ...policy import course_access
from ...policy.course_access import get_lesson
from ...policy.learner import LearnerPolicy
from ..guests import learner_of
from ..learner_questions import questions_to_read, questions_to_solve
from ..models import Visit
from ..request_learner import account_id_of, posting_learner
from ..steps import ShownQuestion, lesson_context
from .courses import redirect_visitors_to_login

Presenter = Callable[[Sequence[Question], LearnerPolicy], dict[str, ShownQuestion]]


@never_cache
@require_safe
@redirect_visitors_to_login
def lesson(request: HttpRequest, course: str, lesson: str, view: str = "solve") -> HttpResponse:
    learner = learner_of(request)
    found = course_access.get_lesson(learner, course, lesson)
    policy = LearnerPolicy(learner, found.course)
    if exam := policy.exam(found.pk):
        return redirect("exam", exam.assignment.pk)
    if policy.is_shut(found.pk):
        shut = {"lesson": found, "rules": policy.upcoming(found.pk)}
        return render(request, "study/upcoming.html", shut, status=403)
    present: Presenter = questions_to_read if view == "read" else questions_to_solve
    rows = policy.offered(found.pk, course_access.questions_in(learner, found))
    questions = present(rows, policy)
    warming.request(libraries_of(row.version.spec) for row in rows)
    later = course_access.lessons(learner).filter(course=found.course, position__gt=found.position)
    visit = Visit.objects.filter(learner=learner, lesson=found).first() if learner else None
    context = {
        "lesson": found,
        "view": view,
        "next_lesson": later.defer("steps").first(),
        "account": account_id_of(learner),
        "stage": visit.stage if visit else 1,
        "all_rules": policy.rules_for(found.pk),
        "reveal": policy.reveal(found.pk),
    }
    context |= lesson_context(found.steps, found.language, questions)
    return render(request, f"study/{view}.html", context)


def lesson_image_response(
    learner: User | None, course: str, lesson: str, name: str
) -> HttpResponse:
    found = course_access.get_lesson(learner, course, lesson)
    is_shut = LearnerPolicy(learner, found.course).is_shut(found.pk)
    images = found.images.none() if is_shut else found.images.all()
    return image_response(name, bytes(get_object_or_404(images, name=name.replace("\0", "")).data))


@require_safe
def image(request: HttpRequest, course: str, lesson: str, name: str) -> HttpResponse:
    return lesson_image_response(learner_of(request), course, lesson, name)


@require_POST
@fragment_view
def visit(request: HttpRequest, course: str, lesson: str) -> HttpResponse:
    """Stores the step that the learner is on. A visitor's is not stored, and the reply is 202."""
    learner = posting_learner(request)
    found, stage = get_lesson(learner, course, lesson), request.POST.get("stage", "")
    if stage not in map(str, range(1, len(found.steps) + 1)):
        return HttpResponseBadRequest("`stage` must be the number of a step.", "text/plain")
    if learner:
        quotas.reserve_for_row(learner)
        Visit.objects.update_or_create(learner=learner, lesson=found, defaults={"stage": stage})
    return HttpResponse(status=204 if learner else 202)
