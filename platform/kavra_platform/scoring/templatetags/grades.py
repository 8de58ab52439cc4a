"""Template filters for due dates and points."""

from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.formats import date_format, number_format

from ...classes.models import Class
from ..grades import rounded
from ..work import Work

register = template.Library()


@register.filter
def when(moment: datetime | None, klass: Class) -> str:
    """Formats a time in the class's time zone and the reader's language, and names the zone."""
    if not moment:
        return "–"
    local = timezone.localtime(moment, klass.zone)
    zone = local.strftime("%Z")
    return f"{date_format(local, 'j M Y, H:i')} {'UTC' if zone[0] in '+-' else ''}{zone}"


@register.filter
def points(value: float | None) -> str:
    """Formats points. A dash means that nothing was attempted, which is not 0."""
    if value is None:
        return "–"
    return number_format(f"{rounded(value):.2f}".rstrip("0").rstrip("."))


@register.filter
def times(value: float, factor: float) -> float:
    return value * factor


@register.filter
def worth_sending_again(work: Work) -> bool:
    """Whether the learner's right answer earned nothing, but would if it were sent again now."""
    now = timezone.now()
    counting = [each for each in work.as_attempt(now) if not each.voided]
    return work.solved and any(each.lacks_a_right_answer for each in counting)
