from django.apps import AppConfig


class MailConfig(AppConfig):
    name = "kavra_platform.mail"

    def ready(self) -> None:
        from ..grading.signals import send_outboxes
        from .sending import send_due_mail

        send_outboxes.connect(send_due_mail)
