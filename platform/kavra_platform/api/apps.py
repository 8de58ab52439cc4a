from django.apps import AppConfig

from ..accounts.signals import password_changed


class ApiConfig(AppConfig):
    name = "kavra_platform.api"

    def ready(self) -> None:
        from .models import revoke_tokens

        password_changed.connect(revoke_tokens)
