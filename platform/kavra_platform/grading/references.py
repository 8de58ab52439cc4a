from .models import Reference


class StoredReferences:
    """The grader's Store, in the database, where all slots share it."""

    def get(self, key: str) -> str | None:
        return Reference.objects.filter(pk=key).values_list("data", flat=True).first()

    def put(self, key: str, data: str) -> None:
        Reference.objects.bulk_create([Reference(key, data)], ignore_conflicts=True)
