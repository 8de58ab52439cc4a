"""A temporary file that many responses read at once, so that none needs a copy of its own."""

import os
import weakref
from collections.abc import Iterable
from tempfile import TemporaryFile


class SharedFile:
    """The file is deleted once neither this object nor any of its readers is in use."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        file.writelines(chunks)
        file.flush()
        self.descriptor, self.size = file.fileno(), file.tell()


class SharedFileReader:
    """Reads a shared file from a position of its own. The gateway sends it without copying it."""

    def __init__(self, file: SharedFile) -> None:
        self._file, self._position = file, 0

    def read(self, size: int) -> bytes:
        data = os.pread(self._file.descriptor, size, self._position)
        self._position += len(data)
        return data

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._file.size)[whence]
        return self._position

    def tell(self) -> int:
        return self._position
