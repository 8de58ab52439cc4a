from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("people", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="rightsinvitation",
            name="email",
            field=models.EmailField(
                help_text="The invited address. The account that accepts may have another.",
                max_length=254,
            ),
        ),
    ]
