import click

from ..core.languages import languages
from .django_setup import django_loaded


@click.command()
@click.argument("slug", metavar="CLASS")
@click.option("--long", is_flag=True, help="A row for each learner and question.")
@click.option(
    "--excel",
    type=click.Choice(list(languages())),
    help="Write it for Excel in this language, rather than for a program.",
)
@click.option(
    "--lms", type=click.Choice(["canvas", "moodle"]), help="In the layout that it imports."
)
def export(slug: str, long: bool, excel: str | None, lms: str | None) -> None:
    """Print a class's gradebook as CSV: a header row, then a row for each learner."""
    if lms and (long or excel):
        raise click.UsageError("--lms has a layout of its own, so it takes no other option.")
    with django_loaded():
        from django.utils import translation

        from ..classes.models import Class
        from ..core.migrate import migrate
        from ..teaching.export.cells import printable
        from ..teaching.export.delimited import DIALECTS, as_csv
        from ..teaching.export.tables import Export

        migrate()
        if not (klass := Class.objects.filter(slug=printable(slug)).first()):
            known = ", ".join(Class.objects.values_list("slug", flat=True)[:20]) or "none"
            raise click.ClickException(f"There is no class `{printable(slug)}`. Classes: {known}.")
        with translation.override(excel or "en"):
            table = getattr(Export(klass), lms or ("long" if long else "wide"))()
        for chunk in as_csv(table, DIALECTS[excel or "plain"]):
            click.echo(chunk, nl=False)
