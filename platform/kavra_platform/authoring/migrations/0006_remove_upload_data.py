from django.db import migrations


class Migration(migrations.Migration):
    # Separate from the move, since PostgreSQL cannot alter a table with pending constraint checks.
    dependencies = [("authoring", "0005_move_upload_data")]

    operations = [migrations.RemoveField(model_name="upload", name="data")]
