from django import template

from ...classes.models import Class
from ..models import JoinRequest

register = template.Library()


@register.filter
def waiting_to_join(klass: Class) -> int:
    return klass.join_requests.filter(state=JoinRequest.State.WAITING).count()
