"""The work of `kavra regrade`. Each function may raise Refused."""

import click

from kavra_grader.files.validation import suggestion

from ..core.exceptions import Refused
from ..courses.models import Question
from ..grading.blocking import wait_for_queue
from . import actions
from .models import Regrade
from .score_changes import score_changes


def _question(course: str, slug: str) -> Question:
    questions = {question.slug: question for question in Question.live.filter(course__slug=course)}
    if not questions:
        raise Refused(f"There is no course `{course}`, or it has no questions.")
    if slug not in questions:
        raise Refused(f"The course has no question `{slug}`{suggestion(slug, questions)}")
    return questions[slug]


def _print_score_changes(regrade: Regrade, *, never_lower: bool) -> None:
    summary = score_changes(regrade, never_lower=never_lower)
    for changes in summary.graded:
        click.echo(f"In the class {changes.assignment.klass.slug}, {changes.assignment.lesson}:")
        for word, some in (("gains", changes.gains), ("loses", changes.losses)):
            for each in some:
                who = each.enrolment.user.email if each.enrolment.user else each.enrolment.name
                before, after = (f"{p.earned or 0:g}/{p.out_of:g}" for p in each[1:])
                click.echo(f"{who} {word}: {before} -> {after}")
    if summary.graded and (summary.gains or summary.losses):
        click.echo("Outside assignments:")
    for word, others in (("gains", summary.gains), ("loses", summary.losses)):
        for change in others:
            click.echo(f"{change.learner.email} {word}: {change.before}% -> {change.after}%")
    click.echo(
        f"Answers: {summary.answers}, of which {summary.kept} no longer fit and keep their grade. "
        f"Learners: {summary.gainers} gain, {summary.losers} lose, "
        f"{summary.unchanged} stay, {summary.overridden} keep an override."
    )


def regrade_question(course: str, slug: str, *, apply: bool, never_lower: bool) -> None:
    regrade = actions.start(_question(course, slug), None)
    running = Regrade.objects.filter(pk=regrade.pk, state=Regrade.State.RUNNING)
    wait_for_queue(lambda: not running.exists())
    regrade.refresh_from_db()
    if regrade.state != Regrade.State.READY:
        raise Refused("The regrade broke off, and no grade was changed. The log has the cause.")
    _print_score_changes(regrade, never_lower=never_lower)
    if apply:
        actions.apply(regrade, None, never_lower=never_lower)
        click.echo(f"Applied. To take it back: kavra regrade --undo {regrade.pk}")
    else:
        click.echo("Nothing was changed. Add --apply to make it so.")


def void_question(course: str, slug: str) -> None:
    regrade = actions.void(_question(course, slug), None)
    click.echo(f"`{slug}` counts for nobody. To take it back: kavra regrade --undo {regrade.pk}")


def undo_regrade(number: int) -> None:
    if not (regrade := Regrade.objects.filter(pk=number).first()):
        raise Refused(f"There is no regrade {number}. `kavra regrade --log` lists them.")
    actions.undo(regrade, None)
    click.echo("Undone.")


def print_log() -> None:
    for regrade in Regrade.objects.select_related("question__course").reverse():
        what = "void" if regrade.voids else "never-lower" if regrade.never_lower else "regrade"
        steps = [
            ("started", regrade.started_at, regrade.started_by),
            ("applied", regrade.applied_at, regrade.applied_by),
            ("undone", regrade.undone_at, regrade.undone_by),
        ]
        story = "; ".join(
            f"{step} {at:%F %R} UTC by {by.email if by else 'the command line'}"
            for step, at, by in steps
            if at
        )
        question = f"{regrade.question.course} {regrade.question}"
        click.echo(f"{regrade.pk}\t{question}\t{what}\t{regrade.state}\t{story}")
