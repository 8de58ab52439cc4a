"""Publishes the courses that come with Kavra at each start, unless someone replaced them."""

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
    """Hashes the files and Kavra's version, since another version may store them differently."""
    digest = hashlib.sha256(version("kavra").encode())
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(bytes(path.relative_to(folder)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


@transaction.atomic
def sync_bundled() -> None:
    for outline in sorted(bundled_folder().glob("*/course.yaml")):
        # Parsing a course takes seconds, and it is unchanged at most starts.
        if Course.objects.filter(fingerprint=(found := _fingerprint(outline.parent))).exists():
            continue
        files = load_course(outline.parent)
        stored = Course.objects.filter(slug=files.outline.id)
        if not stored.filter(bundled=False).exists():
            at_first = {} if stored.exists() else {"private": False}
            sync(files)
            stored.update(bundled=True, **at_first)
        stored.update(fingerprint=found)
