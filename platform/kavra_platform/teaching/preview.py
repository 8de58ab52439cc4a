"""What a teacher sees of a change before they confirm it."""

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

from ..classes.models import Assignment, Class, Enrolment
from ..courses.models import Lesson, Question
from ..scoring.changes import Changes
from .exposure import SharedLesson


class PointsChange(NamedTuple):
    """A question's points before and after. None means that it is not in the assignment."""

    question: Question
    before: float | None
    after: float | None


@dataclass
class Preview:
    """The side effects of a change, which the teacher must confirm."""

    to_make_private: list[Lesson] = field(default_factory=list)
    to_release: list[Lesson] = field(default_factory=list)
    questions: list[PointsChange] = field(default_factory=list)
    changes: list[Changes] = field(default_factory=list)
    dates: list[Assignment] = field(default_factory=list)
    """Assignments that were scheduled together, with their new dates."""
    notes: list[str] = field(default_factory=list)
    hides_names: bool = False
    saw_answers: list[Enrolment] = field(default_factory=list)
    """The learners who get more time although they could already see the answers."""
    shared: list[SharedLesson] = field(default_factory=list)
    losing_access: list[Class] = field(default_factory=list)

    @property
    def needs_confirmation(self) -> bool:
        losses = any(each.losses for each in self.changes)
        access = self.to_make_private or self.to_release or self.saw_answers or self.shared
        return bool(access or self.questions or losses or self.dates or self.notes)

    @property
    def digest(self) -> str:
        """Identifies this preview, so that a confirmation lapses if the side effects change."""
        moved = [change for each in self.changes for change in (*each.gains, *each.losses)]
        grades = [(each.enrolment.pk, each.before, each.after) for each in moved]
        seen = (
            self.to_make_private,
            self.to_release,
            self.questions,
            self.saw_answers,
            self.shared,
            grades,
            [(each.lesson_id, str(each.opens_at), str(each.due_at)) for each in self.dates],
            self.notes,
        )
        return hashlib.sha256(repr(seen).encode()).hexdigest()
