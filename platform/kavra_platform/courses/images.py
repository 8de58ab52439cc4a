"""Builds the HTTP response for an image in a lesson."""

import mimetypes
from pathlib import PurePosixPath

from django.http import HttpResponse

mimetypes.add_type("image/webp", ".webp")


def image_response(name: str, data: bytes) -> HttpResponse:
    kind = mimetypes.types_map.get(PurePosixPath(name).suffix.lower(), "application/octet-stream")
    # An SVG opened by itself is a document on this site, and must not run script.
    policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    return HttpResponse(data, kind, headers={"Content-Security-Policy": policy})
