"""Starting a class, and joining one by its code."""

from itertools import count

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ..accounts.models import User
from ..audit.log import record
from ..refused import Refused
from .models import Class, Enrolment, Section, Staff

RESERVED = ("new", "demo")


def _free_slug(name: str) -> str:
    stem = slugify(name.replace("ı", "i"))[:50].strip("-_") or "class"
    taken = {*Class.objects.filter(slug__startswith=stem).values_list("slug", flat=True), *RESERVED}
    return next(s for n in count(1) if (s := f"{stem}-{n}" if n > 1 else stem) not in taken)


@transaction.atomic
def start_class(klass: Class, teacher: User) -> Class:
    klass.slug = _free_slug(klass.name)
    klass.save()
    Staff.objects.create(klass=klass, user=teacher, role=Staff.Role.TEACHER)
    record(teacher, gettext_noop("Started the class"), klass=klass)
    return klass


def class_by_code(typed: str) -> Class:
    """Raises Refused."""
    code = "".join(filter(str.isalnum, typed)).upper()
    if not (klass := Class.objects.filter(join_code=code, joinable=True).first()):
        raise Refused(_("No class can be joined with this code. Check it with your teacher."))
    return klass


def needs_approval(klass: Class) -> bool:
    """With a roster, the code alone would give a listed learner a second account."""
    return klass.enrolments.filter(listed=True).exists()


def existing_place(klass: Class, learner: User) -> Enrolment | None:
    """Raises Refused for someone whom the staff have dropped or declined."""
    place = klass.enrolments.filter(user=learner).first()
    if place and place.dropped:
        raise Refused(_("You were taken off this class. Ask your teacher to put you back."))
    if not place and klass.join_requests.filter(user=learner, state="declined").exists():
        raise Refused(_("Your request to join this class was declined. Ask your teacher why."))
    return place


@transaction.atomic
def join(
    klass: Class, learner: User, section: Section | None, number: str = ""
) -> Enrolment | None:
    """Gives None if they must wait for approval. It never takes a place on the roster, whatever
    their address and number. Raises Refused."""
    # Waits for an import, an approval, or the first half of a double click.
    Class.objects.select_for_update(no_key=True).get(pk=klass.pk)
    if place := existing_place(klass, learner):
        return place
    requests = klass.join_requests.filter(user=learner)
    if needs_approval(klass):
        if not requests.filter(state="waiting").exists():
            record(learner, gettext_noop("Asked to join by the code"), klass=klass, about=learner)
        asked = {"number": number, "section": section, "state": "waiting"}
        klass.join_requests.update_or_create(user=learner, defaults=asked)
        return None
    requests.delete()
    place = klass.enrolments.create(
        user=learner, name=learner.name, email=learner.email, section=section
    )
    record(learner, gettext_noop("Joined by the code"), about=place)
    return place
