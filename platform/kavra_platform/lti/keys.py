"""The keys with which Kavra signs its messages to an LMS."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from .models import Key

# Longer than any message that the old key signed is valid.
OVERLAP = timedelta(hours=1)


def _generate() -> Key:
    private, public = generate_key_pair(2048)
    return Key.objects.create(private_pem=private, public_pem=public)


def current() -> Key:
    return Key.objects.filter(retired_at=None).order_by("pk").last() or _generate()


def published() -> list[Mapping[str, Any]]:
    current()
    valid = Key.objects.filter(Q(retired_at=None) | Q(retired_at__gt=timezone.now() - OVERLAP))
    return [Registration.get_jwk(key.public_pem) for key in valid.order_by("-pk")]


@transaction.atomic
def rotate(by: User) -> None:
    now = timezone.now()
    Key.objects.filter(retired_at__lte=now - OVERLAP).delete()
    Key.objects.filter(retired_at=None).update(retired_at=now, private_pem="")
    _generate()
    record(by, Action.LTI_KEY_ROTATED)
