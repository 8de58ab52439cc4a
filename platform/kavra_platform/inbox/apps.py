from django.apps import AppConfig


class InboxConfig(AppConfig):
    name = "kavra_platform.inbox"

    def ready(self) -> None:
        from ..answering import storage

        storage.register(self.get_model("Thread"), "learner_id", "answer")
        storage.register(self.get_model("Post"), "by_id", "text")
