from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from ....courses.models import Course
from ...models import User


class Command(BaseCommand):
    help = "Let someone upload courses in the browser."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")
        parser.add_argument("--course", help="Also make them an owner of this course.")

    def handle(self, *args: Any, email: str, course: str | None, **options: Any) -> None:
        if not (user := User.objects.filter(email=email.lower()).first()):
            raise CommandError(f"Nobody has signed up as {email}.")
        if course:
            if not (found := Course.objects.filter(slug=course).first()):
                raise CommandError(f"There is no course `{course}`.")
            found.owners.add(user)
        user.is_author = True
        user.save(update_fields=["is_author"])
        self.stdout.write(f"{user.email} is an author.")
