"""Links an LMS's course to a class, and gives those who launch from it their place."""

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class, Enrolment, Staff
from ..core.exceptions import Refused
from ..roster.enrolments import attach_account
from ..roster.merging import merge, take_lms_user
from . import changes
from .claims import Claims, Role
from .models import LinkedCourse, Platform
from .services import GRADE_SCOPES, READ_LINE_ITEMS

ROLE_ACTIONS = {Role.TEACHER: Action.TEACHER_ADDED, Role.ASSISTANT: Action.ASSISTANT_ADDED}


def _key(claims: Claims) -> dict[str, str]:
    return {"deployment_id": claims.deployment_id, "context_id": claims.context.id}


def linked_course(platform: Platform, claims: Claims) -> LinkedCourse | None:
    return platform.courses.filter(**_key(claims)).select_related("klass__course").first()


def linkable_classes(teacher: User) -> QuerySet[Class]:
    taught = Class.objects.filter(staff__user=teacher, staff__role=Staff.Role.TEACHER)
    return taught.filter(lms_course=None, closed_at=None, archived=False)


def link(platform: Platform, claims: Claims, klass: Class, by: User) -> None:
    """Raises Refused."""
    try:
        with transaction.atomic():
            platform.courses.create(klass=klass, **_key(claims))
            record(
                by, Action.LMS_LINKED, klass=klass, lms=platform.name, title=claims.context.title
            )
    except IntegrityError:
        raise Refused(_("Someone has linked this course or class meanwhile.")) from None


@transaction.atomic
def unlink(course: LinkedCourse, by: User) -> None:
    course.klass.lock()
    course.klass.enrolments.update(lms_user_id="")
    course.klass.staff.update(from_lms=False)
    course.delete()
    record(by, Action.LMS_UNLINKED, klass=course.klass, lms=course.platform.name)


def note_services(course: LinkedCourse, claims: Claims) -> None:
    """Keeps what a launch tells of the course. Not every kind of launch names every service."""
    told = {"title": claims.context.title[:150]}
    if claims.role is Role.TEACHER:
        told["language"] = get_language()
    if claims.members:
        told["members_url"] = claims.members.context_memberships_url
    if claims.grades:
        usable = sorted({*GRADE_SCOPES, READ_LINE_ITEMS} & set(claims.grades.scope))
        told |= {"line_items_url": claims.grades.lineitems, "scopes": " ".join(usable)}
    if news := {name: new for name, new in told.items() if new and new != getattr(course, name)}:
        LinkedCourse.objects.filter(pk=course.pk).update(**news)


def place_of(course: LinkedCourse, subject: str) -> Enrolment | None:
    return course.klass.enrolments.filter(lms_user_id=subject).select_related("user").first()


def _follow_role(klass: Class, user: User, role: Role) -> Staff | None:
    """A role that a launch gave follows the LMS. One that was given in Kavra stays."""
    own = klass.staff.filter(user=user).first()
    if own:
        others = klass.staff.filter(role=Staff.Role.TEACHER).exclude(user=user)
        is_last_teacher = own.role == Staff.Role.TEACHER and not others.exists()
        if not own.from_lms or own.role == role or is_last_teacher:
            return own
        own.delete()
    if role is Role.LEARNER:
        if own:
            record(user, Action.STAFF_REMOVED, klass=klass, about=user, reason="LTI")
        return None
    record(user, ROLE_ACTIONS[role], klass=klass, about=user, reason="LTI")
    return klass.staff.create(user=user, role=role, from_lms=True)


def _enrol(course: LinkedCourse, user: User, claims: Claims) -> None:
    klass, place = course.klass, place_of(course, claims.sub)
    own = klass.enrolments.filter(user=user).first()
    if any(each and each.dropped for each in (place, own)):
        raise Refused(_("You were dropped from this class. Ask its teacher."))
    if place and place == own:
        return
    if place and (place.user_id or (own and own.listed and own.lms_user_id)):
        raise Refused(_("The roster has you under another account. Ask the class's teacher."))
    if place and own and own.listed:
        # The roster has them twice. The entry with their work gets the grades.
        take_lms_user(own, place)
        place = None
    elif place and own:
        merge(place, own, user)
    elif place:
        attach_account(place, user)
    else:
        if not own:
            if klass.closed_at or klass.archived:
                raise Refused(_("This class takes no new learners."))
            own = Enrolment(klass=klass, user=user, name=user.name, number=claims.lis.number)
            own.email = "" if user.email.endswith(".invalid") else user.email
        own.lms_user_id = claims.sub
        own.save()
        klass.join_requests.filter(user=user).delete()
    record(user, Action.JOINED_FROM_LMS, about=place or own)
    changes.note(course, user.pk)


@transaction.atomic
def admit(course: LinkedCourse, user: User, claims: Claims) -> bool:
    """Enrols the user or puts them on the staff, and returns whether they are staff.

    Raises Refused.
    """
    assert claims.role
    course.klass.lock()
    if not (staff := _follow_role(course.klass, user, claims.role)):
        _enrol(course, user, claims)
    return staff is not None
