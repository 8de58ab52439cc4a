from django.conf import settings
from django.db import models

from ..classes.models import Class, Staff
from ..courses.models import Course
from ..roster.models import Link

SITE_RIGHTS = ("is_author", "is_teacher", "is_superuser")


class RightsInvitation(Link):
    """A link that grants a role in a class, the ownership of a course, or rights on the site.

    An unsaved instance describes rights that are granted directly.
    """

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    email = models.EmailField(
        help_text="The invited address. The account that accepts may have another."
    )
    klass = models.ForeignKey(Class, models.CASCADE, null=True, related_name="+")
    role = models.CharField(max_length=16, choices=Staff.Role, blank=True)
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="+")
    is_author = models.BooleanField(default=False)
    is_teacher = models.BooleanField(default=False)
    is_superuser = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"rights invitation {self.pk}"

    @property
    def site_rights(self) -> dict[str, bool]:
        return {right: True for right in SITE_RIGHTS if getattr(self, right)}
