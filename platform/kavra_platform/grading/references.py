from .models import Reference


class StoredReferences:
    """Implements the grader's Store in the database, so that all slots share one cache."""

    def get(self, key: str) -> str | None:
        return Reference.objects.filter(pk=key).values_list("data", flat=True).first()

    def put(self, key: str, data: str) -> None:
        Reference.objects.bulk_create([Reference(key, data)], ignore_conflicts=True)
