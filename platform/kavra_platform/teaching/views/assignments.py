"""The pages for assignments and their extensions."""

from copy import copy
from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...audit.actions import Action
from ...classes.models import Assignment, Class
from ...core.exceptions import Refused
from ...core.post_data import checked_rows, data_if_pressed, selected_row
from ...notifications.models import Cause
from ...policy.class_access import class_staff_required, posted_by_teacher, teaches
from ..assignments import record_extension, save_assignment, set_removed
from ..confirmation import confirmation_view, require_confirmation
from ..distribution import distribution_of, remind
from ..exam_forms import ExamForm, WindowForm
from ..exposure import (
    exposed_assignments,
    make_lessons_private,
    may_make_lessons_private,
    shared_lessons,
)
from ..forms import AssignmentForm, ExtensionForm, NewAssignmentForm
from ..lesson_changes import (
    outdated_assignments,
    unavailable_questions,
    update_assignment_questions,
)
from ..practice_lessons import (
    missing_library_lessons,
    releasable_lessons,
    release,
    set_practice_lessons,
)


@require_get_or_post
@class_staff_required
@confirmation_view
def assignments(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    form = NewAssignmentForm(klass, user, posted_by_teacher(request, "assign", klass))
    removed = Assignment.with_removed.filter(klass=klass, removed=True).select_related("lesson")

    def handle_post() -> bool:
        if form.is_valid():
            with require_confirmation(request, user, klass, sets_rules=True):
                save_assignment(form, user)
        elif posted_by_teacher(request, "restore", klass):
            if found := selected_row(request, "restore", removed):
                with require_confirmation(request, user, klass, sets_rules=True):
                    set_removed(found, False, user)
        elif posted_by_teacher(request, "practice", klass):
            with require_confirmation(request, user, klass):
                set_practice_lessons(
                    klass, checked_rows(request, "lessons", releasable_lessons(klass)), user
                )
        elif posted_by_teacher(request, "release_missing", klass):
            with require_confirmation(request, user, klass):
                release(klass, missing_library_lessons(klass), user)
        elif posted_by_teacher(request, "close_exposed", klass):
            if not may_make_lessons_private(user, klass.course):
                raise PermissionDenied
            with transaction.atomic():
                make_lessons_private(
                    [each.lesson for each in exposed_assignments([klass])], user, klass
                )
        else:
            return False
        return True

    try:
        if handle_post():
            return redirect(request.path)
    except Refused as refusal:
        messages.error(request, str(refusal))
    listed = klass.assignments.select_related("lesson").defer("lesson__steps")
    practice = set(klass.practice_lessons.values_list("pk", flat=True))
    context = {
        "klass": klass,
        "assignments": listed.annotate(extended=Count("extensions")).order_by("lesson__position"),
        "outdated": outdated_assignments(klass),
        "removed": removed,
        "exposed": [each.lesson for each in exposed_assignments([klass])],
        "may_make_private": lambda: may_make_lessons_private(user, klass.course),
        "shared": shared_lessons(klass),
        "missing": missing_library_lessons(klass),
        "releasable_lessons": [
            (lesson, lesson.pk in practice) for lesson in releasable_lessons(klass)
        ],
        "is_teacher": teaches(user, klass),
        "form": form if form.unassigned_lessons.exists() else None,
    }
    return render(request, "teaching/assignments.html", context)


@require_get_or_post
@class_staff_required
@confirmation_view
def assignment(request: HttpRequest, user: User, klass: Class, number: int) -> HttpResponse:
    found = get_object_or_404(klass.assignments.select_related("lesson"), pk=number)
    # A model form changes its instance even when it is invalid, so it gets a copy.
    forms = (ExamForm, WindowForm) if found.is_exam else (AssignmentForm, ExtensionForm)
    form = forms[0](posted_by_teacher(request, "save", klass), instance=copy(found))
    extension_form = forms[1](found, data_if_pressed(request, "extend"))
    changing = partial(require_confirmation, request, user, klass, found)
    if form.is_valid():
        try:
            with changing(sets_rules=True):
                save_assignment(form, user)
            return redirect("class_assignments", klass.slug)
        except Refused as refusal:
            messages.error(request, str(refusal))
    if posted_by_teacher(request, "remove", klass):
        set_removed(found, True, user)
        return redirect("class_assignments", klass.slug)
    if posted_by_teacher(request, "follow", klass):
        with changing(cause=Cause.LESSON):
            update_assignment_questions(found, user)
        return redirect(request.path)
    if extension_form.is_valid():
        with changing(cause=Cause.EXTENSION):
            record_extension(user, Action.EXTENSION_GIVEN, extension_form.save())
        return redirect(request.path)
    if extension := selected_row(request, "withdraw", found.extensions.all()):
        with changing(cause=Cause.EXTENSION):
            record_extension(user, Action.EXTENSION_WITHDRAWN, extension)
            extension.delete()
        return redirect(request.path)
    if data_if_pressed(request, "remind"):
        if count := remind(found, user):
            messages.success(request, _("Learners who were reminded: %(count)s") % {"count": count})
        else:
            messages.info(
                request, _("Everyone who can still submit was reminded within the last hour.")
            )
        return redirect(request.path)
    context = {
        "klass": klass,
        "assignment": found,
        "scores": distribution_of(found),
        "is_outdated": found.assigned_points() != found.points_in_lesson(),
        "unavailable_questions": unavailable_questions(found),
        "questions": found.questions.select_related("question"),
        "form": form if teaches(user, klass) else None,
        "extension_form": extension_form,
        "extensions": found.extensions.select_related("enrolment", "section").order_by("pk"),
    }
    return render(request, "teaching/assignment.html", context)
