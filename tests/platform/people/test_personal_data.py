import json

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.utils import timezone

from kavra_platform.accounts.models import User
from kavra_platform.audit.actions import Action
from kavra_platform.audit.log import record
from kavra_platform.audit.models import Entry
from kavra_platform.authoring.models import Upload
from kavra_platform.classes.models import Assignment, Class, Enrolment, FrozenRow
from kavra_platform.courses.stored_files import file_of, store_files
from kavra_platform.grading import queue
from kavra_platform.grading.models import Ticket
from kavra_platform.inbox.announcements import announce
from kavra_platform.lti.models import Launch, Platform
from kavra_platform.mail.models import Mail
from kavra_platform.people.models import RightsInvitation
from kavra_platform.people.personal_data import EXCLUDED_RELATIONS, PERSONAL_DATA, counts
from kavra_platform.regrades.models import Regrade
from kavra_platform.study.models import Draft, EarlierDraft, HintUse, ScratchRun, Visit
from kavra_platform.submissions.models import GiveUp, LearnerVariant, Override, Result, Submission
from kavra_platform.teaching.new_class import start_class
from tests.platform.conftest import Person, answered, assign, enrol, text_of

MARK = "zebrafish"


@pytest.fixture
def marked(klass, teacher, learner, exercise):
    """Has something of every kind, and MARK in whatever can hold text."""
    person = enrol(klass, Person(MARK, is_author=True), number=f"{MARK}-1")
    user, enrolment = person.user, person.enrolment
    EmailAddress.objects.create(user=user, email=user.email)
    SocialAccount.objects.create(user=user, provider="campus", uid=MARK, extra_data={"name": MARK})
    klass.staff.create(user=user, role="assistant")
    klass.course.owners.add(user)
    graded = answered(person, exercise.slug, 0, answer=f"print('{MARK}')")
    Result.objects.update(details={"stdout": f"{MARK}\n"})
    person.submit(f"print('{MARK} waits')")
    user.tokens.create(name=MARK, digest="0" * 64)
    user.join_requests.create(klass=klass, number=MARK, state="approved")
    user.receipt_set.create(key=MARK, submission=graded)
    Ticket.objects.update(owner=None)
    EarlierDraft.objects.create(learner=user, question=exercise, typed={"program": [MARK]})
    Draft.objects.create(learner=user, question=exercise, typed={"program": [f"{MARK}\ud800"]})
    HintUse.objects.create(learner=user, question=exercise, number=1)
    GiveUp.objects.create(learner=user, question=exercise)
    ScratchRun.objects.create(learner=user, given={"program": MARK}, result={"stdout": MARK})
    Visit.objects.create(learner=user, lesson=exercise.lesson, stage=2)
    (assignment := assign(klass)).extensions.create(enrolment=enrolment, extra_attempts=1)
    LearnerVariant.objects.create(learner=user, question=exercise, key="0")
    Assignment.objects.update(keys_at=(now := timezone.now()))
    sitting = assignment.sittings.create(user=user, started_at=now, ends_at=now, last_seen_at=now)
    sitting.events.create(kind="started")
    enrolment.overrides.create(question=exercise, score=1, reason=f"{MARK} was ill")
    Override.objects.create(learner=user, question=exercise, score=1, reason=MARK)
    regrade = Regrade.objects.create(question=exercise, version=exercise.version, started_by=user)
    regrade.entries.create(submission=graded, old={"stdout": MARK}, new={"key": f"new {MARK}"})
    queue.enqueue("regrade", regrade.pk, user.pk)
    upload = Upload.objects.create(author=user, name=f"{MARK}.yaml")
    with transaction.atomic():
        upload.files.set(store_files([file_of("upload", MARK.encode())]))
    upload.trial_set.create(answer=MARK, is_run=True, result={"stdout": MARK})
    record(teacher.user, Action.DETAILS_CHANGED, about=enrolment, reason=f"The {MARK}es were ill")
    record(
        user, Action.LEARNER_RESTORED, about=learner.enrolment, reason=f"Helped {MARK.title()} out"
    )
    learner.enrolment.overrides.create(question=exercise, score=0, reason=f"Copied from {MARK}.")
    theirs = answered(learner, exercise.slug, 1, answer="a classmate's program")
    Assignment.objects.update(marks_released=True)
    rubric = assignment.rubrics.create(question=exercise, items=[], original=[])
    rubric.marks.create(learner=user, submission=graded, ticked=[MARK], score=1, by=user)
    assignment.comments.create(submission=graded, text=f"Good, {MARK}", released=True)
    assignment.comments.create(submission=graded, text="Copied, and not released")
    assignment.comments.create(submission=theirs, text=f"Copied from {MARK}", by=user)
    assignment.excusals.create(enrolment=enrolment, reason=MARK)
    klass.columns.create(name="Lab").scores.create(enrolment=enrolment, points=1)
    FrozenRow.objects.create(enrolment=enrolment, grades={}, letter=MARK)
    for asker in (user, learner.user):
        thread = klass.threads.create(learner=asker, question=exercise, version=exercise.version)
        thread.posts.create(by=user, from_staff=asker != user, text=f"Ask {MARK}")
    announce(klass, user, f"Well done, {MARK}", f"Be like {MARK}.")
    platform = Platform.objects.create(name="Moodle")
    item = platform.courses.create(klass=klass).line_items.create(assignment=assignment)
    item.scores.create(enrolment=enrolment, lms_user_id=MARK, points=1, out_of=1)
    user.lms_identities.create(issuer="lms", subject=MARK)
    Launch.objects.create(platform=platform, user=user, claims={"name": MARK})
    Mail.objects.create(to=user.email)
    Mail.objects.create(to=learner.user.email, subject=f"By {MARK}", body=f"Be like {MARK}.")
    return person


