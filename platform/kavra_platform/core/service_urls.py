"""Reads the URLs of the database, the broker and the mail server. No error quotes a password."""

import os
import re
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from .environment import SQLITE_FILE, public_url, require_recent_sqlite, secret, using_home

KEPT_OPEN = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
# Those that Celery and the Redis client read alike.
TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_cert_reqs")
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def _split(name: str, value: str) -> SplitResult:
    """Parses a URL. A library's own error message for a bad one would quote the password."""
    try:
        url = urlsplit(value)
        _ = url.port
        if "@" not in url.path and not url.fragment:
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"{name} cannot be read as a URL. Check its port, and in a password write "
        "/ as %2F, # as %23 and ? as %3F."
    )


def _sqlite(path: Path) -> dict[str, Any]:
    require_recent_sqlite()
    with using_home():
        if not path.exists():
            # The folder may be open to others, and SQLite gives its other files this mode too.
            path.touch(mode=0o600)
    options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}


def _postgres(value: str) -> dict[str, Any]:
    # Here, since it is slow to load and SQLite does not need it.
    from psycopg.pq import Conninfo

    from .postgres_cursor import Cursor

    url = _split("KAVRA_DATABASE_URL", value)
    if not value.startswith(("postgres://", "postgresql://")) or not url.path.strip("/"):
        raise ImproperlyConfigured(
            "KAVRA_DATABASE_URL must look like postgres://user:password@host/name. "
            "Leave it unset for SQLite."
        )
    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    if dict(parse_qsl(url.query)).keys() - known:
        raise ImproperlyConfigured(
            "After its ?, KAVRA_DATABASE_URL takes only libpq's options, such as sslmode=require."
        )
    config: dict[str, Any] = environ.Env.db_url_config(value)
    # Without these, a database that has vanished holds a connection for many minutes.
    timeouts = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 15000}
    # Planning an answer's statements anew each time would add a tenth to its wait.
    prepared = {"server_side_binding": True, "prepare_threshold": 5, "cursor_factory": Cursor}
    return config | {"OPTIONS": timeouts | prepared | config.get("OPTIONS", {})}


def database(folder: Path) -> dict[str, Any]:
    value = secret("KAVRA_DATABASE_URL")
    return (_postgres(value) if value else _sqlite(folder / SQLITE_FILE)) | KEPT_OPEN


def broker_url() -> str:
    if not (value := secret("KAVRA_BROKER_URL")):
        return ""
    url = _split("KAVRA_BROKER_URL", value)
    if not value.startswith(("redis://", "rediss://")) or not re.fullmatch("(/[0-9]*)?", url.path):
        raise ImproperlyConfigured(
            "KAVRA_BROKER_URL must look like redis://host:6379/0. "
            "Leave it unset to grade inside the server."
        )
    options, has_tls = dict(parse_qsl(url.query)), url.scheme == "rediss"
    if options.keys() - (TLS_OPTIONS if has_tls else ()):
        raise ImproperlyConfigured(
            f"KAVRA_BROKER_URL takes no options but {', '.join(TLS_OPTIONS)}, with rediss://. "
            "A password goes before the host: redis://:password@host:6379/0."
        )
    if has_tls and "ssl_cert_reqs" not in options:
        # Celery would otherwise send the password to whoever shows any certificate.
        return url._replace(query=f"ssl_cert_reqs=required&{url.query}".rstrip("&")).geturl()
    return value


def mail_server() -> dict[str, Any]:
    """Returns the arguments of Django's SMTP back end, or none if the site sends no mail."""
    if not (value := secret("KAVRA_EMAIL_URL")):
        return {}
    url = _split("KAVRA_EMAIL_URL", value)
    if url.scheme not in SMTP_PORTS or not url.hostname or url.path.strip("/") or url.query:
        raise ImproperlyConfigured(
            "KAVRA_EMAIL_URL must look like smtp+tls://user:password@host:587 for STARTTLS, "
            "smtp+ssl://user:password@host:465 for TLS, or smtp://host:25."
        )
    is_local = url.hostname in ("localhost", "127.0.0.1", "::1")
    if url.password and url.scheme == "smtp" and not is_local:
        raise ImproperlyConfigured(
            "KAVRA_EMAIL_URL would send its password unprotected. Start it with smtp+tls:// or "
            "smtp+ssl://."
        )
    return {
        "host": url.hostname,
        "port": url.port or SMTP_PORTS[url.scheme],
        "username": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "use_tls": url.scheme == "smtp+tls",
        "use_ssl": url.scheme == "smtp+ssl",
        "timeout": 15,
    }


def mail_sender() -> str:
    site = public_url()
    host = site.hostname if site and ":" not in str(site.hostname) else "localhost"
    value = os.environ.get("KAVRA_EMAIL_FROM") or f"Kavra <kavra@{host}>"
    if not value.isprintable() or not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(value)[1]):
        raise ImproperlyConfigured(
            f"KAVRA_EMAIL_FROM is {value!r}; it must look like Kavra <kavra@example.org>."
        )
    return value
