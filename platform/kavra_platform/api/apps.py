from django.apps import AppConfig

from ..accounts.signals import password_changed


class ApiConfig(AppConfig):
    name = "kavra_platform.api"

    def ready(self) -> None:
        from ..answering import storage
        from .models import Receipt, revoke_tokens

        password_changed.connect(revoke_tokens)
        storage.register(Receipt, "user_id", "key")
