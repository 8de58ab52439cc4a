"""Reads the KAVRA_* variables. A bad value stops the start, with a message that says why."""

import os
import re
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured

KEY_FILE = "secret-key"
SQLITE_FILE = "kavra.sqlite3"
# The first that gives back the ids of rows that are inserted together.
OLDEST_SQLITE = (3, 35)


def secret(name: str) -> str:
    """Returns the variable's value, or the contents of the file that `<name>_FILE` names."""
    if path := os.environ.get(f"{name}_FILE"):
        if os.environ.get(name):
            raise ImproperlyConfigured(f"{name} and {name}_FILE are both set. Keep one of them.")
        try:
            value = Path(path).read_text(encoding="utf-8").strip()
        except (OSError, UnicodeError) as error:
            raise ImproperlyConfigured(f"{name}_FILE cannot be read: {error}") from None
        if not value:
            raise ImproperlyConfigured(f"{name}_FILE is {path}, which is empty.")
        return value
    return os.environ.get(name, "")


def web_address(value: str) -> SplitResult | None:
    """Parses a URL that has only a scheme, a host, a port and a path. Otherwise returns None."""
    try:
        url = urlsplit(value)
        is_whole = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        return None
    return url if is_whole and not re.search(r"[\s@?#*,]|//\.", value) else None


def positive_integer(name: str, default: int) -> int:
    value = os.environ.get(name) or str(default)
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{name} is {value!r}; it must be a whole number above 0.")
    return int(value)


def on_or_off(name: str) -> bool:
    value = os.environ.get(name) or "on"
    if value.lower() not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} is {value!r}; it must be on or off.")
    return value.lower() == "on"


def default_slots() -> int:
    """Returns more slots than cores, so that a few endless loops cannot block all grading."""
    return min(2 * (os.cpu_count() or 1), 8)


def home_path() -> Path:
    shared = Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share")
    given = Path(os.environ.get("KAVRA_HOME") or shared / "kavra")
    try:
        return given.expanduser().resolve()
    except RuntimeError:
        raise ImproperlyConfigured(f"{given} leads nowhere. Set KAVRA_HOME to a folder.") from None


@contextmanager
def using_home() -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(
            f"KAVRA_HOME cannot be used: {error}. It must be a folder whose files this user may "
            "read and write."
        ) from None


def home() -> Path:
    folder = home_path()
    with using_home():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise ImproperlyConfigured(
            f"Kavra needs SQLite {needed} or newer, and this Python has {sqlite3.sqlite_version}. "
            "Use a newer Python, such as `uv python install` gives, or set KAVRA_DATABASE_URL to a "
            "PostgreSQL database, or run `docker compose up`."
        )


def _require_strong_key(key: str, source: object, advice: str) -> str:
    """Applies the rule of Django's `check --deploy`."""
    if len(key) < 50 or len(set(key)) < 5 or key.startswith("django-insecure-"):
        raise ImproperlyConfigured(
            f"{source} is too easy to guess; it must be 50 or more random characters. {advice}"
        )
    return key


def secret_key(folder: Path) -> str:
    if given := secret("KAVRA_SECRET_KEY"):
        advice = "Unset it to have one generated, or use what `openssl rand -hex 32` prints."
        return _require_strong_key(given, "KAVRA_SECRET_KEY", advice)
    path = folder / KEY_FILE
    with using_home():
        if not path.exists():
            # Linked into place whole, so that processes that start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as file, suppress(FileExistsError):
                print(secrets.token_urlsafe(50), file=file, flush=True)
                os.link(file.name, path)
        return _require_strong_key(
            path.read_text().strip(), path, "Delete it to have a new one generated."
        )


def public_url() -> SplitResult | None:
    if not (value := os.environ.get("KAVRA_URL", "").rstrip("/")):
        return None
    if not (url := web_address(value)) or url.path:
        raise ImproperlyConfigured(
            f"KAVRA_URL is {value!r}; it must look like https://kavra.example.org, with no path."
        )
    # Django would answer every request for such a host with 400.
    if not re.fullmatch("[a-z0-9.:-]+", str(url.hostname)):
        raise ImproperlyConfigured(
            f"KAVRA_URL is {value!r}; its host may have only ASCII letters, digits, dots and "
            "hyphens. Write a name with other letters in its xn-- form."
        )
    return url


def metrics_token() -> str:
    if (token := secret("KAVRA_METRICS_TOKEN")) and not re.fullmatch("[ -~]{16,}", token):
        raise ImproperlyConfigured(
            "KAVRA_METRICS_TOKEN must have at least 16 characters, all ASCII. "
            "Try `openssl rand -hex 24`."
        )
    return token
