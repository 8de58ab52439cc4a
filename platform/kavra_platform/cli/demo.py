import click

from .django_setup import django_loaded


@click.command()
@click.option("--learners", default=200, show_default=True, type=click.IntRange(1, 5000))
@click.option("--remove", is_flag=True, help="Take the simulated class away again.")
def demo(learners: int, remove: bool) -> None:
    """Fill the class `demo` with simulated learners, in place of any earlier ones."""
    with django_loaded():
        from ..core.migrate import migrate
        from ..demo import console

        migrate()
        if remove:
            console.remove_demo()
        else:
            console.make_demo(learners)
