"""Keeps files in the database, once for each content.

The database is what workers on other machines share, and what a backup holds. A file is split
into chunks, so that no query, backup or download needs it whole.
"""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import transaction

from kavra_grader.program import ProgramSpec
from kavra_grader.question import QuestionSpec
from kavra_sandbox import File

from .models import StoredFile

CHUNK_BYTES = 2**20


def file_of(name: str, content: bytes) -> File:
    return File(name, hashlib.sha256(content).hexdigest(), len(content), lambda: content)


def files_of(questions: Iterable[QuestionSpec[Any]]) -> Iterator[File]:
    """Yields the public and the private files of these questions."""
    for question in questions:
        if isinstance(question, ProgramSpec):
            yield from question.all_files()


def store_files(files: Iterable[File]) -> list[StoredFile]:
    """Stores the files that are new. Link them to their user in the same transaction.

    The rows stay locked until it ends, so they are not deleted as unused in the meantime.
    """
    assert transaction.get_connection().in_atomic_block
    stored = []
    # Sorted, so that two transactions take their locks in the same order.
    for sha256, file in sorted({file.sha256: file for file in files}.items()):
        rows = StoredFile.objects.select_for_update()
        row, is_new = rows.get_or_create(sha256=sha256, defaults={"size": file.size})
        content = file.read() if is_new else b""
        for position, start in enumerate(range(0, len(content), CHUNK_BYTES)):
            row.chunks.create(position=position, data=content[start : start + CHUNK_BYTES])
        stored.append(row)
    return stored
