from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class NotificationsConfig(AppConfig):
    name = "kavra_platform.notifications"

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up

        from ..grading.signals import send_outboxes
        from .addresses import check_new_address, note_language
        from .releases import notify_of_exam_releases

        user_logged_in.connect(note_language)
        user_signed_up.connect(check_new_address)
        send_outboxes.connect(notify_of_exam_releases)
