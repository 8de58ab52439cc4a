from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_address_proven"),
    ]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="is_guest",
            field=models.BooleanField(
                default=False, help_text="A visitor without an account, known only by a session."
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="simulated",
            field=models.BooleanField(default=False, help_text="The demo made this user up."),
        ),
    ]
