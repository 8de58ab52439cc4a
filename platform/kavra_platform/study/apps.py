from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class StudyConfig(AppConfig):
    name = "kavra_platform.study"

    def ready(self) -> None:
        from ..answering import storage
        from .guests import merge_guest_into_account

        user_logged_in.connect(merge_guest_into_account)
        for name in ("Draft", "EarlierDraft"):
            storage.register(self.get_model(name), "learner_id", "typed")
        storage.register(self.get_model("ScratchRun"), "learner_id", "given", "result")
        for name in ("HintUse", "Visit"):
            storage.register(self.get_model(name), "learner_id")
