"""The bundled course's variants, and the file in which their pools are kept."""

import json
import os

from kavra_grader.files.course import load_course
from kavra_grader.lesson_variants import pool_of
from kavra_grader.question_types import template_of
from kavra_grader.variants.pool import Earlier
from kavra_grader.variants.template import POOL
from kavra_platform.authoring.bundled import POOLS_FILE
from kavra_platform.authoring.variant_pools import varied_questions

from .bundled import FOLDER, VARIANTS


def test_the_stored_pools_are_what_a_check_would_publish(context):
    """After editing a question with `params`, run this once with UPDATE_SNAPSHOT=1."""
    path, drawn = FOLDER / POOLS_FILE, {}
    stored = json.loads(path.read_text())
    for lesson, name in varied_questions(load_course(FOLDER)):
        source, earlier = lesson.source_of(name), None
        if name in stored:
            # Learners on any site may have any of them.
            template = template_of(source | stored[name], lesson.language)
            earlier = Earlier(template, frozenset(each.key for each in template.pool))
        pool = pool_of(lesson, name, context, earlier)
        assert (name, pool.findings) == (name, [])
        drawn[name] = {"params": source["params"], POOL: [each.as_json() for each in pool.variants]}
    if os.environ.get("UPDATE_SNAPSHOT"):
        lines = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in drawn.items())
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    assert drawn == json.loads(path.read_text())


def test_many_questions_have_variants_and_no_placeholder_is_left():
    varied = [variants for variants in VARIANTS.values() if len(variants) > 1]
    assert len(varied) >= 30
    for variants in varied:
        assert len(variants) >= 12
        names = json.loads((FOLDER / POOLS_FILE).read_text())[variants[0].id]["params"]
        texts = "".join(each.model_dump_json() for each in variants)
        assert [name for name in names if f"{{{{{name}}}}}" in texts] == []
