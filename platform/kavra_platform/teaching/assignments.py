"""Saves changes to assignments and extensions, and records them in the audit log."""

from datetime import datetime
from functools import partial
from typing import Any

from django.utils import timezone

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Assignment, Extension
from ..notifications.grade_changes import Cause, notifying
from .forms import AssignmentForm
from .lesson_changes import is_closed, update_assignment_questions


def _format_time(moment: datetime | None) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M %Z}" if moment else "–"


def record_assignment(saved: Assignment, by: User) -> None:
    log = partial(record, by, klass=saved.klass, lesson=saved.lesson.slug)
    terms: dict[str, Any] = {
        "opens": _format_time(saved.opens_at),
        "due": _format_time(saved.due_at),
        "attempts": saved.attempts or "–",
        "scoring": saved.scoring,
    }
    if saved.duration:
        terms |= {"scores": _format_time(saved.scores_at), "keys": _format_time(saved.keys_at)}
        log(Action.EXAM_SET, minutes=saved.duration, feedback=saved.feedback, **terms)
    else:
        late = _format_time(saved.late_until)
        log(Action.ASSIGNMENT_SET, late=late, percent=saved.late_percent, **terms)


def save_assignment(form: AssignmentForm, by: User) -> None:
    record_assignment(saved := form.save(), by)
    log = partial(record, by, klass=saved.klass, lesson=saved.lesson.slug)
    if "draw" in form.changed_data:
        log(Action.DRAW_SET, draw=saved.draw or "–")
    if "pointers" in form.changed_data:
        log(Action.POINTERS_ON if saved.pointers else Action.POINTERS_OFF)
    if not is_closed(saved):
        update_assignment_questions(saved, by)


def set_removed(assignment: Assignment, removed: bool, by: User) -> None:
    unchanged = Assignment.with_removed.filter(pk=assignment.pk, removed=not removed)
    with notifying(assignment.klass, Cause.RULES, [assignment]):
        if unchanged.update(removed=removed):
            action = Action.ASSIGNMENT_REMOVED if removed else Action.ASSIGNMENT_RESTORED
            record(by, action, klass=assignment.klass, lesson=assignment.lesson.slug)


def record_extension(by: User, action: Action, extension: Extension) -> None:
    window: dict[str, Any] = {}
    if extension.assignment.is_exam:
        action = Action.WINDOW_SET if action is Action.EXTENSION_GIVEN else Action.WINDOW_WITHDRAWN
        window = {"opens": _format_time(extension.opens_at)}
    record(
        by,
        action,
        klass=extension.assignment.klass,
        about=extension.enrolment,
        lesson=extension.assignment.lesson.slug,
        section=f" ({extension.section})" if extension.section else "",
        due=_format_time(extension.due_at),
        attempts=extension.extra_attempts,
        **window,
    )
