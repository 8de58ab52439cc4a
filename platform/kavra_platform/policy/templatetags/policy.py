from django import template

from ...accounts.models import User
from ...courses.models import Course
from ..class_access import teaches
from ..course_access import editable_courses

register = template.Library()
register.filter("teaches", teaches)


@register.filter
def may_edit(user: User, course: Course) -> bool:
    return editable_courses(user).filter(pk=course.pk).exists()
