from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("grading", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ticket",
            name="runs_long",
            field=models.BooleanField(
                default=False, help_text="The task exceeded the short timeout."
            ),
        ),
        migrations.AlterField(
            model_name="ticket",
            name="turn",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="The priority: a lower turn runs first. See priority.py."
            ),
        ),
    ]
