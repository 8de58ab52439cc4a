"""Matches the rows of a roster file with the class's existing enrolments."""

import re
from collections import Counter
from collections.abc import Callable

from ..classes.models import Enrolment
from ..core.text import normalized
from .reading.person import Person


def without_leading_zeros(number: str) -> str:
    """Strips a number's leading zeros, as Excel does."""
    return number.lstrip("0") or number[:1]


def _conflicts(enrolment: Enrolment, person: Person) -> bool:
    pairs = (
        (without_leading_zeros(enrolment.number), without_leading_zeros(person.number)),
        (enrolment.email, person.email),
    )
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def _share_a_name(enrolment: Enrolment, person: Person) -> bool:
    ours, theirs = (
        {*map(normalized, [e.name, *re.split("[, ]+", e.name)])} for e in (enrolment, person)
    )
    return any(ours & theirs)


# Keys for rows that match no number or address exactly, the most reliable first. One file may have
# only numbers, and the next only addresses.
FALLBACK_KEYS: list[Callable[[Enrolment | Person], str]] = [
    lambda each: without_leading_zeros(each.number),
    lambda each: normalized(each.name),
    # One list may have the surname first.
    lambda each: " ".join(sorted(map(normalized, each.name.replace(",", " ").split()))),
]


class Matcher:
    def __init__(self, enrolments: list[Enrolment], people: list[Person]) -> None:
        self._names = {normalized(enrolment.name) for enrolment in enrolments}
        by_number = {enrolment.number: enrolment for enrolment in enrolments if enrolment.number}
        by_email = {enrolment.email: enrolment for enrolment in enrolments if enrolment.email}
        self._found = {
            person: set(filter(None, (by_number.get(person.number), by_email.get(person.email))))
            for person in people
        }
        for key_of in FALLBACK_KEYS:
            self._match_remaining(enrolments, key_of)

    def _match_remaining(
        self, enrolments: list[Enrolment], key_of: Callable[[Enrolment | Person], str]
    ) -> None:
        """Matches rows by a key that is unique on both sides, if their other details do not
        conflict.
        """
        taken = set[Enrolment]().union(*self._found.values())
        left = [
            (key_of(enrolment), enrolment) for enrolment in enrolments if enrolment not in taken
        ]
        rows = [(key_of(person), person) for person, found in self._found.items() if not found]
        in_class, in_file = Counter(key for key, _ in left), Counter(key for key, _ in rows)
        unique = {
            key: enrolment for key, enrolment in left if key and in_class[key] == in_file[key] == 1
        }
        for key, person in rows:
            enrolment = unique.get(key)
            if enrolment and _share_a_name(enrolment, person) and not _conflicts(enrolment, person):
                self._found[person].add(enrolment)

    def enrolments_of(self, person: Person) -> list[Enrolment]:
        return sorted(self._found[person], key=lambda enrolment: enrolment.pk)

    def is_someone_else(self, enrolment: Enrolment, person: Person) -> bool:
        """Tells whether the row is another person, who would get this enrolment's grades if
        imported.
        """
        if (name := normalized(person.name)) == normalized(enrolment.name):
            return False
        if _conflicts(enrolment, person):
            return True
        # A number alone proves little: a column `No` may only count the rows.
        same_address = bool(person.email) and person.email == enrolment.email
        return not same_address and (name in self._names or not _share_a_name(enrolment, person))
