"""Deep linking: the page on which staff pick what the LMS's course will link to."""

from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Assignment, Class
from ...core.post_data import data_if_pressed
from ...courses.models import Question
from ...policy.class_access import class_staff_required, teaches
from ...scoring.gradebook import Gradebook
from ...teaching.assignments import record_assignment
from ...teaching.confirmation import confirmation_view, require_confirmation
from ..claims import Claims
from ..courses import linked_course
from ..deep_linking import respond
from ..forms import PickForm
from ..models import Launch
from ..registration import tool_urls
from .pages import framed, refusal


def _picked(request: HttpRequest, user: User, klass: Class, form: PickForm) -> list[Assignment]:
    lessons, assigned = form.cleaned_data["lessons"], dict(form.assigned)
    if unassigned := [lesson for lesson in lessons if lesson.pk not in assigned]:
        with require_confirmation(request, user, klass, sets_rules=True):
            for lesson in unassigned:
                due = {"due_at": form.cleaned_data[f"due_{lesson.pk}"]}
                assigned[lesson.pk], _made = klass.assignments.get_or_create(
                    defaults=due, lesson=lesson
                )
                record_assignment(assigned[lesson.pk], user)
    return [assigned[lesson.pk] for lesson in lessons]


def _rows(klass: Class, form: PickForm) -> list[dict[str, object]]:
    asked = Question.live.filter(course=klass.course, draft=False).order_by().values_list("lesson")
    points = dict(asked.annotate(Sum("current__points")))
    points |= {each.lesson_id: worth for each, worth in Gradebook(klass).points.items()}
    ticked = form["lessons"].value() or []
    return [
        {
            "lesson": lesson,
            "points": points.get(lesson.pk, 0),
            "assignment": form.assigned.get(lesson.pk),
            "due": None if lesson.pk in form.assigned else form[f"due_{lesson.pk}"],
            "is_ticked": str(lesson.pk) in ticked,
        }
        for lesson in form.offered
    ]


@require_get_or_post
@class_staff_required
@confirmation_view
def pick(request: HttpRequest, user: User, klass: Class, nonce: str) -> HttpResponse:
    launch = Launch.objects.filter(nonce=nonce, user=user).first()
    claims = Claims.model_validate(launch.claims) if launch and launch.claims else None
    course = linked_course(launch.platform, claims) if launch and claims else None
    if not (launch and claims and claims.deep_linking and course and course.klass == klass):
        return refusal(request, _("This launch has expired."))
    rights = {"may_assign": teaches(user, klass), "many": claims.deep_linking.accept_multiple}
    form = PickForm(klass, user, data_if_pressed(request, "pick"), **rights)
    if not form.is_valid():
        context = {"klass": klass, "form": form, "rows": _rows(klass, form), "lms": course.platform}
        return render(request, "lti/pick.html", context)
    picked = _picked(request, user, klass, form)
    response = respond(course, claims, picked, tool_urls(request)["launch"])
    Launch.objects.filter(pk=launch.pk).update(claims=None, response=response)
    if launch.frame:
        return render(request, "lti/picked.html", {"klass": klass, "lms": course.platform})
    return framed(request, course.platform, "lti/return.html", response)
