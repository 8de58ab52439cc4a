"""The answers that count for one question of an assignment, in the order of marking."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.utils import timezone
from django.utils.crypto import salted_hmac

from ..accounts.models import User
from ..classes.models import Assignment, Enrolment
from ..courses.models import Question
from ..rubrics.models import Claim
from ..scoring.gradebook import Gradebook
from ..scoring.grades import GradeItem
from ..scoring.marks import Mark
from ..submissions.models import Result

CLAIM_LASTS = timedelta(minutes=10)


@dataclass(frozen=True)
class Group:
    """Programs with the same named mistake, or else the same behaviour."""

    mistake: str
    behaviour: str
    verdict: str


@dataclass(frozen=True)
class CountedAnswer:
    enrolment: Enrolment
    submission: int
    item: GradeItem
    mark: Mark
    group: Group | None

    @property
    def earned(self) -> float | None:
        return self.item.earned(self.mark)


def _groups(submissions: list[int]) -> dict[int, Group]:
    results = Result.objects.filter(pk__in=submissions)
    return {
        pk: Group(mistake, "", "")
        if mistake
        else Group("", "" if score == 1 else behaviour, verdict)
        for pk, mistake, behaviour, verdict, score in results.values_list(
            "pk", "mistake", "behaviour", "verdict", "score"
        )
    }


class QuestionAnswers:
    """Excused learners, and those whose score was set by hand, have nothing to mark."""

    def __init__(self, assignment: Assignment, question: Question) -> None:
        self.assignment, self.question = assignment, question
        book = Gradebook(assignment.klass, only=[assignment.pk])
        found = [
            (row.enrolment, mark.answer.id, item, mark)
            for row in book.rows(book.learners())
            for grade in row.grades
            for item, mark in grade.marks
            if item.pk == question.pk and mark and mark.answer and not grade.is_excused
        ]
        is_program = question.version.spec.needs_sandbox
        groups = _groups([submission for _, submission, *_ in found]) if is_program else {}
        self.all = [CountedAnswer(*each, groups.get(each[1])) for each in found if each[0].user_id]
        if assignment.hide_names:
            # In roster order, a position would be as good as a name.
            self.all.sort(key=self._shuffled)
        rank = {group: at for at, (group, _size) in enumerate(self.groups)}
        self.all.sort(key=lambda each: rank[each.group] if each.group else 0)

    def _shuffled(self, answer: CountedAnswer) -> bytes:
        whose = f"{self.assignment.pk} {self.question.pk} {answer.enrolment.pk}"
        return salted_hmac("marking order", whose).digest()

    @cached_property
    def groups(self) -> list[tuple[Group, int]]:
        """Each with its size, the largest first."""
        return Counter(each.group for each in self.all if each.group).most_common()

    @property
    def waiting(self) -> list[CountedAnswer]:
        return [each for each in self.all if each.mark.is_waiting]

    def of_learner(self, user: int) -> CountedAnswer | None:
        return next((each for each in self.all if each.enrolment.user_id == user), None)

    def alike(self, answer: CountedAnswer) -> list[CountedAnswer]:
        return [each for each in self.all if answer.group and each.group == answer.group]

    def neighbour(self, answer: CountedAnswer, step: int) -> CountedAnswer | None:
        at = self.all.index(answer) + step
        return self.all[at] if 0 <= at < len(self.all) else None

    def next_waiting(
        self, marker: User, after: CountedAnswer | None = None
    ) -> CountedAnswer | None:
        """Skips the answers that someone else has open. At a start, it takes one if it must."""
        at = self.all.index(after) if after else -1
        waiting = [
            each for each in self.all[at + 1 :] + self.all[: max(at, 0)] if each.mark.is_waiting
        ]
        recent = Claim.objects.filter(at__gt=timezone.now() - CLAIM_LASTS).exclude(marker=marker)
        claimed = set(recent.values_list("submission", flat=True))
        free = next((each for each in waiting if each.submission not in claimed), None)
        return free or (waiting[0] if waiting and not after else None)
