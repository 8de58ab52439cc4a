from ..accounts.models import User
from ..classes.models import Class, Enrolment
from .actions import Action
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
    """Adds an entry. Call it in the transaction that makes the change.

    `by` is None for the command line. `values` fill the placeholders of the action's label. No
    value may name a person: use `about`.
    """
    enrolment = about if isinstance(about, Enrolment) else None
    Entry.objects.create(
        by=by,
        klass=enrolment.klass if enrolment else klass,
        user=about.user if isinstance(about, Enrolment) else about,
        enrolment=enrolment,
        action=action,
        values=values,
        reason=reason,
    )
