import re
from datetime import timedelta

import pytest
from django.utils import timezone

from kavra_platform.audit.models import Entry
from kavra_platform.courses.models import Question
from kavra_platform.regrades import actions
from kavra_platform.roster.merging import merge
from kavra_platform.submissions.models import Override
from kavra_platform.teaching.copying import copy_contents, start_copy
from tests.platform.api.conftest import ROSTER, Caller
from tests.platform.conftest import Person, add_lesson, answered, assign, text_of
from tests.platform.exams.conftest import set_exam
from tests.platform.final_grades.conftest import QUIZ, type_scores, weigh
from tests.platform.marking.test_marking import export
from tests.platform.term import RULES, Term, routes
from tests.support.essays import mark, page_of, row_of, told, write

MINE, BOOK, TERM = (
    "/classes/fall/mine/",
    "/classes/fall/gradebook/",
    "/classes/fall/gradebook/term/",
)


def final(person):
    grade = row_of(person).final
    return grade.percent, grade.letter


def test_pages_exports_and_the_api_agree_and_the_learner_sees_why(
    midterm, teacher, assistant, learner
):
    assert final(learner) == (60, "DD")
    type_scores(assistant, midterm, learner="87,5", isik="EX")
    assert (final(learner), final(learner.classmate)) == ((76.5, "CB"), (100, "AA"))
    own = text_of(learner.get(MINE))
    for part in (
        "Final grade, so far 76.5% CB",
        "Homework 12 / 20 60% × 40% = 24",
        "Three 0 / 10 Missing Dropped as one of the lowest",
        "Exams 87.5 / 100 87.5% × 60% = 52.5",
    ):
        assert part in own
    assert "76.5% CB 99.5 8 4 – 87.5" in text_of(teacher.get(BOOK))
    assert [line.split(",", 4)[4] for line in export(teacher)] == [
        "One (10),Two (10),Three (10),Midterm (100),Total (130),Final grade (100),Letter",
        "8,4,,87.5,99.5,76.5,CB",
        "10,10,10,Excused,30,100,AA",
    ]
    assert export(teacher, layout="canvas", format="xlsx") == [
        "Student,ID,SIS User ID,SIS Login ID,Section,One,Two,Three,Midterm,Kavra course total",
        "Points Possible,,,,,10,10,10,100,100",
        "learner,,00042,learner@example.org,,8,4,0,87.5,76.5",
        "Işık Çağ,,20231,isik@example.org,,10,10,10,EX,100",
    ]
    assert export(teacher, layout="moodle")[::2] == [
        "ID number,Email address,Full name,One,Two,Three,Midterm,Kavra course total",
        "20231,isik@example.org,Işık Çağ,10,10,10,,100",
    ]
    row = Caller(teacher).get("/classes/fall/gradebook")["items"][0]
    assert (row["final"]["percent"], row["final"]["letter"], row["columns"][0]["earned"]) == (
        76.5,
        "CB",
        87.5,
    )
    assert told(learner) == [
        "Your final grade changed from 40% to 60% DD. "
        "The weights or the letter grades were changed.",
        "Your grade for “Midterm” changed from – / 100 to 87.5 / 100. "
        "Staff entered or changed the scores.",
    ]


def test_excusing_and_extra_credit(midterm, quizzes, teacher, learner):
    page = f"{BOOK}{learner.enrolment.pk}/"
    teacher.post(page, excuse="", **{"excusal-assignment": quizzes[2].pk, "excusal-reason": "Ill"})
    assert (final(learner)[0], row_of(learner).points, told(learner)[-1].endswith("excused.")) == (
        80,
        120,
        True,
    )
    teacher.post(page, unexcuse=learner.enrolment.excusals.get().pk)
    teacher.post(f"{BOOK}final/", place="", **{f"credit_a{quizzes[1].pk}": "extra"})
    assert final(learner)[0] == 120


def test_an_empty_cell_waits_and_a_hidden_column_tells_nothing(midterm, teacher, learner):
    midterm.klass.columns.update(released=False)
    type_scores(teacher, midterm, isik="50")
    assert row_of(learner).final.is_waiting
    before = text_of(learner.get(MINE))
    teacher.post(f"{BOOK}columns/{midterm.pk}/", zeros="")
    assert final(learner) == (24, "FF")
    assert text_of(learner.get(MINE)) == before
    assert (
        b"Midterm"
        not in b"".join(learner.get("/accounts/data/download/").streaming_content).partition(
            b"audit"
        )[0]
    )


