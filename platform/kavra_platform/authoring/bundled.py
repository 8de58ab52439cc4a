"""Publishes the courses that come with Kavra at each start, unless someone replaced them."""

import hashlib
import json
from importlib.metadata import version
from pathlib import Path

from django.db import transaction

from kavra_grader.files.course import load_course
from kavra_grader.variants.pool import Pool
from kavra_grader.variants.template import POOL, Variant

from ..courses.models import Course
from .course_update import Files
from .sync import sync
from .variant_pools import files_with_pools

POOLS_FILE = "variants.json"


def bundled_folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    return package / "lessons" if (package / "lessons").is_dir() else package.parents[1] / "lessons"


def with_drawn_pools(files: Files, folder: Path) -> Files:
    """The web process has no sandbox, so a bundled course brings its pools in a file."""
    drawn = json.loads(path.read_bytes()) if (path := folder / POOLS_FILE).exists() else {}
    pools = {name: Pool([*map(Variant.from_json, each[POOL])], []) for name, each in drawn.items()}
    return files_with_pools(files, pools)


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
            sync(with_drawn_pools(files, outline.parent))
            stored.update(bundled=True, **at_first)
        stored.update(fingerprint=found)
