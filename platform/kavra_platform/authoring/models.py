from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse

from kavra_grader.variants.template import KEY_LENGTH

from ..courses.models import StoredFile
from ..fields import ExactJSONField


class Upload(models.Model):
    """Files that an author sent.

    Publishing copies them into a course, so an upload can be deleted.
    """

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    name = models.CharField(max_length=255)
    sha256 = models.CharField(
        max_length=64, blank=True, help_text="The name of the zip or lesson file."
    )
    files = models.ManyToManyField(
        StoredFile,
        related_name="uploads",
        help_text="The files of its questions, and the zip or lesson file until it is checked.",
    )
    into = models.SlugField(max_length=64, blank=True, help_text="The course for a lone lesson.")
    revision = models.PositiveIntegerField(default=1)
    read_revision = models.PositiveIntegerField(
        default=0, help_text="The revision that `outline`, `lessons` and `images` come from."
    )
    outline = ExactJSONField(null=True, help_text="Null for a lone lesson.")
    problems = ExactJSONField(null=True, help_text="Null until it has been checked.")
    created_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.pk])

    @property
    def is_read(self) -> bool:
        return self.read_revision == self.revision

    @property
    def checked(self) -> bool:
        return self.problems is not None

    @property
    def passed_check(self) -> bool:
        return self.checked and all(problem["level"] != "error" for problem in self.problems)

    @property
    def state(self) -> str:
        """A string that changes whenever the upload's page needs reloading."""
        return f"{self.revision}:{self.is_read}:{self.checked}"


@receiver(post_delete, sender=Upload)
@transaction.atomic
def delete_unused_files(**_: Any) -> None:
    """Deletes the stored files that no question version and no upload has."""
    unused = StoredFile.objects.filter(versions=None, uploads=None)
    # A locked file is about to be used. The second query sees any use that came before the lock.
    locked = unused.select_for_update(of=["self"], skip_locked=True)
    unused.filter(pk__in=[file.pk for file in locked]).delete()


class UploadedLesson(models.Model):
    """A parsed lesson of an upload."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="lessons")
    slug = models.SlugField(max_length=64, db_index=False)
    language = models.CharField(max_length=8)
    title = ExactJSONField()
    summary = ExactJSONField(null=True)
    draft = models.BooleanField()
    steps = ExactJSONField(help_text="Each a text, a figure, or a question that stands alone.")
    image_names = ExactJSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.slug


class UploadedImage(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="images")
    name = models.TextField(help_text="The path by which lessons refer to the image.")
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class Trial(models.Model):
    """A program submitted in a preview. It earns no points, and is deleted with its upload."""

    upload = models.ForeignKey(Upload, models.CASCADE)
    lesson = models.SlugField(max_length=64)
    question = models.SlugField(max_length=64)
    variant = models.CharField(max_length=KEY_LENGTH, default="", db_default="")
    answer = ExactJSONField()
    language = models.CharField(max_length=8)
    is_run = models.BooleanField()
    result = ExactJSONField(null=True)

    def __str__(self) -> str:
        return f"trial {self.pk}"
