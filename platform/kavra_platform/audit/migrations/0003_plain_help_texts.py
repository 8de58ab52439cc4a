from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0002_action_ids"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="by_erased",
            field=models.BooleanField(
                default=False,
                help_text="The actor was erased. Otherwise a null `by` means the command line.",
            ),
        ),
    ]
