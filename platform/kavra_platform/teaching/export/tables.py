"""The gradebook as rows of cells. An empty cell means not attempted, which differs from 0.

A streamed response is read after the view has reset its language and time zone. So all labels are
translated before the first row, and times are converted to the class's zone explicitly.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from ...classes.models import Class, Section
from ...scoring.gradebook import Gradebook, Row, distinct_titles
from ...scoring.grades import GradeItem
from ...scoring.marks import Mark, Reason

Cell = str | float | datetime | None


@dataclass(frozen=True)
class Table:
    header: list[str]
    length: int
    rows: Iterator[list[Cell]]


class Export:
    """Builds tables of the learners in a class's gradebook, or in one section of it."""

    def __init__(self, klass: Class, section: Section | None = None) -> None:
        self._zone, self._gradebook = klass.zone, Gradebook(klass)
        enrolments = klass.enrolments.filter(dropped=False)
        self._enrolments = enrolments.filter(section=section) if section else enrolments
        self._sections = dict(klass.sections.values_list("pk", "name"))
        self._titles = distinct_titles(
            (a.lesson for a in self._gradebook.items), taken=[_("Total")]
        )
        self._learner_header = [_("Student number"), _("Name"), _("Email"), _("Section")]

    def _rows(self) -> Iterator[tuple[list[Cell], Row]]:
        for row in self._gradebook.rows(self._enrolments):
            enrolment = row.enrolment
            section = self._sections.get(enrolment.section_id or 0, "")
            yield [enrolment.number, enrolment.name, enrolment.email, section], row

    def wide(self) -> Table:
        """A row for each learner, and a column for each assignment."""
        book = self._gradebook
        columns = [(self._titles[each.lesson_id], book.points_of(each)) for each in book.items]
        columns.append((_("Total"), book.points))
        rows = (
            [*learner_cells, *(grade.earned for grade in row.grades), row.earned]
            for learner_cells, row in self._rows()
        )
        header = [
            *self._learner_header,
            *(f"{title} ({max_points:.12g})" for title, max_points in columns),
        ]
        return Table(header, self._enrolments.count(), rows)

    def long(self) -> Table:
        """A row for each learner and question."""
        untried, by_hand = _("Not attempted"), _("Set by hand")
        late, on_time = _("Late"), _("On time")

        def mark_cells(mark: Mark | None, item: GradeItem) -> list[Cell]:
            if not mark:
                return [None, item.points, 0, untried, ""]
            state = by_hand if mark.reason is Reason.BY_HAND else late if mark.late else on_time
            return [item.earned(mark), item.points, mark.attempts, state, mark.note]

        def rows() -> Iterator[list[Cell]]:
            for learner_cells, row in self._rows():
                for grade in row.grades:
                    due_at = grade.rules.due_at
                    due = due_at.astimezone(self._zone).replace(tzinfo=None) if due_at else None
                    title = self._titles[grade.rules.assignment.lesson_id]
                    for item, mark in grade.marks:
                        yield [*learner_cells, title, due, item.slug, *mark_cells(mark, item)]

        header = [
            *self._learner_header,
            _("Assignment"),
            _("Due") + f" ({self._zone})",
            _("Question"),
        ]
        header += [_("Points"), _("Out of"), _("Attempts"), _("Status"), _("Reason")]
        questions = sum(map(len, self._gradebook.items.values()))
        return Table(header, self._enrolments.count() * questions, rows())
