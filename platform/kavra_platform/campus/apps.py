from django.apps import AppConfig

from ..accounts.signals import password_changed


class CampusConfig(AppConfig):
    name = "kavra_platform.campus"

    def ready(self) -> None:
        from .connections import disconnect_unverified

        password_changed.connect(disconnect_unverified)
