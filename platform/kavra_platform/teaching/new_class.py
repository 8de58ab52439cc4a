"""Creates a class with its first teacher."""

from itertools import count

from django.db import transaction
from django.utils.text import slugify

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class, Staff

RESERVED_SLUGS = ("new", "demo", "demo-seminar", "demo-last-term")


def _unused_slug(name: str) -> str:
    stem = slugify(name.replace("ı", "i"))[:50].strip("-_") or "class"
    taken = {
        *Class.objects.filter(slug__startswith=stem).values_list("slug", flat=True),
        *RESERVED_SLUGS,
    }
    return next(s for n in count(1) if (s := f"{stem}-{n}" if n > 1 else stem) not in taken)


@transaction.atomic
def start_class(klass: Class, teacher: User) -> Class:
    klass.slug = _unused_slug(klass.name)
    klass.save()
    Staff.objects.create(klass=klass, user=teacher, role=Staff.Role.TEACHER)
    record(teacher, Action.CLASS_STARTED, klass=klass)
    return klass
