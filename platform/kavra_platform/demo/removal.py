"""Removes the demo. Only rows with the `simulated` flag are ever deleted."""

from django.db import transaction
from django.db.models import QuerySet

from ..accounts.models import User
from ..classes.models import Class
from ..grading.models import Ticket
from ..submissions.models import Submission

SLUG = "demo"
SEMINAR_SLUG, PAST_SLUG = "demo-seminar", "demo-last-term"
DOMAIN = "demo.invalid"
# The domain of the temporary account that submits the sample answers. It is in no class.
SAMPLER_DOMAIN = f"rehearsal.{DOMAIN}"


def simulated(domain: str = DOMAIN) -> QuerySet[User]:
    return User.objects.filter(simulated=True, email__endswith=f"@{domain}")


def is_real(klass: Class) -> bool:
    return not klass.simulated or klass.enrolments.exclude(user__simulated=True).exists()


@transaction.atomic
def delete_users(users: QuerySet[User]) -> int:
    theirs = Submission.objects.filter(learner__in=users)
    Ticket.objects.filter(kind="submission", subject__in=theirs.values("pk")).delete()
    # Deleting loads the rows, and their answers are not needed for that.
    theirs.only("pk").delete()
    return users.delete()[1].get(User._meta.label, 0)


def remove_seminars() -> None:
    """One that a real learner has joined stays, and is no longer called simulated."""
    for klass in Class.objects.filter(slug__in=(SEMINAR_SLUG, PAST_SLUG), simulated=True):
        if is_real(klass):
            Class.objects.filter(pk=klass.pk).update(simulated=False)
        else:
            # The demo closed a term, and the site's log would go on saying so of no class.
            klass.audit_entries.filter(by=None, by_erased=False).delete()
            klass.delete()


@transaction.atomic
def remove() -> tuple[int, Class | None]:
    """Returns the number of learners removed, and the class if it was kept because it has real
    people.
    """
    delete_users(simulated(SAMPLER_DOMAIN))
    learners = delete_users(simulated())
    remove_seminars()
    klass = Class.objects.filter(slug=SLUG).first()
    if klass and is_real(klass):
        Class.objects.filter(pk=klass.pk).update(simulated=False)
        return learners, klass
    if klass:
        klass.delete()
    return learners, None
