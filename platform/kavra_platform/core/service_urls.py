"""Reads the URLs of the database and the broker. No message here may quote a password."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from .environment import SQLITE_FILE, require_recent_sqlite, secret, using_home

KEPT_OPEN = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
# Those that Celery and the Redis client read alike.
TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_cert_reqs")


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
