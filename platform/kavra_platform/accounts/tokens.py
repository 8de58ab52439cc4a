"""Secret tokens for links and the API. A token is shown once, and only its hash is stored."""

import hashlib
import secrets


def new_token() -> str:
    # Not the URL-safe alphabet: chat programs cut a last "-" or "_" off a link.
    return secrets.token_hex(20)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
