"""Merges the two enrolments of someone who joined by code and is also on the roster."""

from django.db import transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..audit.models import Entry
from ..classes.models import Enrolment
from ..core.exceptions import Refused
from ..policy.class_access import refuse_if_closed
from .enrolments import attach_account, is_unclaimed, keep_section_extensions, lock_and_reload


def _take_extensions(listed: Enrolment, joined: Enrolment) -> None:
    joined.extensions.update(enrolment=listed)
    if joined.section != listed.section:
        keep_section_extensions(listed, joined.section)


def _take_overrides(listed: Enrolment, joined: Enrolment, by: User) -> None:
    for override in joined.overrides.all():
        if rival := listed.overrides.filter(question=override.question_id).first():
            lower, override = sorted((rival, override), key=lambda each: each.score)
            question, percent = lower.question.slug, f"{lower.score * 100:g}"
            record(
                by,
                Action.HIGHER_SCORE_KEPT,
                about=listed,
                reason=lower.reason,
                question=question,
                percent=percent,
            )
            lower.delete()
        override.enrolment = listed
        override.save()


def _take_gradebook_entries(listed: Enrolment, joined: Enrolment) -> None:
    """Of two scores in one column the higher stays, and an excusal is higher than any."""
    joined.excusals.exclude(assignment__excusals__enrolment=listed).update(enrolment=listed)
    for score in joined.column_scores.all():
        rival, _made = listed.column_scores.get_or_create(
            defaults={"points": score.points}, column=score.column
        )
        both = (rival.points, score.points)
        rival.points = None if None in both else max(each or 0 for each in both)
        rival.save()


def take_lms_user(taker: Enrolment, giver: Enrolment) -> None:
    """What was sent to the LMS moves too, so that it is not sent twice and can be taken back."""
    if giver.lms_user_id:
        taker.lms_scores.all().delete()
        giver.lms_scores.update(enrolment=taker)
        taker.lms_user_id, giver.lms_user_id = giver.lms_user_id, ""
        Enrolment.objects.bulk_update([taker, giver], ["lms_user_id"])


@transaction.atomic
def merge(listed: Enrolment, joined: Enrolment, by: User) -> None:
    """Moves the account, extensions and overrides from `joined` to `listed`. Raises Refused."""
    listed, joined = lock_and_reload(listed), lock_and_reload(joined)
    if (
        not is_unclaimed(listed)
        or joined.listed
        or not joined.user
        or joined.klass_id != listed.klass_id
    ):
        raise Refused(_("Only someone who joined by the code can be merged into a free place."))
    refuse_if_closed(listed.klass)
    listed.section = listed.section or joined.section
    _take_extensions(listed, joined)
    _take_overrides(listed, joined, by)
    _take_gradebook_entries(listed, joined)
    Entry.objects.filter(enrolment=joined).update(enrolment=listed)
    take_lms_user(listed, joined)
    joined.delete()
    listed.time_factor = max(listed.time_factor, joined.time_factor)
    listed.save(update_fields=["section", "time_factor"])
    attach_account(listed, joined.user)
    record(by, Action.ENROLMENTS_MERGED, about=listed)
