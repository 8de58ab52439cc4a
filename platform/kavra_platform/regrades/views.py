"""An owner's pages for a course, a question and a regrade."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ..accounts.decorators import author_required, require_get_or_post
from ..accounts.models import User
from ..authoring.forms import VisibilityForm
from ..authoring.visibility import set_visibility
from ..core.exceptions import Refused
from ..core.post_data import checked_rows, selected_row
from ..courses.templatetags.lessons import translated
from ..grading.queue import TooManyWaiting
from ..policy.course_access import editable_courses, get_editable_question
from ..submissions.models import Override
from . import actions
from .backlog import backlog
from .forms import OverrideForm
from .models import Regrade
from .overrides import remove_override, set_override
from .score_changes import score_changes


def _get_regrade(author: User, number: int) -> Regrade:
    return get_object_or_404(Regrade, pk=number, question__course__in=editable_courses(author))


@require_get_or_post
@author_required
def course(request: HttpRequest, author: User, course: str) -> HttpResponse:
    found = get_object_or_404(editable_courses(author), slug=course)
    form = VisibilityForm(request.POST or None, initial=vars(found))
    lessons = found.lessons.filter(archived=False).defer("steps")
    if form.is_valid():
        private = checked_rows(request, "private_lessons", lessons)
        kept = set_visibility(found, author, private_lessons=private, **form.cleaned_data)
        messages.success(request, _("Saved."))
        for lesson in kept:
            message = _("“%(lesson)s” stays private, since a class's assignment depends on that.")
            messages.warning(request, message % {"lesson": translated(lesson.title)})
        return redirect(request.path)
    rows = backlog(found)
    log = Regrade.objects.filter(question__course=found).select_related("question", "started_by")
    context = {"course": found, "rows": rows, "log": log, "form": form, "lessons": lessons}
    return render(request, "regrades/course.html", context)


@require_get_or_post
@author_required
def question(request: HttpRequest, author: User, course: str, question: str) -> HttpResponse:
    found, action = get_editable_question(author, course, question), request.POST.get("action")
    form = OverrideForm(request.POST if action == "override" else None)
    overrides = Override.objects.filter(question=found).select_related("learner")
    try:
        if action == "regrade":
            return redirect(actions.start(found, author))
        if action == "void":
            return redirect(actions.preview_void(found, author))
    except Refused as refusal:
        messages.error(request, str(refusal))
    except TooManyWaiting:
        messages.error(request, _("Too much of yours is waiting. Try again in a moment."))
    if form.is_valid():
        set_override(found, form, author)
        return redirect(request.path)
    if override := selected_row(request, "remove", overrides):
        remove_override(override, author)
        return redirect(request.path)
    context = {
        "question": found,
        "outdated": actions.outdated(found).count(),
        "log": found.regrades.select_related("question", "started_by"),
        "overrides": overrides,
        "form": form,
    }
    return render(request, "regrades/question.html", context)


@require_get_or_post
@author_required
def regrade(request: HttpRequest, author: User, number: int) -> HttpResponse:
    found = _get_regrade(author, number)
    if request.method == "POST":
        try:
            if request.POST.get("action") == "undo":
                actions.undo(found, author)
            elif request.POST.get("action") == "apply":
                actions.apply(found, author, never_lower="never_lower" in request.POST)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(found)
    is_ready = found.state == found.State.READY
    never_lower = "never_lower" in request.GET if is_ready else found.never_lower
    has_results = found.state not in (found.State.RUNNING, found.State.FAILED)
    summary = score_changes(found, never_lower=never_lower) if has_results else None
    context = {"regrade": found, "summary": summary, "never_lower": never_lower}
    return render(request, "regrades/regrade.html", context)


@require_safe
@author_required
def regrade_state(request: HttpRequest, author: User, number: int) -> HttpResponse:
    return HttpResponse(_get_regrade(author, number).state, "text/plain")
