"""Published courses, lessons and questions.

A title or summary maps each language to its text, with the course's own language first.
"""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, ClassVar, NoReturn

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from kavra_grader.program import ProgramSpec
from kavra_grader.question import QuestionSpec
from kavra_grader.question_types import load_question, template_of
from kavra_grader.variants.template import Template

from ..fields import ExactJSONField


class Reveal(models.TextChoices):
    """When a learner may see a question's key, solution and explanation."""

    ALWAYS = "always", _("Always")
    SOLVED = "solved", _("Once the question is solved")
    DEADLINE = "deadline", _("After the deadline")
    NEVER = "never", _("Never")


class Course(models.Model):
    slug = models.SlugField(max_length=64, unique=True)
    title = ExactJSONField()
    summary = ExactJSONField()
    sections = ExactJSONField(help_text="Each section has a title, a level and its lessons' slugs.")
    owners = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="owned_courses")
    bundled = models.BooleanField(
        default=False, help_text="Each start updates the course from Kavra's own files."
    )
    fingerprint = models.CharField(
        max_length=64, blank=True, help_text="A hash of the bundled files."
    )
    private = models.BooleanField(
        default=True, help_text="Only the course's owners and classes can read it."
    )
    reveal = models.CharField(max_length=8, choices=Reveal, default=Reveal.SOLVED)

    class Meta:
        ordering = ["slug"]

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("course", args=[self.slug])


class Lesson(models.Model):
    course = models.ForeignKey(Course, models.PROTECT, related_name="lessons")
    slug = models.SlugField(max_length=64)
    title = ExactJSONField()
    summary = ExactJSONField(null=True)
    language = models.CharField(max_length=8)
    minutes = models.PositiveIntegerField(help_text="About how long it takes to read.")
    position = models.PositiveIntegerField()
    steps = ExactJSONField(help_text="Each a text, a figure, or a question's slug.")
    draft = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    private = models.BooleanField(
        default=False, help_text="The lesson is private even while its course is open."
    )

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["course", "slug"], name="one_lesson_a_slug")]

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.course.slug, self.slug])

    @property
    def is_published(self) -> bool:
        return not self.draft and not self.archived

    @property
    def is_private(self) -> bool:
        return self.private or self.course.private


class Image(models.Model):
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="images")
    name = models.TextField(help_text="The path by which the lesson refers to it.")
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class LiveQuestions(models.Manager["Question"]):
    def get_queryset(self) -> models.QuerySet["Question"]:
        return super().get_queryset().filter(archived=False).select_related("current")


class Question(models.Model):
    """A question's identity, on which progress is counted. Edits and moves do not change it."""

    course = models.ForeignKey(Course, models.PROTECT, related_name="questions")
    slug = models.SlugField(max_length=64)
    lesson = models.ForeignKey(Lesson, models.PROTECT, related_name="questions")
    position = models.PositiveIntegerField(help_text="The position among the lesson's questions.")
    title = ExactJSONField(null=True, help_text="For staff only, since it quotes the prompt.")
    current = models.OneToOneField("QuestionVersion", models.PROTECT, null=True, related_name="+")
    draft = models.BooleanField(
        default=False, help_text="A copy of `Lesson.draft`, which saves a join."
    )
    voided = models.BooleanField(default=False, help_text="The question counts for nobody's grade.")
    archived = models.BooleanField(default=False)

    objects: ClassVar[models.Manager["Question"]] = models.Manager()
    live: ClassVar[LiveQuestions] = LiveQuestions()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "slug"], name="one_question_a_slug")
        ]

    def __str__(self) -> str:
        return self.slug

    @property
    def version(self) -> "QuestionVersion":
        # Null only inside the transaction that makes the question.
        assert self.current
        return self.current


class StoredFile(models.Model):
    """A file's content, shared by all question versions and uploads that have it."""

    sha256 = models.CharField(max_length=64, primary_key=True)
    size = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return self.sha256


class FileChunk(models.Model):
    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="chunks", db_index=False)
    position = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["file", "position"], name="one_chunk_a_position")
        ]

    def __str__(self) -> str:
        return f"chunk {self.position}"


def file_chunks(sha256: str) -> Iterator[bytes]:
    """Yields a stored file's content. Raises DoesNotExist if the file has been deleted."""
    file = StoredFile.objects.get(pk=sha256)
    position = size = 0
    while size < file.size:
        yield (data := bytes(file.chunks.get(position=position).data))
        position, size = position + 1, size + len(data)


def read_file(sha256: str) -> bytes:
    return b"".join(file_chunks(sha256))


def load_stored_question(source: dict[str, Any], language: str) -> QuestionSpec[Any]:
    """Loads a question whose files are in the database. None is read until it is needed."""
    spec = load_question(source, language)
    return spec.with_files(spec.file_infos, read_file) if isinstance(spec, ProgramSpec) else spec


@lru_cache(maxsize=1024)
def _spec(source: str, language: str) -> QuestionSpec[Any]:
    return load_stored_question(json.loads(source), language)


@lru_cache(maxsize=1024)
def _template(source: str, language: str) -> Template | None:
    return template_of(json.loads(source), language)


def load_variant(template: Template, key: str) -> QuestionSpec[Any] | None:
    variant = template.variant(key)
    return load_stored_question(template.source_of(variant), template.language) if variant else None


@lru_cache(maxsize=2048)
def _variant_spec(source: str, language: str, key: str) -> QuestionSpec[Any] | None:
    if template := _template(source, language):
        return load_variant(template, key)
    return None if key else _spec(source, language)


class ImmutableQuerySet(models.QuerySet["QuestionVersion"]):
    def update(self, **_: Any) -> NoReturn:
        raise TypeError("a question version never changes; make a new one")


class QuestionVersion(models.Model):
    """A question as it was published at one time. An edit makes a new version."""

    question = models.ForeignKey(Question, models.PROTECT, related_name="versions")
    type = models.CharField(max_length=32)
    language = models.CharField(max_length=8)
    source = models.TextField(help_text="The question as its author wrote it, in JSON.")
    points = models.FloatField()
    rubric_share = models.FloatField(
        default=0, db_default=0, help_text="The share of the points that staff mark by hand."
    )
    files = models.ManyToManyField(StoredFile, related_name="versions")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ImmutableQuerySet.as_manager()

    def __str__(self) -> str:
        return f"version {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("a question version never changes; make a new one")
        super().save(*args, **kwargs)

    @classmethod
    def load(cls, pk: int | None) -> "QuestionVersion":
        """Fetches a version with plain SQL, since every answer needs one."""
        return cls.objects.raw("SELECT * FROM courses_questionversion WHERE id = %s", [pk])[0]

    @property
    def spec(self) -> QuestionSpec[Any]:
        """The grader's view of this version. It holds the key, so never pass it to a template."""
        return _spec(self.source, self.language)

    @property
    def template(self) -> Template | None:
        """None for a question without variants. With them, `spec` is variant 0."""
        return _template(self.source, self.language)

    def spec_for(self, variant: str) -> QuestionSpec[Any] | None:
        """Returns None if this version lacks the variant. A question without variants has ""."""
        return _variant_spec(self.source, self.language, variant)
