from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("grading", "0002_plain_help_texts")]

    operations = [
        migrations.CreateModel(
            name="WantedLibraries",
            fields=[
                ("names", models.CharField(max_length=200, primary_key=True, serialize=False)),
                ("wanted_at", models.DateTimeField()),
            ],
        ),
    ]
