"""Lets a person reset their own password, by a link that goes to their address."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..core.post_data import row_by_id
from ..mail import outbox


def token_for(user: User) -> str:
    return f"{user.pk}-{default_token_generator.make_token(user)}"


def send_link(email: str) -> None:
    """Does nothing for an unknown address, and the page does not tell."""
    if not (user := User.objects.filter(email=email.lower(), is_active=True).first()):
        return
    if user.has_usable_password():
        advice = _(
            "Open this link within %(hours)s hours to choose a new password for Kavra. If you did "
            "not ask for it, you can ignore this message."
        ) % {"hours": settings.PASSWORD_RESET_TIMEOUT // 3600}
        paragraphs = [advice, outbox.link_to("password_reset_by_mail", token_for(user))]
    else:
        # A password would keep the account open after the campus has closed it.
        paragraphs = [
            _("Your Kavra account has no password. Sign in through your campus or your LMS.")
        ]
    outbox.enqueue([outbox.compose(user.email, _("Your Kavra password"), *paragraphs)])


def account_for(token: str) -> User | None:
    number, _dash, secret = token.partition("-")
    user = row_by_id(User.objects.filter(is_active=True), number)
    return user if user and default_token_generator.check_token(user, secret) else None


@transaction.atomic
def set_password(token: str, password: str) -> User | None:
    """The new password ends the link, and the account's sessions and API tokens."""
    if user := account_for(token):
        user.set_password(password)
        user.address_proven = True
        user.save(update_fields=["password", "address_proven"])
        record(user, Action.PASSWORD_RESET, about=user)
    return user
