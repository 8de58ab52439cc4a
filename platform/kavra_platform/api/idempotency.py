"""Creates at most one submission for each idempotency key."""

import hashlib
import json
from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..policy.submission_access import get_submission
from ..submissions.models import Submission
from .errors import ApiError
from .models import Receipt


@transaction.atomic
def submit_once(
    user: User, key: str, sent: object, make: Callable[[], Submission]
) -> tuple[Submission, bool]:
    """Returns the submission and whether this is a replay.

    If `make` raises, the key stays unused.
    """
    digest = hashlib.sha256(json.dumps(sent, sort_keys=True).encode()).hexdigest()
    # `submit` takes the same lock. A duplicate request waits here, and then finds the receipt.
    user.lock()
    if receipt := Receipt.objects.filter(user=user, key=key).first():
        if receipt.request_digest != digest:
            message = _("This Idempotency-Key was used for another request. Send a new one.")
            raise ApiError(409, message, code="key_reused")
        return get_submission(user, receipt.submission_id), True
    submission = make()
    Receipt.objects.create(user=user, key=key, request_digest=digest, submission=submission)
    return submission, False