def test_one_bad_cell_saves_nothing_and_an_untouched_one_overwrites_nothing(
    midterm, teacher, assistant
):
    for bad in ("855", "-1", "nan", "1e2", "=1+1"):
        page = type_scores(teacher, midterm, learner=bad, isik="70")
        assert (
            "Nothing was saved" in page.text,
            'value="70"' in page.text,
            midterm.scores.count(),
        ) == (True, True, 0)
    type_scores(teacher, midterm, learner="10", isik="")
    type_scores(assistant, midterm, learner="", isik="20")
    assert sorted(midterm.scores.values_list("points", flat=True)) == [10, 20]


@pytest.mark.parametrize(
    ("rows", "scale", "message"),
    [
        ([("A", 50, 0), ("B", 40, 0)], "", "add up to 90"),
        ([("A", 50, 0), ("a", 50, 0)], "", "name of its own"),
        ([("A", "nan", 0)], "", "Enter a number"),
        ([], "A 90\nB 80", "must start at 0"),
        ([], "A 90\nB 90\nF 0", "only once"),
        ([], "A ninety", "is not a letter"),
    ],
)
def test_a_bad_scheme_is_refused_whole(klass, teacher, rows, scale, message):
    assert message in weigh(teacher, *rows, scale=scale).text
    klass.refresh_from_db()
    assert (klass.categories.count(), klass.letter_scale) == (0, None)


def test_a_scale_of_their_own_as_people_type_it(klass, teacher):
    weigh(teacher, scale="F\t0\r\n\r\n A+ : 97,5 %\nB1 >= 60\nÇok iyi = %80")
    klass.refresh_from_db()
    assert klass.letter_scale == [["A+", 97.5], ["Çok iyi", 80], ["B1", 60], ["F", 0]]


def test_search_sorting_and_averages(quizzes, klass, teacher, monkeypatch):
    klass.enrolments.create(name="Absent", number="1")
    monkeypatch.setattr("kavra_platform.teaching.views.gradebook.LEARNERS_PER_PAGE", 2)

    def names(query):
        return [line.enrolment.name for line in teacher.get(f"{BOOK}?{query}").context["lines"]]

    assert names("q=ISIK+cag") == names("q=2023") == ["Işık Çağ"]
    assert (names("sort=-final"), names("sort=-final&page=2")) == (
        ["Işık Çağ", "learner"],
        ["Absent"],
    )
    assert names(f"sort=a{quizzes[1].pk}") == ["Absent", "learner"]
    assert (names("sort=-name"), names("sort=nonsense"), names("q=zzz")) == (
        ["learner", "Işık Çağ"],
        ["learner", "Absent"],
        [],
    )
    assert "Average 46.67% 14 6 4.67 3.33" in text_of(teacher.get(BOOK))
    monkeypatch.setattr("kavra_platform.teaching.views.gradebook.MAX_AVERAGED", 2)
    assert ["<tfoot" in teacher.get(BOOK + query).text for query in ("", "?averages=1")] == [
        False,
        True,
    ]


def test_a_closed_term_is_frozen_and_its_reopening_is_audited(
    midterm, klass, teacher, learner, slot
):
    type_scores(teacher, midterm, learner="87.5", isik="90")

    def everything():
        exports = [export(teacher, layout=layout) for layout in ("wide", "long", "canvas")]
        return exports, Caller(teacher).get("/classes/fall/gradebook")

    before = export(teacher), export(teacher, layout="long")
    teacher.post(TERM, close="")
    frozen, notices = everything(), told(learner)
    assert tuple(frozen[0][:2]) == before

    add_lesson((QUIZ % ("one", "Renamed", "one")).replace("[a]", "[b]").replace("10", "3"))
    regrade = actions.start(Question.objects.get(slug="one"), None)
    slot.work()
    actions.apply(regrade, None, never_lower=False)
    actions.void(Question.objects.get(slug="two"), None)
    Override.objects.create(
        learner=learner.user, question=Question.objects.get(slug="three"), score=1, reason="R"
    )
    answered(learner, "three", 1, timezone.now() - timedelta(days=2))
    type_scores(teacher, midterm, learner="1")
    assert (
        Caller(teacher)
        .send("post", "/classes/fall/roster/import?dry_run=false", file=("r.csv", ROSTER))
        .status_code
        == 409
    )
    assert Person("late").post(f"/join/?code={klass.join_code}").url == "/classes/"
    assert (everything(), told(learner)) == (frozen, notices)
    assert "Final grade 76.5% CB" in text_of(learner.get(MINE))

    assert "errorlist" in teacher.post(TERM, reopen="").text
    teacher.post(TERM, reopen="", reason="An appeal")
    entry = Entry.objects.first()
    assert (str(entry), entry.by, entry.reason) == ("Reopened the term", teacher.user, "An appeal")
    assert final(learner) == (92.5, "AA")
    assert told(learner)[-1].endswith("The term was reopened.")


