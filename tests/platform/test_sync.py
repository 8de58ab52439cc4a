import pytest

from kavra_grader.files.course import load_course
from kavra_platform.courses.models import Lesson, Question, QuestionVersion
from kavra_platform.courses.sync import sync_course
from kavra_platform.submissions.models import Submission
from tests.platform.conftest import Person

pytestmark = pytest.mark.django_db
BLANK = "{id: q, type: blank, prompt: P, text: ____, answers: [%s]}"


@pytest.fixture
def sync(tmp_path):
    def sync(**lessons):
        section = f"{{title: S, level: beginner, lessons: [{', '.join(lessons)}]}}"
        outline = f"{{format: 1, id: c, title: C, summary: S, sections: [{section}]}}"
        (tmp_path / "course.yaml").write_text(outline)
        for name, step in lessons.items():
            lesson = f"{{format: 1, id: {name}, title: T, steps: [{step}]}}"
            (tmp_path / f"{name}.yaml").write_text(lesson)
        sync_course(load_course(tmp_path))

    return sync


def test_the_same_files_make_no_new_version(sync):
    sync(one=BLANK % "a")
    sync(one=BLANK % "a")
    assert QuestionVersion.objects.count() == 1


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
    assert "<select" in learner.get("/courses/c/one/").text
