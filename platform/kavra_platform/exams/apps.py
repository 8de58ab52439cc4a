from django.apps import AppConfig


class ExamsConfig(AppConfig):
    name = "kavra_platform.exams"

    def ready(self) -> None:
        from ..grading.signals import enqueue_due_work
        from .collection import enqueue_ended_sittings

        enqueue_due_work.connect(enqueue_ended_sittings)
