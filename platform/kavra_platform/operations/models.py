from django.db import models

from ..fields import ExactJSONField


class Tally(models.Model):
    """A metric's running total over all processes. Deleting submissions does not lower it."""

    key = models.CharField(max_length=64, primary_key=True)
    total = models.FloatField()

    def __str__(self) -> str:
        return self.key


class Probe(models.Model):
    """A test grading that `kavra doctor` asks of a worker. It is deleted once the reply is read."""

    reply = ExactJSONField(null=True, help_text="The worker's host, and the verdicts that it gave.")

    def __str__(self) -> str:
        return f"probe {self.pk}"
