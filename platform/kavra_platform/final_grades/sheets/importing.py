"""Works out what importing a column's scores from a sheet would change."""

import hashlib
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ...classes.models import Column, Enrolment
from ...core.text import normalized
from ...roster.reading.headers import Cell
from ...roster.reading.person import unwrapped
from ...roster.reading.problems import Problem
from ...roster.reading.workbooks import UNCOMPUTED
from ..columns import Empty, Score, as_typed, parse_score
from .matching import ClassSheet, Matches


@dataclass
class ScoreImport:
    changes: dict[Enrolment, Score] = field(default_factory=dict)
    before: dict[Enrolment, Score] = field(default_factory=dict)
    errors: list[Problem] = field(default_factory=list)
    unchanged: int = 0

    @property
    def shown(self) -> list[tuple[Enrolment, str, str]]:
        return [
            (each, as_typed(self.before[each]), as_typed(new)) for each, new in self.changes.items()
        ]

    @property
    def digest(self) -> str:
        """Identifies the preview, so that what is imported is what was seen."""
        seen = [(each.pk, self.before[each], new) for each, new in self.changes.items()]
        return hashlib.sha256(repr(seen).encode()).hexdigest()


def _score_in(cells: list[Cell], at: int, column: Column) -> Score:
    cell = cells[at] if at < len(cells) else ""
    if isinstance(cell, str):
        return parse_score(unwrapped(cell), column)
    if cell is UNCOMPUTED:
        raise ValidationError(str(cell.reason))
    if cell.number is None:
        raise ValidationError(_("This cell holds a date or a percentage. Format it as a number."))
    return parse_score(cell.number, column)


def likeliest_scores(sheet: ClassSheet, key: int, column: Column) -> int | None:
    """Returns the sheet's column with the same name, or else its only one with numbers."""
    others = [at for at in range(sheet.width) if at != key and not sheet.header.kind(at)]
    named = [at for at in others if normalized(sheet.header.name(at)) == normalized(column.name)]
    rows = [cells for _number, _learner, cells in sheet.match(key).rows]
    numeric = [
        at
        for at in others
        if any(not isinstance(c, str) or c[:1].isdigit() for r in rows for c in r[at : at + 1])
    ]
    return found[0] if len(found := named or numeric) == 1 else None


def plan_import(sheet: ClassSheet, matches: Matches, at: int, column: Column) -> ScoreImport:
    """An empty cell changes nothing."""
    plan, seen = ScoreImport(), dict[Enrolment, tuple[int, Score]]()
    stored: dict[int, Score] = dict(column.scores.values_list("enrolment", "points"))
    width = sheet.header.width
    for number, learner, cells in matches.rows:
        try:
            if sheet.sheet.is_text and width and any(cells[width:]):
                raise ValidationError(
                    _("This row is longer than the header. Has a decimal comma split a score?")
                )
            score = _score_in(cells, at, column)
        except ValidationError as error:
            plan.errors.append(Problem(error.messages[0], number))
            continue
        first_row, first = seen.setdefault(learner, (number, score))
        old = stored.get(learner.pk, Empty.CELL)
        if first != score:
            message = _("Row %(row)s has another score for %(name)s.")
            plan.errors.append(Problem(message % {"row": first_row, "name": learner.name}, number))
        elif score in (old, Empty.CELL):
            plan.unchanged += 1
        else:
            plan.changes[learner], plan.before[learner] = score, old
    return plan
