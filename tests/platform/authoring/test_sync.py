import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from kavra_grader.files.course import load_path
from kavra_platform.authoring.bundled import sync_bundled
from kavra_platform.authoring.console import sync_path
from kavra_platform.authoring.sync import sync as sync_files
from kavra_platform.core.exceptions import Refused
from kavra_platform.courses.models import Course, Lesson, Question, QuestionVersion
from kavra_platform.regrades.actions import outdated
from kavra_platform.submissions.models import Submission
from tests.platform.conftest import BLANK, Person, course_files

pytestmark = pytest.mark.django_db


def test_the_second_sync_writes_nothing(sync):
    assert len(sync(one=BLANK % "a")) == 3
    with CaptureQueriesContext(connection) as queries:
        assert sync(one=BLANK % "a") == []
    assert not [q for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def test_a_dry_run_lists_the_same_changes_and_makes_none(sync):
    sync(one=BLANK % "a", two="{text: Words}")
    changes = sync(three=BLANK % "b", dry_run=True)
    assert sorted(Lesson.objects.values_list("slug", "archived")) == [("one", 0), ("two", 0)]
    assert changes == [
        "Edit the title, summary or sections of the course “c”",
        "Add the lesson “three”",
        "Move the question “q” to “three”, with its progress",
        "Change how “q” is graded; old grades stay until a regrade",
        "Archive the lesson “one”",
        "Archive the lesson “two”",
    ]
    assert sync(three=BLANK % "b") == changes


def test_a_sync_that_breaks_halfway_changes_nothing(sync, monkeypatch):
    sync(one=BLANK % "a")
    monkeypatch.setattr("kavra_platform.authoring.sync._archive_removed", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        sync(two=BLANK % "b")
    assert (Lesson.objects.count(), QuestionVersion.objects.count()) == (1, 1)


def test_renaming_a_file_changes_nothing(sync, tmp_path):
    sync(one=BLANK % "a")
    (tmp_path / "one.yaml").rename(tmp_path / "Ders İki.yml")
    assert sync_files(load_path(tmp_path)) == []


def test_a_change_of_wording_keeps_grades_and_needs_no_regrade(sync):
    sync(one=BLANK % "a")
    learner = Person("learner")
    learner.answer("q", blank="a")
    reworded = (BLANK % "a").replace("prompt: P", "prompt: Better, hints: [H], explanation: E")
    assert sync(one=reworded) == ["Edit the question “q”; its answers keep their grades"]
    assert "1 of 1 solved" in learner.get("/courses/c/").text
    assert not outdated(Question.objects.get())


def test_a_draft_is_only_for_its_authors(sync, client):
    owner, other = Person("owner", is_author=True), Person("other", is_author=True)
    sync(one=BLANK % "a", drafts=["one"], author=owner.user)
    for path in ("/courses/c/", "/courses/c/one/"):
        assert [who.get(path).status_code for who in (owner, other, client)] == [200, 404, 404]
    assert [who.answer("q", blank="a").status_code for who in (owner, other)] == [200, 404]
    assert "/courses/c/" not in other.get("/").text
    assert sync(one=BLANK % "a") == ["Open the lesson “one” to learners"]
    assert other.answer("q", blank="a").status_code == 200


def test_a_restart_keeps_other_courses_and_a_replaced_bundled_one(course, sync):
    sync(one=BLANK % "a")
    sync(one=BLANK % "a", course="transformers")
    sync_bundled()
    assert [course.slug for course in Course.objects.all()] == ["c", "cookbook", "transformers"]
    assert [question.slug for question in Question.live.exclude(course__bundled=True)] == ["q", "q"]


def test_an_edit_makes_a_version_and_old_answers_keep_theirs(sync):
    sync(one=BLANK % "a")
    learner, first = Person("learner"), QuestionVersion.objects.get()
    learner.answer("q", blank="a")
    sync(one=BLANK % "b")
    assert Question.objects.get().current != first
    assert Submission.objects.get().version.spec.answers[0].accepted == ("a",)
    assert "1 of 1 solved" in learner.get("/courses/c/").text
    assert learner.answer("q", blank="a", version=first.pk).status_code == 409
    assert Submission.objects.count() == 1


def test_a_version_cannot_be_changed(sync):
    sync(one=BLANK % "a")
    with pytest.raises(TypeError):
        QuestionVersion.objects.get().save()
    with pytest.raises(TypeError):
        QuestionVersion.objects.update(source="{}")


def test_progress_follows_a_question_to_another_lesson(sync):
    sync(one=BLANK % "a")
    learner = Person("learner")
    learner.answer("q", blank="a")
    sync(two=BLANK % "a")
    assert Lesson.objects.get(slug="one").archived
    assert learner.get("/courses/c/one/").status_code == 404
    assert "card solved" in learner.get("/courses/c/two/").text


def test_a_removed_question_is_archived_with_its_answers(sync):
    sync(one=BLANK % "a")
    learner = Person("learner")
    learner.answer("q", blank="a")
    sync(one="{text: Only words}")
    assert learner.answer("q", blank="a").status_code == 404
    assert Submission.objects.get().result.score == 1


def test_a_page_opens_after_a_question_changes_its_type(sync):
    sync(one=BLANK % "a")
    learner = Person("learner")
    learner.answer("q", blank="a")
    sync(one="{id: q, type: match, prompt: P, pairs: [[a, b], [c, d]]}")
    assert 'class="slot"' in learner.get("/courses/c/one/").text


@pytest.mark.parametrize("outline", ["course.yaml", "Course.YML"])
def test_a_lesson_of_a_course_is_not_made_a_course_of_its_own(tmp_path, monkeypatch, outline):
    files = course_files(one=BLANK % "a")
    (tmp_path / outline).write_text(files["course.yaml"])
    (tmp_path / "one.yaml").write_text(files["one.yaml"])
    monkeypatch.setattr("kavra_platform.authoring.console.wait_for_queue", pytest.fail)
    with pytest.raises(Refused, match="part of a course"):
        sync_path(tmp_path / "one.yaml", "", dry_run=True)
