"""Sets an account's rights and roles. Repeating a call changes nothing.

The caller must have verified whose account it is: see invitations.py.
"""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class, Staff
from ..core.exceptions import Refused
from ..courses.models import Course
from ..roster.models import Reset
from .links import revoke_lapsed_links

# The audit log's actions for switching each field off and on.
ACTIONS = {
    "is_author": (
        Action.AUTHOR_REVOKED,
        Action.AUTHOR_GRANTED,
    ),
    "is_teacher": (
        Action.TEACHER_REVOKED,
        Action.TEACHER_GRANTED,
    ),
    "is_superuser": (
        Action.ADMIN_REVOKED,
        Action.ADMIN_GRANTED,
    ),
    "is_active": (Action.ACCOUNT_DEACTIVATED, Action.ACCOUNT_REACTIVATED),
}
ROLE_ACTIONS: dict[str | None, Action] = {
    Staff.Role.TEACHER: Action.TEACHER_ADDED,
    Staff.Role.ASSISTANT: Action.ASSISTANT_ADDED,
    None: Action.STAFF_REMOVED,
}


def sessions_of(person: User) -> list[str]:
    """Finds the person's sessions by decoding them all.

    An unfinished sign-in has only their address.
    """
    found = []
    for session in Session.objects.iterator():
        data = session.get_decoded()
        user = data.get(SESSION_KEY)
        if user == str(person.pk) or (not user and repr(person.email) in repr(data).lower()):
            found.append(session.pk)
    return found


def refuse_if_last_admin(leaving: User) -> None:
    """Raises Refused for the last admin.

    Its lock stops two admins from removing each other at once.
    """
    admins = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if [admin.pk for admin in admins.select_for_update()] == [leaving.pk]:
        raise Refused(_("This is the site's last admin. Make someone else an admin first."))


@transaction.atomic
def set_rights(person: User, by: User, **flags: bool) -> None:
    """Sets the fields in `flags`, which are keys of ACTIONS. Raises Refused."""
    if False in (flags.get("is_superuser"), flags.get("is_active")):
        refuse_if_last_admin(person)
    account = User.objects.filter(pk=person.pk)
    for field, value in flags.items():
        along = {"is_staff": value} if field == "is_superuser" else {}
        if account.exclude(**{field: value}).update(**{field: value}, **along):
            record(by, ACTIONS[field][value], about=person)
    if flags.get("is_active") is False:
        # Otherwise these would work again when the account is reactivated.
        Session.objects.filter(pk__in=sessions_of(person)).delete()
        Reset.objects.filter(user=person).delete()
        person.tokens.all().delete()
    if not all(flags.values()):
        revoke_lapsed_links(person, by)


@transaction.atomic
def set_role(klass: Class, person: User, role: str | None, by: User) -> None:
    """Sets a person's role in a class. None removes them from the staff. Raises Refused."""
    klass.lock()
    roles = dict(klass.staff.values_list("user", "role"))
    if roles.get(person.pk) == role:
        return
    if [user for user, each in roles.items() if each == Staff.Role.TEACHER] == [person.pk]:
        raise Refused(_("A class needs a teacher. Add another one first."))
    if role:
        Staff.objects.update_or_create(
            klass=klass, user=person, defaults={"role": role, "from_lms": False}
        )
    else:
        klass.staff.filter(user=person).delete()
    record(by, ROLE_ACTIONS[role], klass=klass, about=person)
    revoke_lapsed_links(person, by, klass)


@transaction.atomic
def add_owner(course: Course, person: User, by: User) -> None:
    """Adds an owner and makes them an author, since only authors can edit a course."""
    if not person.may_author:
        set_rights(person, by, is_author=True)
    if not course.owners.contains(person):
        course.owners.add(person)
        action = Action.OWNER_ADDED
        record(by, action, about=person, course=course.slug)


@transaction.atomic
def remove_owner(course: Course, person: User, by: User) -> None:
    if course.owners.contains(person):
        course.owners.remove(person)
        action = Action.OWNER_REMOVED
        record(by, action, about=person, course=course.slug)
