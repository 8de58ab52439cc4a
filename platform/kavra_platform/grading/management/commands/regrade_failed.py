from typing import Any

from django.core.management.base import BaseCommand

from ...queue import regrade_failed


class Command(BaseCommand):
    help = "Grade again the answers that ended as `failed`. They keep their time of receipt."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Queued again: {regrade_failed()}")
