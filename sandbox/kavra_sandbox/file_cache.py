"""Sends jobs' files to a runner once, and decides which of them it keeps."""

import hashlib
import json
from collections.abc import Callable, Sequence

from .job import File, SandboxError
from .runner import frames

# A container keeps its cache in memory, so its memory limit includes this.
MAX_CACHE_BYTES = 128 * 2**20
CHUNK_BYTES = 2**20
# Even the smallest file takes one block.
BLOCK_BYTES = 4096


class FileCache:
    """The worker's record of the files that one runner has, least recently used first."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        self._sizes: dict[str, int] = {}

    def provide(self, files: Sequence[File]) -> None:
        """Makes sure that the runner has these files, and reads only those that it lacks."""
        wanted = {file.sha256: file for file in files}
        sizes = {sha256: file.size + BLOCK_BYTES for sha256, file in wanted.items()}
        if (room := MAX_CACHE_BYTES - sum(sizes.values())) < 0:
            raise SandboxError(f"a job's files are over the limit of {MAX_CACHE_BYTES >> 20} MB")
        others = {sha256: size for sha256, size in self._sizes.items() if sha256 not in wanted}
        room -= sum(others.values())
        for sha256 in others:
            if room >= 0:
                break
            room += self._sizes.pop(sha256)
            self._command("remove_file", sha256)
        for sha256, file in wanted.items():
            if not self._sizes.pop(sha256, None):
                self._upload(file)
            self._sizes[sha256] = sizes[sha256]

    def _upload(self, file: File) -> None:
        try:
            content = file.read()
        except OSError as error:
            raise SandboxError(f"the file {file.name} cannot be read: {error}") from error
        if len(content) != file.size or hashlib.sha256(content).hexdigest() != file.sha256:
            raise SandboxError(f"the file {file.name} has changed since it was loaded")
        for start in range(0, len(content) or 1, CHUNK_BYTES):
            self._command("append_file", file.sha256, content[start : start + CHUNK_BYTES])

    def _command(self, command: str, sha256: str, chunk: bytes = b"") -> None:
        self._send(frames.pack([json.dumps({command: sha256}).encode(), chunk]))
