"""Which place on a roster a file's row is about."""

import re
from collections import Counter
from collections.abc import Callable

from ..classes.models import Enrolment
from .reading.headers import folded
from .reading.person import Person


def bare(number: str) -> str:
    """As Excel leaves it."""
    return number.lstrip("0") or number[:1]


def _clashes(place: Enrolment, person: Person) -> bool:
    pairs = (bare(place.number), bare(person.number)), (place.email, person.email)
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def _share_a_name(place: Enrolment, person: Person) -> bool:
    ours, theirs = ({*map(folded, [e.name, *re.split("[, ]+", e.name)])} for e in (place, person))
    return any(ours & theirs)


# For a row that no number or address matches exactly, the surer first. One list may have had only
# numbers, and the next only addresses.
LIKENESSES: list[Callable[[Enrolment | Person], str]] = [
    lambda each: bare(each.number),
    lambda each: folded(each.name),
    # One list may have the surname first.
    lambda each: " ".join(sorted(map(folded, each.name.replace(",", " ").split()))),
]


class Matcher:
    def __init__(self, places: list[Enrolment], people: list[Person]) -> None:
        self._names = {folded(place.name) for place in places}
        by_number = {place.number: place for place in places if place.number}
        by_email = {place.email: place for place in places if place.email}
        self._found = {
            person: set(filter(None, (by_number.get(person.number), by_email.get(person.email))))
            for person in people
        }
        for likeness in LIKENESSES:
            self._match_the_rest(places, likeness)

    def _match_the_rest(
        self, places: list[Enrolment], likeness: Callable[[Enrolment | Person], str]
    ) -> None:
        """Only where the likeness is unique on both sides, and nothing speaks against it."""
        taken = set[Enrolment]().union(*self._found.values())
        left = [(likeness(place), place) for place in places if place not in taken]
        rows = [(likeness(person), person) for person, found in self._found.items() if not found]
        in_class, in_file = Counter(key for key, _ in left), Counter(key for key, _ in rows)
        unique = {key: place for key, place in left if key and in_class[key] == in_file[key] == 1}
        for key, person in rows:
            place = unique.get(key)
            if place and _share_a_name(place, person) and not _clashes(place, person):
                self._found[person].add(place)

    def enrolments_of(self, person: Person) -> list[Enrolment]:
        return sorted(self._found[person], key=lambda place: place.pk)

    def is_someone_else(self, place: Enrolment, person: Person) -> bool:
        """Renaming the place would then hand one person's grades to another."""
        if (name := folded(person.name)) == folded(place.name):
            return False
        if _clashes(place, person):
            return True
        # A number alone proves little: a column `No` may only count the rows.
        same_address = bool(person.email) and person.email == place.email
        return not same_address and (name in self._names or not _share_a_name(place, person))
