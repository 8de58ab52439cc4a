"""`kavra demo`."""

import logging

import click
from django.urls import reverse

from .. import environment
from ..accounts.models import User
from ..courses.bundled import sync_bundled
from ..courses.models import Course
from ..grading import queue
from ..submissions.models import Submission
from .filling import fill
from .removal import remove

COURSE = "transformers"


def make_demo(learners: int) -> None:
    click.echo("Loading the bundled course ...", err=True)
    sync_bundled()
    click.echo("Grading right and mistaken answers ...", err=True)
    # It would log a line for each of them.
    queue.logger.setLevel(logging.WARNING)
    klass = fill(Course.objects.get(slug=COURSE), learners)
    answers = Submission.objects.filter(learner__enrolments__klass=klass).count()
    click.echo(f"The class `{klass.slug}` has {learners} simulated learners and {answers} answers.")
    if User.objects.filter(is_superuser=True).exists():
        click.echo("Start the site with `kavra serve`, unless it is running. Sign in as an admin.")
    else:
        click.echo("Start the site with `kavra serve`, and make an admin by the link it prints.")
    public = environment.public_url()
    url = public.geturl() if public else "http://127.0.0.1:8000"
    click.echo(f"An admin sees every class. This one is at {url}{reverse('classes')}{klass.slug}/")
    click.echo("`kavra demo --remove` takes it away.")


def remove_demo() -> None:
    learners, kept = remove()
    click.echo(f"Removed {learners} simulated learners.")
    if kept:
        click.echo(f"The class `{kept.slug}` stays, since it is not only theirs.")
