"""Matches people who used the join code with the roster entries that may be theirs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from ..accounts.models import User
from ..accounts.verification import is_proven
from ..classes.models import Class, Enrolment
from ..core.text import normalized
from .enrolments import is_unclaimed
from .matching import without_leading_zeros
from .models import JoinRequest

MAX_MATCHES = 5


def _match_keys(number: str, name: str, email: str) -> list[str]:
    """Returns keys that two records of one person may share, the most reliable first."""
    mailbox, _at, host = email.lower().partition("@")
    words = [word for word in map(normalized, name.replace(",", " ").split()) if word]
    keys = {
        "address": email.lower(),
        "number": without_leading_zeros(number).casefold(),
        # A second account is often made under ada+2@ or at another host.
        "mailbox": host and mailbox.partition("+")[0],
        "name": " ".join(sorted(words)),
    }
    # These match with or without a middle name, and with the family name first or last.
    short = [" ".join(sorted((word, words[-1]))) for word in words[:-1]]
    return [f"{kind} {key}" for kind, key in keys.items() if key] + [f"name {s}" for s in short]


class RosterIndex:
    """Looks up a class's enrolments by their match keys, including claimed and dropped ones."""

    def __init__(self, klass: Class) -> None:
        self.enrolments = list(klass.enrolments.select_related("user"))
        self._by_key: dict[str, list[Enrolment]] = defaultdict(list)
        for enrolment in self.enrolments:
            keys = _match_keys(enrolment.number, enrolment.name, enrolment.email)
            if enrolment.user:
                keys += _match_keys("", enrolment.user.name, enrolment.user.email)
            for key in dict.fromkeys(keys):
                self._by_key[key].append(enrolment)

    def matches(self, user: User, number: str) -> list[Enrolment]:
        """Returns the enrolments that may be this user's, the most likely first."""
        keys = _match_keys(number, user.name, user.email)
        found = (each for key in keys for each in self._by_key[key][: MAX_MATCHES + 1])
        return [each for each in dict.fromkeys(found) if each.user_id != user.pk][:MAX_MATCHES]


@dataclass
class Applicant:
    """Someone who used the join code. They typed `number` themselves, so it proves nothing."""

    user: User
    number: str
    matches: list[Enrolment]

    @property
    def free_matches(self) -> list[Enrolment]:
        return [enrolment for enrolment in self.matches if is_unclaimed(enrolment)]

    @property
    def other_matches(self) -> list[Enrolment]:
        return [enrolment for enrolment in self.matches if not is_unclaimed(enrolment)]

    @property
    def is_proven(self) -> bool:
        return is_proven(self.user)

    @property
    def sure_match(self) -> Enrolment | None:
        """The unclaimed enrolment with this user's email address, if the address is verified."""
        same = (enrolment for enrolment in self.free_matches if enrolment.email == self.user.email)
        return next(same, None) if self.is_proven else None


def requests_in_state(klass: Class, state: str) -> QuerySet[JoinRequest]:
    found = klass.join_requests.filter(state=state).select_related("user")
    return found.prefetch_related("user__socialaccount_set").order_by("pk")


def applicants(klass: Class, requests: Iterable[JoinRequest]) -> list[Applicant]:
    index = RosterIndex(klass)
    return [Applicant(r.user, r.number, index.matches(r.user, r.number)) for r in requests]


def unchecked_learners(klass: Class) -> list[Applicant]:
    """Returns the learners who joined by code and have not been checked against the roster.

    Either they joined before the roster was imported, or a similar person was listed after their
    approval.
    """
    enrolments = klass.enrolments
    if not (enrolments.filter(listed=False).exists() and enrolments.filter(listed=True).exists()):
        return []
    approved = klass.join_requests.filter(state=JoinRequest.State.APPROVED)
    index, approvals, found = RosterIndex(klass), {each.user_id: each for each in approved}, []
    for enrolment in index.enrolments:
        if enrolment.listed or enrolment.dropped or not enrolment.user:
            continue
        approval = approvals.get(enrolment.user.pk)
        number = enrolment.number or (approval.number if approval else "")
        matches = index.matches(enrolment.user, number)
        if not approval or any(m.listed and m.created_at > approval.changed_at for m in matches):
            found.append(Applicant(enrolment.user, number, matches))
    return found
