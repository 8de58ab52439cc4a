"""The backup file is gzipped JSON Lines. docs/operators/backups.md promises its format."""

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
OPENING = json.dumps({"format": FORMAT})[:-1].encode()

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
    """The highest that was ever given out, so that a deleted row's is not given again."""


class Damaged(Refused):
    def __init__(self, cause: object) -> None:
        super().__init__(f"The backup is damaged: {cause}.")


def write(file: IO[bytes], header: Header, tables: Iterable[tuple[Table, Iterable[Row]]]) -> int:
    """Gives the number of rows."""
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
        # Only after the last row, so that what a failed backup has sent is never taken as whole.
        put(END)
    return count


def is_backup(path: Path) -> bool:
    """By its start alone."""
    try:
        with gzip.open(path) as packed:
            return packed.read(len(OPENING)) == OPENING
    except (gzip.BadGzipFile, zlib.error, EOFError):
        return False


class Reader:
    def __init__(self, packed: gzip.GzipFile) -> None:
        self._packed = packed
        try:
            opening = packed.read(len(OPENING))
        except gzip.BadGzipFile:
            opening = b""
        if opening != OPENING:
            raise Refused("This file is not a Kavra backup, or its start is damaged.")
        self._line = json.loads(opening + packed.readline())

    def header(self) -> Header:
        if isinstance(version := self._line.get("version"), int) and version > VERSION:
            raise Refused(
                f"The backup is from a newer Kavra: its format is {version}, and this one reads "
                f"up to {VERSION}. Update Kavra first."
            )
        return Header.model_validate(self._line)

    def tables(self) -> Iterator[tuple[Table, Iterator[Row]]]:
        """Each table's rows must be used up before the next is asked for."""
        self._advance()
        while self._line != END:
            table = Table.model_validate(self._line)
            yield table, self._rows(table)
        if self._packed.read(1):
            raise Damaged("something follows its end")

    def _rows(self, table: Table) -> Iterator[Row]:
        while isinstance(row := self._advance(), list):
            if len(row) != len(table.columns):
                raise Damaged(f"a row of {table.table} does not fit its columns")
            yield row

    def _advance(self) -> Any:
        if not (line := self._packed.readline()):
            raise EOFError
        self._line = json.loads(line)
        return self._line

    def verify(self) -> None:
        """Reads on to the checksum."""
        while self._packed.read(1 << 20):
            pass


@contextmanager
def reading(file: IO[bytes]) -> Iterator[Reader]:
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            reader = Reader(packed)
            try:
                yield reader
            except Refused:
                # Damage can look like any other fault, and only the checksum tells them apart.
                reader.verify()
                raise
    except EOFError:
        raise Damaged("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise Damaged("its contents do not match its checksum") from None
    except (json.JSONDecodeError, UnicodeDecodeError, ValidationError):
        raise Damaged("a line of it cannot be read") from None
