from django import template

from ...accounts.models import User
from ...courses.models import Course, Question
from ...courses.templatetags.lessons import title_of
from ..class_access import teaches
from ..course_access import editable_courses
from ..exams import awaits_own_exam

register = template.Library()
register.filter("teaches", teaches)


@register.filter
def may_edit(user: User, course: Course) -> bool:
    return editable_courses(user).filter(pk=course.pk).exists()


@register.simple_tag(takes_context=True)
def question_title(context: template.Context, question: Question) -> str:
    """Names a question for staff. Someone who has yet to sit an exam on the course gets its id,
    since a title quotes the prompt.
    """
    request, course = context["request"], question.course_id
    known = vars(request).setdefault("awaits_exam_in", {})
    if course not in known:
        known[course] = awaits_own_exam(request.user, course)
    return question.slug if known[course] else title_of(question)
