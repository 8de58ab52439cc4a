"""The gradebook as rows of cells. An empty cell is nothing attempted, which is not 0.

A streamed body is read after the view's language and time zone have ended. So all words are
translated before the first row, and every time is converted to the class's zone by name.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from ...classes.models import Class, Section
from ...scoring.gradebook import Gradebook, Row, distinct_titles
from ...scoring.grades import Item
from ...scoring.marks import Mark, Reason

Cell = str | float | datetime | None


@dataclass(frozen=True)
class Table:
    header: list[str]
    length: int
    rows: Iterator[list[Cell]]


class Export:
    """Of the learners whom the gradebook shows."""

    def __init__(self, klass: Class, section: Section | None = None) -> None:
        self._zone, self._book = klass.zone, Gradebook(klass)
        places = klass.enrolments.filter(dropped=False)
        self._places = places.filter(section=section) if section else places
        self._sections = dict(klass.sections.values_list("pk", "name"))
        self._titles = distinct_titles((a.lesson for a in self._book.items), taken=[_("Total")])
        self._about = [_("Student number"), _("Name"), _("Email"), _("Section")]

    def _rows(self) -> Iterator[tuple[list[Cell], Row]]:
        for row in self._book.rows(self._places):
            place = row.enrolment
            section = self._sections.get(place.section_id or 0, "")
            yield [place.number, place.name, place.email, section], row

    def wide(self) -> Table:
        """A row for each learner, and a column for each assignment."""
        book = self._book
        columns = [(self._titles[each.lesson_id], book.points_of(each)) for each in book.items]
        columns.append((_("Total"), book.points))
        rows = (
            [*about, *(grade.earned for grade in row.grades), row.earned]
            for about, row in self._rows()
        )
        header = [*self._about, *(f"{title} ({most:.12g})" for title, most in columns)]
        return Table(header, self._places.count(), rows)

    def long(self) -> Table:
        """A row for each learner and question."""
        untried, by_hand = _("Not attempted"), _("Set by hand")
        late, on_time = _("Late"), _("On time")

        def marked(mark: Mark | None, item: Item) -> list[Cell]:
            if not mark:
                return [None, item.points, 0, untried, ""]
            state = by_hand if mark.reason is Reason.BY_HAND else late if mark.late else on_time
            return [item.earned(mark), item.points, mark.attempts, state, mark.note]

        def rows() -> Iterator[list[Cell]]:
            for about, row in self._rows():
                for grade in row.grades:
                    due_at = grade.rules.due_at
                    due = due_at.astimezone(self._zone).replace(tzinfo=None) if due_at else None
                    title = self._titles[grade.rules.assignment.lesson_id]
                    for item, mark in grade.marks:
                        yield [*about, title, due, item.slug, *marked(mark, item)]

        header = [*self._about, _("Assignment"), _("Due") + f" ({self._zone})", _("Question")]
        header += [_("Points"), _("Out of"), _("Attempts"), _("Status"), _("Reason")]
        questions = sum(map(len, self._book.items.values()))
        return Table(header, self._places.count() * questions, rows())
