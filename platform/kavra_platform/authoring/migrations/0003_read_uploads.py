from typing import Any

from django.db import migrations
from django.db.models.functions import Now


def queue_readings(apps: Any, _: object) -> None:
    """Has a slot store the lessons of each upload. One that is not checked has a ticket already."""
    tickets = apps.get_model("grading", "Ticket")
    checked = apps.get_model("authoring", "Upload").objects.filter(problems__isnull=False)
    for number in checked.values_list("pk", flat=True):
        tickets.objects.create(kind="upload", subject=number, background=True, due_at=Now())


class Migration(migrations.Migration):
    dependencies = [("authoring", "0002_contents"), ("grading", "0001_initial")]

    operations = [migrations.RunPython(queue_readings)]