def tables_with(text):
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            cells = (cell for row in cursor.fetchall() for cell in row)
            if any(
                text in str(bytes(c) if isinstance(c, memoryview) else c).lower() for c in cells
            ):
                found.add(table)
    if any(text in str(session.get_decoded()).lower() for session in Session.objects.all()):
        found.add("django_session")
    return found


def test_every_link_to_a_person_is_exported_or_knowingly_left_out():
    links = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model in (User, Enrolment)
    }
    exported = {
        f"{category.model._meta.label}.{path.split('__')[0]}"
        for category in PERSONAL_DATA
        for path in category.paths.split()
    }
    assert links - exported == set(EXCLUDED_RELATIONS)


def test_the_download_has_all_of_theirs_and_nothing_else(marked, exercise):
    assert "Submissions, with their code 2" in text_of(marked.get("/accounts/data/"))
    text = b"".join(marked.get("/accounts/data/download/").streaming_content).decode()
    data = json.loads(text)
    assert {key: len(rows) for key, rows in data.items() if len(rows) != 1} == {"submissions": 2}
    assert data["account"][0]["email"] == "zebrafish@example.org"
    assert data["submissions"][0]["answer"] == "print('zebrafish')"
    assert data["results"][0]["details"]["stdout"] == "zebrafish\n"
    assert data["drafts"][0]["typed"] == {"program": ["zebrafish\ud800"]}
    assert data["class_overrides"][0]["reason"] == "zebrafish was ill"
    assert data["audit_entries"][0]["action"] == "details_changed"
    solution = json.dumps(exercise.version.spec.right_answer())[-60:-1]
    secrets = (solution, marked.user.password, marked.enrolment.klass.join_code, "new zebrafish")
    others = ("classmate", "learner@", "teacher@", "Copied", "Helped")
    assert [part for part in (*secrets, *others) if part in text] == []


def test_the_preview_counts_and_changes_nothing(marked, admin):
    path, before = f"/site/people/{marked.user.pk}/erase/", counts(marked.user)
    text = text_of(admin.get(path))
    for part in (
        "Submissions, with their code 2 Results, with their output 1 Drafts 1",
        "Sessions in browsers 1",
        "2 entries in the audit log",
        "10 texts about someone else",
        "The course “C”, with no owner left.",
    ):
        assert part in text
    assert "not this account" in admin.post(path, erase="", email="learner@example.org").text
    assert counts(marked.user) == before


def test_erasing_leaves_no_trace_in_any_table(marked, admin, teacher, learner, klass):
    listed = klass.enrolments.create(name=MARK, email=marked.user.email.upper(), listed=True)
    expired = RightsInvitation(by=admin.user, email=marked.user.email, expires_at=timezone.now())
    expired.save()
    roster = SimpleUploadedFile("r.csv", f"name,email\n{MARK},{MARK}@example.org".encode())
    assert MARK in teacher.post("/classes/fall/roster/import/", file=roster).text
    halfway = SessionStore()
    halfway["signing_up"] = {"email": marked.user.email}
    halfway.save()
    assert len(tables_with(MARK)) >= 12
    path = f"/site/people/{marked.user.pk}/erase/"
    form = {"erase": "", "email": marked.user.email, "entries": listed.pk}
    assert admin.post(path, **form).status_code == 302
    assert tables_with(MARK) == set()
    assert marked.client.session.session_key not in Session.objects.values_list("pk", flat=True)
    assert list(Ticket.objects.values_list("kind", "owner")) == [("regrade", None)]

    assert Submission.objects.get().answer == "a classmate's program"
    assert learner.enrolment.overrides.get().reason == "Copied from …."
    assert learner.get("/courses/transformers/").status_code == 200
    log = text_of(teacher.get("/classes/fall/audit/"))
    assert "An erased person Put them back in the class Reason: Helped … out learner" in log
    assert "teacher Changed their details on the roster An erased person" in log
    assert (str(Entry.objects.first()), Entry.objects.count()) == (
        "Erased the account and its data",
        4,
    )
    assert admin.post(path, **form).status_code == 404


