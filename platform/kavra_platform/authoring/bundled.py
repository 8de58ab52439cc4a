"""The courses that come with Kavra. Each start publishes them, until someone replaces one."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from django.db import transaction

from kavra_grader.files.course import load_course

from ..courses.models import Course
from .sync import sync


def bundled_folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    return package / "lessons" if (package / "lessons").is_dir() else package.parents[1] / "lessons"


def _fingerprint(folder: Path) -> str:
    """With Kavra's version, since another one may store the same files differently."""
    digest = hashlib.sha256(version("kavra").encode())
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(bytes(path.relative_to(folder)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


@transaction.atomic
def sync_bundled() -> None:
    for outline in sorted(bundled_folder().glob("*/course.yaml")):
        # Reading a course takes seconds, and most starts find it as they left it.
        if Course.objects.filter(fingerprint=(found := _fingerprint(outline.parent))).exists():
            continue
        files = load_course(outline.parent)
        stored = Course.objects.filter(slug=files.outline.id)
        if not stored.filter(bundled=False).exists():
            at_first = {} if stored.exists() else {"private": False}
            sync(files)
            stored.update(bundled=True, **at_first)
        stored.update(fingerprint=found)
