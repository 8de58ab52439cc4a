"""People who used the join code, and the places on the roster that may be theirs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from ..accounts.models import User
from ..accounts.verification import is_proven
from ..classes.models import Class, Enrolment
from .matching import bare
from .models import JoinRequest
from .places import is_free
from .reading.headers import folded

MAX_MATCHES = 5


def _clues(number: str, name: str, email: str) -> list[str]:
    """What two records of one person may share, the surest first."""
    mailbox, _at, host = email.lower().partition("@")
    words = [word for word in map(folded, name.replace(",", " ").split()) if word]
    clues = {
        "address": email.lower(),
        "number": bare(number).casefold(),
        # A second account is often made under ada+2@ or at another host.
        "mailbox": host and mailbox.partition("+")[0],
        "name": " ".join(sorted(words)),
    }
    # With or without a middle name, and the family name first or last.
    short = [" ".join(sorted((word, words[-1]))) for word in words[:-1]]
    return [f"{kind} {clue}" for kind, clue in clues.items() if clue] + [f"name {s}" for s in short]


class RosterIndex:
    """All the places of a class, also those that are taken or dropped."""

    def __init__(self, klass: Class) -> None:
        self.places = list(klass.enrolments.select_related("user"))
        self._by_clue: dict[str, list[Enrolment]] = defaultdict(list)
        for place in self.places:
            clues = _clues(place.number, place.name, place.email)
            if place.user:
                clues += _clues("", place.user.name, place.user.email)
            for clue in dict.fromkeys(clues):
                self._by_clue[clue].append(place)

    def matches(self, user: User, number: str) -> list[Enrolment]:
        """The likeliest first."""
        clues = _clues(number, user.name, user.email)
        found = (each for clue in clues for each in self._by_clue[clue][: MAX_MATCHES + 1])
        return [each for each in dict.fromkeys(found) if each.user_id != user.pk][:MAX_MATCHES]


@dataclass
class Applicant:
    """`number` is what they typed, so it is only a clue, like their name and address."""

    user: User
    number: str
    matches: list[Enrolment]

    @property
    def free_matches(self) -> list[Enrolment]:
        return [place for place in self.matches if is_free(place)]

    @property
    def other_matches(self) -> list[Enrolment]:
        return [place for place in self.matches if not is_free(place)]

    @property
    def is_proven(self) -> bool:
        return is_proven(self.user)

    @property
    def sure_match(self) -> Enrolment | None:
        """The free place that has their address, if that is proven."""
        same = (place for place in self.free_matches if place.email == self.user.email)
        return next(same, None) if self.is_proven else None


def requests_of(klass: Class, state: str) -> QuerySet[JoinRequest]:
    found = klass.join_requests.filter(state=state).select_related("user")
    return found.prefetch_related("user__socialaccount_set").order_by("pk")


def applicants(klass: Class, requests: Iterable[JoinRequest]) -> list[Applicant]:
    index = RosterIndex(klass)
    return [Applicant(r.user, r.number, index.matches(r.user, r.number)) for r in requests]


def unchecked(klass: Class) -> list[Applicant]:
    """Learners who are in the class by the code, and whom nobody has checked against the list:
    they joined before it came, or someone like them has been listed since their approval."""
    places = klass.enrolments
    if not (places.filter(listed=False).exists() and places.filter(listed=True).exists()):
        return []
    approved = klass.join_requests.filter(state=JoinRequest.State.APPROVED)
    index, approvals, found = RosterIndex(klass), {each.user_id: each for each in approved}, []
    for place in index.places:
        if place.listed or place.dropped or not place.user:
            continue
        approval = approvals.get(place.user.pk)
        number = place.number or (approval.number if approval else "")
        matches = index.matches(place.user, number)
        if not approval or any(m.listed and m.created_at > approval.changed_at for m in matches):
            found.append(Applicant(place.user, number, matches))
    return found
