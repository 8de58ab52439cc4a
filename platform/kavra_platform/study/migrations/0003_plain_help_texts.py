from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("study", "0002_draft_history"),
    ]

    operations = [
        migrations.AlterField(
            model_name="hintuse",
            name="number",
            field=models.PositiveSmallIntegerField(help_text="Counts from 1."),
        ),
        migrations.AlterField(
            model_name="visit",
            name="stage",
            field=models.PositiveSmallIntegerField(help_text="Counts from 1."),
        ),
    ]
