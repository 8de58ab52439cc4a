"""Erases a person. Most of theirs goes with the account; this sees to what would not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet

from ..accounts.models import User
from ..accounts.verification import is_proven
from ..audit.actions import Action
from ..audit.log import record
from ..audit.models import Entry
from ..classes.models import Class, ClassOverride, Enrolment, Staff
from ..courses.models import Course
from ..grading.models import Ticket
from ..submissions.models import Override, Submission
from .links import open_rights_invitations
from .models import RightsInvitation
from .personal_data import HOLDINGS, Holding
from .rights import keep_an_admin, sessions_of

# A shorter name is too likely to be an ordinary word, and a shorter number a year or a score.
SHORTEST_NAME, SHORTEST_NUMBER = 4, 5


@dataclass(frozen=True)
class Preview:
    deleted: dict[Holding, int]
    sessions: int
    audit_entries: int
    mentions: int
    ownerless: list[Course]
    teacherless: list[Class]


def roster_entries(person: User) -> QuerySet[Enrolment]:
    """Listed places that the account holds, or that have its address and no account. They are the
    class's record, and may be about someone else, so the admin decides about each."""
    related = Q(user=person) | Q(user=None, email__iexact=person.email)
    return Enrolment.objects.filter(related, listed=True).select_related("klass")


def _identifiers(people: QuerySet[User], places: QuerySet[Enrolment]) -> set[str]:
    known = chain(*people.values_list("name", "email"), *places.values_list("name", "email"))
    numbers = {place.number for place in places.all() if len(place.number) >= SHORTEST_NUMBER}
    return {name for name in known if len(name) >= SHORTEST_NAME} | numbers


def _about(people: QuerySet[User], places: QuerySet[Enrolment], kept: QuerySet[Enrolment]) -> Q:
    """Selects the audit entries about them. One about a place that stays is about that place."""
    return (Q(user__in=people) | Q(enrolment__in=places)) & ~Q(enrolment__in=kept)


def _mentions(
    people: QuerySet[User], places: QuerySet[Enrolment], kept: QuerySet[Enrolment]
) -> list[Any]:
    """Reasons that staff wrote about others and that name one of these, as they will read."""
    # What is part of a roster entry that stays also names the person on that list.
    staying = "\n".join(_identifiers(User.objects.none(), kept)).lower()
    telling = {name for name in _identifiers(people, places) if name.lower() not in staying}
    if not telling:
        return []
    longest_first = map(re.escape, sorted(telling, key=len, reverse=True))
    names = re.compile(rf"(?<!\w)(?:{'|'.join(longest_first)})(?!\w)", re.IGNORECASE)
    about_others: list[QuerySet[Any]] = [
        Entry.objects.exclude(_about(people, places, kept)),
        ClassOverride.objects.exclude(enrolment__in=places),
        Override.objects.exclude(learner__in=people),
    ]
    found = []
    for rows in about_others:
        for row in rows.exclude(reason="").only("reason").iterator():
            row.reason, times = names.subn("…", row.reason)
            found += [row] if times else []
    return found


def _forget(people: QuerySet[User], places: QuerySet[Enrolment], kept: QuerySet[Enrolment]) -> None:
    """Takes them out of the records that stay."""
    for row in _mentions(people, places, kept):
        row.save(update_fields=["reason"])
    Entry.objects.filter(by__in=people).update(by_erased=True)
    # A reason may tell who it was, or what ailed them.
    Entry.objects.filter(_about(people, places, kept)).update(about_erased=True, reason="")


def _delete_invitations_for(person: User) -> None:
    invitations = RightsInvitation.objects.filter(email=person.email)
    if not is_proven(person):
        # An open one may be on its way to the address's real owner.
        invitations = invitations.exclude(pk__in=open_rights_invitations())
    invitations.delete()


def _deleted(person: User) -> dict[Holding, int]:
    """Counts what goes whatever the admin ticks, which leaves out what a listed place holds."""
    found = {}
    for kind in (kind for kind in HOLDINGS if kind.model is not Entry):
        rows = kind.of(person)
        if kind.model is Enrolment or kind.paths.endswith("enrolment__user"):
            rows = rows.filter(**{kind.paths.removesuffix("user") + "listed": False})
        if count := rows.count():
            found[kind] = count
    return found


def preview(person: User) -> Preview:
    """As it will be if no roster entry is ticked."""
    account, unlisted = User.objects.filter(pk=person.pk), person.enrolments.filter(listed=False)
    others = User.objects.exclude(pk=person.pk)
    teaching = Staff.objects.filter(role=Staff.Role.TEACHER)
    taught = Class.objects.filter(staff__in=teaching.filter(user=person))
    involved = Q(by=person) | _about(account, unlisted, roster_entries(person))
    return Preview(
        deleted=_deleted(person),
        sessions=len(sessions_of(person)),
        audit_entries=Entry.objects.filter(involved).count(),
        mentions=len(_mentions(account, unlisted, roster_entries(person))),
        ownerless=list(person.owned_courses.exclude(owners__in=others)),
        teacherless=list(taught.exclude(staff__in=teaching.exclude(user=person))),
    )


@transaction.atomic
def erase(person: User, by: User, *, entries: Iterable[Enrolment] = ()) -> None:
    """Of their `roster_entries`, only `entries` are deleted. Raises Refused."""
    keep_an_admin(person)
    # First stops new answers and waits for results, which would deadlock with the full lock.
    User.objects.select_for_update(no_key=True).filter(pk=person.pk).exists()
    theirs = Submission.objects.filter(learner=person)
    Ticket.objects.filter(kind="submission", subject__in=theirs.values("pk")).delete()
    # With this lock nothing new can come to point at them, and a second click finds nobody.
    if not User.objects.select_for_update().filter(pk=person.pk).exists():
        return
    record(by, Action.ACCOUNT_ERASED, about=person)
    listed, ticked = roster_entries(person), Q(pk__in=[entry.pk for entry in entries])
    places = listed.filter(ticked) | person.enrolments.filter(listed=False)
    kept = listed.exclude(ticked)
    _forget(User.objects.filter(pk=person.pk), places, kept)
    _delete_invitations_for(person)
    for place in kept.filter(user=person):
        record(by, Action.ACCOUNT_DETACHED, about=place)
    kept.update(user=None, made_account=False)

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
        record(by, Action.ENROLMENT_ERASED, about=place)
        _forget(User.objects.none(), places, Enrolment.objects.none())
        places.delete()
