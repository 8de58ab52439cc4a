"""Keeps an assignment's questions and points in step with its lesson, until it closes."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Assignment, AssignmentQuestion, Class, Worth
from ..courses.models import Course, Question
from ..notifications.grade_changes import Cause, notifying
from ..scoring.grades import total
from ..scoring.schedule import is_open_for_anyone, rules_of

Points = dict[int, Worth]
"""By question id."""


def points_by_lesson(course: Course) -> defaultdict[int, Points]:
    found: defaultdict[int, Points] = defaultdict(dict)
    questions = Question.live.filter(course=course, draft=False)
    columns = ("lesson", "pk", "current__points", "current__rubric_share")
    for lesson, question, *worth in questions.values_list(*columns):
        found[lesson][question] = Worth(*worth)
    return found


def outdated_assignments(klass: Class) -> set[int]:
    """Returns the ids of the assignments whose lesson has changed since they closed."""
    kept: defaultdict[int, Points] = defaultdict(dict)
    rows = AssignmentQuestion.objects.filter(assignment__klass=klass)
    columns = ("assignment", "question", "points", "rubric_share")
    for assignment, question, *worth in rows.values_list(*columns):
        kept[assignment][question] = Worth(*worth)
    lessons = points_by_lesson(klass.course)
    assigned = klass.assignments.values_list("pk", "lesson")
    return {pk for pk, lesson in assigned if kept[pk] != lessons[lesson]}


def is_closed(assignment: Assignment) -> bool:
    """Whether the assignment has closed by its own dates.

    Extensions are ignored, or one of them would let lesson edits change everyone's grades. An
    exam counts as closed once someone has started it.
    """
    if assignment.klass.closed_at or (assignment.is_exam and assignment.sittings.exists()):
        return True
    return rules_of(assignment).phase == "closed"


def unavailable_questions(assignment: Assignment) -> list[Question]:
    """Returns the assigned questions that the lesson no longer offers, even with an extension."""
    kept = Question.objects.filter(assigned__assignment=assignment, voided=False)
    return list(kept.exclude(lesson=assignment.lesson) if assignment.lesson.is_published else kept)


def update_assignment_questions(assignment: Assignment, by: User | None) -> None:
    """Copies the lesson's questions and points to the assignment, and logs any change."""
    before = assignment.assigned_points()
    assignment.sync_questions()
    if (after := assignment.assigned_points()) != before:
        old, new = (f"{total(w.points for w in each.values()):g}" for each in (before, after))
        lesson = assignment.lesson.slug
        record(
            by,
            Action.ASSIGNMENT_UPDATED,
            klass=assignment.klass,
            lesson=lesson,
            before=old,
            after=new,
        )


def _change_message(assignment: Assignment) -> str:
    if not is_closed(assignment):
        if assignment.lesson.is_published:
            return _("Update the questions and points of “%(lesson)s” in the class “%(name)s”")
        return _("Leave “%(lesson)s” out of the grades of the class “%(name)s”, until it is back")
    if is_open_for_anyone(assignment) and unavailable_questions(assignment):
        return _(
            "Keep the grades for “%(lesson)s” in the class “%(name)s” as they are; "
            "those who have an extension no longer find all its questions"
        )
    return _(
        "Keep the grades for “%(lesson)s” in the class “%(name)s” as they are: it has closed, "
        "and its teacher decides"
    )


def update_course_assignments(
    course: Course, before: dict[int, Points], by: User | None
) -> Iterator[str]:
    """Updates the assignments of a course after publishing, and yields a message for each change.

    `before` is the result of `points_by_lesson` from before publishing.
    """
    after = points_by_lesson(course)
    assigned = Assignment.with_removed.filter(klass__course=course)
    for each in assigned.select_related("klass", "lesson").defer("lesson__steps"):
        points = after[each.lesson_id]
        is_frozen = is_closed(each) and each.assigned_points() != points
        if not is_frozen:
            # A closed assignment is updated too if only the order changed, which affects no grade.
            is_changed = each.assigned_points() != points
            with notifying(each.klass, Cause.LESSON, [each] if is_changed else []):
                update_assignment_questions(each, by)
        is_reported = points != before.get(each.lesson_id, {}) and (
            is_frozen or not is_closed(each)
        )
        if is_reported and not each.removed:
            yield _change_message(each) % {"lesson": each.lesson.slug, "name": each.klass.name}
