"""The released database, with a term's worth of awkward cases added to it before it is migrated."""

import csv
import io
import sqlite3
from contextlib import closing

from tests.platform.releases.test_dumps import DUMPS, load
from tests.support.site import Site

# The learner has `word` right, `pick` at 50 percent by hand, and `sums` wrong, on 25 December.
CLOSED = """
    DELETE FROM classes_extension;
    UPDATE classes_assignment SET due_at = '2026-12-26 23:59:00', attempts = 1, scoring = 'last';
"""
AGAIN = """
    INSERT INTO submissions_submission (id, mode, answer, language, received_at, as_guest,
        learner_id, question_id, version_id)
    SELECT {id}, 'submit', answer, language, '{at}', 0, learner_id, question_id, version_id
    FROM submissions_submission
    WHERE question_id = (SELECT id FROM courses_question WHERE slug = '{slug}') LIMIT 1;
    INSERT INTO submissions_result (submission_id, verdict, score, mistake, behaviour, details,
        graded_at, version_id, learner_id, question_id, received_at, as_guest)
    SELECT id, 'wrong', {score}, '', '', '{{}}', received_at, version_id, learner_id, question_id,
        received_at, 0 FROM submissions_submission WHERE id = {id};
"""


def test_grades_stay_and_old_practice_stays_practice():
    with Site() as site:
        site.home.mkdir()
        load(
            next(dump for dump in DUMPS if dump.stem == "0.1"), path := site.home / "kavra.sqlite3"
        )

        def run(script):
            with closing(sqlite3.connect(path)) as database:
                database.executescript(script)

        def marks():
            rows = csv.DictReader(io.StringIO(site.kavra("export", "fall", "--long")))
            return {row["Question"]: (row["Points"], row["Attempts"]) for row in rows}

        run(CLOSED)
        # In the minute that was late, after the closing, and past the limit.
        run(AGAIN.format(id=101, slug="word", score=0, at="2026-12-26 23:59:20"))
        run(AGAIN.format(id=102, slug="word", score=0, at="2026-12-27 10:00:00"))
        run(AGAIN.format(id=103, slug="sums", score=1, at="2026-12-26 10:00:00"))
        as_released = {"word": ("1", "1"), "pick": ("0.5", "1"), "sums": ("0", "1")}
        site.manage("migrate")
        assert marks() == as_released
        run("UPDATE classes_assignment SET due_at = NULL, attempts = NULL")
        assert marks() == as_released | {"sums": ("1", "1")}
        assert site.rows("SELECT private FROM courses_course") == [(0,)]
