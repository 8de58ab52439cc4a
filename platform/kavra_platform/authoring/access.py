"""Loads uploads for their author. Views never query `Upload` directly."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from ..accounts.models import User
from .models import Upload


def uploads(author: User) -> QuerySet[Upload]:
    own = Upload.objects.filter(author=author).order_by("-pk")
    return own if author.may_author else own.none()


def get_upload(author: User, number: int) -> Upload:
    return get_object_or_404(uploads(author), pk=number)
