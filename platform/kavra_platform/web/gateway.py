"""An ASGI wrapper around Django's WSGI application, so that a slow client never holds a thread.

It buffers each request's body before Django gets a thread, and each reply before it is sent.
General adapters do not fit: they keep the thread until the client has read the reply, and they
neither note when a body arrived nor limit what is buffered.
"""

import os
import sys
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment
from wsgiref.util import FileWrapper

from django.utils import timezone

from ..core import arrival, threads
from ..core.shared_file import SharedFileReader
from .transfers import ByteBudget, Transfer

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# Larger bodies and replies go to a temporary file. Answers and pages are smaller than this.
BODY_IN_MEMORY = 256 * 2**10
REPLY_IN_MEMORY = 2 * 2**20
FILE_CHUNK_BYTES = 2**20
SEND_CHUNK_BYTES = 64 * 2**10
# A refused body up to this size is read to its end, or its sender would see a broken connection.
MAX_DISCARDED_BYTES = 200 * 2**20
# One reply counts as this many bytes at most, so that a large export aborts no other reply.
MAX_REPLY_CHARGE = 32 * 2**20


@dataclass
class Reply:
    body: IO[bytes]
    status: int
    headers: list[tuple[str, str]]
    is_shared: bool = False
    """Whether other replies read the same file, so that this one counts as no bytes."""


def _environ(scope: Message) -> WSGIEnvironment:
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": lambda file, _=None: FileWrapper(file, FILE_CHUNK_BYTES),
    }
    for raw_name, raw_value in scope["headers"]:
        # X_Forwarded_For would get the same key as X-Forwarded-For, which only a proxy may set.
        if b"_" in raw_name:
            continue
        name, value = raw_name.decode().upper().replace("-", "_"), raw_value.decode("latin-1")
        if name in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            environ[name] = value
        elif (name := f"HTTP_{name}") in environ:
            environ[name] += ("; " if name == "HTTP_COOKIE" else ",") + value
        else:
            environ[name] = value
    return environ


def _temporary_file(files: ExitStack, in_memory: int) -> IO[bytes]:
    file = SpooledTemporaryFile(in_memory)  # noqa: SIM115

    @files.callback
    def close() -> None:
        # On a full disk, closing fails as the write did.
        with suppress(OSError):
            file.close()

    return file


class Gateway:
    """A body over `max_body_bytes` is discarded, so `application` must refuse it by its length."""

    def __init__(self, application: WSGIApplication, max_body_bytes: int) -> None:
        self._application, self._max_body_bytes = application, max_body_bytes
        self._bodies, self._replies = ByteBudget(), ByteBudget()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        with ExitStack() as files:
            try:
                async with self._bodies.transfer() as transfer:
                    with ExitStack() as body_files:
                        environ["wsgi.input"] = _temporary_file(body_files, BODY_IN_MEMORY)
                        await self._receive(environ, receive, transfer)
                        environ[arrival.TIME] = timezone.now()
                        transfer.complete()
                        reply = await threads.run(partial(self._answer, environ, files))
            except (TimeoutError, EOFError):
                reply = Reply(BytesIO(), 408, [("Connection", "close")])
            with suppress(TimeoutError):
                await self._send(reply, send)

    async def _receive(
        self, environ: WSGIEnvironment, receive: Receive, transfer: Transfer
    ) -> None:
        """Buffers the body, if it has a Content-Length. Raises EOFError if the client leaves."""
        declared, received = int(environ.get("CONTENT_LENGTH", 0)), 0
        body = environ["wsgi.input"]
        is_kept = declared <= self._max_body_bytes
        while received < declared <= MAX_DISCARDED_BYTES:
            message = await receive()
            chunk = message.get("body", b"")
            received += len(chunk)
            if received < declared and not message.get("more_body"):
                raise EOFError
            if is_kept:
                try:
                    body.write(chunk)
                    body.flush()
                except OSError as error:
                    environ[arrival.ERROR], is_kept = error, False
            transfer.progress(received if is_kept else 0)
        if is_kept:
            body.seek(0)

    def _answer(self, environ: WSGIEnvironment, files: ExitStack) -> Reply:
        try:
            return self._buffered_reply(environ, files)
        except Exception as error:
            # A download failed halfway. Nothing has been sent, so Django can still say why.
            return self._buffered_reply(environ | {arrival.ERROR: error}, files)

    def _buffered_reply(self, environ: WSGIEnvironment, files: ExitStack) -> Reply:
        reply = Reply(_temporary_file(files, REPLY_IN_MEMORY), 500, [])

        def start(status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
            reply.status, reply.headers = int(status[:3]), headers
            return reply.body.write

        chunks = self._application(environ, start)
        try:
            file: Any = getattr(chunks, "filelike", None)
            if isinstance(file, SharedFileReader):
                file.seek(0, os.SEEK_END)
                return Reply(cast(IO[bytes], file), reply.status, reply.headers, is_shared=True)
            for chunk in chunks:
                reply.body.write(chunk)
            reply.body.flush()
        finally:
            if hasattr(chunks, "close"):
                chunks.close()
        return reply

    async def _send(self, reply: Reply, send: Send) -> None:
        size = left = reply.body.tell()
        reply.body.seek(0)
        headers = [(name.encode(), value.encode("latin-1")) for name, value in reply.headers]
        # The length lets a client notice that a download was cut short.
        if size and not any(name.lower() == b"content-length" for name, _ in headers):
            headers.append((b"content-length", b"%d" % size))
        await send({"type": "http.response.start", "status": reply.status, "headers": headers})
        async with self._replies.transfer() as transfer:
            while True:
                transfer.progress(0 if reply.is_shared else min(size, MAX_REPLY_CHARGE))
                chunk = reply.body.read(SEND_CHUNK_BYTES)
                left -= len(chunk)
                await send({"type": "http.response.body", "body": chunk, "more_body": left > 0})
                if not left:
                    return
