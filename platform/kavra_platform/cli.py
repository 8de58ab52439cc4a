import click
from kavra_grader.commands import check, grade
main = click.Group(commands=[check, grade])
