"""Reads and writes the backup file: gzipped JSON Lines, as in docs/operators/backups.md."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from pydantic import BaseModel, ValidationError

from ...core.exceptions import Refused

FORMAT = "kavra-backup"
VERSION = 1
END = {"end": True}
FILE_SIGNATURE = json.dumps({"format": FORMAT})[:-1].encode()

Row = list[Any]


class Header(BaseModel):
    format: str = FORMAT
    version: int = VERSION
    kavra: str
    made_at: str
    secret_key: str
    migrations: list[tuple[str, str]]


class Table(BaseModel):
    table: str
    columns: list[str]
    last_id: int | None
    """The highest id ever issued, so that a deleted row's id is not reused."""


class DamagedBackup(Refused):
    def __init__(self, cause: object) -> None:
        super().__init__(f"The backup is damaged: {cause}.")


def write(file: IO[bytes], header: Header, tables: Iterable[tuple[Table, Iterable[Row]]]) -> int:
    """Writes a backup, and returns the number of rows in it."""
    count = 0
    with gzip.GzipFile(filename="", mode="wb", fileobj=file, compresslevel=3) as packed:

        def put(value: object) -> None:
            packed.write(json.dumps(value, allow_nan=False).encode() + b"\n")

        put(header.model_dump())
        for table, rows in tables:
            put(table.model_dump())
            for row in rows:
                put(row)
                count += 1
        # The end marker comes last, so that an interrupted backup cannot pass for a complete one.
        put(END)
    return count


def is_backup(path: Path) -> bool:
    """Tells from a file's first bytes whether it is a backup."""
    try:
        with gzip.open(path) as packed:
            return packed.read(len(FILE_SIGNATURE)) == FILE_SIGNATURE
    except (gzip.BadGzipFile, zlib.error, EOFError):
        return False


class Reader:
    def __init__(self, packed: gzip.GzipFile) -> None:
        self._packed = packed
        try:
            signature = packed.read(len(FILE_SIGNATURE))
        except gzip.BadGzipFile:
            signature = b""
        if signature != FILE_SIGNATURE:
            raise Refused("This file is not a Kavra backup, or its start is damaged.")
        self._line = json.loads(signature + packed.readline())

    def header(self) -> Header:
        if isinstance(version := self._line.get("version"), int) and version > VERSION:
            raise Refused(
                f"The backup is from a newer Kavra: its format is {version}, and this one reads "
                f"up to {VERSION}. Update Kavra first."
            )
        return Header.model_validate(self._line)

    def tables(self) -> Iterator[tuple[Table, Iterator[Row]]]:
        """Yields each table with its rows. Consume the rows before asking for the next table."""
        self._advance()
        while self._line != END:
            table = Table.model_validate(self._line)
            yield table, self._rows(table)
        if self._packed.read(1):
            raise DamagedBackup("something follows its end")

    def _rows(self, table: Table) -> Iterator[Row]:
        while isinstance(row := self._advance(), list):
            if len(row) != len(table.columns):
                raise DamagedBackup(f"a row of {table.table} does not fit its columns")
            yield row

    def _advance(self) -> Any:
        if not (line := self._packed.readline()):
            raise EOFError
        self._line = json.loads(line)
        return self._line

    def verify(self) -> None:
        """Reads to the end of the file, which makes gzip verify its checksum."""
        while self._packed.read(1 << 20):
            pass


@contextmanager
def open_backup(file: IO[bytes]) -> Iterator[Reader]:
    """Yields a reader, and turns errors in reading into DamagedBackup."""
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            reader = Reader(packed)
            try:
                yield reader
            except Refused:
                # Damage can cause any other error, so check the checksum before reporting that
                # error.
                reader.verify()
                raise
    except EOFError:
        raise DamagedBackup("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise DamagedBackup("its contents do not match its checksum") from None
    except (json.JSONDecodeError, UnicodeDecodeError, ValidationError):
        raise DamagedBackup("a line of it cannot be read") from None
