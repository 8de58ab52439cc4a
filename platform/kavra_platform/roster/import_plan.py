"""Works out what importing a roster file would change.

Unlisted enrolments are never matched by their details, which nobody has verified. Only an LMS's id
for the person can match one.
"""

import hashlib
from dataclasses import dataclass, field

from django.db.models import F
from django.utils.translation import gettext_lazy

from ..classes.models import Class, Enrolment
from .enrolments import is_unclaimed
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
    lms_user_id: str = ""
    joined: Enrolment | None = None
    """The unlisted enrolment that the same person's launch made, which is merged into this one."""

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(zip(as_person(self.enrolment), self.after, strict=True))


@dataclass
class Plan:
    added: list[Person] = field(default_factory=list)
    added_lms_user_ids: list[str] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    unchanged: list[Person] = field(default_factory=list)
    missing: list[Enrolment] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)
    new_sections: list[str] = field(default_factory=list)

    @property
    def mark(self) -> str:
        """A hash of the plan, to check that the confirmed import is the one that was previewed."""
        changes = [
            (c.enrolment.pk, c.enrolment.dropped, c.pairs, bool(c.joined)) for c in self.changed
        ]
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


def _is_namesake(enrolment: Enrolment, person: Person) -> bool:
    """A name alone does not give one LMS user's place, and so their grades, to another."""
    shares_detail = (person.number and enrolment.number) or (person.email and enrolment.email)
    return bool(enrolment.lms_user_id) and not shares_detail


def _note_match(
    plan: Plan, enrolment: Enrolment, person: Person, lms_user_id: str, joined: Enrolment | None
) -> None:
    after = _updated(enrolment, person)
    is_new_in_lms = lms_user_id not in ("", enrolment.lms_user_id) or not enrolment.listed
    if after != as_person(enrolment) or enrolment.dropped or is_new_in_lms:
        plan.changed.append(Change(enrolment, after, lms_user_id, joined))
    else:
        plan.unchanged.append(after)


def _by_lms_user_id(
    klass: Class, every: list[Enrolment], listed_ids: set[str]
) -> dict[str, Enrolment]:
    """An account that is connected to the LMS says who it is, also after the class was unlinked.

    Otherwise they would get a second, empty place, whose zeros would replace their grades there.
    """
    own = {each.lms_user_id: each for each in every if each.lms_user_id}
    if not listed_ids:
        return own
    issuer = F("klass__lms_course__platform__issuer")
    connected = klass.enrolments.filter(lms_user_id="", user__lms_identities__issuer=issuer)
    subjects = dict(connected.values_list("pk", "user__lms_identities__subject"))
    return {subjects[e.pk]: e for e in every if subjects.get(e.pk) in listed_ids} | own


def plan_import(
    klass: Class, people: dict[int, Person], lms_user_ids: dict[int, str] | None = None
) -> Plan:
    every, ids = list(klass.enrolments.select_related("section")), lms_user_ids or {}
    by_id = _by_lms_user_id(klass, every, set(ids.values()))
    known = {row: by_id[given] for row, given in ids.items() if given in by_id}
    enrolments, settled = [each for each in every if each.listed], set(known.values())
    existing = ["", *klass.sections.values_list("name", flat=True)]
    people = _in_known_sections(people, existing)
    open_rows = {row: p for row, p in people.items() if not (row in known and known[row].listed)}
    matcher = Matcher([each for each in enrolments if each not in settled], [*open_rows.values()])
    plan, row_of = Plan(), dict[int, int]()
    for row, person in people.items():
        found = matcher.enrolments_of(person) if row in open_rows else []
        if ids:
            found = [each for each in found if not _is_namesake(each, person)]
        is_mixed_up = len(found) > 1 or any(matcher.is_someone_else(e, person) for e in found)
        if own := known.get(row):
            is_free = (
                found and not is_mixed_up and is_unclaimed(found[0]) and found[0].pk not in row_of
            )
            enrolment = found[0] if is_free else own
            _note_match(plan, enrolment, person, ids[row], own if is_free else None)
        elif not found:
            plan.added.append(person)
            plan.added_lms_user_ids.append(ids.get(row, ""))
            continue
        elif (enrolment := found[0]) and is_mixed_up:
            plan.errors.append(Problem(MIXED_UP.format(name=enrolment.name), row))
        elif enrolment.pk in row_of:
            plan.errors.append(
                Problem(TWICE.format(row=row_of[enrolment.pk], name=enrolment.name), row)
            )
        else:
            _note_match(plan, enrolment, person, ids.get(row, ""), None)
        row_of.setdefault(enrolment.pk, row)
    # Someone who came by a launch, and has left the LMS's course, is missing too.
    left = [each for each in by_id.values() if ids and not each.listed and each not in settled]
    plan.missing = [e for e in enrolments + left if e.pk not in row_of and not e.dropped]
    plan.new_sections = sorted({person.section for person in people.values()} - {*existing})
    return plan
