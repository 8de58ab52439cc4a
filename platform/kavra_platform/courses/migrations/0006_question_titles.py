import json
from typing import Any

from django.db import migrations

from kavra_platform.courses.titles import title_of


def fill_titles(apps: Any, _editor: Any) -> None:
    questions = apps.get_model("courses", "Question").objects
    stored = questions.exclude(current=None).values_list(
        "pk", "current__source", "current__language"
    )
    for pk, source, language in list(stored):
        questions.filter(pk=pk).update(title=title_of(json.loads(source), language))


class Migration(migrations.Migration):
    dependencies = [("courses", "0005_marking_and_final_grades")]
    operations = [migrations.RunPython(fill_titles, migrations.RunPython.noop)]
