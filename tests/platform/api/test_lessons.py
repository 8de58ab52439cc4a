from datetime import timedelta

from django.utils import timezone

from kavra_grader.question_types import question_types
from kavra_platform.api.schemas.forms import FORMS
from kavra_platform.study.models import HintUse
from tests.platform.api.conftest import COURSE, LESSON, Caller, failure
from tests.platform.conftest import BLANK, Person, assign
from tests.support import decoder

SIX = """
{text: {en: Hello, tr: Merhaba}}, {figure: attention},
{id: choice, type: choice, prompt: P, explanation: SECRET why, hints: [SECRET one, SECRET two],
 options: [{id: SECRET, text: {en: Up, tr: Yukarı}, correct: true},
           {text: Down, feedback: SECRET}]},
{id: blank, type: blank, prompt: P, code: x = ____, answers: [SECRET]},
{id: match, type: match, prompt: P, pairs: [[a, "1"], [b, "2"]], distractors: ["3"]},
{id: order, type: order, prompt: P, lines: [first, second]},
{id: matrix, type: matrix, prompt: P, answer: [[0.25, 2]]},
{id: code, type: code, prompt: P, starter: pass, solution: "print(42)  # SECRET"}
"""
ONE = "/courses/c/lessons/one"


def in_order(form):
    return {key: sorted(value) if isinstance(value, list) else value for key, value in form.items()}


def test_each_form_names_its_question_type():
    assert [form.model_fields["type"].default for form in FORMS.values()] == [*question_types()]


def test_forms_are_plain_data_from_which_answers_can_be_written(api, sync, slot):
    sync(one=SIX)
    lesson = api.get(ONE, **{"Accept-Language": "tr"})
    assert lesson["steps"][0] == {"kind": "text", "text": "Merhaba"}
    assert lesson["steps"][1]["kind"] == "figure"
    assert "SECRET" not in str(lesson)
    assert [in_order(step["question"]["form"]) for step in lesson["steps"][2:]] == [
        {"type": "choice", "options": ["Down", "Yukarı"], "several": False},
        {"type": "blank", "text": "x = ____", "is_code": True, "blanks": 1},
        {"type": "match", "left": ["a", "b"], "right": ["1", "2", "3"]},
        {"type": "order", "lines": ["first", "second"], "is_code": True},
        {"type": "matrix", "rows": 1, "columns": 2},
        {"type": "code", "starter": "pass", "files": [], "forbid": [], "tests": []},
    ]
    answers = {
        "choice": ["Yukarı"],
        "blank": ["SECRET"],
        "match": {"a": "1", "b": "2"},
        "order": ["first", "second"],
        "matrix": [["0,25", "2"]],
        "code": "print(6 * 7)",
    }
    for question, answer in answers.items():
        assert api.answer(question, answer, course="/courses/c", language="tr").status_code == 201
    slot.work()
    questions = api.questions(ONE)
    assert all(question["solved"] for question in questions.values())
    key = {"answer": "- Up", "explanation": "SECRET why", "sample": None}
    assert questions["choice"]["key"] == key
    assert questions["code"]["key"]["sample"] == {"stdout": "42\n", "checks": []}
    tally = {"questions": 6, "tried": 6, "solved": 6, "points": 6, "earned": 6}
    progress = {"total": tally, "lessons": {"one": tally}, "next_lesson": None}
    assert api.get("/courses/c/progress") == progress


def test_hints_open_in_order_and_are_recorded(api, sync):
    sync(one=SIX)
    hints = "/courses/c/questions/choice/hints"
    statuses = [api.send("PUT", f"{hints}/{n}").status_code for n in (2, 0, 10**30, 1, 1)]
    assert statuses == [404, 404, 404, 200, 200]
    assert api.questions(ONE)["choice"]["hints"] == [{"number": 1, "text": "SECRET one"}]
    assert HintUse.objects.count() == 1


def test_a_class_holds_the_key_back_even_once_solved(api, klass, teacher, exercise, slot):
    klass.reveal = "never"
    klass.save()
    number = api.answer(decoder.EXERCISE, decoder.RIGHT).json()["id"]
    slot.work()
    result = api.get(f"/submissions/{number}")["result"]
    assert (result["verdict"], result["explanation"]) == ("correct", None)
    assert {question["key"] for question in api.questions().values()} == {None}
    assert api.questions()[decoder.EXERCISE]["last_submission"] == number
    assert all(question["key"] for question in Caller(teacher).questions().values())


def test_a_lesson_is_shut_until_its_assignment_opens(api, klass, teacher):
    lesson = assign(klass, opens_at=timezone.now() + timedelta(days=1), attempts=2).lesson
    lesson.images.create(name="a.png", data=b"PNG")
    assert failure(api.send("GET", LESSON)) == (403, "not_open")
    assert failure(api.send("GET", f"{LESSON}/images/a.png")) == (404, "not_found")
    hint = f"{COURSE}/questions/{decoder.EXERCISE}/hints/1"
    assert failure(api.send("PUT", hint)) == (403, "not_open")
    assert failure(api.answer(decoder.EXERCISE, "print(1)", mode="run")) == (403, "not_open")
    # What is wrong with an answer would tell of the question: its type, blanks and options.
    for question in lesson.questions.all():
        assert failure(api.answer(question.slug, ["a"] * 9, mode="submit")) == (403, "not_open")
    (terms,) = api.get(COURSE)["sections"][0]["lessons"][0]["assignments"]
    assert (terms["class_id"], terms["phase"], terms["attempts"]) == ("fall", "upcoming", 2)
    assert Caller(teacher).get(LESSON)["id"] == "decoder"


def test_a_draft_is_only_for_the_owner(api, sync):
    author = Person("author", is_author=True)
    sync(author.user, one="{text: Hello}", two=BLANK % "a", drafts=["two"])

    def listed(caller):
        return [each["id"] for each in caller.get("/courses/c")["sections"][0]["lessons"]]

    assert (listed(api), listed(Caller(author))) == (["one"], ["one", "two"])
    assert failure(api.send("GET", "/courses/c/lessons/two")) == (404, "not_found")
    assert failure(api.answer("q", ["a"], course="/courses/c")) == (404, "not_found")
