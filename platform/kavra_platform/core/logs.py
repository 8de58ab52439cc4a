"""Formats log records so that they name a submission, but never show code, output or secrets.

An exception's message often quotes the value that caused it, so only the messages of exception
types known to be safe are logged.
"""

import logging
import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core import exceptions
from django.db import InterfaceError, OperationalError
from django.template import TemplateDoesNotExist, TemplateSyntaxError
from django.urls import Resolver404, resolve

from kavra_grader.question import AuthoringError
from kavra_sandbox import SandboxError

from .outages import find_outage

HIDDEN = "***"
QUOTED = (
    OSError,
    ImportError,
    NameError,
    SandboxError,
    InterfaceError,
    OperationalError,
    TemplateDoesNotExist,
    TemplateSyntaxError,
    exceptions.ImproperlyConfigured,
    exceptions.ObjectDoesNotExist,
    exceptions.SuspiciousOperation,
)
# By name, since most commands never load them. No message of the broker holds anything.
QUOTED_PACKAGES = ("redis", "kombu")
PUBLIC_URL_PARAMETERS = ("course", "lesson", "question", "klass")
PASSWORD_IN_URL = re.compile(r"(://[^\s:/@]*:)\S*@")
# A shorter one, such as `kavra`, would be given away by the gaps that it left.
MIN_SECRET_LENGTH = 8

_subject: ContextVar[str] = ContextVar("subject", default="")


@contextmanager
def log_subject(subject: object) -> Iterator[None]:
    """Puts the subject before each message logged inside, and before an error that escapes."""
    token = _subject.set(str(subject))
    try:
        yield
    except Exception as error:
        vars(error)["log_subject"] = str(subject)
        raise
    finally:
        _subject.reset(token)


def without_secrets(text: str) -> str:
    secrets: list[object] = [settings.SECRET_KEY, settings.KAVRA_METRICS_TOKEN]
    secrets.append(settings.KAVRA_CAMPUS and settings.KAVRA_CAMPUS.client_secret)
    secrets.append(settings.DATABASES["default"].get("PASSWORD"))
    secrets.append(settings.KAVRA_MAIL.get("password"))
    secrets.append(unquote(urlsplit(settings.KAVRA_BROKER_URL).password or ""))
    text = PASSWORD_IN_URL.sub(rf"\1{HIDDEN}@", text)
    for secret in secrets:
        if isinstance(secret, str) and len(secret) >= MIN_SECRET_LENGTH:
            text = text.replace(secret, HIDDEN)
    return text


def _describe_error(error: BaseException) -> str:
    kind = type(error)
    if isinstance(error, AuthoringError):
        return "the question has a flaw, which `kavra check` shows"
    if isinstance(error, SandboxError):
        return str(error)
    package = kind.__module__.partition(".")[0]
    # The pool logs the driver's own error, which says why it cannot connect.
    is_the_drivers = (package, kind.__name__) == ("psycopg", "OperationalError")
    if isinstance(error, QUOTED) or package in QUOTED_PACKAGES or is_the_drivers:
        # PostgreSQL quotes the statement and the row from its second line on.
        return f"{kind.__name__}: {str(error).partition(chr(10))[0]}"
    return kind.__name__


def _trace(error: BaseException | None) -> str:
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return "\nwhich led to:\n".join(
        "Traceback (most recent call last):\n"
        + "".join(traceback.format_tb(each.__traceback__))
        + _describe_error(each)
        for each in reversed(chain)
    )


def _redacted_path(path: str) -> str:
    """Hides every URL parameter that is not known to be public, so new secret links are safe."""
    try:
        parts = resolve(path).kwargs
    except Resolver404:
        return "an unknown address"
    for name, value in parts.items():
        if isinstance(value, str) and name not in PUBLIC_URL_PARAMETERS:
            path = path.replace(value, HIDDEN)
    return path.encode("unicode_escape").decode()


def _message(record: logging.LogRecord, error: BaseException | None) -> str:
    path = getattr(getattr(record, "request", None), "path", None)

    def safe(value: Any) -> Any:
        if isinstance(value, BaseException):
            return _describe_error(value)
        return _redacted_path(path) if path and str(value).startswith("/") else value

    if isinstance(record.args, Mapping):
        # Celery's, which has already made text of the exception.
        record.args = {**record.args, "exc": _describe_error(error) if error else HIDDEN}
    elif record.args:
        record.args = tuple(map(safe, record.args))
    message = (
        _describe_error(record.msg)
        if isinstance(record.msg, BaseException)
        else record.getMessage()
    )
    # The web server's, likewise.
    said, found, trace = message.partition("Traceback (most recent call last):")
    return said + found + "".join(re.findall(r'\n  File ".+", line \d+, in \S+', trace))


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record, error = copy(record), record.exc_info[1] if record.exc_info else None
        given = (error, *(record.args if isinstance(record.args, tuple) else ()))
        escaped = (vars(each).get("log_subject") for each in given if isinstance(each, Exception))
        subject, message = (
            _subject.get() or next(filter(None, escaped), ""),
            _message(record, error),
        )
        if subject and not message.startswith(subject):
            message = f"{subject}: {message}"
        record.msg, record.args, record.exc_info = message, None, None
        # Every request fails in an outage, and where it did so is of no use.
        record.exc_text = _describe_error(error) if error and find_outage(error) else _trace(error)
        return without_secrets(super().format(record))
