"""Serves the public files of a question. The caller checks that the user may see the question."""

import threading
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header

from kavra_grader.program import ProgramSpec
from kavra_grader.question import QuestionSpec
from kavra_sandbox import File

from ..core.shared_file import SharedFile, SharedFileReader
from .models import file_chunks
from .stored_files import CHUNK_BYTES

# Whatever a file holds, a browser must not run it as a page of this site.
CONTENT_TYPE = "application/octet-stream"
POLICY = "sandbox; default-src 'none'"
_copying = threading.Lock()


@lru_cache(maxsize=8)
def _on_disk(sha256: str) -> SharedFile:
    return SharedFile(file_chunks(sha256))


def _content(file: File) -> HttpResponseBase:
    if file.size <= CHUNK_BYTES:
        return HttpResponse(file.read(), CONTENT_TYPE)
    # A whole class downloads a data set at once, and the lock makes them share one copy.
    with _copying:
        reader: Any = SharedFileReader(_on_disk(file.sha256))
    # This encoding keeps GZipMiddleware from compressing a copy for each learner.
    return FileResponse(reader, content_type=CONTENT_TYPE, headers={"Content-Encoding": "identity"})


def file_response(
    request: HttpRequest, question: QuestionSpec[Any] | None, name: str
) -> HttpResponseBase:
    """Raises Http404 alike for a private file and for one that does not exist."""
    files = question.public_files() if isinstance(question, ProgramSpec) else ()
    if not (file := next((file for file in files if file.name == name), None)):
        raise Http404
    etag = f'"{file.sha256}"'
    response = get_conditional_response(request, etag) or _content(file)
    response["Content-Disposition"] = str(
        content_disposition_header(True, PurePosixPath(name).name)
    )
    response["Content-Security-Policy"] = POLICY
    response["Cache-Control"] = "private, no-cache"
    response["ETag"] = etag
    return response
