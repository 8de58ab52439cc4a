"""Works out what importing a roster file would change.

Enrolments made by the join code are never matched, because nobody has verified their addresses.
"""

import hashlib
from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy

from ..classes.models import Class, Enrolment
from .matching import Matcher, without_leading_zeros
from .reading.person import Person
from .reading.problems import Problem

MIXED_UP = gettext_lazy(
    "This row's number or address is {name}'s on the roster, but the rest is "
    "someone else's. Mend the file, or edit that person first."
)
TWICE = gettext_lazy("Row {row} is about {name} too.")


def as_person(enrolment: Enrolment) -> Person:
    return Person(enrolment.number, enrolment.name, enrolment.email, str(enrolment.section or ""))


@dataclass(frozen=True)
class Change:
    enrolment: Enrolment
    after: Person

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(zip(as_person(self.enrolment), self.after, strict=True))


@dataclass
class Plan:
    added: list[Person] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    unchanged: list[Person] = field(default_factory=list)
    missing: list[Enrolment] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)
    new_sections: list[str] = field(default_factory=list)

    @property
    def mark(self) -> str:
        """A hash of the plan, to check that the confirmed import is the one that was previewed."""
        changes = [(each.enrolment.pk, each.enrolment.dropped, each.pairs) for each in self.changed]
        whole = (self.added, changes, [enrolment.pk for enrolment in self.missing])
        return hashlib.sha256(repr(whole).encode()).hexdigest()


def _updated(enrolment: Enrolment, person: Person) -> Person:
    """Merges a row into an enrolment's details.

    Empty cells and lost leading zeros change nothing.
    """
    if enrolment.number.endswith(person.number) and without_leading_zeros(
        enrolment.number
    ) == without_leading_zeros(person.number):
        person = person._replace(number="")
    return Person(*(new or old for old, new in zip(as_person(enrolment), person, strict=True)))


def _in_known_sections(people: dict[int, Person], existing: list[str]) -> dict[int, Person]:
    """Matches sections to existing spellings, so that `1` does not move everyone out of `01`."""

    def key(name: str) -> str:
        return without_leading_zeros(name).casefold()

    spellings: dict[str, str] = {}
    for name in (*existing, *(person.section for person in people.values())):
        spellings.setdefault(key(name), name)
    exact = set(existing)
    return {
        row: each if each.section in exact else each._replace(section=spellings[key(each.section)])
        for row, each in people.items()
    }


def plan_import(klass: Class, people: dict[int, Person]) -> Plan:
    enrolments = list(klass.enrolments.filter(listed=True).select_related("section"))
    existing = ["", *klass.sections.values_list("name", flat=True)]
    people = _in_known_sections(people, existing)
    plan, matcher, row_of = Plan(), Matcher(enrolments, list(people.values())), dict[int, int]()
    for row, person in people.items():
        if not (found := matcher.enrolments_of(person)):
            plan.added.append(person)
            continue
        enrolment, *rivals = found
        if rivals or matcher.is_someone_else(enrolment, person):
            plan.errors.append(Problem(MIXED_UP.format(name=enrolment.name), row))
        elif enrolment.pk in row_of:
            plan.errors.append(
                Problem(TWICE.format(row=row_of[enrolment.pk], name=enrolment.name), row)
            )
        elif (after := _updated(enrolment, person)) != as_person(enrolment) or enrolment.dropped:
            plan.changed.append(Change(enrolment, after))
        else:
            plan.unchanged.append(after)
        row_of.setdefault(enrolment.pk, row)
    plan.missing = [
        enrolment
        for enrolment in enrolments
        if enrolment.pk not in row_of and not enrolment.dropped
    ]
    plan.new_sections = sorted({person.section for person in people.values()} - {*existing})
    return plan
