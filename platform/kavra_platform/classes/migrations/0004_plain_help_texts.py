from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0003_keep_grades"),
    ]

    operations = [
        migrations.AlterField(
            model_name="class",
            name="simulated",
            field=models.BooleanField(
                default=False, help_text="The demo made this class's learners up."
            ),
        ),
        migrations.AlterField(
            model_name="enrolment",
            name="listed",
            field=models.BooleanField(
                default=False, help_text="Staff entered this number and address."
            ),
        ),
        migrations.AlterField(
            model_name="enrolment",
            name="made_account",
            field=models.BooleanField(
                default=False, help_text="The user's account was created through this invitation."
            ),
        ),
    ]
