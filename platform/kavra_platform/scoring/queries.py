"""The queries that scoring needs.

They are plain SQL because every answer in a class runs them, and building them with the ORM took
longer than the rest of the request.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC
from typing import Any

from django.db import connection

from ..classes.models import Assignment, Class, Enrolment, Extension
from ..courses.models import Course
from .grades import GradeItem
from .marks import Answer, ManualScore

Key = tuple[int, int]
"""A learner's id and a question's id."""
Ids = Collection[int]


def _sql_in(column: str, ids: Iterable[int]) -> str:
    return f"{column} IN ({', '.join(f'{each:d}' for each in ids) or 'NULL'})"


def _rows(statement: str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return list(cursor.fetchall())


def enrolments_in(course: Course, learner: int) -> list[Enrolment]:
    """Returns the learner's current enrolments in the course, with their classes loaded."""
    theirs = f"user_id = {learner:d} AND NOT dropped"
    taken = f"SELECT klass_id FROM classes_enrolment WHERE {theirs}"
    these = f"FROM classes_class WHERE course_id = {course.pk:d} AND id IN ({taken})"
    # Most answers are from people in no class, so first ask without building objects.
    if not _rows(f"SELECT 1 {these}"):
        return []
    classes = {klass.pk: klass for klass in Class.objects.raw(f"SELECT * {these}")}
    own = f"SELECT * FROM classes_enrolment WHERE {theirs} AND {_sql_in('klass_id', classes)}"
    enrolments = list(Enrolment.objects.raw(own))
    for each in enrolments:
        each.klass = classes[each.klass_id]
        each.klass.course = course
    return enrolments


def assignments_of(classes: Ids) -> list[Assignment]:
    """Returns the classes' assignments in the order of their lessons."""
    statement = f"""
        SELECT a.* FROM classes_assignment a JOIN courses_lesson l ON l.id = a.lesson_id
        WHERE {_sql_in("a.klass_id", classes)} AND NOT a.removed ORDER BY l.position, a.id
    """
    return list(Assignment.objects.raw(statement)) if classes else []


def extensions_of(assignments: Ids, enrolments: Ids | None = None) -> list[Extension]:
    """Returns the assignments' extensions. `enrolments` keeps only theirs and the sections'."""
    where = _sql_in("assignment_id", assignments)
    if enrolments is not None:
        where += f" AND (enrolment_id IS NULL OR {_sql_in('enrolment_id', enrolments)})"
    statement = f"SELECT * FROM classes_extension WHERE {where}"
    return list(Extension.objects.raw(statement)) if assignments else []


def items_of(
    assignments: Ids, questions: Ids | None = None
) -> Iterator[tuple[int, GradeItem, bool]]:
    """Yields each question of the assignments, in order, as (assignment id, item, is voided)."""
    narrowed = "" if questions is None else f"AND {_sql_in('q.id', questions)}"
    statement = f"""
        SELECT kept.assignment_id, q.voided, q.id, q.slug, kept.points, kept.position, kept.batch
        FROM classes_assignmentquestion kept JOIN courses_question q ON q.id = kept.question_id
        WHERE {_sql_in("kept.assignment_id", assignments)} {narrowed} ORDER BY kept.position
    """
    for assignment, voided, *item in _rows(statement):
        yield assignment, GradeItem(*item), bool(voided)


def _overrides(table: str, whose: str, ids: Ids, questions: Ids) -> dict[Key, ManualScore]:
    where = f"{_sql_in(whose, ids)} AND {_sql_in('question_id', questions)}"
    rows = _rows(f"SELECT {whose}, question_id, score, reason FROM {table} WHERE {where}")
    return {(pk, question): ManualScore(score, note) for pk, question, score, note in rows}


def course_overrides(learners: Ids, questions: Ids) -> dict[Key, ManualScore]:
    """Returns the scores that course owners set by hand, by learner and question."""
    return _overrides("submissions_override", "learner_id", learners, questions)


def class_overrides(enrolments: Ids, questions: Ids) -> dict[Key, ManualScore]:
    """Returns the scores that class staff set by hand, by enrolment and question."""
    return _overrides("classes_classoverride", "enrolment_id", enrolments, questions)


def answers_of(*groups: tuple[Ids, Ids]) -> dict[Key, list[Answer]]:
    """Returns the answers in order, by learner and question, with those still being graded.

    Each group is a pair of learner ids and question ids.
    """
    whose = (f"{_sql_in('s.learner_id', a)} AND {_sql_in('s.question_id', b)}" for a, b in groups)
    statement = f"""
        SELECT s.learner_id, s.question_id, s.id, s.received_at, r.score, s.as_guest, s.attempt_in,
            s.key_shown, r.after_fault
        FROM submissions_submission s LEFT JOIN submissions_result r ON r.submission_id = s.id
        WHERE s.mode = 'submit' AND ({" OR ".join(whose)}) ORDER BY s.received_at, s.id
    """
    found: defaultdict[Key, list[Answer]] = defaultdict(list)
    for learner, question, pk, at, score, as_guest, attempt_in, shown, fault in _rows(statement):
        classes = attempt_in and json.loads(attempt_in)
        # SQLite's times are in UTC, but do not say so.
        at = at if at.tzinfo else at.replace(tzinfo=UTC)
        answer = Answer(pk, at, score, as_guest, classes, shown, bool(fault), fault is None)
        found[learner, question].append(answer)
    return dict(found)
