"""The filter of a dashboard (learners, questions and period), and runs SQL within it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.models import F, QuerySet
from django.utils import timezone
from numpy.typing import DTypeLike, NDArray

from ..classes.models import Class, Enrolment, Section
from ..courses.models import Lesson, Question
from .database import large_memory_cursor, results_table

CHUNK_SIZE = 500


@dataclass(frozen=True)
class Scope:
    """A class, narrowed to a section, a period that includes both its days, or one enrolment."""

    klass: Class
    section: Section | None = None
    first_day: date | None = None
    last_day: date | None = None
    enrolment: Enrolment | None = None

    def midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.klass.zone)

    @property
    def start(self) -> datetime:
        return self.midnight(self.first_day or date(1970, 1, 2))

    @property
    def end(self) -> datetime:
        """The first moment after the period."""
        return self.midnight((self.last_day or date(9000, 1, 1)) + timedelta(1))

    @property
    def now(self) -> datetime:
        return min(self.end, timezone.now())

    @property
    def enrolments(self) -> QuerySet[Enrolment]:
        enrolments = self.klass.enrolments.filter(dropped=False)
        enrolments = enrolments.filter(section=self.section) if self.section else enrolments
        return enrolments.filter(pk=self.enrolment.pk) if self.enrolment else enrolments

    @cached_property
    def lessons(self) -> dict[int, Lesson]:
        """The lessons that have a counted question, in the course's order."""
        wanted = {question.lesson_id for question in self.questions.values()}
        lessons = Lesson.objects.filter(pk__in=wanted).only("slug", "title")
        return {lesson.pk: lesson for lesson in lessons}

    @cached_property
    def questions(self) -> dict[int, Question]:
        """The questions that count, in the course's order, each annotated with `lesson_title`."""
        counted = Question.objects.filter(
            course=self.klass.course_id, archived=False, voided=False, draft=False
        ).annotate(lesson_title=F("lesson__title"))
        # A written answer is never right or wrong by itself. The marking pages count those.
        counted = counted.exclude(current__rubric_share=1)
        return {each.pk: each for each in counted.order_by("lesson__position", "position")}

    def rows(
        self, statement: str, questions: Iterable[int] | None = None, **values: datetime
    ) -> list[tuple[Any, ...]]:
        """Runs SQL in which `{attempts}` is the FROM and WHERE of all attempts up to the period's
        end.

        `r` is the alias of a result, and `{results}` is that table alone. Each statement applies
        `%(start)s` itself, since earlier attempts may decide which one was the first.
        """
        with self._executed(statement, questions, values) as cursor:
            return list(cursor.fetchall())

    def table(
        self, statement: str, columns: DTypeLike, questions: Iterable[int] | None = None
    ) -> NDArray[Any]:
        """Like `rows`, but returns a numpy array, which is much cheaper than very many tuples."""
        with self._executed(statement, questions, {}) as cursor:
            batches = iter(lambda: cursor.fetchmany(CHUNK_SIZE), [])
            return np.fromiter(chain.from_iterable(batches), columns)

    @contextmanager
    def _executed(
        self, statement: str, questions: Iterable[int] | None, values: dict[str, datetime]
    ) -> Iterator[CursorWrapper]:
        learners, fixed = self.enrolments.order_by().values("user").query.sql_with_params()
        # `+ 0` disables the index on the question. For a whole course, a scan by learner is faster.
        column = "r.question_id + 0" if questions is None else "r.question_id"
        numbers = self.questions if questions is None else questions
        attempts = f"""
            FROM {results_table()} WHERE r.learner_id IN ({learners % tuple(map(int, fixed))})
            AND {column} IN ({", ".join(f"{number:d}" for number in numbers) or "NULL"})
            AND r.score IS NOT NULL AND r.received_at < %(end)s
        """
        statement = statement.format(attempts=attempts, results=results_table())
        times = {"start": self.start, "end": self.end} | values
        adapt = connection.ops.adapt_datetimefield_value
        with large_memory_cursor() as cursor:
            cursor.execute(statement, {name: adapt(value) for name, value in times.items()})
            yield cursor
