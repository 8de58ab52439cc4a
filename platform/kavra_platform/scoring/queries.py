"""The queries that scoring needs.

They are plain SQL because every answer in a class runs them, and building them with the ORM took
longer than the rest of the request.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from django.db import connection

from ..classes.models import Assignment, Class, Enrolment, Extension
from ..courses.models import Course
from .grades import GradeItem
from .marks import Answer, ManualScore, RubricScore

Key = tuple[int, int]
"""A learner's id and a question's id."""
MarkKey = tuple[int, int | None, int]
"""The ids of an assignment, a learner and a question."""
Ids = Collection[int]
IN_ORDER = itemgetter(Answer._fields.index("received_at"), Answer._fields.index("id"))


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
        SELECT kept.assignment_id, q.voided, q.id, q.slug, kept.points, kept.position, kept.batch,
            kept.rubric_share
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


def rubric_scores(assignments: Ids, learners: Ids | None = None) -> dict[MarkKey, RubricScore]:
    whose = "" if learners is None else f"AND {_sql_in('m.learner_id', learners)}"
    statement = f"""
        SELECT r.assignment_id, m.learner_id, r.question_id, m.submission_id, m.score
        FROM rubrics_rubricmark m JOIN rubrics_rubric r ON r.id = m.rubric_id
        WHERE {_sql_in("r.assignment_id", assignments)} {whose}
    """
    rows = _rows(statement) if assignments else []
    return {(row[0], row[1], row[2]): RubricScore(*row[3:]) for row in rows}


@lru_cache(maxsize=1024)
def _classes_in(stored: str | None) -> tuple[int, ...] | None:
    return None if stored is None else tuple(json.loads(stored))


def graded_answers(
    enrolments: Ids, questions: Ids | None = None, *, in_order: bool = True
) -> Iterator[tuple[int, dict[int, list[Answer]]]]:
    """Yields each enrolment's id with its answers by question, in one query."""
    narrowed = "" if questions is None else f"AND {_sql_in('r.question_id', questions)}"
    # Parsing the times here is far quicker than Django's converters.
    as_text = " || 'Z'" if connection.vendor == "sqlite" else "::text"
    statement = f"""
        SELECT e.id, r.question_id, r.submission_id, r.received_at{as_text}, r.score,
            r.attempt_in, r.key_shown, r.after_fault, r.verdict = 'pending'
        FROM classes_enrolment e
        LEFT JOIN submissions_result r ON r.learner_id = e.user_id AND NOT r.as_guest {narrowed}
        WHERE {_sql_in("e.id", enrolments)} ORDER BY {"e.number, e.name, " * in_order}e.id
    """
    with connection.chunked_cursor() as cursor:
        cursor.execute(statement)
        rows = chain.from_iterable(iter(lambda: cursor.fetchmany(2000), []))
        for enrolment, theirs in groupby(rows, itemgetter(0)):
            found: defaultdict[int, list[Answer]] = defaultdict(list)
            for _, question, pk, at, score, classes, shown, fault, pending in theirs:
                if pk:
                    at = datetime.fromisoformat(at)
                    classes = classes and _classes_in(classes)
                    values = (pk, at, score, False, classes, shown, fault, False, pending)
                    # Half the cost of Answer(...), which adds up over a term's answers.
                    found[question].append(tuple.__new__(Answer, values))
            for answers in found.values():
                if len(answers) > 1:
                    answers.sort(key=IN_ORDER)
            yield enrolment, found


def answers_of(*groups: tuple[Ids, Ids]) -> dict[Key, list[Answer]]:
    """Returns the answers in order, by learner and question, with those still being graded.

    Each group is a pair of learner ids and question ids.
    """
    whose = (f"{_sql_in('s.learner_id', a)} AND {_sql_in('s.question_id', b)}" for a, b in groups)
    statement = f"""
        SELECT s.learner_id, s.question_id, s.id, s.received_at, r.score, s.as_guest, s.attempt_in,
            s.key_shown, r.after_fault, r.verdict = 'pending'
        FROM submissions_submission s LEFT JOIN submissions_result r ON r.submission_id = s.id
        WHERE s.mode = 'submit' AND ({" OR ".join(whose)}) ORDER BY s.received_at, s.id
    """
    found: defaultdict[Key, list[Answer]] = defaultdict(list)
    for learner, question, pk, at, score, as_guest, attempt_in, *flags in _rows(statement):
        classes, (shown, fault, pending) = _classes_in(attempt_in), map(bool, flags)
        # SQLite's times are in UTC, but do not say so.
        at = at if at.tzinfo else at.replace(tzinfo=UTC)
        is_waiting = flags[-1] is None
        answer = Answer(pk, at, score, as_guest, classes, shown, fault, is_waiting, pending)
        found[learner, question].append(answer)
    return dict(found)
