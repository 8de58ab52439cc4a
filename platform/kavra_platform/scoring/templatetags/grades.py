"""Template filters for due dates and points."""

from collections.abc import Mapping
from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _

from ...classes.models import Class
from ..changes import Points
from ..final import Entry, State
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
def in_percent(value: float | None) -> str:
    return "–" if value is None else _("%(percent)s%%") % {"percent": points(value)}


@register.filter
def state_label(state: str) -> str:
    return {
        State.MISSING: _("Missing"),
        State.NOT_DUE: _("Not due yet"),
        State.WAITING: _("Waiting"),
        State.WITHHELD: _("Not released yet"),
        State.EXCUSED: _("Excused"),
    }.get(State(state), "")


@register.filter
def score(value: Points) -> str:
    """Formats points with their maximum, or names what stands in their place."""
    if value.state:
        return state_label(value.state)
    return f"{points(value.earned)} / {points(value.out_of)}"


@register.filter
def score_so_far(value: Points) -> str:
    """Like `score`, but with what has been earned beside an answer that is waiting."""
    if value.state == State.WAITING and value.earned:
        return f"{points(value.earned)} / {points(value.out_of)} · {score(value)}"
    return score(value)


@register.filter
def entry_points(entry: Entry) -> str:
    is_named = entry.state in (State.WAITING, State.EXCUSED, State.WITHHELD)
    return state_label(entry.state) if is_named else points(entry.earned)


@register.filter
def lookup(mapping: Mapping[object, object], key: object) -> object:
    return mapping.get(key)


@register.filter
def times(value: float, factor: float) -> float:
    return value * factor


@register.filter
def worth_sending_again(work: Work) -> bool:
    """Whether the learner's right answer earned nothing, but would if it were sent again now."""
    now = timezone.now()
    counting = [each for each in work.as_attempt(now) if not each.voided]
    return work.solved and any(each.lacks_a_right_answer for each in counting)
