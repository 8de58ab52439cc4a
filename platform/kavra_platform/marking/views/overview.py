"""The lists of what there is to mark: in a class, and in one question."""

from collections import Counter, defaultdict

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from kavra_grader.question_types import question_types

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...answering.outcome import Outcome
from ...classes.models import Assignment, AssignmentQuestion, Class
from ...core.post_data import selected_row
from ...dashboards.timeline import outcome_for_staff
from ...dashboards.views.decorators import paged, refuse_examinee
from ...policy.class_access import class_staff_required, posted_by_teacher, teaches
from ...scoring.gradebook import Gradebook
from ...submissions.models import Submission
from ..answers import Group, QuestionAnswers
from ..marks import set_released
from .loading import address, get_asked

ANSWERS_PER_PAGE = 200


def _change_assignment(request: HttpRequest, user: User, klass: Class) -> None:
    for button in ("release", "hide", "hide_names", "show_names"):
        if not posted_by_teacher(request, button, klass):
            continue
        if not (found := selected_row(request, button, klass.assignments.all())):
            return
        if button.endswith("names"):
            Assignment.objects.filter(pk=found.pk).update(hide_names=button == "hide_names")
        else:
            set_released(found, button == "release", user)


def _count_answers(klass: Class, assignments: set[int]) -> Counter[tuple[int, int, bool]]:
    """Counts by assignment, question, and whether the answer is waiting."""
    book = Gradebook(klass, only=assignments)
    return Counter(
        (grade.rules.assignment.pk, item.pk, mark.is_waiting)
        for row in book.rows(book.learners())
        for grade in row.grades
        for item, mark in grade.marks
        if mark and mark.answer and not grade.is_excused
    )


@require_get_or_post
@class_staff_required
def marking(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    refuse_examinee(user, klass)
    if request.method == "POST":
        _change_assignment(request, user, klass)
        return redirect(request.path)
    asked = AssignmentQuestion.objects.filter(assignment__klass=klass, question__voided=False)
    runs = [name for name, kind in question_types().items() if kind.needs_sandbox]
    with_rubric = list(asked.filter(rubric_share__gt=0).select_related("question"))
    counts = _count_answers(klass, {each.assignment_id for each in with_rubric})
    to_mark, programs = defaultdict(list), defaultdict(list)
    for each in with_rubric:
        marked, waiting = (counts[each.assignment_id, each.question_id, w] for w in (False, True))
        to_mark[each.assignment_id].append((each.question, marked, waiting))
    for each in asked.filter(rubric_share=0, question__current__type__in=runs).select_related(
        "question"
    ):
        programs[each.assignment_id].append(each.question)
    assignments = list(klass.assignments.select_related("lesson").defer("lesson__steps"))
    context = {
        "klass": klass,
        "to_mark": [(each, to_mark[each.pk]) for each in assignments if each.pk in to_mark],
        "programs": [(each, programs[each.pk]) for each in assignments if each.pk in programs],
        "may_release": teaches(user, klass) and not klass.closed_at,
    }
    return render(request, "marking/marking.html", context)


def _shown_groups(answers: QuestionAnswers) -> list[tuple[Group, int, int, Outcome]]:
    """Each with its size, and with its first answer and what that was told."""
    first = {each.group: each.submission for each in reversed(answers.all)}
    shared = [(group, size, first[group]) for group, size in answers.groups if size > 1]
    samples = Submission.objects.select_related("result").in_bulk([pk for *_, pk in shared])
    return [(group, size, pk, outcome_for_staff(samples[pk])) for group, size, pk in shared]


@require_safe
@class_staff_required
def question(
    request: HttpRequest, user: User, klass: Class, assignment: int, question: str
) -> HttpResponse:
    asked = get_asked(user, klass, assignment, question)
    answers = QuestionAnswers(asked.assignment, asked.question)
    commented = asked.assignment.comments.filter(submission__question=asked.question).order_by()
    context = {
        "klass": klass,
        "asked": asked,
        "address": address(asked),
        "answers": answers,
        "page": paged(request, answers.all, ANSWERS_PER_PAGE),
        "comment_counts": dict(commented.values_list("submission").annotate(Count("pk"))),
        "groups": _shown_groups(answers),
    }
    return render(request, "marking/question.html", context)
