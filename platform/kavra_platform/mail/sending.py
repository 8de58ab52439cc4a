"""Sends the queued mail, and tries again when the mail server fails."""

import logging
import smtplib
import threading
from contextlib import closing, suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.db.models import BooleanField, ExpressionWrapper, Q
from django.utils import timezone

from ..core import pool
from ..core.backoff import backoff
from ..core.text import one_line
from .models import Mail

logger = logging.getLogger(__name__)

BATCH = 100
# Longer than one message can take, so that only a dead worker's mail is taken up by another.
LEASE = timedelta(minutes=3)
# About a day and a half.
MAX_TRIES = 20
KEEP_FAILED = timedelta(days=30)


def _message(mail: Mail) -> EmailMessage:
    domain = settings.DEFAULT_FROM_EMAIL.rpartition("@")[2].strip("> ")
    headers = {
        # The same on each try, so that a mailbox can drop a duplicate.
        "Message-ID": f"<kavra.{mail.pk}.{mail.created_at.timestamp():f}@{domain}>",
        "Auto-Submitted": "auto-generated",
    }
    if mail.unsubscribe_url:
        headers["List-Unsubscribe"] = f"<{mail.unsubscribe_url}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return EmailMessage(mail.subject, mail.body, to=[mail.to], headers=headers)


def _is_about_message(error: Exception) -> bool:
    return isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError | ValueError)


def _is_final(error: Exception) -> bool:
    """Only a refusal of this very message is final. A wrong password can be mended."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _text in error.recipients.values())
    return _is_about_message(error) and getattr(error, "smtp_code", 500) >= 500


def _note_failure(mail: Mail, error: Exception) -> None:
    now, tries = timezone.now(), mail.tries + 1
    changes: dict[str, Any] = {"due_at": now + backoff(tries, first=5, longest=4 * 3600)}
    if _is_final(error) or tries >= MAX_TRIES:
        changes = {"due_at": None, "body": "", "unsubscribe_url": ""}
        Mail.objects.filter(due_at=None, created_at__lt=now - KEEP_FAILED).delete()
    said = one_line(f"{type(error).__name__}: {error}")[:200]
    Mail.objects.filter(pk=mail.pk).update(error=said, **changes)
    # The server's own words may quote the address.
    outcome = "is queued again" if changes["due_at"] else "is given up"
    logger.warning("Mail %s %s after %s", mail.pk, outcome, type(error).__name__)


def _claim(mail: Mail) -> bool:
    unclaimed = Mail.objects.filter(pk=mail.pk, tries=mail.tries)
    return bool(unclaimed.update(tries=mail.tries + 1, due_at=timezone.now() + LEASE))


def send_due_mail(stopping: threading.Event | None = None, **_: object) -> None:
    if not settings.KAVRA_MAIL:
        return
    # Someone is waiting for a link, so those go before the notices.
    is_notice = ExpressionWrapper(~Q(unsubscribe_url=""), BooleanField())
    due = Mail.objects.filter(due_at__lte=timezone.now()).order_by(is_notice, "pk")[:BATCH]
    with suppress(OSError), closing(EmailBackend(**settings.KAVRA_MAIL)) as server:
        for mail in due:
            if stopping and stopping.is_set():
                return
            if not _claim(mail):
                continue
            pool.release()
            try:
                server.open()
                server.send_messages([_message(mail)])
            except (OSError, ValueError) as error:
                _note_failure(mail, error)
                if not _is_about_message(error):
                    return
            else:
                Mail.objects.filter(pk=mail.pk).delete()
        pool.release()
