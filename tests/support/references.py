"""The references of the bundled exercises, each worked out once in a run.

One takes up to seconds, since every known mistake is run. It is stored under a hash of all that
it depends on, so an edited exercise does not find it, and gets its own.
"""

import functools
import json
from pathlib import Path
from types import SimpleNamespace

from kavra_grader.context import GradingContext
from kavra_grader.files.lesson import load_lesson
from kavra_grader.question_types.code.reference_cache import reference_for
from kavra_sandbox import Sandbox
from tests.support import decoder
from tests.support.shared import FOLDER, made_once

LESSON = Path(__file__).resolve().parents[2] / "lessons/transformers/decoder.yaml"


class SharedReferences:
    """A store for a GradingContext. Not for a test that changes how references are made."""

    def get(self, key):
        return path.read_text() if (path := FOLDER / key).exists() else None

    def put(self, key, data):
        made_once(key, lambda path: path.write_text(data))


def _work_out(path):
    found = {}
    with Sandbox("local") as sandbox:
        store = SimpleNamespace(get=found.get, put=found.__setitem__)
        exercise = load_lesson(LESSON).questions[decoder.EXERCISE]
        reference_for(exercise, GradingContext(sandbox, store))
    for key, data in found.items():
        SharedReferences().put(key, data)
    path.write_text(json.dumps(found))


@functools.cache
def known_references():
    """The rows of `grading_reference` for the exercise that most tests answer, by key."""
    return json.loads(made_once("references.json", _work_out).read_text())
