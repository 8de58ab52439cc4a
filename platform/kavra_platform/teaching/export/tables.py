"""The gradebook as rows of cells. An empty cell means not attempted, which differs from 0.

A streamed response is read after the view has reset its language and time zone. So all labels are
translated before the first row, and times are converted to the class's zone explicitly.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import chain

from django.utils.translation import gettext as _

from ...classes.models import Class, Section
from ...scoring.final import FinalGrade, State
from ...scoring.gradebook import Gradebook
from ...scoring.grades import GradeItem
from ...scoring.marks import Mark, Reason
from ...scoring.rows import Row
from ...scoring.templatetags.grades import state_label

Cell = str | float | datetime | None
NAMED_STATES = (State.WAITING, State.EXCUSED)
# Canvas skips a column that has the name of one of its own totals, such as "Final Grade".
FINAL_IN_LMS = "Kavra course total"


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
        self._learner_header = [_("Student number"), _("Name"), _("Email"), _("Section")]

    def _rows(self) -> Iterator[tuple[list[Cell], Row]]:
        for row in self._gradebook.rows(self._enrolments):
            enrolment = row.enrolment
            section = self._sections.get(enrolment.section_id or 0, "")
            yield [enrolment.number, enrolment.name, enrolment.email, section], row

    def wide(self) -> Table:
        """A row for each learner, and a column for each assignment."""
        scheme, words = self._gradebook.scheme, {s: state_label(s) for s in NAMED_STATES}
        waiting = words[State.WAITING]

        def final_cells(final: FinalGrade) -> list[Cell]:
            return [waiting, waiting] if final.is_waiting else [final.percent, final.letter]

        rows = (
            [
                *learner_cells,
                *(words.get(entry.state, entry.earned) for entry in row.entries),
                waiting if row.is_waiting else row.earned,
                *(final_cells(row.final) if scheme.is_set_up else ()),
            ]
            for learner_cells, row in self._rows()
        )
        header = [
            *self._learner_header,
            *(f"{each.title} ({each.points:.12g})" for each in scheme.headings),
            f"{_('Total')} ({scheme.points:.12g})",
            *((f"{_('Final grade')} (100)", _("Letter")) if scheme.is_set_up else ()),
        ]
        return Table(header, self._enrolments.count(), rows)

    def canvas(self) -> Table:
        """The layout of Canvas's gradebook import. Its fixed headers are always English."""
        headings = self._gradebook.scheme.headings
        # Canvas reads a number in brackets at the end of a title as the id of its assignment.
        titles = [re.sub(r"\((\d+)\)$", r"[\1]", each.title) for each in headings]
        header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles, FINAL_IN_LMS]
        possible: list[Cell] = [
            "Points Possible",
            "",
            "",
            "",
            "",
            *(h.points for h in headings),
            100,
        ]
        rows: Iterator[list[Cell]] = (
            [
                *(name, "", number, email, section),
                *("EX" if entry.state is State.EXCUSED else entry.counted for entry in row.entries),
                row.final.percent,
            ]
            for (number, name, email, section), row in self._rows()
        )
        return Table(header, self._enrolments.count() + 1, chain([possible], rows))

    def moodle(self) -> Table:
        """For Moodle's CSV import, which refuses a whole file for one word in place of a grade."""
        titles = [each.title for each in self._gradebook.scheme.headings]
        rows: Iterator[list[Cell]] = (
            [number, email, name, *(entry.counted for entry in row.entries), row.final.percent]
            for (number, name, email, _section), row in self._rows()
        )
        header = ["ID number", "Email address", "Full name", *titles, FINAL_IN_LMS]
        return Table(header, self._enrolments.count(), rows)

    def long(self) -> Table:
        """A row for each learner and question."""
        untried, by_hand = _("Not attempted"), _("Set by hand")
        late, on_time, words = _("Late"), _("On time"), {s: state_label(s) for s in NAMED_STATES}
        headings = self._gradebook.scheme.headings

        def mark_cells(mark: Mark | None, item: GradeItem, *, is_excused: bool) -> list[Cell]:
            attempts = mark.attempts if mark else 0
            if is_excused or (mark and mark.is_waiting):
                state = words[State.EXCUSED if is_excused else State.WAITING]
                return [None, item.points, attempts, state, ""]
            if not mark:
                return [None, item.points, 0, untried, ""]
            state = by_hand if mark.reason is Reason.BY_HAND else late if mark.late else on_time
            return [item.earned(mark), item.points, attempts, state, mark.note]

        def rows() -> Iterator[list[Cell]]:
            for learner_cells, row in self._rows():
                for grade, heading in zip(row.grades, headings, strict=False):
                    due_at = grade.rules.due_at
                    due = due_at.astimezone(self._zone).replace(tzinfo=None) if due_at else None
                    for item, mark in grade.marks:
                        cells = mark_cells(mark, item, is_excused=grade.is_excused)
                        yield [*learner_cells, heading.title, due, item.slug, *cells]
                for entry in row.entries[len(row.grades) :]:
                    cells = [entry.earned, entry.heading.points, None, words.get(entry.state), ""]
                    yield [*learner_cells, entry.heading.title, None, "", *cells]

        header = [
            *self._learner_header,
            _("Assignment"),
            _("Due") + f" ({self._zone})",
            _("Question"),
        ]
        header += [_("Points"), _("Out of"), _("Attempts"), _("Status"), _("Reason")]
        questions = sum(map(len, self._gradebook.items.values())) + len(
            self._gradebook.scheme.columns
        )
        return Table(header, self._enrolments.count() * questions, rows())
