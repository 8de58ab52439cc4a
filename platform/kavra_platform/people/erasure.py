"""Erases a person, including the data that deleting the account would leave behind."""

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
from ..classes.models import Class, ClassOverride, Enrolment, Excusal, Staff
from ..courses.models import Course
from ..grading.models import Ticket
from ..inbox.models import Announcement, Post
from ..mail.models import Mail
from ..notifications.models import Notification
from ..rubrics.models import Comment
from ..submissions.models import Override, Submission
from .links import open_rights_invitations
from .models import RightsInvitation
from .personal_data import PERSONAL_DATA, PersonalData
from .rights import refuse_if_last_admin, sessions_of

# A shorter name is too likely to be an ordinary word, and a shorter number a year or a score.
MIN_NAME_LENGTH, MIN_NUMBER_LENGTH = 4, 5


@dataclass(frozen=True)
class ErasurePreview:
    deleted: dict[PersonalData, int]
    sessions: int
    audit_entries: int
    mentions: int
    ownerless: list[Course]
    teacherless: list[Class]


def roster_entries(person: User) -> QuerySet[Enrolment]:
    """Returns the listed enrolments that have this account, or its address and no account.

    They are the class's records and may be about someone else, so the admin decides on each.
    """
    related = Q(user=person) | Q(user=None, email__iexact=person.email)
    return Enrolment.objects.filter(related, listed=True).select_related("klass")


def _identifiers(people: QuerySet[User], enrolments: QuerySet[Enrolment]) -> set[str]:
    known = chain(*people.values_list("name", "email"), *enrolments.values_list("name", "email"))
    numbers = {
        enrolment.number
        for enrolment in enrolments.all()
        if len(enrolment.number) >= MIN_NUMBER_LENGTH
    }
    return {name for name in known if len(name) >= MIN_NAME_LENGTH} | numbers


def _about(people: QuerySet[User], enrolments: QuerySet[Enrolment], kept: QuerySet[Enrolment]) -> Q:
    """Selects the audit entries about these people, except those about a kept enrolment."""
    return (Q(user__in=people) | Q(enrolment__in=enrolments)) & ~Q(enrolment__in=kept)


def _mentions(
    people: QuerySet[User], enrolments: QuerySet[Enrolment], kept: QuerySet[Enrolment]
) -> list[tuple[QuerySet[Any], dict[str, Any]]]:
    """Finds rows about others that name these people, each with its text without the names."""
    # A name that is also in a kept roster entry stays, since it refers to that entry too.
    staying = "\n".join(_identifiers(User.objects.none(), kept)).lower()
    identifying = {name for name in _identifiers(people, enrolments) if name.lower() not in staying}
    if not identifying:
        return []
    longest_first = map(re.escape, sorted(identifying, key=len, reverse=True))
    names = re.compile(rf"(?<!\w)(?:{'|'.join(longest_first)})(?!\w)", re.IGNORECASE)
    about_others: list[tuple[QuerySet[Any], str]] = [
        (Entry.objects.exclude(_about(people, enrolments, kept)), "reason"),
        (ClassOverride.objects.exclude(enrolment__in=enrolments), "reason"),
        (Excusal.objects.exclude(enrolment__in=enrolments), "reason"),
        (Override.objects.exclude(learner__in=people), "reason"),
        (Comment.objects.exclude(submission__learner__in=people), "text"),
        (Post.objects.exclude(thread__learner__in=people), "text"),
        (Announcement.objects.all(), "title"),
        (Announcement.objects.all(), "text"),
        (Notification.objects.exclude(user__in=people), "text"),
        (Mail.objects.all(), "subject"),
        (Mail.objects.all(), "body"),
    ]
    found: list[tuple[QuerySet[Any], dict[str, Any]]] = [
        (rows.model._default_manager.filter(pk=pk), {column: names.sub("…", text)})
        for rows, column in about_others
        for pk, text in rows.exclude(**{column: ""}).values_list("pk", column).iterator()
        if names.search(text)
    ]
    copies = Notification.objects.filter(kind=Notification.Kind.ANNOUNCEMENT)
    for values in copies.order_by().values_list("values", flat=True).distinct():
        if names.search(title := values["title"]):
            found.append(
                (copies.filter(values=values), {"values": {"title": names.sub("…", title)}})
            )
    return found


