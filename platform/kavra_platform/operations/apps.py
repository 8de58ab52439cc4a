from django.apps import AppConfig

from ..grading.signals import save_counters
from . import counters


class OperationsConfig(AppConfig):
    name = "kavra_platform.operations"

    def ready(self) -> None:
        save_counters.connect(counters.save)
