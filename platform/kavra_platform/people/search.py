"""Searches accounts and rosters. Guests are left out, since an admin cannot manage them."""

import re
import unicodedata

from django.db.models import Q, QuerySet

from ..accounts.models import User
from ..classes.models import Enrolment

KINDS = {
    "admins": Q(is_superuser=True),
    "teachers": Q(is_teacher=True),
    "authors": Q(is_author=True),
    "deactivated": Q(is_active=False),
    "simulated": Q(simulated=True),
}
EQUIVALENT_LETTERS = ("iIıİ", "cCçÇ", "gGğĞ", "oOöÖ", "sSşŞ", "uUüÜ")
MAX_QUERY_LENGTH = 254


def accounts() -> QuerySet[User]:
    return User.objects.filter(is_guest=False)


def _letter_pattern(character: str) -> str:
    """Returns a regex for a character in either case, with or without Turkish accents.

    SQLite ignores case only in ASCII, and neither database knows that İ is the capital of i.
    """
    cases = "".join(
        case for case in (character, character.lower(), character.upper()) if len(case) == 1
    )
    if not character.isalpha():
        return re.escape(character)
    return f"[{next((letters for letters in EQUIVALENT_LETTERS if character in letters), cases)}]"


def _words(query: str) -> list[tuple[str, Q]]:
    """Returns each word of the query, with the condition that a name or an address contains it."""
    typed = unicodedata.normalize("NFC", query[:MAX_QUERY_LENGTH])
    words = "".join(character if character.isprintable() else " " for character in typed).split()
    patterns = {word: "".join(map(_letter_pattern, word)) for word in words}
    return [(word, Q(name__regex=like) | Q(email__regex=like)) for word, like in patterns.items()]


def search_accounts(query: str, kind: str = "") -> QuerySet[User]:
    """Finds accounts by name, address or student number. Simulated learners come last."""
    found = accounts().filter(KINDS.get(kind, Q())).order_by("simulated", "name", "pk")
    for word, holds in _words(query):
        found = found.filter(holds | Q(pk__in=Enrolment.objects.filter(number=word).values("user")))
    return found


def search_rosters(query: str) -> QuerySet[Enrolment]:
    """Finds roster entries that have no account. An empty query finds none."""
    conditions = [holds | Q(number=word) for word, holds in _words(query)]
    found = Enrolment.objects.filter(*conditions, user=None).select_related("klass")
    return found if conditions else found.none()
