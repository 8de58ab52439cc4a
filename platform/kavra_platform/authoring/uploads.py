"""Stores an upload and queues its check, then publishes it once the check has passed."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..core.exceptions import Refused
from ..courses.stored_files import file_of, store_files
from ..grading import queue
from .contents import uploaded_files
from .models import Upload
from .sync import sync

MAX_BYTES = 100 * 2**20
MAX_KEPT_UPLOADS = 10


@transaction.atomic
def create_upload(author: User | None, name: str, data: bytes, into: str = "") -> Upload:
    """Stores the files, deletes the author's oldest uploads and queues a check.

    Raises TooManyWaiting.
    """
    if author:
        queue.check_queue_limit(author)
        older = Upload.objects.filter(author=author).order_by("-pk")[MAX_KEPT_UPLOADS - 1 :]
        Upload.objects.filter(pk__in=list(older.values_list("pk", flat=True))).delete()
    sent = file_of("upload", data)
    upload = Upload.objects.create(author=author, name=name[-255:], sha256=sent.sha256, into=into)
    upload.files.set(store_files([sent]))
    queue.enqueue("upload", upload.pk, upload.author_id, background=True)
    return upload


def publish(upload: Upload, *, dry_run: bool = False) -> list[str]:
    """Publishes a checked upload and describes each change. Raises Refused."""
    # The caller may have loaded the upload before a worker parsed it.
    upload.refresh_from_db(fields=["read_revision", "outline"])
    if not upload.passed_check or not upload.is_read:
        raise Refused(_("Only files that passed the check can be published."))
    files = uploaded_files(upload)
    with transaction.atomic():
        changes = sync(files, into=upload.into, author=upload.author, dry_run=dry_run)
        if not dry_run:
            Upload.objects.filter(pk=upload.pk).update(published_at=timezone.now())
    return changes
