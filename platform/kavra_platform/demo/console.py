"""The work of `kavra demo`."""

import click
from django.urls import reverse

from ..accounts.models import User
from ..authoring.bundled import sync_bundled
from ..core import environment
from ..courses.models import Course, Lesson
from ..submissions.models import Submission
from .populate import populate_demo
from .removal import SEMINAR_SLUG, remove
from .seminar import LESSON, populate_seminars

COURSE = "transformers"


def make_demo(learners: int) -> None:
    click.echo("Loading the bundled course ...", err=True)
    sync_bundled()
    click.echo("Grading right and mistaken answers ...", err=True)
    klass = populate_demo(Course.objects.get(slug=COURSE), learners)
    answers = Submission.objects.filter(learner__enrolments__klass=klass).count()
    if lesson := Lesson.objects.filter(
        course__slug="cookbook", slug=LESSON, archived=False
    ).first():
        populate_seminars(klass, lesson)
    click.echo(f"The class `{klass.slug}` has {learners} simulated learners and {answers} answers.")
    click.echo("Start the site, unless it is running.")
    if not User.objects.filter(is_superuser=True).exists():
        click.echo("Make the first admin with the link that it prints at its start.")
    public = environment.public_url()
    url = public.geturl() if public else ""
    click.echo(f"Sign in as an admin, and open {url}{reverse('classes')}{klass.slug}/")
    if lesson:
        click.echo(
            f"To try marking by hand, open {url}{reverse('class_marking', args=[SEMINAR_SLUG])}"
        )
    click.echo("`kavra demo --remove` takes it away.")


def remove_demo() -> None:
    learners, kept = remove()
    click.echo(f"Removed {learners} simulated learners.")
    if kept:
        click.echo(f"The class `{kept.slug}` stays, since it is not only theirs.")
