from ..accounts.models import User
from ..classes.models import Class, Enrolment
from .models import Entry


def record(
    by: User | None,
    action: Action,
    *,
    klass: Class | None = None,
    about: User | Enrolment | None = None,
    reason: str = "",
    **values: str | float,
) -> None:
    """Call in the transaction that makes the change. `by` is None for the command line.

    `action` is marked with `gettext_noop`. No value may name a person: that is what `about` is for.
    """
    place = about if isinstance(about, Enrolment) else None
    Entry.objects.create(
        by=by,
        klass=place.klass if place else klass,
        user=about.user if isinstance(about, Enrolment) else about,
        enrolment=place,
        action=action,
        values=values,
        reason=reason,
    )
