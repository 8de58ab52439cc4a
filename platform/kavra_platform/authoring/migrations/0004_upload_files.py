from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("authoring", "0003_read_uploads"), ("courses", "0003_stored_files")]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="sha256",
            field=models.CharField(
                blank=True, help_text="The name of the zip or lesson file.", max_length=64
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="files",
            field=models.ManyToManyField(
                help_text="The files of its questions, and the zip or lesson file until it is checked.",
                related_name="uploads",
                to="courses.storedfile",
            ),
        ),
    ]
