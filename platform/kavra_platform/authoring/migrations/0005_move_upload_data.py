import hashlib
from typing import Any

from django.db import migrations

CHUNK_BYTES = 2**20


def move_data(apps: Any, _: object) -> None:
    """Moves what was sent with each upload into the table of stored files."""
    uploads = apps.get_model("authoring", "Upload").objects
    files = apps.get_model("courses", "StoredFile").objects
    for number in list(uploads.values_list("pk", flat=True)):
        upload = uploads.get(pk=number)
        data = bytes(upload.data)
        sha256 = hashlib.sha256(data).hexdigest()
        file, is_new = files.get_or_create(sha256=sha256, defaults={"size": len(data)})
        for position, start in enumerate(range(0, len(data) if is_new else 0, CHUNK_BYTES)):
            file.chunks.create(position=position, data=data[start : start + CHUNK_BYTES])
        uploads.filter(pk=number).update(sha256=sha256)
        upload.files.add(file)


class Migration(migrations.Migration):
    dependencies = [("authoring", "0004_upload_files")]

    operations = [migrations.RunPython(move_data)]
