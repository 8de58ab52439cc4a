"""The work of `kavra sync`: checks files from disk, publishes them and prints the changes."""

from pathlib import Path

import click

from kavra_grader.files.course import load_path
from kavra_grader.files.folder import is_outline, yaml_files
from kavra_grader.files.lesson import Lesson

from ..core.exceptions import Refused
from ..courses.models import Course
from ..grading.blocking import wait_for_queue
from .course_update import course_slug
from .models import Upload
from .packing import zip_files
from .sync import sync
from .uploads import create_upload, publish
from .visibility import set_visibility


def _check(upload: Upload, folder: Path) -> None:
    click.echo("Checking ...", err=True)
    wait_for_queue(Upload.objects.filter(pk=upload.pk, problems__isnull=False).exists)
    upload.refresh_from_db(fields=["problems"])
    for problem in upload.problems:
        line = "{file}:{line}:{column}: {level}: {message}"
        click.echo(line.format_map(problem | {"file": folder / problem["file"]}))
    if not upload.passed_check:
        raise Refused("Nothing was changed. Mend the errors first.")


def sync_path(path: Path, into: str, *, dry_run: bool, opens: bool = False) -> None:
    """Publishes a course folder or a lesson file. Raises LessonError or Refused."""
    files, folder = load_path(path), path if path.is_dir() else path.parent
    if isinstance(files, Lesson) and not into and any(map(is_outline, yaml_files(folder))):
        raise Refused(f"{path} is part of a course. Sync its folder, or give --course ID.")
    changes = sync(files, into=into, dry_run=True)
    if changes:
        upload = create_upload(None, "files.zip", zip_files(files), into)
        try:
            _check(upload, folder)
            changes = publish(upload, dry_run=dry_run)
        finally:
            upload.delete()
    elif not isinstance(files, Lesson):
        for warning in files.warnings:
            click.echo(warning)
    course = Course.objects.filter(slug=course_slug(files, into)).first()
    if opens and (not course or course.private):
        changes.append("Open the course to everyone")
        if course and not dry_run:
            kept = set_visibility(course, None, private=False, reveal=course.reveal)
            changes += [f"Keep “{lesson}” private, for a class's assignment" for lesson in kept]
    for change in changes:
        click.echo(f"- {change}")
    done = "A dry run: nothing was changed." if dry_run else "Published."
    click.echo(done if changes else "Nothing to change.")
