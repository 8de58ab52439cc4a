"""Carries an uploaded file through a preview's form, so that the server stores nothing of it."""

import zlib
from datetime import timedelta

from django.core import signing
from django.http import HttpRequest

from ..classes.models import Class
from .reading.problems import MAX_BYTES

LIFETIME = timedelta(hours=12)
# Django refuses a form of over 2.5 MB.
MAX_SIGNED_LENGTH = 2_400_000


def signer(klass: Class, what: str) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"{what} of class {klass.pk}")


def signed_file(klass: Class, data: bytes) -> str:
    """Returns the file as a form value, or "" if it is too large and must be chosen again."""
    packed = signer(klass, "file").sign(signing.b64_encode(zlib.compress(data)).decode())
    return packed if len(packed) <= MAX_SIGNED_LENGTH else ""


def posted_file(request: HttpRequest, klass: Class) -> bytes:
    """Returns the uploaded file, or the one that the form carried. Raises BadSignature."""
    if file := request.FILES.get("file"):
        return bytes(file.read(MAX_BYTES + 1))
    packed = signer(klass, "file").unsign(request.POST.get("content", ""), max_age=LIFETIME)
    return zlib.decompress(signing.b64_decode(packed.encode()))
