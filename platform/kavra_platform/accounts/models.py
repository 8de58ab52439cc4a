from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .signals import password_changed


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email.lower(), **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(email, password, is_staff=True, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    email = models.EmailField(_("Email"), unique=True)
    name = models.CharField(_("Name"), max_length=150)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    is_author = models.BooleanField(default=False)
    is_teacher = models.BooleanField(default=False, help_text="May start classes.")
    is_guest = models.BooleanField(
        default=False, help_text="A visitor without an account, known only by a session."
    )
    simulated = models.BooleanField(default=False, help_text="The demo made this user up.")
    address_proven = models.BooleanField(
        default=False,
        help_text="The user accepted a link that was sent to this address, or that an admin made.",
    )
    language = models.CharField(
        max_length=8, default="", db_default="", help_text="The language of their mail."
    )
    wants_notices = models.BooleanField(default=True, db_default=True)
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()
    _password: str | None

    USERNAME_FIELD = EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        indexes = [models.Index(fields=["is_guest", "date_joined"], name="guests_by_age")]

    def __str__(self) -> str:
        return self.name or self.email

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Django's own test for a new password. It leaves out a new hash of the same one.
        if self._password is None or self._state.adding:
            super().save(*args, **kwargs)
            return
        with transaction.atomic():
            super().save(*args, **kwargs)
            password_changed.send(User, user=self)

    def lock(self) -> None:
        """Locks the user's row until the transaction ends."""
        User.objects.select_for_update(no_key=True).get(pk=self.pk)

    @property
    def may_author(self) -> bool:
        return self.is_author or self.is_superuser

    @property
    def may_teach(self) -> bool:
        return self.is_teacher or self.is_superuser


class SetupLink(models.Model):
    """The link that creates the first admin. Only the hash of its token is stored."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return "setup link"


class Attempt(models.Model):
    """One throttled action, such as a password guess. It counts until it expires."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return "attempt"
