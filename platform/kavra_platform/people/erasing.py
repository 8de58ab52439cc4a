"""Erases a person. Most of theirs goes with the account; this sees to what would not."""

import re
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop

from ..accounts.models import User
from ..audit.log import record
from ..audit.models import Entry
from ..classes.models import Class, ClassOverride, Enrolment, Staff
from ..courses.models import Course
from ..grading.models import Ticket
from ..submissions.models import Override, Submission
from .holdings import Holding, counts
from .rights import keep_an_admin, sessions_of

# A shorter name is too likely to be an ordinary word, and a shorter number a year or a score.
SHORTEST_NAME, SHORTEST_NUMBER = 4, 5


@dataclass(frozen=True)
class Preview:
    deleted: dict[Holding, int]
    sessions: int
    audit_entries: int
    mentions: int
    unclaimed: list[Enrolment]
    ownerless: list[Course]
    teacherless: list[Class]


def _unclaimed(person: User) -> QuerySet[Enrolment]:
    """Places with their address. Nothing proves that it is their address, so the admin decides."""
    return Enrolment.objects.filter(user=None, email__iexact=person.email).select_related("klass")


def _mentions(people: QuerySet[User], places: QuerySet[Enrolment]) -> list[Any]:
    """Reasons that staff wrote about others and that name one of these, as they will read."""
    known = chain(*people.values_list("name", "email"), *places.values_list("name", "email"))
    telling = {name for name in known if len(name) >= SHORTEST_NAME}
    telling |= {place.number for place in places.all() if len(place.number) >= SHORTEST_NUMBER}
    if not telling:
        return []
    longest_first = map(re.escape, sorted(telling, key=len, reverse=True))
    names = re.compile(rf"(?<!\w)(?:{'|'.join(longest_first)})(?!\w)", re.IGNORECASE)
    about_others: list[QuerySet[Any]] = [
        Entry.objects.exclude(user__in=people).exclude(enrolment__in=places),
        ClassOverride.objects.exclude(enrolment__in=places),
        Override.objects.exclude(learner__in=people),
    ]
    found = []
    for rows in about_others:
        for row in rows.exclude(reason="").only("reason").iterator():
            row.reason, times = names.subn("…", row.reason)
            found += [row] if times else []
    return found


def _forget(people: QuerySet[User], places: QuerySet[Enrolment]) -> None:
    """Takes them out of the records that stay."""
    for row in _mentions(people, places):
        row.save(update_fields=["reason"])
    Entry.objects.filter(by__in=people).update(by_erased=True)
    # A reason may tell who it was, or what ailed them.
    about = Entry.objects.filter(Q(user__in=people) | Q(enrolment__in=places))
    about.update(about_erased=True, reason="")


def preview(person: User) -> Preview:
    others = User.objects.exclude(pk=person.pk)
    teaching = Staff.objects.filter(role=Staff.Role.TEACHER)
    taught = Class.objects.filter(staff__in=teaching.filter(user=person))
    involved = Q(by=person) | Q(user=person) | Q(enrolment__user=person)
    return Preview(
        deleted={kind: count for kind, count in counts(person).items() if kind.model is not Entry},
        sessions=len(sessions_of(person)),
        audit_entries=Entry.objects.filter(involved).count(),
        mentions=len(_mentions(User.objects.filter(pk=person.pk), person.enrolments.all())),
        unclaimed=list(_unclaimed(person)),
        ownerless=list(person.owned_courses.exclude(owners__in=others)),
        teacherless=list(taught.exclude(staff__in=teaching.exclude(user=person))),
    )


@transaction.atomic
def erase(person: User, by: User, *, unclaimed_too: bool = False) -> None:
    """Raises Refused."""
    keep_an_admin(person)
    # First stops new answers and waits for results, which would deadlock with the full lock.
    User.objects.select_for_update(no_key=True).filter(pk=person.pk).exists()
    theirs = Submission.objects.filter(learner=person)
    Ticket.objects.filter(kind="submission", subject__in=theirs.values("pk")).delete()
    # With this lock nothing new can come to point at them, and a second click finds nobody.
    if not User.objects.select_for_update().filter(pk=person.pk).exists():
        return
    record(by, gettext_noop("Erased the account and its data"), about=person)
    places = person.enrolments.all()
    if unclaimed_too:
        places |= _unclaimed(person)
    _forget(User.objects.filter(pk=person.pk), places)

    # A regrade is the course's, and goes on.
    Ticket.objects.filter(kind="regrade", owner=person).update(owner=None)
    Session.objects.filter(pk__in=sessions_of(person)).delete()
    theirs.only("pk").delete()
    places.delete()
    person.delete()


@transaction.atomic
def erase_listed(place: Enrolment, by: User) -> None:
    """For someone whom only a roster knows. Does nothing if they have just made an account."""
    places = Enrolment.objects.filter(pk=place.pk, user=None)
    if places.select_for_update().exists():
        record(by, gettext_noop("Erased a place on the roster"), about=place)
        _forget(User.objects.none(), places)
        places.delete()
