"""Keeps the preview's one upload the same as the files on disk."""

import logging
import threading
from pathlib import Path

import watchfiles
from django.db import transaction
from django.db.models import F

from kavra_grader.files.course import load_path
from kavra_grader.files.problems import LessonError

from ..accounts.models import User
from ..grading import queue
from .contents import keep_contents
from .edition import Files
from .files import as_record
from .models import Upload
from .packing import packed

logger = logging.getLogger(__name__)


def _folder(path: Path) -> Path:
    return path if path.is_dir() else path.parent


@transaction.atomic
def _store(files: Files | None, problems: list[dict[str, object]] | None) -> None:
    data = packed(files) if files else b""
    upload = Upload.objects.get()
    if bytes(upload.data) == data and (data or upload.problems == problems):
        return
    Upload.objects.update(data=data, problems=problems, revision=F("revision") + 1)
    if files:
        keep_contents(Upload.objects.get(), files)
        queue.enqueue("upload", upload.pk, None, background=True)


def renew(path: Path) -> None:
    try:
        _store(load_path(path), None)
    except LessonError as error:
        _store(None, [as_record(problem, _folder(path)) for problem in error.problems])
    except OSError as error:
        # An editor may be replacing the file at this moment, and its next step wakes us again.
        logger.warning("%s", error)


def begin(path: Path) -> None:
    author = User.objects.create_user("author@preview.invalid", name="Author", is_author=True)
    Upload.objects.create(author=author, name="files.zip", data=b"")
    renew(path)


def follow(path: Path) -> None:
    def watch() -> None:
        waking = watchfiles.watch(
            _folder(path), ignore_permission_denied=True, yield_on_timeout=True, rust_timeout=3000
        )
        for number, changes in enumerate(waking):
            # The first waking also catches a save that came before the watch began.
            if changes or not number:
                renew(path)

    threading.Thread(target=watch, name="watch", daemon=True).start()
