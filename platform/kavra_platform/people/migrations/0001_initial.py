import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("classes", "0001_initial"),
        ("courses", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="RightsInvitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "email",
                    models.EmailField(
                        help_text="Whom it is for. The account that accepts may differ.",
                        max_length=254,
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[("teacher", "Teacher"), ("assistant", "Assistant")],
                        max_length=16,
                    ),
                ),
                ("is_author", models.BooleanField(default=False)),
                ("is_teacher", models.BooleanField(default=False)),
                ("is_superuser", models.BooleanField(default=False)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.course",
                    ),
                ),
                (
                    "klass",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="classes.class",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
