from typing import Any

from django import template

from ...classes.models import Class, Enrolment

register = template.Library()
MAX_SHOWN = 50


@register.filter
def open_threads(klass: Class) -> int:
    return klass.threads.filter(is_open=True).count()


@register.inclusion_tag("inbox/announcement_list.html")
def announcements(klass: Class) -> dict[str, Any]:
    return {"klass": klass, "announcements": klass.announcements.select_related("by")[:MAX_SHOWN]}


@register.inclusion_tag("inbox/own_threads.html")
def own_threads(enrolment: Enrolment) -> dict[str, Any]:
    own = enrolment.klass.threads.filter(learner=enrolment.user_id).order_by("-updated_at")
    shown = own.select_related("question__lesson").defer("answer", "question__lesson__steps")
    return {"klass": enrolment.klass, "threads": shown[:MAX_SHOWN]}