def test_a_term_does_not_close_over_what_is_waiting(essays, klass, teacher, learner):
    def obstacles():
        teacher.post(TERM, close="")
        klass.refresh_from_db()
        return not klass.closed_at and text_of(teacher.get(TERM))

    sent, column, exam = write(learner), klass.columns.create(name="Final"), set_exam(klass)
    learner.answer("double", program="pass")
    for part in ("in “Essays”: 1", "in “Final”: 1", "is not over", "still being graded"):
        assert part in obstacles()
    mark(teacher, essays, sent, "variance")
    column.delete()
    exam.delete()
    learner.user.submission_set.filter(result=None).delete()
    assign(klass, due_at=timezone.now() + timedelta(days=9))
    assert "will get 0" in teacher.get(TERM).text
    assert not obstacles()
    assert "3 / 13" in text_of(learner.get(MINE))
    assert final(learner)[0] == round(300 / row_of(learner).points, 2)
    learner.answer("mask-fill", blank="inf")
    assert learner.user.submission_set.latest("pk").attempt_in == []


def test_a_closed_term_offers_reading_and_reopening_but_no_saving(essays, klass, teacher, learner):
    mark(teacher, essays, sent := write(learner), "variance")
    column = klass.columns.create(name="Lab")
    column.scores.create(enrolment=learner.enrolment, points=1)
    teacher.post(TERM, close="")
    assert "Reopen the term" in teacher.get(BOOK).text
    assert "Save" not in text_of(teacher.get(f"{BOOK}columns/{column.pk}/"))
    assert "Term closed Next" in text_of(teacher.get(page_of(essays, "why", sent)))


def test_a_closed_term_refuses_every_change_but_those_that_touch_no_grade(course, slot):
    term = Term(course, slot)
    type(term.klass).objects.update(closed_at=timezone.now(), frozen_assignments=[])
    owner, taken = term.people["owner"], set()
    for name in (
        each for each, values in routes().items() if "klass" in values and "owner" in RULES[each]
    ):
        if not re.search("term is closed", owner.client.post(term.address(name), follow=True).text):
            taken |= {name} if owner.post(term.address(name)).status_code != 405 else set()
    assert taken == {
        "class_term",
        "class_copy",
        "class_staff",
        "class_thread",
        "class_announcements",
        "fill_sheet",
        "class_roster",
        "roster_enrolment",
        "class_lms",
        "class_lms_scores",
    }


def test_a_closed_roster_gives_reset_links_and_takes_no_changes(quizzes, klass, teacher, learner):
    klass.enrolments.update(made_account=True, listed=True)
    type(klass).objects.update(closed_at=timezone.now(), frozen_assignments=[])
    page, before = f"/classes/fall/roster/{learner.enrolment.pk}/", list(klass.enrolments.values())
    assert "data-link" in teacher.post(page, reset="").text
    for button in ("save", "drop", "release"):
        assert "term is closed" in teacher.post(page, name="Other", number="1", **{button: ""}).text
    assert list(klass.enrolments.values()) == before


def test_the_copy_of_a_closed_class_releases_no_column(klass, teacher):
    klass.columns.create(name="Oral")
    klass.closed_at = timezone.now()
    copy_contents(klass, new := start_copy(klass, "Spring", teacher.user), 0, teacher.user)
    assert not new.columns.get().released


def test_archiving_hides_a_class_and_deletes_nothing(quizzes, klass, teacher, learner):
    teacher.post(TERM, archive="yes")
    for person in (teacher, learner):
        assert "Archived classes (1) Fall" in text_of(person.get("/classes/"))
    assert "12 / 30" in text_of(learner.get(MINE))
    teacher.post(TERM, archive="no")
    assert "Archived" not in teacher.get("/classes/").text


def test_merging_two_enrolments_keeps_scores_and_excusals(
    midterm, quizzes, klass, teacher, learner
):
    listed = klass.enrolments.create(name="Listed", number="9", listed=True)
    midterm.scores.create(enrolment=learner.enrolment, points=70)
    quizzes[0].excusals.create(enrolment=learner.enrolment)
    merge(listed, learner.enrolment, teacher.user)
    assert (listed.column_scores.get().points, listed.excusals.count()) == (70, 1)
