from django.apps import AppConfig
from django.db.models.signals import post_save


class LtiConfig(AppConfig):
    name = "kavra_platform.lti"

    def ready(self) -> None:
        from ..accounts.signals import password_changed
        from ..audit.models import Entry
        from ..grading.signals import send_outboxes
        from ..notifications.grade_changes import grades_changed
        from ..submissions.models import Result
        from . import changes, identities, worker

        post_save.connect(changes.note_result, Result)
        post_save.connect(changes.note_audit_entry, Entry)
        grades_changed.connect(changes.note_grades)
        password_changed.connect(identities.disconnect_all)
        send_outboxes.connect(worker.send_grades)
