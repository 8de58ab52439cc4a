"""The page on which a learner reads the marks and comments on an answer."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ...accounts.decorators import sign_in_required
from ...accounts.models import User
from ...courses.models import Reveal
from ...policy.class_access import enrolments_of
from ...policy.learner import LearnerPolicy
from ...policy.submission_access import get_submission
from ...rubrics.display import shown_answer
from ...rubrics.models import RubricMark
from ...scoring.gradebook import Gradebook
from ..rubrics import shown_items


@require_safe
@sign_in_required
def own_answer(request: HttpRequest, user: User, klass: str, number: int) -> HttpResponse:
    enrolment = get_object_or_404(enrolments_of(user), klass__slug=klass)
    found, own_class = get_submission(user, number), enrolment.klass
    policy, lesson = LearnerPolicy(user, own_class.course), found.question.lesson_id
    if found.question.course_id != own_class.course_id or policy.is_shut(lesson):
        raise Http404
    comments = found.comments.filter(assignment__klass=own_class, released=True)
    context = {
        "enrolment": enrolment,
        "submission": found,
        "prompt": found.spec.prompt,
        "answer": shown_answer(found.spec, found.answer, comments.select_related("by")),
    }
    counting = own_class.assignments.filter(questions__question=found.question_id)
    row = Gradebook(own_class, [each.pk for each in counting]).row_of(enrolment).as_released()
    for grade in row.grades:
        for item, mark in grade.marks:
            if not (mark and mark.answer and mark.answer.id == found.pk):
                continue
            context |= {"item": item, "mark": mark, "earned": item.earned(mark)}
            given = RubricMark.objects.filter(
                rubric__assignment=grade.rules.assignment, submission=found
            )
            if mark.from_rubric is not None and (marked := given.select_related("rubric").first()):
                # The items that were not earned are the key, and a new answer could use them.
                is_over = (
                    grade.rules.phase == "closed" and own_class.reveal_in_force != Reveal.NEVER
                )
                shows_all = is_over or policy.key_open(item.pk, lesson, solved=False)
                items = shown_items(marked.rubric, found, marked.ticked)
                context["explanation"] = shows_all and found.spec.explanation
                context["items"] = [each for each in items if each.is_ticked or shows_all]
    return render(request, "marking/own_answer.html", context)
