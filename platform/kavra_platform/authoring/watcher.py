"""For `kavra preview`: updates its single upload whenever the files on disk change."""

import logging
import threading
from pathlib import Path

import watchfiles
from django.db import transaction
from django.db.models import F

from kavra_grader.files.course import load_path
from kavra_grader.files.problems import LessonError

from ..accounts.models import User
from ..courses.stored_files import file_of, store_files
from ..grading import queue
from .contents import store_contents
from .course_update import Files
from .models import Upload, delete_unused_files
from .packing import zip_files
from .problems import problem_as_json
from .variant_pools import varied_questions

logger = logging.getLogger(__name__)


def _folder(path: Path) -> Path:
    return path if path.is_dir() else path.parent


@transaction.atomic
def _store(files: Files | None, problems: list[dict[str, object]] | None) -> None:
    zipped = [file_of("files.zip", zip_files(files))] if files else []
    sha256, upload = zipped[0].sha256 if zipped else "", Upload.objects.get()
    if upload.sha256 == sha256 and (files or upload.problems == problems):
        return
    Upload.objects.update(sha256=sha256, problems=problems, revision=F("revision") + 1)
    upload.files.set(store_files(zipped))
    if files:
        # Variants need a sandbox, so the check stores a lesson that has them.
        if not any(varied_questions(files)):
            store_contents(Upload.objects.get(), files)
        queue.enqueue("upload", upload.pk, None, background=True)
    delete_unused_files()


def reload_files(path: Path) -> None:
    try:
        _store(load_path(path), None)
    except LessonError as error:
        _store(None, [problem_as_json(problem, _folder(path)) for problem in error.problems])
    except OSError as error:
        # An editor may be replacing the file right now. Its next write triggers another reload.
        logger.warning("%s", error)


def create_preview(path: Path) -> None:
    author = User.objects.create_user("author@preview.invalid", name="Author", is_author=True)
    Upload.objects.create(author=author, name="files.zip")
    reload_files(path)


def start_watching(path: Path) -> None:
    def watch() -> None:
        events = watchfiles.watch(
            _folder(path), ignore_permission_denied=True, yield_on_timeout=True, rust_timeout=3000
        )
        for number, changes in enumerate(events):
            # Always reload on the first event, in case a file was saved before watching began.
            if changes or not number:
                reload_files(path)

    threading.Thread(target=watch, name="watch", daemon=True).start()