def test_erasing_takes_their_number_out_of_reasons_too(klass, admin, teacher, learner):
    record(
        teacher.user, Action.DETAILS_CHANGED, klass=klass, reason="Copied from 00042, not 000421"
    )
    admin.post(f"/site/people/{learner.user.pk}/erase/", erase="", email=learner.user.email)
    assert Entry.objects.get(action=Action.DETAILS_CHANGED).reason == "Copied from …, not 000421"


@pytest.mark.parametrize("holds_it", [False, True], ids=["has its address", "holds it"])
def test_an_entry_on_the_list_stays_as_the_page_is_offered(
    klass, admin, teacher, exercise, holds_it
):
    wrong = Person("isil")
    User.objects.filter(pk=wrong.user.pk).update(name="Işıl")
    details = {"name": "Işıl Çağ", "number": "20231", "email": wrong.user.email, "listed": True}
    holder = {"user": wrong.user, "made_account": True} if holds_it else {}
    enrolment = klass.enrolments.create(**details, **holder)
    enrolment.overrides.create(question=exercise, score=1, reason="Işıl Çağ was ill")
    assign(klass).extensions.create(enrolment=enrolment, extra_attempts=1)
    record(teacher.user, Action.DETAILS_CHANGED, about=enrolment, reason="Işıl Çağ was ill")
    path = f"/site/people/{wrong.user.pk}/erase/"
    page = admin.get(path)
    assert "Fall: Işıl Çağ 20231" in text_of(page)
    assert ("checked" in page.text, "Places in classes" in page.text) == (False, False)

    admin.post(path, erase="", email=wrong.user.email)
    assert not User.objects.filter(pk=wrong.user.pk).exists()
    kept = klass.enrolments.get(**details, user=None, made_account=False)
    assert (kept.overrides.get().reason, kept.extensions.count()) == ("Işıl Çağ was ill", 1)
    assert "Reason: Işıl Çağ was ill Işıl Çağ" in text_of(teacher.get("/classes/fall/audit/"))
    assert 'id="link"' in teacher.post(f"/classes/fall/roster/{kept.pk}/", invite="").text


def test_only_ticked_entries_go_and_only_their_own_can_be_ticked(klass, admin, teacher, learner):
    other = start_class(Class(name="Spring", course=klass.course), teacher.user)
    person = enrol(klass, Person(MARK), listed=True)
    stays = other.enrolments.create(user=person.user, name="Someone else", listed=True)
    path = f"/site/people/{person.user.pk}/erase/"
    form = {"erase": "", "email": person.user.email}
    assert "valid choice" in admin.post(path, **form, entries=learner.enrolment.pk).text
    admin.post(path, **form, entries=person.enrolment.pk)
    assert set(Enrolment.objects.all()) == {learner.enrolment, stays}
    assert tables_with(MARK) == set()


def test_erasing_someone_whom_only_a_roster_knows(klass, admin, teacher, learner, exercise):
    enrolment = klass.enrolments.create(name=MARK, number="9")
    enrolment.overrides.create(question=exercise, score=1, reason=MARK)
    record(teacher.user, Action.DETAILS_CHANGED, about=enrolment, reason=MARK)
    record(teacher.user, Action.DETAILS_CHANGED, about=learner.enrolment, reason=f"Like {MARK}")
    path = f"/site/listed/{enrolment.pk}/erase/"
    assert path in admin.get("/site/people/?q=ZEBRA").text
    assert "Scores set by hand in a class 1" in text_of(admin.get(path))
    admin.post(path, erase="")
    assert tables_with(MARK) == set()
    assert Entry.objects.filter(about_erased=True).count() == 2
    assert admin.post(f"/site/listed/{learner.enrolment.pk}/erase/", erase="").status_code == 404
