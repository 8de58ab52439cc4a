"""Lists the KAVRA_* variables, so that a misspelt name is refused and not ignored."""

import os
from collections.abc import Iterable
from difflib import get_close_matches

from django.core.exceptions import ImproperlyConfigured

PREFIX = "KAVRA_"
SETTINGS = """
    HOME URL SANDBOX SANDBOX_IMAGE SLOTS LIBRARY_MB GUESTS SIGNUP
    ACCOUNT_MB UNENROLLED_MB ALL_GUESTS_MB
    EMAIL_FROM OIDC_ISSUER OIDC_CLIENT_ID OIDC_NAME OIDC_AUTH_METHOD
"""
SECRETS = "DATABASE_URL BROKER_URL EMAIL_URL SECRET_KEY METRICS_TOKEN OIDC_CLIENT_SECRET"
# Read by `run`, the compose file, the Caddyfile, the tests and the benchmarks.
OTHERS = """
    ADDRESS PORT DOCKER_SOCKET PYTHON_IMAGE POSTGRES_IMAGE REDIS_IMAGE TLS
    TEST_REQUIRE TEST_SCREENSHOTS BENCHMARK_FOLDER
"""
KNOWN = f"{SETTINGS} {SECRETS} {OTHERS}".split() + [f"{name}_FILE" for name in SECRETS.split()]
# Likely guesses, whose spelling is not close.
GUESSES = {
    "DB_URL": "DATABASE_URL",
    "REDIS_URL": "BROKER_URL",
    "BASE_URL": "URL",
    "SMTP_URL": "EMAIL_URL",
}


def unknown_names(names: Iterable[str] = os.environ) -> list[str]:
    ours = (name for name in names if name.upper().startswith(PREFIX))
    return sorted(name for name in ours if name.removeprefix(PREFIX) not in KNOWN)


def refuse_typos(names: Iterable[str] = os.environ) -> None:
    """Refuses names that are close to a setting's. Other unknown names pass, since Kubernetes sets
    several for a service called kavra.
    """
    for name in unknown_names(names):
        given = name.upper().removeprefix(PREFIX)
        if meant := get_close_matches(GUESSES.get(given, given), KNOWN, n=1, cutoff=0.8):
            raise ImproperlyConfigured(f"{name} is not a setting. Did you mean {PREFIX}{meant[0]}?")
