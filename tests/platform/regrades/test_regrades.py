import pytest

from kavra_platform.regrades.models import Regrade
from kavra_platform.regrades.score_changes import score_changes
from kavra_platform.scoring.work import WorkTable
from kavra_platform.submissions.models import Result, Submission
from tests.platform.conftest import BLANK, Person

pytestmark = pytest.mark.django_db
QUESTION = "/authoring/courses/c/q/"


@pytest.fixture
def owner():
    return Person("owner", is_author=True)


@pytest.fixture
def pupils(sync, owner):
    """They answered while the key was `a`, which has since been corrected to `b`."""
    sync(one=BLANK % "a", author=owner.user)
    people = {name: Person(name) for name in ("a", "b", "ab", "c")}
    for name, person in people.items():
        for letter in name:
            person.answer("q", blank=letter)
    sync(one=BLANK % "b")
    return people


@pytest.fixture
def preview(owner, slot):
    def preview():
        address = owner.client.post(QUESTION, {"action": "regrade"}).url
        slot.work()
        return address

    return preview


def scores(people):
    users = {person.user.pk: name for name, person in people.items()}
    questions = Submission.objects.values_list("question", flat=True)
    table = WorkTable(users, set(questions))
    return {name: table.of(learner, questions[0]).score for learner, name in users.items()}


def act(person, address, action, **form):
    return person.client.post(address, {"action": action} | form, follow=True).text


BEFORE = {"a": 1, "b": 0, "ab": 1, "c": 0}


def test_preview_apply_and_undo(owner, pupils, preview):
    stored, address = list(Result.objects.order_by("pk").values()), preview()
    summary = score_changes(Regrade.objects.get(), never_lower=False)
    assert [(c.learner.name, c.before, c.after) for c in summary.gains + summary.losses] == [
        ("b", 0, 100),
        ("a", 100, 0),
    ]
    assert (summary.answers, summary.unchanged, scores(pupils)) == (5, 2, BEFORE)
    act(owner, address, "apply")
    assert scores(pupils) == {"a": 0, "b": 1, "ab": 1, "c": 0}
    assert 'data-verdict="correct"' in pupils["b"].get("/courses/c/one/").text
    assert "by its current key" in act(owner, QUESTION, "regrade")
    assert "not waiting to be applied" in act(owner, address, "apply")
    act(owner, address, "undo")
    assert list(Result.objects.order_by("pk").values()) == stored
    log = Regrade.objects.get()
    assert (log.state, log.applied_by, log.undone_by) == ("undone", owner.user, owner.user)


def test_never_lower(owner, pupils, preview):
    act(owner, preview(), "apply", never_lower="on")
    assert scores(pupils) == {"a": 1, "b": 1, "ab": 1, "c": 0}
    assert "by its current key" in act(owner, QUESTION, "regrade")


def test_an_override_stays_until_it_is_removed(owner, pupils, preview):
    act(owner, QUESTION, "override", email="A@example.org", percent=50, reason="Spoke with them")
    act(owner, preview(), "apply")
    assert scores(pupils)["a"] == 0.5
    assert score_changes(Regrade.objects.get(), never_lower=False).overridden == 1
    owner.client.post(QUESTION, {"remove": pupils["a"].user.override_set.get().pk})
    assert scores(pupils)["a"] == 0
    assert "Nobody has" in act(owner, QUESTION, "override", email="x@a.org", percent=5, reason="r")


def test_a_void_question_counts_for_nobody_until_that_is_undone(owner, pupils):
    act(owner, QUESTION, "void")
    assert "1 of 1 solved" in pupils["a"].get("/courses/c/").text
    act(owner, Regrade.objects.get().get_absolute_url(), "apply")
    assert "0 questions" in pupils["a"].get("/courses/c/").text
    assert "Does not count" in pupils["a"].get("/courses/c/one/").text
    act(owner, Regrade.objects.get().get_absolute_url(), "undo")
    assert "1 of 1 solved" in pupils["a"].get("/courses/c/").text


def test_a_preview_cannot_be_applied_after_the_key_or_the_grades_changed(
    owner, pupils, preview, sync
):
    first, twin = preview(), preview()
    act(owner, first, "apply")
    assert "changed since" in act(owner, twin, "apply")
    sync(one=BLANK % "c")
    second = preview()
    sync(one=BLANK % "a")
    assert "changed since" in act(owner, second, "apply")


def test_regrades_are_undone_last_first(owner, pupils, preview, sync):
    act(owner, first := preview(), "apply")
    sync(one=BLANK % "c")
    act(owner, second := preview(), "apply")
    assert "Undo that one first" in act(owner, first, "undo")
    assert scores(pupils) == {"a": 0, "b": 0, "ab": 0, "c": 1}
    act(owner, second, "undo")
    act(owner, first, "undo")
    assert scores(pupils) == BEFORE


def test_a_key_can_return_to_an_earlier_value(owner, pupils, preview, sync):
    for key in "bcb":
        sync(one=BLANK % key)
        act(owner, preview(), "apply")
    assert scores(pupils) == {"a": 0, "b": 1, "ab": 1, "c": 0}


def test_words_are_wrong_once_the_key_is_a_number(owner, pupils, preview, sync):
    sync(one=BLANK % "{number: 1}")
    act(owner, preview(), "apply")
    assert set(scores(pupils).values()) == {0}


def test_a_tests_points_are_part_of_the_key(sync):
    code = (
        "{id: q, type: code, prompt: P, solution: x = 1, tests: [{name: N, call: x, points: %s}]}"
    )
    sync(one=code % 1)
    assert sync(one=code % 9) == ["Change how “q” is graded; old grades stay until a regrade"]


def test_an_answer_that_names_a_removed_option_keeps_its_grade(owner, sync, preview):
    choice = "{id: q, type: choice, prompt: P, options: [{text: %s, correct: true}, {text: z}]}"
    sync(one=choice % "x", author=owner.user)
    people = {"learner": Person("learner")}
    people["learner"].answer("q", option="x")
    sync(one=choice % "y")
    assert "no longer fit" in act(owner, preview(), "apply")
    assert scores(people) == {"learner": 1}


def test_programs_are_run_again_in_batches_and_runs_are_not(
    owner, sync, preview, slot, monkeypatch
):
    monkeypatch.setattr("kavra_platform.regrades.queue_tasks.BATCH", 1)
    code = "{id: q, type: code, prompt: P, solution: print(%s)}"
    sync(one=code % 1, author=owner.user)
    people = {name: Person(name) for name in "12"}
    for name, person in people.items():
        person.answer("q", program=f"print({name})")
        person.answer("q", program="print(2)", mode="run")
    sync(one=code % 2)
    assert "still being graded" in act(owner, QUESTION, "regrade")
    slot.work()
    act(owner, preview(), "apply")
    assert scores(people) == {"1": 0, "2": 1}


def test_only_an_owner_regrades(pupils, preview, client):
    address, colleague = preview(), Person("colleague", is_author=True)
    for path in ("/authoring/courses/c/", QUESTION, address, f"{address}state/"):
        statuses = [who.get(path).status_code for who in (colleague, pupils["a"], client)]
        assert statuses == [404, 403, 302]
    act(colleague, address, "apply")
    act(colleague, QUESTION, "void")
    assert [regrade.state for regrade in Regrade.objects.all()] == ["ready"]
