from typing import Self

from ...roster.import_plan import Plan
from ...roster.reading import person
from ...roster.reading.problems import Problem, messages_in
from .classes import Place
from .common import Detail, Schema


def details_of(problems: list[Problem]) -> list[Detail]:
    said = messages_in(problems)
    return [Detail(field="file", row=row, message=message) for row, message in said]


class ImportOptions(Schema):
    dry_run: bool
    """True only tells what would change. It has no default, so a misspelling imports nothing."""
    drop_missing: bool = False
    """Drops listed people who are not in the file."""
    mark: str = ""
    """A dry run's. The import is refused if it would now do something else."""


class Person(Schema):
    number: str
    name: str
    email: str
    section: str

    @classmethod
    def of(cls, read: person.Person) -> Self:
        return cls(number=read.number, name=read.name, email=read.email, section=read.section)


class PlaceChange(Schema):
    """A place that was dropped is also put back."""

    before: Place
    after: Person


class Import(Schema):
    applied: bool
    """False for a dry run."""
    mark: str
    added: list[Person]
    changed: list[PlaceChange]
    unchanged: int
    missing: list[Place]
    """Listed, but not in the file. As they were before the import."""
    new_sections: list[str]
    warnings: list[Detail]

    @classmethod
    def of(cls, plan: Plan, notes: list[Problem], *, applied: bool) -> Self:
        return cls(
            applied=applied,
            mark=plan.mark,
            added=[Person.of(each) for each in plan.added],
            changed=[
                PlaceChange(before=Place.of(each.enrolment), after=Person.of(each.after))
                for each in plan.changed
            ],
            unchanged=len(plan.unchanged),
            missing=[Place.of(enrolment) for enrolment in plan.missing],
            new_sections=plan.new_sections,
            warnings=details_of(notes),
        )
