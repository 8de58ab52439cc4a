import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0004_plain_help_texts"),
        ("submissions", "0002_practice"),
    ]

    operations = [
        migrations.AlterField(
            model_name="result",
            name="behaviour",
            field=models.CharField(
                blank=True,
                help_text="A hash that is equal for answers that behave alike.",
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="version",
            field=models.ForeignKey(
                help_text="The version that graded the answer.",
                on_delete=django.db.models.deletion.PROTECT,
                to="courses.questionversion",
            ),
        ),
        migrations.AlterField(
            model_name="submission",
            name="as_guest",
            field=models.BooleanField(
                default=False,
                help_text="A guest's answer counts for progress, but never for a grade.",
            ),
        ),
    ]
