from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="address_proven",
            field=models.BooleanField(
                default=False,
                help_text="The user accepted a link that a site admin made for this address.",
            ),
        ),
    ]
