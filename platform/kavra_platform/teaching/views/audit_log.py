from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ...accounts.models import User
from ...audit.paging import page_of_entries
from ...classes.models import Class
from ...courses.models import Course
from ...courses.templatetags.lessons import title_of, translated
from ...policy.class_access import class_staff_required
from ...policy.exams import awaits_own_exam


def _titles(user: User, course: Course) -> dict[tuple[str, str], str]:
    """A question's title quotes its prompt, so someone who has yet to sit an exam gets none."""
    lessons = course.lessons.values_list("slug", "title")
    questions = [] if awaits_own_exam(user, course.pk) else course.questions.all()
    return {("lesson", slug): translated(title) for slug, title in lessons} | {
        ("question", each.slug): title_of(each) for each in questions
    }


@require_safe
@class_staff_required
def class_log(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    page = page_of_entries(request, klass.audit_entries.all())
    titles = _titles(user, klass.course)
    sentences = {entry.pk: entry.sentence(titles) for entry in page}
    context = {"klass": klass, "page": page, "sentences": sentences}
    return render(request, "teaching/audit_log.html", context)
