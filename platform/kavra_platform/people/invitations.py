"""Grants rights, by an invitation link or directly to a verified account.

An email address is never enough, since anyone can sign up with any address.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..accounts.tokens import digest, new_token
from ..accounts.verification import is_proven
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Staff
from ..core.exceptions import Refused
from ..core.text import one_line
from ..mail import outbox
from ..roster.links import matches_token
from .links import open_rights_invitations
from .models import RightsInvitation
from .rights import add_owner, set_rights, set_role

LIFETIME = timedelta(days=7)


def proven_account(email: str) -> User | None:
    user = User.objects.filter(email=email).first()
    return user if user and is_proven(user) else None


def _apply_rights(offer: RightsInvitation, person: User) -> None:
    """Adds rights and removes none: a teacher who is invited as an assistant stays a teacher."""
    if klass := offer.klass:
        if not klass.staff.filter(user=person, role=Staff.Role.TEACHER).exists():
            set_role(klass, person, offer.role, offer.by)
    elif offer.course:
        add_owner(offer.course, person, offer.by)
    else:
        set_rights(person, offer.by, **offer.site_rights)


@transaction.atomic
def grant(offer: RightsInvitation, person: User) -> None:
    """Gives the rights directly to the verified account that has the address. Raises Refused."""
    if person != proven_account(offer.email):
        raise Refused(_("This account is not proven to be theirs. Make an invitation link."))
    _apply_rights(offer, person)


@transaction.atomic
def invite(offer: RightsInvitation) -> str:
    """Saves the invitation, mails it if the site can, and returns its token."""
    now, token = timezone.now(), new_token()
    RightsInvitation.objects.filter(expires_at__lte=now).delete()
    offer.digest, offer.expires_at = digest(token), now + LIFETIME
    offer.save()
    record(offer.by, Action.RIGHTS_INVITATION_MADE, klass=offer.klass)
    advice = _(
        "%(name)s invites you to teach or write on Kavra. This link is for you alone. It works "
        "once, within 7 days."
    ) % {"name": one_line(offer.by.name)}
    link = outbox.link_to("rights_invitation", token)
    outbox.enqueue([outbox.compose(offer.email, _("Invitation to Kavra"), advice, link)])
    return token


@transaction.atomic
def cancel(invitation: RightsInvitation, by: User) -> None:
    if invitation.delete()[0]:
        action = Action.RIGHTS_INVITATION_CANCELLED
        record(by, action, klass=invitation.klass)


def invitation_for(token: str) -> RightsInvitation | None:
    return open_rights_invitations().filter(matches_token(token)).first()


@transaction.atomic
def accept(token: str, user: User) -> None:
    """Gives the invitation's rights to the user and deletes the link. Raises Refused."""
    invitation = invitation_for(token)
    if invitation and invitation.klass:
        # Removing the link's creator takes this lock and then deletes the link, so wait for that.
        invitation.klass.lock()
    if invitation and invitation.by == user:
        raise Refused(_("You made this link. Pass it on to the person whom it is for."))
    if not invitation or not invitation.delete()[0]:
        raise Refused(_("This link no longer works"))
    record(user, Action.INVITATION_ACCEPTED, klass=invitation.klass, about=user)
    _apply_rights(invitation, user)
    # Only an admin's invitation verifies the address. A teacher could invite any address.
    if invitation.by.is_superuser and invitation.email == user.email:
        User.objects.filter(pk=user.pk).update(address_proven=True)
