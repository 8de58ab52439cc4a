"""Applies a roster import to the database."""

from copy import copy

from django.db import transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class, Enrolment, Section
from ..core.exceptions import Refused
from ..notifications.grade_changes import Cause, notifying
from ..policy.class_access import refuse_if_closed
from .enrolments import save_details, set_dropped
from .import_plan import Plan, plan_import
from .merging import merge
from .reading.person import Person


@transaction.atomic
def import_people(
    klass: Class,
    people: dict[int, Person],
    by: User,
    *,
    drop_missing: bool = False,
    mark: str = "",
    lms_user_ids: dict[int, str] | None = None,
) -> Plan:
    """Imports everyone or no one. `mark` identifies the previewed plan. Raises Refused."""
    klass.lock()
    refuse_if_closed(klass)
    plan = plan_import(klass, people, lms_user_ids)
    dropped = plan.missing if drop_missing else []
    if not (plan.added or plan.changed or plan.errors or dropped):
        return plan
    if plan.errors or (mark and mark != plan.mark):
        raise Refused(_("The roster has changed since the preview. Check it again."))
    new = (Section(klass=klass, name=name) for name in plan.new_sections)
    Section.objects.bulk_create(new, ignore_conflicts=True)
    sections = {section.name: section for section in klass.sections.all()}

    def filled(enrolment: Enrolment, person: Person) -> Enrolment:
        enrolment.number, enrolment.name, enrolment.email = person.number, person.name, person.email
        enrolment.section, enrolment.listed = sections.get(person.section), True
        return enrolment

    added = (
        filled(Enrolment(klass=klass, lms_user_id=lms_user_id), person)
        for person, lms_user_id in zip(plan.added, plan.added_lms_user_ids, strict=True)
    )
    Enrolment.objects.bulk_create(added, batch_size=1000)
    staying = [change.enrolment for change in plan.changed if not change.enrolment.dropped]
    with notifying(klass, Cause.SECTION, learners=[each.user_id or 0 for each in staying]):
        for change in plan.changed:
            save_details(change.enrolment, filled(copy(change.enrolment), change.after), by)
            if change.enrolment.dropped:
                set_dropped(change.enrolment, False, by)
            if change.joined:
                merge(change.enrolment, change.joined, by)
            if change.lms_user_id:
                own = klass.enrolments.filter(pk=change.enrolment.pk)
                own.update(lms_user_id=change.lms_user_id)
    for enrolment in dropped:
        set_dropped(enrolment, True, by)
    counts = {"added": len(plan.added), "changed": len(plan.changed), "dropped": len(dropped)}
    record(by, Action.ROSTER_IMPORTED, klass=klass, about=None, reason="", **counts)
    return plan