def _anonymize_records(
    people: QuerySet[User], enrolments: QuerySet[Enrolment], kept: QuerySet[Enrolment]
) -> None:
    """Removes these people from the records that are kept."""
    Mail.objects.filter(
        Q(to__in=people.values("email")) | Q(to__in=enrolments.values("email"))
    ).delete()
    for rows, texts in _mentions(people, enrolments, kept):
        rows.update(**texts)
    Entry.objects.filter(by__in=people).update(by_erased=True)
    # A reason may identify the person, or mention their health.
    Entry.objects.filter(_about(people, enrolments, kept)).update(about_erased=True, reason="")


def _delete_invitations_for(person: User) -> None:
    invitations = RightsInvitation.objects.filter(email=person.email)
    if not is_proven(person):
        # An open invitation may be meant for the address's real owner.
        invitations = invitations.exclude(pk__in=open_rights_invitations())
    invitations.delete()


def _deleted(person: User) -> dict[PersonalData, int]:
    """Counts the rows that are always deleted, which excludes those of listed enrolments."""
    found = {}
    for kind in (kind for kind in PERSONAL_DATA if kind.model is not Entry):
        rows = kind.of(person)
        if kind.model is Enrolment or kind.paths.endswith("enrolment__user"):
            rows = rows.filter(**{kind.paths.removesuffix("user") + "listed": False})
        if count := rows.count():
            found[kind] = count
    return found


def preview(person: User) -> ErasurePreview:
    """Describes what erasing would do if the admin selects no roster entry."""
    account, unlisted = User.objects.filter(pk=person.pk), person.enrolments.filter(listed=False)
    others = User.objects.exclude(pk=person.pk)
    teaching = Staff.objects.filter(role=Staff.Role.TEACHER)
    taught = Class.objects.filter(staff__in=teaching.filter(user=person))
    involved = Q(by=person) | _about(account, unlisted, roster_entries(person))
    return ErasurePreview(
        deleted=_deleted(person),
        sessions=len(sessions_of(person)),
        audit_entries=Entry.objects.filter(involved).count(),
        mentions=len(_mentions(account, unlisted, roster_entries(person))),
        ownerless=list(person.owned_courses.exclude(owners__in=others)),
        teacherless=list(taught.exclude(staff__in=teaching.exclude(user=person))),
    )


@transaction.atomic
def erase(person: User, by: User, *, entries: Iterable[Enrolment] = ()) -> None:
    """Erases the account and its data. Of its roster entries, only `entries` go. Raises Refused."""
    refuse_if_last_admin(person)
    # First take the weaker lock. It stops new answers, while the full lock could deadlock with a
    # worker that is storing a result.
    User.objects.select_for_update(no_key=True).filter(pk=person.pk).exists()
    theirs = Submission.objects.filter(learner=person)
    Ticket.objects.filter(kind="submission", subject__in=theirs.values("pk")).delete()
    # The full lock stops new rows from referring to the account. A second click finds none.
    if not User.objects.select_for_update().filter(pk=person.pk).exists():
        return
    record(by, Action.ACCOUNT_ERASED, about=person)
    listed, ticked = roster_entries(person), Q(pk__in=[entry.pk for entry in entries])
    enrolments = listed.filter(ticked) | person.enrolments.filter(listed=False)
    kept = listed.exclude(ticked)
    _anonymize_records(User.objects.filter(pk=person.pk), enrolments, kept)
    _delete_invitations_for(person)
    for enrolment in kept.filter(user=person):
        record(by, Action.ACCOUNT_DETACHED, about=enrolment)
    kept.update(user=None, made_account=False)

    # A regrade belongs to the course, so it continues.
    Ticket.objects.filter(kind="regrade", owner=person).update(owner=None)
    Session.objects.filter(pk__in=sessions_of(person)).delete()
    theirs.only("pk").delete()
    enrolments.delete()
    person.delete()


@transaction.atomic
def erase_listed(enrolment: Enrolment, by: User) -> None:
    """Erases a roster entry that has no account. Does nothing if an account has just claimed it."""
    enrolments = Enrolment.objects.filter(pk=enrolment.pk, user=None)
    if enrolments.select_for_update().exists():
        record(by, Action.ENROLMENT_ERASED, about=enrolment)
        _anonymize_records(User.objects.none(), enrolments, Enrolment.objects.none())
        enrolments.delete()
