from django.db import migrations, models

import kavra_platform.fields


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0003_stored_files"),
    ]

    operations = [
        migrations.AlterField(
            model_name="course",
            name="bundled",
            field=models.BooleanField(
                default=False, help_text="Each start updates the course from Kavra's own files."
            ),
        ),
        migrations.AlterField(
            model_name="course",
            name="fingerprint",
            field=models.CharField(
                blank=True, help_text="A hash of the bundled files.", max_length=64
            ),
        ),
        migrations.AlterField(
            model_name="course",
            name="sections",
            field=kavra_platform.fields.ExactJSONField(
                help_text="Each section has a title, a level and its lessons' slugs."
            ),
        ),
        migrations.AlterField(
            model_name="question",
            name="draft",
            field=models.BooleanField(
                default=False, help_text="A copy of `Lesson.draft`, which saves a join."
            ),
        ),
        migrations.AlterField(
            model_name="question",
            name="position",
            field=models.PositiveIntegerField(
                help_text="The position among the lesson's questions."
            ),
        ),
        migrations.AlterField(
            model_name="question",
            name="voided",
            field=models.BooleanField(
                default=False, help_text="The question counts for nobody's grade."
            ),
        ),
    ]
