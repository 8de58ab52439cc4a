"""`./run test tests/platform/releases/make_dump.py` writes new.*. No other run collects it."""

import gzip
import io
from datetime import UTC, datetime
from pathlib import Path

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

from kavra_platform.accounts.models import User
from kavra_platform.classes.models import Class
from kavra_platform.courses.models import Course, Question
from kavra_platform.operations.backups.backup import back_up
from kavra_platform.teaching.new_class import start_class
from tests.platform.conftest import Person, assign, enrol
from tests.platform.operations.populated import fill_empty_tables
from tests.support.site import PASSWORD

STEPS = """{text: {en: Light, tr: Işık}}, {figure: attention},
  {id: word, type: blank, prompt: P, text: ____, answers: [Işık], hints: [H]},
  {id: pick, type: choice, prompt: P, options: [{text: a, correct: true}, b]},
  {id: sums, type: code, prompt: P,
   solution: "import numpy as np\\nx = np.arange(6).reshape(2, 3)\\nprint(x.sum(axis=0))",
   vary: {x: "rng.integers(9, size=(3, 4))"}}"""


def test_make_dump(transactional_db, sync, slot):
    sync(course="old", one=STEPS)
    teacher, learner = Person("teacher", is_teacher=True), Person("learner")
    klass = start_class(Class(name="Fall", course=Course.objects.get()), teacher.user)
    enrol(klass, learner, number="00042", section=klass.sections.create(name="A"))
    assignment = assign(klass, "one", due_at=datetime(2100, 1, 1, tzinfo=UTC))
    assignment.extensions.create(
        enrolment=learner.enrolment, due_at=datetime(2101, 1, 1, tzinfo=UTC)
    )
    learner.hint("word", 1)
    learner.answer("word", blank="Işık")
    learner.answer("pick", option="b")
    solution = Question.objects.get(slug="sums").version.spec.solution
    learner.answer("sums", program=solution.replace("axis=0", "axis=1"))
    learner.post("/courses/old/questions/sums/draft/", typed='{"program": ["# ğ"]}')
    learner.get("/courses/old/one/")
    slot.work()
    override = {"question": Question.objects.get(slug="pick").pk, "percent": 50, "reason": "R"}
    teacher.post(f"/classes/fall/gradebook/{learner.enrolment.pk}/", override="", **override)
    fill_empty_tables()
    User.objects.filter(name="learner").update(
        password=PBKDF2PasswordHasher().encode(PASSWORD, "salt", 9)
    )
    lines = list(connection.connection.iterdump())
    Path(__file__).with_name("new.sql").write_bytes("\n".join([*lines, ""]).encode())
    back_up(backup := io.BytesIO())
    Path(__file__).with_name("new.jsonl").write_bytes(gzip.decompress(backup.getvalue()))
    assert any("Işık" in line or "I\\u015f" in line for line in lines)
