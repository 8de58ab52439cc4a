"""An assignment follows its lesson's questions and points until it closes, and then keeps them."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Assignment, AssignmentQuestion, Class
from ..courses.models import Course, Question
from ..scoring.grades import total
from ..scoring.schedule import is_open_for_anyone, rules_of

Points = dict[int, float]
"""By question."""


def points_by_lesson(course: Course) -> defaultdict[int, Points]:
    found: defaultdict[int, Points] = defaultdict(dict)
    asked = Question.live.filter(course=course, draft=False)
    for lesson, question, points in asked.values_list("lesson", "pk", "current__points"):
        found[lesson][question] = points
    return found


def behind_their_lessons(klass: Class) -> set[int]:
    """The assignments whose lesson has changed since they closed."""
    kept: defaultdict[int, Points] = defaultdict(dict)
    rows = AssignmentQuestion.objects.filter(assignment__klass=klass)
    for assignment, question, points in rows.values_list("assignment", "question", "points"):
        kept[assignment][question] = points
    lessons = points_by_lesson(klass.course)
    assigned = klass.assignments.values_list("pk", "lesson")
    return {pk for pk, lesson in assigned if kept[pk] != lessons[lesson]}


def is_closed(assignment: Assignment) -> bool:
    """By its own dates. One extension must not leave everyone else's grades open to edits."""
    return rules_of(assignment).phase == "closed"


def out_of_reach(assignment: Assignment) -> list[Question]:
    """Its questions that the lesson's page cannot offer, even to someone with an extension."""
    kept = Question.objects.filter(assigned__assignment=assignment, voided=False)
    return list(kept.exclude(lesson=assignment.lesson) if assignment.lesson.is_published else kept)


def follow_lesson(assignment: Assignment, by: User | None) -> None:
    before = assignment.points_kept()
    assignment.follow_lesson()
    if (after := assignment.points_kept()) != before:
        old, new = (f"{total(points.values()):g}" for points in (before, after))
        lesson = assignment.lesson.slug
        record(
            by,
            Action.ASSIGNMENT_UPDATED,
            klass=assignment.klass,
            lesson=lesson,
            before=old,
            after=new,
        )


def _told(assignment: Assignment) -> str:
    if not is_closed(assignment):
        if assignment.lesson.is_published:
            return _("Update the questions and points of “%(lesson)s” in the class “%(name)s”")
        return _("Leave “%(lesson)s” out of the grades of the class “%(name)s”, until it is back")
    if is_open_for_anyone(assignment) and out_of_reach(assignment):
        return _(
            "Keep the grades for “%(lesson)s” in the class “%(name)s” as they are; "
            "those who have an extension no longer find all its questions"
        )
    return _(
        "Keep the grades for “%(lesson)s” in the class “%(name)s” as they are: it has closed, "
        "and its teacher decides"
    )


def follow_course(course: Course, before: dict[int, Points], by: User | None) -> Iterator[str]:
    """After publishing. `before` is what `points_by_lesson` gave. Says what each class gets."""
    after = points_by_lesson(course)
    assigned = Assignment.with_removed.filter(klass__course=course)
    for each in assigned.select_related("klass", "lesson").defer("lesson__steps"):
        points = after[each.lesson_id]
        is_kept = is_closed(each) and each.points_kept() != points
        if not is_kept:
            # Also when it is closed, since another order changes no grade.
            follow_lesson(each, by)
        is_news = points != before.get(each.lesson_id, {}) and (is_kept or not is_closed(each))
        if is_news and not each.removed:
            yield _told(each) % {"lesson": each.lesson.slug, "name": each.klass.name}
