from django.db import migrations

import kavra_platform.fields


class Migration(migrations.Migration):
    dependencies = [
        ("regrades", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="new",
            field=kavra_platform.fields.ExactJSONField(
                help_text="The columns of the submission's new result.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="old",
            field=kavra_platform.fields.ExactJSONField(
                help_text="The columns that applying replaced, kept for an undo.", null=True
            ),
        ),
    ]
